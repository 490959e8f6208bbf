//! What is asked of a search, whichever kind of board it is for.

use std::time::Duration;

use crate::checkpoint::{Records, Saved};
use crate::limits::{Budget, Cancel, Limits, Stats};
use crate::puzzle::{Board, Metric, Move};
use crate::report::{Event, Listener, Solution, SolveError};
use crate::store::{Outlook, Store, TablePolicy};

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) metric: Metric,
    pub(crate) limits: &'a Limits,
    pub(crate) store: &'a Store,
    pub(crate) listener: &'a Listener,
    /// Whether only a proven solution is an answer. If not, there is a time limit.
    pub(crate) needs_proof: bool,
    /// A solution counts as proven if it is at most this many times as long as the lower bound.
    pub(crate) within: f64,
    /// These two are this board's share of the `limits`.
    pub(crate) time_limit: Option<Duration>,
    pub(crate) threads: usize,
    /// The caller knows already that no solution is shorter.
    pub(crate) floor: usize,
    /// Boards of the batch that come after this one, and can use its tables.
    pub(crate) boards_after: usize,
    /// Set when the batch's caller wants no more results.
    pub(crate) abandoned: Option<&'a Cancel>,
    /// With this board's place in it.
    pub(crate) checkpoint: Option<(&'a Records, usize)>,
}

impl<'a> Query<'a> {
    /// The time counts from now.
    pub(crate) fn budget(&self) -> Budget<'a> {
        self.limits.budget(self.time_limit).or_cancelled_by(self.abandoned)
    }

    /// This board's part of the memory that the tables leave.
    pub(crate) fn spare_memory(&self) -> u64 {
        let boards_at_once = (self.limits.threads / self.threads).max(1) as u64;
        self.limits.memory.saturating_sub(self.store.bytes()) / boards_at_once
    }

    pub(crate) fn table_policy(&self, start: &'a Board, goal: &'a Board) -> Result<TablePolicy<'a>, SolveError> {
        TablePolicy::new(self.store, self.listener, start, goal, self.metric)
    }

    pub(crate) fn outlook(&self, expansions: u64, budget: Budget) -> Outlook {
        // A multi-tile proof runs on one thread, so only a batch keeps the others busy.
        let threads = self.limits.threads / if self.metric == Metric::MultiTile { self.threads } else { 1 };
        Outlook { expansions, boards: self.boards_after, threads, bound: 0, time_left: budget.time_left() }
    }

    pub(crate) fn solution(
        &self,
        start: &Board,
        goal: &Board,
        moves: Vec<Move>,
        lower_bound: usize,
        stats: Stats,
    ) -> Solution {
        Solution::replayed(start, goal, self.metric, moves, lower_bound, stats).expect("the search ends at the goal")
    }

    pub(super) fn save(&self, saved: impl FnOnce() -> Saved) {
        if let Some((checkpoint, index)) = self.checkpoint {
            checkpoint.update(index, saved());
            self.flush();
        }
    }

    pub(super) fn flush(&self) {
        if let Some((checkpoint, _)) = self.checkpoint
            && let Err(error) = checkpoint.save_if_due()
        {
            self.listener.tell(&Event::NotSaved { error: &error });
        }
    }
}
