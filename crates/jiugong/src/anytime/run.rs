//! An ordinary board's way to its outcome: by parity, from a checkpoint, by a table of true distances, or by search.

use std::sync::Arc;
use std::time::Duration;

use super::Query;
use super::search::AnytimeSearch;
use crate::checkpoint::{Saved, SavedSearch};
use crate::limits::{Counts, Iteration, Stats};
use crate::pdb::Walker;
use crate::puzzle::{Board, Metric, Move, Unsolvable};
use crate::report::{Outcome, SolveError};

/// Solves two boards of one size. `known` is a solution that the caller has already. `walker` carries a table of true
/// distances from one board to the next, which then takes no lock.
pub(crate) fn solve(
    mut query: Query,
    start: &Board,
    goal: &Board,
    known: Option<&[Move]>,
    walker: &mut Option<Arc<Walker>>,
) -> Result<Outcome, SolveError> {
    if let Some(unsolvable) = Unsolvable::between(start, goal) {
        return Ok(Outcome::Unsolvable(unsolvable));
    }
    if query.metric != Metric::SingleTile {
        query.checkpoint = None;
    }
    let earlier = match query.checkpoint.and_then(|(checkpoint, index)| checkpoint.saved(index, start, goal)) {
        Some(Saved::Solved(solution)) => return Ok(Outcome::Solved(solution)),
        Some(Saved::Searching(progress)) => Some(progress),
        None => None,
    };
    if walker.is_none() && query.metric == Metric::SingleTile {
        *walker = query.store.walker(goal);
    }
    let outcome = match descend(&query, start, goal, walker.as_deref()) {
        Some(outcome) => outcome,
        None => search(query, start, goal, known, earlier.unwrap_or_default(), walker)?,
    };
    if let Some(solution) = outcome.solution()
        && solution.is_optimal()
    {
        query.save(|| Saved::Solved(solution.clone()));
    }
    Ok(outcome)
}

fn search(
    query: Query,
    start: &Board,
    goal: &Board,
    known: Option<&[Move]>,
    earlier: SavedSearch,
    walker: &mut Option<Arc<Walker>>,
) -> Result<Outcome, SolveError> {
    if !query.needs_proof
        && let Some(limit) = query.time_limit
        && let Some(solution) = earlier.settled(start, goal, limit)
    {
        return Ok(Outcome::Solved(solution));
    }
    let mut search = AnytimeSearch::new(query, start, goal, known, earlier)?;
    let loaded = search.load_tables();
    *walker = search.proof.walker();
    if let Some(outcome) = descend(&query, start, goal, walker.as_deref()) {
        return Ok(outcome);
    }
    let ended = match loaded {
        Err(limit) => Err(limit),
        Ok(()) if !query.needs_proof => search.best_effort(),
        Ok(()) if query.within > 1.0 => search.until_within(),
        Ok(()) => search.until_proven(),
    };
    Ok(search.finish(ended, loaded.is_ok()))
}

/// `None` unless the walker knows the true distances to this goal.
fn descend(query: &Query, start: &Board, goal: &Board, walker: Option<&Walker>) -> Option<Outcome> {
    let (moves, counts) = walker?.descend(start, goal)?;
    let iteration = Iteration::new(moves.len(), counts);
    if query.limits.nodes.is_some_and(|limit| iteration.expanded > limit) {
        return None;
    }
    // The walk is no search, and reading the clock would take half as long again.
    let stats = Stats::new(vec![iteration], Counts::default(), Duration::ZERO);
    Some(Outcome::Solved(query.solution(start, goal, moves, iteration.bound, stats)))
}
