//! The rules of the puzzle: sizes, boards, moves, goals, and which boards can reach which.

mod board;
mod goal;
mod moves;
mod size;
mod solvability;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::Goal;
pub use moves::Move;
pub use size::{Size, SizeError};
pub use solvability::{Obstacle, Unsolvable};
pub(crate) use symmetry::Symmetry;
