//! One board's result as fields, for JSON and CSV.

use jiugong::{Grid, Iteration, Limit, Obstacle, Outcome, PlayedStage, Slide, Stage, Stats, Unsolvable};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::case::Case;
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
    /// The tiles' letters, for tile 1 first.
    pub names: Option<Vec<char>>,
    pub status: Status,
    pub length: Option<usize>,
    /// Under costs. `status` and `lower_bound` then speak of it.
    pub cost: Option<usize>,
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
            type = r#"{ kind: "out-of-reach" | "ring" | "parity" | "exceptional" | "exhausted", tile?: number, row?: number, column?: number }"#
        )
    )]
    pub barrier: Option<BarrierRecord>,
    pub reachable_goal: Option<String>,
    // These pairs are vectors, since an array would come to Python as a tuple.
    #[cfg_attr(test, ts(optional, type = "[number, number]"))]
    pub swap: Option<Vec<u32>>,
    /// These two are for the start and the goal of an unsolvable pair.
    #[cfg_attr(test, ts(optional, type = "[number, number]"))]
    pub inversions: Option<Vec<u64>>,
    #[cfg_attr(test, ts(optional, type = "[number, number]"))]
    pub blank_rows: Option<Vec<usize>>,
    pub error: Option<String>,
    /// A route also gives its error in parts: without its place, and the line that it is on.
    pub cause: Option<String>,
    pub line: Option<usize>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct StageRecord {
    pub name: String,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub length: usize,
    /// In a review: the moves of the whole solution that were lost in this stage.
    pub lost: Option<usize>,
    /// In a review: the fewest moves that finish this stage from where it was begun, if that is proven.
    pub shortest: Option<usize>,
    /// Otherwise the fewest that were found, and a length that none is below.
    pub best_known: Option<usize>,
    pub lower_bound: Option<usize>,
}

/// Why a general board has no solution. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum BarrierRecord {
    OutOfReach { tile: u32, row: usize, column: usize },
    Ring { row: usize, column: usize },
    Parity { row: usize, column: usize },
    Exceptional { row: usize, column: usize },
    Exhausted,
}

impl BarrierRecord {
    /// The obstacles of ordinary boards have fields of their own in the record.
    fn of(obstacle: Obstacle) -> Option<Self> {
        match obstacle {
            Obstacle::Parity { .. } | Obstacle::Order { .. } => None,
            Obstacle::OutOfReach { tile, row, column, .. } => Some(Self::OutOfReach { tile, row, column }),
            Obstacle::Ring { row, column, .. } => Some(Self::Ring { row, column }),
            Obstacle::OrbitParity { row, column, .. } => Some(Self::Parity { row, column }),
            Obstacle::Exceptional { row, column } => Some(Self::Exceptional { row, column }),
            Obstacle::Exhausted => Some(Self::Exhausted),
        }
    }
}

impl From<&Stage> for StageRecord {
    fn from(stage: &Stage) -> Self {
        Self {
            name: crate::text::stage_name(stage, Lang::En),
            rows: stage.rows.clone(),
            columns: stage.columns.clone(),
            length: stage.length,
            ..Self::default()
        }
    }
}

impl From<&PlayedStage> for StageRecord {
    fn from(played: &PlayedStage) -> Self {
        let mut record = Self { lost: Some(played.lost), ..Self::from(&played.stage) };
        match &played.best {
            Some(best) if best.is_optimal() => record.shortest = Some(best.length()),
            Some(best) => {
                record.best_known = Some(best.length());
                record.lower_bound = Some(best.lower_bound());
            }
            None => {}
        }
        record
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
            Outcome::Unsolvable(_) => Self::Unsolvable,
            Outcome::Stopped(_) => Self::Limit,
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
            Limit::Cancelled => Self::Interrupted,
        }
    }
}

impl Record {
    pub fn invalid(error: &Error, voice: Voice) -> Self {
        Self { id: error.place.id.clone(), error: Some(error.worded(voice)), ..Self::default() }
    }

    pub fn new(case: &Case, outcome: &Outcome) -> Self {
        let start = case.start();
        let mut record = Self {
            id: case.id.clone(),
            size: Some(start.size().to_string()),
            start: Some(start.clone()),
            goal: Some(case.goal_reached(outcome.best_known())),
            names: names(start),
            status: outcome.into(),
            ..Self::default()
        };
        if let Some(best) = outcome.best_known() {
            record.length = Some(best.length());
            record.cost = best.cost();
            record.tiles = Some(best.tiles().to_vec());
            record.stages = best.stages().map(|stages| stages.iter().map(StageRecord::from).collect());
            if start.has_directions() {
                record.moves = Some(letters(best.moves()));
            }
            if case.problem.boards().is_none() {
                record.slides = Some(best.slides(start).into_owned());
            }
        }
        match outcome {
            Outcome::Solved(solution) => record.with_work(solution.lower_bound(), solution.stats()),
            Outcome::Stopped(stopped) => {
                record.limit = Some(stopped.limit.into());
                record.with_work(stopped.lower_bound, &stopped.stats)
            }
            Outcome::Unsolvable(unsolvable) => record.with_reason(case, unsolvable),
        }
    }

    fn with_reason(mut self, case: &Case, unsolvable: &Unsolvable) -> Self {
        self.reason = Some(unsolvable.obstacle.to_string());
        self.barrier = BarrierRecord::of(unsolvable.obstacle);
        self.reachable_goal = match unsolvable.reachable_name {
            Some(name) => Some(name.to_string()),
            None => unsolvable.reachable.as_ref().map(|goal| Grid::from(goal).like(case.start()).to_string()),
        };
        if let Some((start, goal)) = case.problem.boards() {
            self.swap = parity::mending_swap(start, goal).map(Vec::from);
            self.inversions = Some([start, goal].map(parity::inversions).into());
            self.blank_rows = Some([start, goal].map(parity::blank_row).into());
        }
        self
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

/// The letters of a board's tiles, if it has any.
pub(crate) fn names(board: &Grid) -> Option<Vec<char>> {
    (!board.names().is_empty()).then(|| board.names().to_vec())
}

/// Parsed from its shortest form, a whole number stays whole in JSON.
pub(crate) fn number(value: f64) -> Option<serde_json::Number> {
    value.to_string().parse().ok()
}

/// A value of h or f as JSON has it: without the noise of floating point.
pub(crate) fn precise(value: f64) -> f64 {
    significant(value, 9)
}

/// A value of h or f as text and pictures have it.
pub(crate) fn brief(value: f64) -> f64 {
    significant(value, 3)
}

/// To so many decimals, and more for a small value, which would otherwise become 0.
fn significant(value: f64, decimals: i32) -> f64 {
    let leading_zeros = if value > 0.0 && value < 1.0 { -value.log10().ceil() as i32 } else { 0 };
    rounded(value, decimals + leading_zeros.min(f64::MAX_10_EXP - decimals))
}

pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}
