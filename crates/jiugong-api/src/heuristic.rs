//! A built-in heuristic, or one of the caller's own.

use std::fmt;
use std::sync::Arc;

use jiugong::lab::{Estimate, Heuristic};
use jiugong::{Board, Size};

use crate::catalogue::{Voice, Worded};

/// From a board's cells and its goal's.
type Function = dyn Fn(&[u32], &[u32]) -> f64 + Send + Sync;

/// Far above any distance, and low enough to add to.
const MOST_VALUE: f64 = 1e9;

#[derive(Clone)]
pub enum HeuristicChoice {
    BuiltIn(Estimate),
    /// With its name. It is never taken to be admissible, so a search with it proves nothing.
    Own(Arc<str>, Arc<Function>),
}

struct ForGoal(Arc<Function>, Board);

impl Heuristic for ForGoal {
    /// Distances are whole, so rounding up keeps a value from being too high if it was not.
    fn estimate(&self, tiles: &[u32]) -> u32 {
        (self.0(tiles, self.1.tiles()) - 1e-9).ceil().min(MOST_VALUE) as u32
    }
}

impl HeuristicChoice {
    pub(crate) fn is_admissible(&self) -> bool {
        matches!(self, Self::BuiltIn(estimate) if *estimate != Estimate::Inversions)
    }

    pub(crate) fn bytes(&self, size: Size) -> u64 {
        if let Self::BuiltIn(estimate) = self { estimate.bytes(size) } else { 0 }
    }

    pub(crate) fn for_goal(&self, goal: &Board) -> Box<dyn Heuristic + Send + Sync> {
        match self {
            Self::BuiltIn(estimate) => estimate.for_goal(goal),
            Self::Own(_, function) => Box::new(ForGoal(Arc::clone(function), goal.clone())),
        }
    }
}

impl Default for HeuristicChoice {
    fn default() -> Self {
        Estimate::default().into()
    }
}

impl From<Estimate> for HeuristicChoice {
    fn from(estimate: Estimate) -> Self {
        Self::BuiltIn(estimate)
    }
}

impl PartialEq for HeuristicChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own(_, ours), Self::Own(_, theirs)) => Arc::ptr_eq(ours, theirs),
            pair => matches!(pair, (Self::BuiltIn(ours), Self::BuiltIn(theirs)) if ours == theirs),
        }
    }
}

impl Worded for HeuristicChoice {
    fn worded(&self, voice: Voice) -> String {
        match self {
            Self::BuiltIn(estimate) => estimate.worded(voice),
            Self::Own(name, _) => name.to_string(),
        }
    }
}

impl fmt::Debug for HeuristicChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Voice::default()))
    }
}
