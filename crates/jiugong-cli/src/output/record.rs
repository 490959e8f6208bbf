//! Results as fields, for JSON and CSV. The command line and the server share them.

use jiugong::{Board, Hint, Iteration, Limit, Move, Outcome, Solution, Stats};
use serde::Serialize;

use super::parity;
use crate::input::Case;

#[derive(Default, Serialize)]
pub struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a [u32]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'a [u32]>,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<&'a [u32]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(flatten)]
    pub work: Option<Work<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable_goal: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    swap: Option<[u32; 2]>,
    /// These two are for the start and the goal of an unsolvable pair.
    #[serde(skip_serializing_if = "Option::is_none")]
    inversions: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blank_rows: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Work<'a> {
    pub expanded: u64,
    pub generated: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored: Option<u64>,
    pub seconds: f64,
    iterations: &'a [Iteration],
}

impl<'a> From<&'a Stats> for Work<'a> {
    fn from(stats: &'a Stats) -> Self {
        let seconds = stats.time.as_micros() as f64 / 1e6;
        Self {
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            seconds,
            iterations: &stats.iterations,
        }
    }
}

/// The blank's letters.
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

pub fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(solution) if solution.is_optimal() => "optimal",
        Outcome::Solved(_) => "solved",
        Outcome::Unsolvable(_) => "unsolvable",
        _ => "limit",
    }
}

pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Nodes => "nodes",
        Limit::Memory => "memory",
        _ => "interrupted",
    }
}

impl<'a> Record<'a> {
    pub fn invalid(error: &'a str) -> Self {
        Self { status: "invalid", error: Some(error), ..Self::default() }
    }

    pub fn new(case: &'a Case, outcome: &'a Outcome) -> Self {
        let (start, goal): (&Board, &Board) = (&case.start, &case.goal);
        let mut record = Self {
            size: Some(start.size().to_string()),
            start: Some(start.tiles()),
            goal: Some(goal.tiles()),
            status: status(outcome),
            ..Self::default()
        };
        if let Some(best) = outcome.best_known() {
            (record.length, record.moves, record.tiles) =
                (Some(best.length()), Some(letters(best.moves())), Some(best.tiles()));
        }
        match outcome {
            Outcome::Solved(solution) => {
                record.lower_bound = Some(solution.lower_bound());
                record.work = Some(solution.stats().into());
            }
            Outcome::Unsolvable(unsolvable) => {
                record.inversions = Some([start, goal].map(parity::inversions));
                record.swap = parity::mending_swap(start, goal);
                record.blank_rows = Some([start, goal].map(parity::blank_row));
                record.reason = Some(unsolvable.obstacle.to_string());
                record.reachable_goal = Some(
                    unsolvable.reachable_name.map_or_else(|| unsolvable.reachable.to_string(), |name| name.to_string()),
                );
            }
            Outcome::Stopped(stopped) => {
                (record.lower_bound, record.limit) = (Some(stopped.lower_bound), Some(limit_name(stopped.limit)));
                record.work = Some((&stopped.stats).into());
            }
            _ => {}
        }
        record
    }
}

#[derive(Serialize)]
pub struct HintRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<usize>,
    exact: bool,
    best: Vec<char>,
    /// The tile that each of `best` slides.
    best_tiles: Vec<u32>,
    #[serde(flatten)]
    record: Record<'a>,
}

impl<'a> HintRecord<'a> {
    pub fn new(case: &'a Case, hint: &'a Hint) -> Self {
        let mut record = Record::new(case, &hint.outcome);
        Self {
            plan: record.moves.take(),
            remaining: hint.plan().map(Solution::length),
            exact: hint.exact,
            best: hint.best.iter().map(|step| step.letter()).collect(),
            best_tiles: hint.best.iter().filter_map(|&step| case.start.clone().slide(step).ok()).collect(),
            record: Record { length: None, tiles: None, ..record },
        }
    }
}

#[derive(Serialize)]
pub struct ScrambleRecord<'a> {
    size: String,
    start: &'a [u32],
    goal: &'a [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<usize>,
    seed: u64,
}

impl<'a> ScrambleRecord<'a> {
    pub fn new(start: &'a Board, goal: &'a Board, distance: Option<usize>, seed: u64) -> Self {
        Self { size: goal.size().to_string(), start: start.tiles(), goal: goal.tiles(), distance, seed }
    }
}
