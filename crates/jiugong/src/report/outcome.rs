//! What a solver answers.

use crate::limits::{Limit, Stats};
use crate::puzzle::{Board, Metric, Move, Unsolvable};

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A way to the goal.
    Solved(Solution),
    /// There is no way.
    Unsolvable(Unsolvable),
    /// There is a way, but the search was stopped before it had the answer asked for.
    Stopped(Stopped),
}

impl Outcome {
    /// The solution, if the board was solved.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }

    /// The solution, or the best one that was known when the search was stopped.
    pub fn best_known(&self) -> Option<&Solution> {
        if let Self::Stopped(stopped) = self { stopped.best.as_deref() } else { self.solution() }
    }

    pub(crate) fn best_known_mut(&mut self) -> Option<&mut Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Stopped(stopped) => stopped.best.as_deref_mut(),
            Self::Unsolvable(_) => None,
        }
    }
}

/// Moves that have been replayed from the start to the goal, and how short a solution could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    tiles: Vec<u32>,
    length: usize,
    lower_bound: usize,
    stats: Stats,
}

impl Solution {
    /// The only way to make one. `None` unless `moves` lead from `start` to `goal`.
    pub(crate) fn replayed(
        start: &Board,
        goal: &Board,
        metric: Metric,
        moves: Vec<Move>,
        lower_bound: usize,
        stats: Stats,
    ) -> Option<Self> {
        let mut board = start.clone();
        let mut tiles = Vec::with_capacity(moves.len());
        for &step in &moves {
            tiles.push(board.slide(step).ok()?);
        }
        let length = metric.length(&moves);
        (board == *goal && lower_bound <= length).then_some(Self { moves, tiles, length, lower_bound, stats })
    }

    /// The blank's steps.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The tile that slides at each step.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The number of moves, in the solver's [`Metric`].
    pub fn length(&self) -> usize {
        self.length
    }

    /// No solution is shorter than this; that is proven.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the solution is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.length()
    }

    /// The work that it took.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// What was known when a search was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// What stopped it.
    pub limit: Limit,
    /// No solution is shorter than this; that is proven.
    pub lower_bound: usize,
    /// See [`Outcome::best_known`].
    pub(crate) best: Option<Box<Solution>>,
    /// The work done.
    pub stats: Stats,
}
