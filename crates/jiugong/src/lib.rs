//! Shortest solutions to sliding-tile puzzles.

mod engine;
mod heuristic;
mod notation;
mod puzzle;
mod scramble;
mod solver;
mod sys;
mod table;

pub use engine::Iteration;
pub use heuristic::{Tables, TablesError};
pub use notation::{Entry, MovesError, Notation, ParseError, ReadError, Reader};
pub use puzzle::{Board, BoardError, Goal, IllegalMove, Move, Obstacle, Size, SizeError, Unsolvable};
pub use scramble::{ScrambleError, Scrambler};
pub use solver::{
    Cancel, Checkpoint, CheckpointError, Event, Limit, Outcome, Solution, SolveError, Solver, Stats, Stopped,
};
pub use table::{CachedTable, Damage, TableCache};
