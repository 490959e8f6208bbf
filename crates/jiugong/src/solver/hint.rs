//! The next move.

use crate::anytime::Query;
use crate::general::Request;
use crate::limits::Budget;
use crate::puzzle::{Grid, Metric, Move, Problem, Size, Slide, extend_path};
use crate::report::{Outcome, Solution, SolveError};

/// What to do next on a board. See [`Solver::hint`](crate::Solver::hint).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The board's outcome, whose solution is the plan.
    pub outcome: Outcome,
    /// If `exact`, every first move of a shortest solution, in alphabetical order. Otherwise the plan's first move.
    pub best: Vec<Move>,
    /// Each of `best` as its slides, which are several where a move may shift several tiles.
    pub best_slides: Vec<Vec<Slide>>,
    /// Whether the plan is proven shortest, and `best` is known to be complete.
    pub exact: bool,
}

impl Hint {
    /// A whole solution, unless there is none.
    pub fn plan(&self) -> Option<&Solution> {
        self.outcome.best_known()
    }

    /// `complete` has every best move, if they are known. The `plan` may end after its first move.
    fn new(outcome: Outcome, complete: Option<Vec<Vec<Slide>>>, plan: &[Slide], metric: Metric, size: Size) -> Self {
        let exact = complete.is_some();
        let best_slides = complete.unwrap_or_else(|| metric.moves(plan).take(1).map(<[_]>::to_vec).collect());
        Self { outcome, best: best_slides.iter().map(|slides| slides[0].step(size)).collect(), best_slides, exact }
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
        && found.length() == query.metric.length(plan)
    {
        *found = query.solution(plan.to_vec(), found.lower_bound(), found.stats().clone());
    }
    let moves = outcome.best_known().map_or(&[][..], Solution::moves);
    let complete =
        outcome.solution().filter(|solution| solution.is_optimal()).and_then(|_| first_moves(query, moves, budget));
    let first = Grid::from(start).slides(moves.chunk_by(PartialEq::eq).next().unwrap_or_default());
    Ok(Hint::new(outcome, complete, &first, query.metric, start.size()))
}

/// `None` if a limit came first.
fn first_moves(query: Query, shortest: &[Move], budget: Budget) -> Option<Vec<Vec<Slide>>> {
    let mut best = Vec::new();
    for slides in Grid::from(query.start).moves(query.metric).into_iter().filter(|_| !shortest.is_empty()) {
        let steps = vec![slides[0].step(query.start.size()); slides.len()];
        let next = query.start.after(&steps).ok()?;
        // The board there is at most one move nearer, so one pass of the proof decides.
        let mut back = vec![steps[0].opposite(); steps.len()];
        extend_path(&mut back, shortest.iter().copied());
        let (floor, time_limit) = (query.metric.length(shortest) - 1, budget.time_left());
        let query = Query { start: &next, known: Some(&back), floor, needs_proof: true, time_limit, ..query };
        if query.run(&mut None).ok()?.solution()?.length() == floor {
            best.push(slides);
        }
    }
    Some(best)
}

pub(super) fn general(request: Request) -> Result<Hint, SolveError> {
    let (Problem { start, goal }, budget) = (request.problem, request.limits.budget(request.time_limit));
    if let Some(plan) = request.known
        && !start.after(plan).map_err(SolveError::IllegalMove)?.meets(goal)
    {
        return Err(SolveError::PlanMisses);
    }
    let outcome = request.solve();
    let plan = outcome.best_known().and_then(Solution::slides).unwrap_or_default().to_vec();
    let all_best = |length: usize| {
        let mut best = Vec::new();
        for slides in start.moves(request.metric).into_iter().filter(|_| length > 0) {
            let problem = &Problem { start: start.after(&slides).ok()?, goal: goal.clone() };
            let shared = slides.iter().zip(&plan).take_while(|(one, other)| one == other).count();
            let back: Vec<Slide> =
                slides[shared..].iter().rev().map(|it| it.undone()).chain(plan[shared..].iter().copied()).collect();
            let (floor, time_limit) = (length - 1, budget.time_left());
            budget.check().ok()?;
            let next = Request { problem, known: Some(&back), floor, needs_proof: true, time_limit, ..request };
            best.extend((next.solve().solution()?.length() == floor).then_some(slides));
        }
        Some(best)
    };
    let complete = outcome.solution().filter(|solution| solution.is_optimal()).map(Solution::length).and_then(all_best);
    Ok(Hint::new(outcome, complete, &plan, request.metric, start.size()))
}
