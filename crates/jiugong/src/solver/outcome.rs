//! What a solver answers.

use std::fmt;
use std::time::Duration;

use crate::engine::Iteration;
use crate::heuristic::TablesError;
use crate::puzzle::{Board, Move, Size, Unsolvable};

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
}

/// Moves that have been replayed from the start to the goal, and how short a solution could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    tiles: Vec<u32>,
    lower_bound: usize,
    stats: Stats,
}

impl Solution {
    /// The only way to make one. `None` unless `moves` lead from `start` to `goal`.
    pub(crate) fn replayed(
        start: &Board,
        goal: &Board,
        moves: Vec<Move>,
        lower_bound: usize,
        stats: Stats,
    ) -> Option<Self> {
        let mut board = start.clone();
        let mut tiles = Vec::with_capacity(moves.len());
        for &step in &moves {
            tiles.push(board.slide(step).ok()?);
        }
        (board == *goal && lower_bound <= moves.len()).then_some(Self { moves, tiles, lower_bound, stats })
    }

    /// The blank's steps.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The tile that slides at each step.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The number of moves.
    pub fn length(&self) -> usize {
        self.moves.len()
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
    /// The work done.
    pub stats: Stats,
}

/// What can stop a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// A [`Cancel`](crate::Cancel).
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was interrupted",
        })
    }
}

/// The work of one search, with that of earlier runs if it was resumed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose children were made.
    pub expanded: u64,
    /// Children made, whether or not they were then cut off.
    pub generated: u64,
    /// The most nodes held at once. Only the textbook algorithms count this.
    pub stored: Option<u64>,
    /// The counts bound by bound, where the search is iterative.
    pub iterations: Vec<Iteration>,
    /// Time spent searching, without building or loading tables.
    pub time: Duration,
}

impl Stats {
    pub(super) fn new(iterations: Vec<Iteration>, time: Duration) -> Self {
        let total = |count: fn(&Iteration) -> u64| iterations.iter().map(count).sum();
        Self {
            expanded: total(|each| each.expanded),
            generated: total(|each| each.generated),
            stored: None,
            iterations,
            time,
        }
    }
}

/// Why a solver could not take a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The start and the goal have different shapes.
    #[error("the board is {start}, but the goal is {goal}")]
    #[non_exhaustive]
    SizeMismatch {
        /// The start's size.
        start: Size,
        /// The goal's size.
        goal: Size,
    },
    /// The chosen tables do not fit the board.
    #[error(transparent)]
    Tables(#[from] TablesError),
    /// A limit was met while preparing tables.
    #[error("the tables are not ready: {0}")]
    Unprepared(Limit),
}

impl SolveError {
    pub(crate) fn check_sizes(start: &Board, goal: &Board) -> Result<(), Self> {
        let (start, goal) = (start.size(), goal.size());
        if start == goal { Ok(()) } else { Err(Self::SizeMismatch { start, goal }) }
    }
}
