//! Every shortest solution of one board.

use std::fmt;
use std::time::Duration;

use super::engine::Engine;
use crate::anytime::Query;
use crate::limits::{Budget, Limit};
use crate::puzzle::{Board, Grid, Move, Position, Size, Slide};
use crate::report::{Outcome, Solution, SolveError};
use crate::store::Outlook;
use crate::{general, optimal};

/// A listing costs about this many times the search for one solution.
const LISTING_COST: u64 = 8;

/// Yields each shortest solution once, or the limit that ended the listing early. With one blank and single-tile moves,
/// they come in alphabetical order. See [`Solver::all_shortest`](crate::Solver::all_shortest).
pub struct AllShortest<'a, Step = Move> {
    outcome: Outcome,
    start: Grid,
    step_of: fn(Slide, Size) -> Step,
    /// `None` at the end.
    listing: Option<Result<Listing<'a>, Limit>>,
    budget: Budget<'a>,
}

enum Listing<'a> {
    Ordinary(Box<optimal::Listing>),
    General(Box<general::Listing<'a>>),
}

fn ordinary_listing<'a>(
    query: Query,
    [start, goal]: [&Board; 2],
    shortest: &Solution,
    budget: Budget,
) -> Result<Result<Listing<'a>, Limit>, SolveError> {
    let mut tables = query.table_policy(start, goal)?;
    let bound = shortest.length();
    let outlook = Outlook {
        expansions: shortest.stats().expanded.saturating_mul(LISTING_COST),
        boards: 0,
        threads: 1,
        bound,
        // A listing reads two fixed views, so a catalogue, which needs time to choose in, is of no use to it.
        time_left: Some(Duration::ZERO),
    };
    Ok(tables.load_named(budget).and_then(|()| {
        tables.upgrade(outlook, budget);
        let listing = optimal::Listing::new(start, goal, query.metric, tables.in_use().forward.as_ref(), bound)?;
        Ok(Listing::Ordinary(Box::new(listing)))
    }))
}

impl<'a, Step> AllShortest<'a, Step> {
    pub(super) fn new<P: Position<Step = Step>>(
        query: Query<'a>,
        start: &P,
        engine: &Engine,
    ) -> Result<Self, SolveError> {
        let mut budget = query.budget();
        let outcome = engine.solve(query, &mut None)?;
        let listing = match &outcome {
            Outcome::Solved(shortest) => {
                budget = budget.after(shortest.stats().expanded);
                Some(match engine {
                    Engine::Ordinary { start, goal } => ordinary_listing(query, [start, goal], shortest, budget)?,
                    Engine::General(problem) => {
                        Ok(Listing::General(Box::new(general::Listing::new(query, problem, shortest.length()))))
                    }
                })
            }
            Outcome::Stopped(stopped) => Some(Err(stopped.limit)),
            Outcome::Unsolvable(_) => None,
        };
        Ok(Self { outcome, start: start.to_grid().into_owned(), step_of: P::step_of, listing, budget })
    }

    /// What [`Solver::solve`](crate::Solver::solve) answers when a proof is insisted on.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

impl<Step> Iterator for AllShortest<'_, Step> {
    type Item = Result<Vec<Step>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.listing.as_mut()? {
            Ok(Listing::Ordinary(listing)) => {
                listing.next(&mut self.budget).map(|moves| moves.map(|moves| self.start.slides(&moves)))
            }
            Ok(Listing::General(listing)) => listing.next(&mut self.budget),
            Err(limit) => Err(*limit),
        };
        if next.is_err() {
            self.listing = None;
        }
        let steps =
            |slides: Vec<Slide>| slides.into_iter().map(|slide| (self.step_of)(slide, self.start.size())).collect();
        Some(next.transpose()?.map(steps))
    }
}

impl<Step> fmt::Debug for AllShortest<'_, Step> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortest").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
