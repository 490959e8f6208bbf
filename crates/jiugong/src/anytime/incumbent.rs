//! The best solution so far and the proven lower bound, with the events and the outcome that follow from them.

use std::time::Duration;

use super::Query;
use crate::limits::{Limit, Stats};
use crate::puzzle::Move;
use crate::report::{Event, Outcome, Solution, Stopped};

/// A solution, in whatever form a search keeps it.
pub(crate) trait Candidate {
    /// In the query's metric.
    fn length(&self) -> usize;
}

pub(crate) struct Incumbent<'a, C> {
    query: Query<'a>,
    pub(crate) best: Option<C>,
    /// No solution is shorter.
    pub(crate) lower_bound: usize,
}

impl<'a, C: Candidate> Incumbent<'a, C> {
    pub(crate) fn new(query: Query<'a>, best: Option<C>) -> Self {
        Self { query, best, lower_bound: 0 }
    }

    /// That of the best solution.
    pub(crate) fn length(&self) -> Option<usize> {
        self.best.as_ref().map(C::length)
    }

    /// Keeps `found` if it is shorter than the best, and says whether it was.
    pub(crate) fn offer(&mut self, found: C) -> bool {
        let is_shorter = self.length().is_none_or(|length| found.length() < length);
        if is_shorter {
            self.best = Some(found);
        }
        is_shorter
    }

    /// The longest solution that would count as proven, as the lower bound stands.
    pub(crate) fn target_length(&self) -> usize {
        (self.lower_bound as f64 * self.query.within) as usize
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.length().is_some_and(|length| length <= self.target_length())
    }

    /// Whether the best solution is the answer, proven or not, once `limit` has ended the search.
    pub(crate) fn settles_at(&self, limit: Limit) -> bool {
        !self.query.needs_proof && self.best.is_some() && matches!(limit, Limit::Time | Limit::Nodes)
    }

    pub(crate) fn tell_solution(&self, length: usize, moves: &[Move]) {
        self.query.listener.tell(&Event::Shortening { length, moves, bound: self.lower_bound });
    }

    pub(crate) fn tell_progress(&self, expanded: u64, rate: f64, rest_of_iteration: Option<Duration>) {
        self.query.listener.tell(&Event::Searching { bound: self.lower_bound, expanded, rate, rest_of_iteration });
    }

    /// The outcome of a search that has ended, by a `limit` or of itself. `replay` checks the best solution, given the
    /// lower bound. `is_solvable` says whether a solution is known to exist even if none was found.
    pub(crate) fn into_outcome(
        self,
        limit: Option<Limit>,
        is_solvable: bool,
        stats: Stats,
        replay: impl FnOnce(C, usize, Stats) -> Solution,
    ) -> Outcome {
        let is_answer = limit.is_none_or(|limit| self.is_proven() || self.settles_at(limit));
        let lower_bound = self.lower_bound;
        let best = match self.best {
            Some(best) if is_answer => return Outcome::Solved(replay(best, lower_bound, stats)),
            Some(best) => Some(Box::new(replay(best, lower_bound, stats.clone()))),
            None => None,
        };
        let is_solvable = is_solvable || best.is_some();
        Outcome::Stopped(Stopped { limit: limit.unwrap_or(Limit::Time), lower_bound, is_solvable, best, stats })
    }
}
