//! The choice between the two searches. It is made here, and nowhere else.

use crate::anytime::{self, Query};
use crate::general::{self, KeptTables};
use crate::limits::Stats;
use crate::optimal::Walker;
use crate::puzzle::{Board, Cell, Move, Position, Problem, Slide};
use crate::report::{Outcome, Solution, SolveError};

/// Up to this many cells that are not walls, every proof takes a moment.
const MAX_CELLS_ALWAYS_SHORTEST: usize = 12;

/// A start and its goal, in the form that the search for them takes.
pub(super) enum Engine<'a> {
    /// For two ordinary boards. It is far faster.
    Ordinary { start: &'a Board, goal: &'a Board },
    /// For walls, equal tiles, several blanks and free cells.
    General { problem: Problem, tables: &'a KeptTables },
}

impl<'a> Engine<'a> {
    pub(super) fn choose(
        start: &'a impl Position,
        goal: &'a impl Position,
        tables: &'a KeptTables,
    ) -> Result<Self, SolveError> {
        if let (Some(start), Some(goal)) = (start.as_board(), goal.as_board()) {
            SolveError::check_sizes(start, goal)?;
            return Ok(Self::Ordinary { start, goal });
        }
        let problem = Problem::new(start.to_grid().into_owned(), goal.to_grid().into_owned())?;
        Ok(Self::General { problem, tables })
    }

    /// Whether a proof is so cheap that it is made even if the caller does not ask for one.
    pub(super) fn is_always_shortest(&self) -> bool {
        match self {
            Self::Ordinary { goal, .. } => {
                let size = goal.size();
                size.cells() <= MAX_CELLS_ALWAYS_SHORTEST || size.width() == 4 && size.height() == 4
            }
            Self::General { problem, .. } => {
                problem.start.cells().filter(|&cell| cell != Cell::Wall).count() <= MAX_CELLS_ALWAYS_SHORTEST
            }
        }
    }

    /// `walker` carries a table of true distances from one board of a batch to the next.
    pub(super) fn solve(&self, query: Query, walker: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        match self {
            Self::Ordinary { start, goal } => anytime::solve(query, start, goal, None, walker),
            Self::General { problem, tables } => Ok(general::solve(query, problem, None, tables)),
        }
    }

    /// Goes on from a `known` solution, which gives way only to a shorter one.
    pub(super) fn improve(&self, query: Query, known: impl Iterator<Item = Slide>) -> Result<Outcome, SolveError> {
        match self {
            Self::Ordinary { start, goal } => {
                let known: Vec<Move> = known.map(|slide| slide.step(start.size())).collect();
                let mut outcome = anytime::solve(query, start, goal, Some(&known), &mut None)?;
                // This search may come back with another solution of the same length.
                if let Some(found) = outcome.best_known_mut()
                    && found.length() == query.metric.length(&known)
                {
                    *found = query.solution(start, goal, known, found.lower_bound(), found.stats().clone());
                }
                Ok(outcome)
            }
            Self::General { problem, tables } => Ok(general::solve(query, problem, Some(known.collect()), tables)),
        }
    }

    /// The solution that `slides` make, which must reach the goal.
    pub(super) fn solution(&self, query: Query, slides: Vec<Slide>, lower_bound: usize, stats: Stats) -> Solution {
        match self {
            Self::Ordinary { start, goal } => {
                let moves = slides.iter().map(|slide| slide.step(start.size())).collect();
                query.solution(start, goal, moves, lower_bound, stats)
            }
            Self::General { problem, .. } => Solution::from_slides(problem, query.metric, slides, lower_bound, stats)
                .expect("the slides reach the goal"),
        }
    }
}
