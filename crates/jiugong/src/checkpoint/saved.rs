//! One board's progress, as the search gives it and takes it back.

use std::time::Duration;

use crate::limits::{Counts, Stats};
use crate::optimal::Snapshot;
use crate::puzzle::{Board, Metric, Move};
use crate::report::Solution;

/// One board's progress.
pub(crate) enum Saved {
    Solved(Solution),
    Searching(SavedSearch),
}

/// The progress of a board that has no proven solution yet.
#[derive(Default)]
pub(crate) struct SavedSearch {
    pub(crate) search: Snapshot,
    /// The shortest solution so far.
    pub(crate) best: Option<Vec<Move>>,
    /// The nodes expanded and generated for `best`.
    pub(crate) shortening: Counts,
    pub(crate) time: Duration,
    /// The time limit after which `best` was given as the answer.
    pub(crate) settled_after: Option<Duration>,
}

impl SavedSearch {
    pub(crate) fn stats(&self) -> Stats {
        Stats::new(self.search.iterations().to_vec(), self.shortening, self.time)
    }

    pub(crate) fn solution(&self, start: &Board, goal: &Board) -> Option<Solution> {
        Solution::replayed(start, goal, Metric::SingleTile, self.best.clone()?, self.search.lower_bound(), self.stats())
    }

    /// The answer, if the board has already had at least this much time.
    pub(crate) fn settled(&self, start: &Board, goal: &Board, limit: Duration) -> Option<Solution> {
        if self.settled_after? < limit {
            return None;
        }
        self.solution(start, goal)
    }
}
