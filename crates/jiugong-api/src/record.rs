//! One board's result as fields, for JSON and CSV.

use jiugong::{Iteration, Limit, Outcome, Stats};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::case::Case;
use crate::catalogue::{Voice, Worded};
use crate::error::Error;
use crate::moves::letters;
use crate::parity;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Optimal,
    Solved,
    Unsolvable,
    Limit,
    #[default]
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LimitName {
    Time,
    Nodes,
    Memory,
    Interrupted,
    Depth,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields, rename = "SolveRecord"))]
pub struct Record {
    pub id: Option<String>,
    pub size: Option<String>,
    pub start: Option<Vec<u32>>,
    pub goal: Option<Vec<u32>>,
    pub status: Status,
    pub length: Option<usize>,
    pub lower_bound: Option<usize>,
    pub moves: Option<String>,
    pub tiles: Option<Vec<u32>>,
    pub limit: Option<LimitName>,
    pub expanded: Option<u64>,
    pub generated: Option<u64>,
    pub stored: Option<u64>,
    pub seconds: Option<f64>,
    #[cfg_attr(test, ts(optional, type = "Array<{ bound: number, expanded: number, generated: number }>"))]
    pub iterations: Option<Vec<Iteration>>,
    pub reason: Option<String>,
    pub reachable_goal: Option<String>,
    pub swap: Option<[u32; 2]>,
    /// These two are for the start and the goal of an unsolvable pair.
    pub inversions: Option<[u64; 2]>,
    pub blank_rows: Option<[usize; 2]>,
    pub error: Option<String>,
    /// A route also gives its error in parts: without its place, and the line that it is on.
    pub cause: Option<String>,
    pub line: Option<usize>,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["optimal", "solved", "unsolvable", "limit", "invalid"][self as usize]
    }
}

impl From<&Outcome> for Status {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(solution) if solution.is_optimal() => Self::Optimal,
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable(_) => Self::Unsolvable,
            _ => Self::Limit,
        }
    }
}

impl From<Limit> for LimitName {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Time => Self::Time,
            Limit::Nodes => Self::Nodes,
            Limit::Memory => Self::Memory,
            Limit::Depth => Self::Depth,
            _ => Self::Interrupted,
        }
    }
}

impl Record {
    pub fn invalid(error: &Error, voice: Voice) -> Self {
        Self { id: error.place.id.clone(), error: Some(error.worded(voice)), ..Self::default() }
    }

    pub fn new(case: &Case, outcome: &Outcome) -> Self {
        let (start, goal, best) = (&case.start, &*case.goal, outcome.best_known());
        let record = Self {
            id: case.id.clone(),
            size: Some(start.size().to_string()),
            start: Some(start.tiles().to_vec()),
            goal: Some(goal.tiles().to_vec()),
            status: outcome.into(),
            length: best.map(jiugong::Solution::length),
            moves: best.map(|best| letters(best.moves())),
            tiles: best.map(|best| best.tiles().to_vec()),
            ..Self::default()
        };
        match outcome {
            Outcome::Solved(solution) => record.with_work(solution.lower_bound(), solution.stats()),
            Outcome::Stopped(stopped) => {
                Self { limit: Some(stopped.limit.into()), ..record }.with_work(stopped.lower_bound, &stopped.stats)
            }
            Outcome::Unsolvable(unsolvable) => Self {
                reason: Some(unsolvable.obstacle.to_string()),
                reachable_goal: Some(
                    unsolvable.reachable_name.map_or_else(|| unsolvable.reachable.to_string(), |name| name.to_string()),
                ),
                swap: parity::mending_swap(start, goal),
                inversions: Some([start, goal].map(parity::inversions)),
                blank_rows: Some([start, goal].map(parity::blank_row)),
                ..record
            },
            _ => record,
        }
    }

    fn with_work(self, lower_bound: usize, stats: &Stats) -> Self {
        Self {
            lower_bound: Some(lower_bound),
            expanded: Some(stats.expanded),
            generated: Some(stats.generated),
            stored: stats.stored,
            seconds: Some(stats.time.as_micros() as f64 / 1e6),
            iterations: Some(stats.iterations.clone()),
            ..self
        }
    }
}

/// Parsed from its shortest form, a whole number stays whole in JSON.
pub(crate) fn number(value: f64, decimals: i32) -> Option<serde_json::Number> {
    rounded(value, decimals).to_string().parse().ok()
}

pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}
