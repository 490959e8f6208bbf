//! The rules of the puzzle: sizes, boards, moves, goals, and which boards can reach which.

mod board;
mod goal;
mod moves;
mod rank;
mod size;
mod solvability;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::Goal;
pub use moves::{Metric, Move};
pub(crate) use moves::{extend_path, undone};
pub(crate) use rank::{pack, rank_packed, smaller_after, unrank_packed, without_nibble};
pub use size::{Size, SizeError};
pub use solvability::{Obstacle, Unsolvable};
pub(crate) use symmetry::Symmetry;
