//! The choice between the two searches. It is made here, and nowhere else.

use std::sync::Arc;

use super::goals;
use crate::anytime::{self, Query};
use crate::general;
use crate::limits::Stats;
use crate::pdb::Walker;
use crate::puzzle::{Board, Cell, Metric, Move, Position, Problem, Rules, Size, Slide, Unsolvable};
use crate::report::{Outcome, Solution, SolveError};

/// Up to this many cells that are not walls, every proof takes a moment.
const MAX_CELLS_ALWAYS_SHORTEST: usize = 12;

/// A start and its goal, in the form that the search for them takes.
pub(super) enum Engine<'a> {
    /// For two ordinary boards. It is far faster.
    Ordinary { start: &'a Board, goal: &'a Board },
    /// For walls, equal tiles, several blanks, free cells, other rules and several goals.
    General(Problem),
}

impl<'a> Engine<'a> {
    pub(super) fn choose(start: &'a impl Position, goal: &'a impl Position) -> Result<Self, SolveError> {
        if let (Some(start), Some(goal)) = (start.as_board(), goal.as_board()) {
            SolveError::check_sizes(start, goal)?;
            return Ok(Self::Ordinary { start, goal });
        }
        let problem = Problem::new(start.to_grid().into_owned(), goal.to_grid().into_owned())?;
        Ok(Self::General(problem))
    }

    /// Whether a proof is so cheap that it is made even if the caller does not ask for one.
    pub(super) fn is_always_shortest(&self, metric: Metric) -> bool {
        match self {
            Self::Ordinary { goal, .. } => {
                let size = goal.size();
                size.cells() <= MAX_CELLS_ALWAYS_SHORTEST || is_4x4(size)
            }
            Self::General(problem) => problem.is_always_shortest(metric),
        }
    }

    /// For the questions that take only the plain rules and one goal.
    pub(super) fn without_twists(self) -> Result<Self, SolveError> {
        match &self {
            Self::General(problem) if problem.goal.has_twists() => Err(SolveError::Twisted),
            _ => Ok(self),
        }
    }

    /// `walker` carries a table of true distances from one board of a batch to the next.
    pub(super) fn solve(&self, query: Query, walker: &mut Option<Arc<Walker>>) -> Result<Outcome, SolveError> {
        match self {
            Self::Ordinary { start, goal } => anytime::solve(query, start, goal, None, walker),
            Self::General(problem) => solve_general(query, problem, None),
        }
    }

    /// Goes on from a `known` solution, which gives way only to a shorter one.
    pub(super) fn improve(
        &self,
        query: Query,
        known: impl Iterator<Item = Slide>,
        walker: &mut Option<Arc<Walker>>,
    ) -> Result<Outcome, SolveError> {
        match self {
            Self::Ordinary { start, goal } => {
                let known: Vec<Move> = known.map(|slide| slide.step(start.size())).collect();
                let mut outcome = anytime::solve(query, start, goal, Some(&known), walker)?;
                // This search may come back with another solution of the same length.
                if let Some(found) = outcome.best_known_mut()
                    && found.length() == query.metric.length(&known)
                {
                    *found = query.solution(start, goal, known, found.lower_bound(), found.stats().clone());
                }
                Ok(outcome)
            }
            Self::General(problem) => solve_general(query, problem, Some(known.collect())),
        }
    }

    /// The solution that `slides` make, which must reach the goal.
    pub(super) fn solution(&self, query: Query, slides: Vec<Slide>, lower_bound: usize, stats: Stats) -> Solution {
        match self {
            Self::Ordinary { start, goal } => {
                let moves = slides.iter().map(|slide| slide.step(start.size())).collect();
                query.solution(start, goal, moves, lower_bound, stats)
            }
            Self::General(problem) => Solution::from_slides(problem, query.metric, slides, lower_bound, stats)
                .expect("the slides reach the goal"),
        }
    }
}

/// Each goal has the engine that suits it. So has a board that is ordinary but for its tiles' numbers.
fn solve_general(query: Query, problem: &Problem, known: Option<Vec<Slide>>) -> Result<Outcome, SolveError> {
    if query.metric == Metric::MultiTile && *problem.start.rules() != Rules::default() {
        return Err(SolveError::Twisted);
    }
    // An obstacle must name the tiles by their own numbers.
    let is_solvable = |part: &Problem| part.boards().is_some_and(|(start, goal)| Unsolvable::can_reach(start, goal));
    let mut parts = problem.each_goal();
    for part in &mut parts {
        if let Some(ordinary) = part.renumbered().filter(is_solvable) {
            *part = ordinary;
        }
    }
    if parts.len() == 1 && parts[0].boards().is_none() {
        return Ok(general::solve(query, problem, known));
    }
    goals::solve(query, problem, &parts, known.as_deref(), &|query, part, known| {
        let engine = Engine::choose(part.start(), part.goal())?;
        match known {
            Some(known) => engine.improve(query, known.into_iter(), &mut None),
            None => engine.solve(query, &mut None),
        }
    })
}

impl Problem {
    /// Whether a [`Solver`](crate::Solver) without a time limit goes on until it has a proof. It does for up to 12 cells
    /// that are not walls, for an ordinary 4x4, and for single-tile moves on any 4x4 with one blank and the usual neighbours.
    pub fn is_always_shortest(&self, metric: Metric) -> bool {
        let start = &self.start;
        let cells = start.cells().filter(|&cell| cell != Cell::Wall).count();
        let is_quick_4x4 = self.boards().is_some()
            || start.only_blank().is_some() && metric == Metric::SingleTile && !start.rules().adds_ways();
        cells <= MAX_CELLS_ALWAYS_SHORTEST || is_4x4(start.size()) && is_quick_4x4
    }
}

fn is_4x4(size: Size) -> bool {
    size.width() == 4 && size.height() == 4
}
