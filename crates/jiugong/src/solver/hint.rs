//! The next move.

use crate::anytime::Query;
use crate::limits::Budget;
use crate::puzzle::{Move, extend_path};
use crate::report::{Outcome, Solution, SolveError};

/// What to do next on a board. See [`Solver::hint`](crate::Solver::hint).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's outcome, whose solution is the plan.
    pub outcome: Outcome,
    /// If `exact`, every first move of a shortest solution, in alphabetical order. Otherwise the plan's first move.
    pub best: Vec<Move>,
    /// Whether the plan is proven shortest, and `best` is known to be complete.
    pub exact: bool,
}

impl Hint {
    /// A whole solution, unless there is none.
    pub fn plan(&self) -> Option<&Solution> {
        self.outcome.best_known()
    }
}

pub(super) fn hint(query: Query) -> Result<Hint, SolveError> {
    let Query { start, goal, known: plan, .. } = query;
    SolveError::check_sizes(start, goal)?;
    if let Some(plan) = plan
        && start.after(plan).map_err(SolveError::IllegalMove)? != *goal
    {
        return Err(SolveError::PlanMisses);
    }
    let budget = query.budget();
    let mut outcome = query.run(&mut None)?;
    // A plan that gave way to an equal one could lead back and forth for ever.
    if let (Some(plan), Some(found)) = (plan, outcome.best_known_mut())
        && found.length() == plan.len()
    {
        *found = query.solution(plan.to_vec(), found.lower_bound(), found.stats().clone());
    }
    let moves = outcome.best_known().map_or(&[][..], Solution::moves);
    let complete =
        outcome.solution().filter(|solution| solution.is_optimal()).and_then(|_| first_moves(query, moves, budget));
    let exact = complete.is_some();
    Ok(Hint { best: complete.unwrap_or_else(|| moves.first().copied().into_iter().collect()), exact, outcome })
}

/// `None` if a limit came first.
fn first_moves(query: Query, shortest: &[Move], budget: Budget) -> Option<Vec<Move>> {
    let mut best = Vec::new();
    for step in Move::ALL.into_iter().filter(|_| !shortest.is_empty()) {
        let Ok(next) = query.start.after(&[step]) else { continue };
        // The board there is one move nearer or one farther, so one pass of the proof decides.
        let mut back = vec![step.opposite()];
        extend_path(&mut back, shortest.iter().copied());
        let (floor, time_limit) = (shortest.len() - 1, budget.time_left());
        let query = Query { start: &next, known: Some(&back), floor, needs_proof: true, time_limit, ..query };
        if query.run(&mut None).ok()?.solution()?.length() == floor {
            best.push(step);
        }
    }
    Some(best)
}
