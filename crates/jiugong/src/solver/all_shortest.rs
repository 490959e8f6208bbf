//! Every shortest solution of one board.

use std::fmt;
use std::time::Duration;

use crate::anytime::Query;
use crate::limits::{Budget, Limit};
use crate::optimal::Listing;
use crate::puzzle::Move;
use crate::report::{Outcome, SolveError};
use crate::store::Outlook;

/// A listing costs about this many times the search for one solution.
const DEARER: u64 = 8;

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
    pub(super) fn new(query: Query, mut budget: Budget<'a>) -> Result<Self, SolveError> {
        let outcome = query.run(&mut None)?;
        let listing = match &outcome {
            Outcome::Solved(solution) => {
                let (mut tables, expanded, bound) =
                    (query.table_policy()?, solution.stats().expanded, solution.length());
                budget = budget.after(expanded);
                // A listing reads two fixed views, so a catalogue, which needs time to choose in, is of no use to it.
                let time_left = Some(Duration::ZERO);
                Some(tables.load_named(budget).and_then(|()| {
                    tables.upgrade(
                        Outlook {
                            expansions: expanded.saturating_mul(DEARER),
                            boards: 0,
                            threads: 1,
                            bound,
                            time_left,
                        },
                        budget,
                    );
                    Listing::new(query.start, query.goal, query.metric, tables.in_use().forward.as_ref(), bound)
                }))
            }
            Outcome::Stopped(stopped) => Some(Err(stopped.limit)),
            Outcome::Unsolvable(_) | Outcome::Barred(_) => None,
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
        let next =
            self.listing.as_mut()?.as_mut().map_err(|limit| *limit).and_then(|listing| listing.next(&mut self.budget));
        next.inspect_err(|_| self.listing = None).transpose()
    }
}

impl fmt::Debug for AllShortest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortest").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
