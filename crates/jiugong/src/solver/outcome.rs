//! What a solver answers.

use std::fmt;
use std::time::Duration;

use crate::engine::Iteration;
use crate::heuristic::TablesError;
use crate::puzzle::{Board, Metric, Move, Size, Unsolvable};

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

    pub(super) fn best_known_mut(&mut self) -> Option<&mut Solution> {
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
    /// The counts bound by bound, where the search is iterative. The rest went to shortening a solution.
    pub iterations: Vec<Iteration>,
    /// Time spent searching, without building or loading tables.
    pub time: Duration,
}

impl Stats {
    pub(super) fn new(iterations: Vec<Iteration>, shortening: [u64; 2], time: Duration) -> Self {
        let total = |count: fn(&Iteration) -> u64| iterations.iter().map(count).sum::<u64>();
        Self {
            expanded: total(|each| each.expanded) + shortening[0],
            generated: total(|each| each.generated) + shortening[1],
            stored: None,
            iterations,
            time,
        }
    }

    /// The nodes expanded and generated outside the iterations.
    pub(super) fn shortening(&self) -> [u64; 2] {
        let rest =
            |[expanded, generated]: [u64; 2], each: &Iteration| [expanded - each.expanded, generated - each.generated];
        self.iterations.iter().fold([self.expanded, self.generated], rest)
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
    /// Of the moves given, the one at this place, from 0, takes the blank off the board.
    #[error("move {} takes the blank off the board", .0 + 1)]
    IllegalMove(usize),
    /// The plan given is legal, but does not end at the goal.
    #[error("the plan does not end at the goal")]
    PlanMisses,
}

impl SolveError {
    pub(crate) fn check_sizes(start: &Board, goal: &Board) -> Result<(), Self> {
        let (start, goal) = (start.size(), goal.size());
        if start == goal { Ok(()) } else { Err(Self::SizeMismatch { start, goal }) }
    }
}
