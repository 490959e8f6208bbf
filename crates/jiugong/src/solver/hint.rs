//! The next move.

use super::engine::Engine;
use crate::anytime::Query;
use crate::general::KeptTables;
use crate::limits::Budget;
use crate::puzzle::{Grid, Position, Slide};
use crate::report::{Outcome, Solution, SolveError};

/// What to do next on a board. See [`Solver::hint`](crate::Solver::hint).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's outcome, whose solution is the plan.
    pub outcome: Outcome,
    /// If `exact`, every first move of a shortest solution, in the order of the blank's letters. Otherwise the plan's
    /// first move. A move is a list of slides, which has several only in the multi-tile metric.
    pub best: Vec<Vec<Slide>>,
    /// Whether the plan is proven shortest, and `best` is known to be complete.
    pub exact: bool,
}

impl Hint {
    /// A whole solution, unless there is none.
    pub fn plan(&self) -> Option<&Solution> {
        self.outcome.best_known()
    }
}

/// One request for a hint.
pub(super) struct Hinter<'a> {
    pub(super) query: Query<'a>,
    pub(super) start: &'a Grid,
    pub(super) goal: &'a Grid,
    pub(super) tables: &'a KeptTables,
}

impl Hinter<'_> {
    /// The slides of a plan that leads from `start` to `goal`.
    pub(super) fn check_plan<P: Position>(&self, start: &P, plan: &[P::Step]) -> Result<Vec<Slide>, SolveError> {
        let slides = start.slides_of(plan);
        let end = self.start.after(&slides).map_err(SolveError::IllegalMove)?;
        if slides.len() < plan.len() {
            return Err(SolveError::IllegalMove(slides.len()));
        }
        if !end.meets(self.goal) {
            return Err(SolveError::PlanMisses);
        }
        Ok(slides.into_owned())
    }

    pub(super) fn hint(&self, engine: &Engine, plan: Option<&[Slide]>) -> Result<Hint, SolveError> {
        let budget = self.query.budget();
        let outcome = match plan {
            // A plan that gave way to an equal one could lead back and forth for ever.
            Some(plan) => engine.improve(self.query, plan)?,
            None => engine.solve(self.query, &mut None)?,
        };
        if let Some(solution) = outcome.solution()
            && solution.is_optimal()
            && let Some(best) = self.all_best_moves(solution, budget)
        {
            return Ok(Hint { outcome, best, exact: true });
        }
        let first_move = outcome.best_known().and_then(|plan| plan.first_move(self.start, self.query.metric));
        Ok(Hint { outcome, best: first_move.into_iter().collect(), exact: false })
    }

    /// Every move that leads one nearer to the goal. `None` if a limit came first.
    fn all_best_moves(&self, shortest: &Solution, budget: Budget) -> Option<Vec<Vec<Slide>>> {
        let mut best = Vec::new();
        if shortest.length() == 0 {
            return Some(best);
        }
        let plan = shortest.slides(self.start);
        // A move gets at most one nearer, so one iteration of the proof decides.
        let floor = shortest.length() - 1;
        for slides in self.start.moves(self.query.metric) {
            let next = self.start.after(&slides).expect("the move is legal");
            let query = Query { floor, needs_proof: true, time_limit: budget.time_left(), ..self.query };
            let engine = Engine::choose(&next, self.goal, self.tables).ok()?;
            let outcome = engine.improve(query, &way_back_onto(&plan, &slides)).ok()?;
            if outcome.solution()?.length() == floor {
                best.push(slides);
            }
        }
        Some(best)
    }
}

/// A solution once `played` has been played: it takes back what strayed from `plan`, and follows the rest of that.
fn way_back_onto(plan: &[Slide], played: &[Slide]) -> Vec<Slide> {
    let shared = played.iter().zip(plan).take_while(|(one, other)| one == other).count();
    let mut way: Vec<Slide> = played[shared..].iter().rev().map(|slide| slide.undone()).collect();
    way.extend(&plan[shared..]);
    way
}
