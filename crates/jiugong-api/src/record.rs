//! One board's result as fields, for JSON and CSV.

use jiugong::general::{Barrier, Grid, Slide, Stage};
use jiugong::{Iteration, Limit, Outcome, Stats};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::case::{AnyCase, Case};
use crate::error::Error;
use crate::messages::{Lang, Voice, Worded};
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
    #[cfg_attr(test, ts(optional, type = "Array<Cell>"))]
    pub start: Option<Grid>,
    #[cfg_attr(test, ts(optional, type = "Array<Cell>"))]
    pub goal: Option<Grid>,
    pub status: Status,
    pub length: Option<usize>,
    pub lower_bound: Option<usize>,
    pub moves: Option<String>,
    pub tiles: Option<Vec<u32>>,
    #[cfg_attr(test, ts(optional, type = "Array<[number, number]>"))]
    pub slides: Option<Vec<Slide>>,
    pub stages: Option<Vec<StageRecord>>,
    pub limit: Option<LimitName>,
    pub expanded: Option<u64>,
    pub generated: Option<u64>,
    pub stored: Option<u64>,
    pub seconds: Option<f64>,
    #[cfg_attr(test, ts(optional, type = "Array<{ bound: number, expanded: number, generated: number }>"))]
    pub iterations: Option<Vec<Iteration>>,
    pub reason: Option<String>,
    #[cfg_attr(
        test,
        ts(
            optional,
            type = r#"{ kind: "out-of-reach" | "ring" | "parity" | "exhausted", tile?: number, row?: number, column?: number }"#
        )
    )]
    pub barrier: Option<Barrier>,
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

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct StageRecord {
    pub name: String,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub length: usize,
    /// In a review.
    pub lost: Option<usize>,
}

impl From<&Stage> for StageRecord {
    fn from(stage: &Stage) -> Self {
        let (rows, columns) = (stage.rows.clone(), stage.columns.clone());
        Self { name: crate::text::stage_name(stage, Lang::En), rows, columns, length: stage.length, lost: None }
    }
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
            Outcome::Unsolvable(_) | Outcome::Barred(_) => Self::Unsolvable,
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
        Self::of_any(&case.into(), outcome)
    }

    pub fn of_any(case: &AnyCase, outcome: &Outcome) -> Self {
        let ([start, goal], best) = (case.grids(), outcome.best_known());
        let record = Self {
            id: case.id().cloned(),
            size: Some(start.size().to_string()),
            status: outcome.into(),
            length: best.map(jiugong::Solution::length),
            moves: best.filter(|_| start.only_blank().is_some()).map(|best| letters(best.moves())),
            tiles: best.map(|best| best.tiles().to_vec()),
            slides: best.filter(|_| case.as_ordinary().is_none()).map(|best| case.slides(best)),
            stages: best.and_then(jiugong::Solution::stages).map(|stages| stages.iter().map(Into::into).collect()),
            start: Some(start),
            goal: Some(goal),
            ..Self::default()
        };
        match (outcome, case.as_ordinary()) {
            (Outcome::Solved(solution), _) => record.with_work(solution.lower_bound(), solution.stats()),
            (Outcome::Stopped(stopped), _) => {
                Self { limit: Some(stopped.limit.into()), ..record }.with_work(stopped.lower_bound, &stopped.stats)
            }
            (Outcome::Barred(barrier), _) => {
                Self { reason: Some(barrier.to_string()), barrier: Some(*barrier), ..record }
            }
            (Outcome::Unsolvable(unsolvable), Some(Case { start, goal, .. })) => Self {
                reason: Some(unsolvable.obstacle.to_string()),
                reachable_goal: Some(
                    unsolvable.reachable_name.map_or_else(|| unsolvable.reachable.to_string(), |name| name.to_string()),
                ),
                swap: parity::mending_swap(start, goal),
                inversions: Some([start, &**goal].map(parity::inversions)),
                blank_rows: Some([start, &**goal].map(parity::blank_row)),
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
