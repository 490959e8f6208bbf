//! Every shortest solution of one board.

use std::fmt;
use std::time::Duration;

use crate::anytime::{self, Query};
use crate::limits::{Budget, Limit};
use crate::optimal::Listing;
use crate::puzzle::{Board, Move};
use crate::report::{Outcome, SolveError};
use crate::store::Outlook;

/// A listing costs about this many times the search for one solution.
const LISTING_COST: u64 = 8;

/// Yields each shortest solution once, in alphabetical order, or the limit that ended the listing early.
/// See [`Solver::all_shortest`](crate::Solver::all_shortest).
pub struct AllShortest<'a> {
    outcome: Outcome,
    /// `None` at the end.
    listing: Option<Result<Listing, Limit>>,
    budget: Budget<'a>,
}

impl<'a> AllShortest<'a> {
    /// The `budget` is the query's, borrowed for longer than its boards are.
    pub(super) fn new(query: Query, start: &Board, goal: &Board, mut budget: Budget<'a>) -> Result<Self, SolveError> {
        let outcome = anytime::solve(query, start, goal, None, &mut None)?;
        let listing = match &outcome {
            Outcome::Solved(solution) => {
                let mut tables = query.table_policy(start, goal)?;
                let expanded = solution.stats().expanded;
                let bound = solution.length();
                budget = budget.after(expanded);
                let outlook = Outlook {
                    expansions: expanded.saturating_mul(LISTING_COST),
                    boards: 0,
                    threads: 1,
                    bound,
                    // A listing reads two fixed views, so a catalogue, which needs time to choose in, is of no use to it.
                    time_left: Some(Duration::ZERO),
                };
                Some(tables.load_named(budget).and_then(|()| {
                    tables.upgrade(outlook, budget);
                    Listing::new(start, goal, query.metric, tables.in_use().forward.as_ref(), bound)
                }))
            }
            Outcome::Stopped(stopped) => Some(Err(stopped.limit)),
            Outcome::Unsolvable(_) => None,
        };
        Ok(Self { outcome, listing, budget })
    }

    /// What [`Solver::solve`](crate::Solver::solve) answers when a proof is insisted on.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl Iterator for AllShortest<'_> {
    type Item = Result<Vec<Move>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.listing.as_mut()? {
            Ok(listing) => listing.next(&mut self.budget),
            Err(limit) => Err(*limit),
        };
        if next.is_err() {
            self.listing = None;
        }
        next.transpose()
    }
}

impl fmt::Debug for AllShortest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortest").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
