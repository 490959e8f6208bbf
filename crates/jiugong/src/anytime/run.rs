//! One board's way to its outcome: by parity, from a checkpoint, by a table of true distances, or by search.

use super::Query;
use super::bracket::Bracket;
use crate::checkpoint::{Saved, SavedSearch};
use crate::limits::{Counts, Stats};
use crate::optimal::Walker;
use crate::puzzle::{Metric, Unsolvable};
use crate::report::{Outcome, SolveError};
use crate::sys::Instant;

impl Query<'_> {
    /// `exact` carries a table of true distances from one board to the next, which then takes no lock.
    pub(crate) fn run(mut self, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        SolveError::check_sizes(self.start, self.goal)?;
        if let Some(unsolvable) = Unsolvable::between(self.start, self.goal) {
            return Ok(Outcome::Unsolvable(unsolvable));
        }
        self.checkpoint = self.checkpoint.filter(|_| self.metric == Metric::SingleTile);
        let earlier =
            match self.checkpoint.and_then(|(checkpoint, index)| checkpoint.saved(index, self.start, self.goal)) {
                Some(Saved::Solved(solution)) => return Ok(Outcome::Solved(solution)),
                Some(Saved::Searching(progress)) => Some(progress),
                None => None,
            };
        let outcome = match self.descend(exact.as_ref()) {
            Some(outcome) => outcome,
            None => self.search(earlier.unwrap_or_default(), exact)?,
        };
        if let Some(solution) = outcome.solution().filter(|solution| solution.is_optimal()) {
            self.save(|| Saved::Solved(solution.clone()));
        }
        Ok(outcome)
    }

    fn search(self, earlier: SavedSearch, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        let time_limit = self.time_limit.filter(|_| !self.needs_proof);
        if let Some(solution) = time_limit.and_then(|limit| earlier.settled(self.start, self.goal, limit)) {
            return Ok(Outcome::Solved(solution));
        }
        let mut bracket = Bracket::new(self, earlier)?;
        let loaded = bracket.load_tables();
        *exact = bracket.proof.walker();
        Ok(self.descend(exact.as_ref()).unwrap_or_else(|| {
            let ended = loaded.and_then(|()| match self.needs_proof {
                true if self.within > 1.0 => bracket.until_within(),
                true => bracket.until_proven(),
                false => bracket.best_effort(),
            });
            bracket.finish(ended, loaded.is_ok())
        }))
    }

    /// `None` unless the walker knows the true distances to this goal.
    fn descend(&self, walker: Option<&Walker>) -> Option<Outcome> {
        let (walker, began) = (walker?, Instant::now());
        let (moves, iteration) = walker.descend(self.start, self.goal)?;
        if self.limits.nodes.is_some_and(|limit| iteration.expanded > limit) {
            return None;
        }
        let stats = Stats::new(vec![iteration], Counts::default(), began.elapsed());
        Some(Outcome::Solved(self.solution(moves, iteration.bound, stats)))
    }
}
