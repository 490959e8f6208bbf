//! The next move.

use std::sync::Arc;

use super::engine::Engine;
use super::plans::{Plan, RecentPlans, Steps};
use crate::anytime::Query;
use crate::limits::Budget;
use crate::puzzle::{Grid, Move, Slide};
use crate::report::{Outcome, Solution, SolveError};

/// What to do next on a board. See [`Solver::hint`](crate::Solver::hint).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's outcome, whose solution is the plan. That begins with the first of `best`.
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
    pub(super) recent: &'a RecentPlans,
}

impl Hinter<'_> {
    /// The caller's plan, if it leads from `start` to `goal`. It has so many `steps`, and these are their slides.
    pub(super) fn check_plan(&self, slides: &[Slide], steps: usize) -> Result<Steps, SolveError> {
        let end = self.start.after(slides).map_err(SolveError::IllegalMove)?;
        if slides.len() < steps {
            return Err(SolveError::IllegalMove(slides.len()));
        }
        if !end.meets(self.goal) {
            return Err(SolveError::PlanMisses);
        }
        Ok(Steps::new(self.start.size(), slides.iter().copied()))
    }

    pub(super) fn hint(&self, engine: &Engine, given: Option<&Steps>) -> Result<Hint, SolveError> {
        let query = self.query;
        let budget = query.budget();
        // Without a limit every hint is proven, and none depends on the last.
        let has_limit = query.time_limit.is_some() || query.limits.nodes.is_some();
        let recalled = if has_limit { self.recent.recall(query, self.start, self.goal) } else { None };
        let rest = recalled.as_ref().map(|recalled| &recalled.rest);
        let mut outcome = match given.into_iter().chain(rest).min_by_key(|steps| steps.total(self.start, query.metric))
        {
            // A plan that gave way to an equal one could lead back and forth for ever.
            Some(known) => engine.improve(query, known.slides(self.start.size()), &mut None)?,
            None => engine.solve(query, &mut None)?,
        };

        let shortest = outcome.solution().filter(|solution| solution.is_optimal());
        let openings = shortest.and_then(|shortest| self.all_openings(shortest, budget));
        let exact = openings.is_some();
        let mut best = Vec::new();
        let mut plans = Vec::new();
        if let Some(solution) = outcome.best_known_mut() {
            if let Some(openings) = openings {
                if let Some(first) = openings.first() {
                    *solution = engine.solution(query, first.plan.clone(), solution.total(), solution.stats().clone());
                }
                for Opening { first_move, plan } in openings {
                    best.push(first_move);
                    plans.push(Steps::new(self.start.size(), plan));
                }
            } else {
                best.extend(solution.first_move(self.start, query.metric));
                plans.push(Steps::of(solution, self.start));
            }
        }

        if has_limit && !plans.is_empty() {
            plans.retain(|steps| Some(steps) != rest);
            let new = plans.into_iter().map(|steps| Arc::new(Plan::new(self.start, self.goal, steps)));
            // The plan that was recalled stays whole, since another player may be at an earlier board of it.
            self.recent.remember(query, new.chain(recalled.map(|recalled| recalled.plan)).collect());
        }
        Ok(Hint { outcome, best, exact })
    }

    /// Every move that begins an optimal solution. `None` if a limit came first.
    fn all_openings(&self, shortest: &Solution, budget: Budget) -> Option<Vec<Opening>> {
        let mut openings = Vec::new();
        if shortest.length() == 0 {
            return Some(openings);
        }
        let plan = shortest.slides(self.start);
        for (nth, first_move) in self.start.moves(self.query.metric).into_iter().enumerate() {
            // A time limit of 0 still allows the few moves of one blank, on an easy board.
            if nth >= Move::ALL.len() && budget.check().is_err() {
                return None;
            }
            // A move gets nearer by its own cost at most, so one iteration of the proof decides.
            let cost = self.start.total(self.query.metric, &first_move);
            let Some(floor) = shortest.total().checked_sub(cost) else { continue };
            let next = self.start.after(&first_move).expect("the move is legal");
            let query = Query { floor, needs_proof: true, time_limit: budget.time_left(), ..self.query };
            let engine = Engine::choose(&next, self.goal).ok()?;
            let outcome = engine.improve(query, way_back_onto(&plan, &first_move).into_iter(), &mut None).ok()?;
            let rest = outcome.solution()?;
            if rest.total() == floor {
                openings.push(Opening { plan: [&first_move[..], &rest.slides(&next)].concat(), first_move });
            }
        }
        Some(openings)
    }
}

/// A best move, with a shortest solution that begins with it.
struct Opening {
    first_move: Vec<Slide>,
    plan: Vec<Slide>,
}

/// A solution once `played` has been played: it takes back what strayed from `plan`, and follows the rest of that.
fn way_back_onto(plan: &[Slide], played: &[Slide]) -> Vec<Slide> {
    let shared = played.iter().zip(plan).take_while(|(one, other)| one == other).count();
    let mut way: Vec<Slide> = played[shared..].iter().rev().map(|slide| slide.undone()).collect();
    way.extend(&plan[shared..]);
    way
}
