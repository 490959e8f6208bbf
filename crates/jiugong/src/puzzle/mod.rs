//! The rules of the puzzle: sizes, boards, moves, goals, and which boards can reach which.

mod board;
mod costs;
mod goal;
mod grid;
mod moves;
mod obstacle;
mod play;
mod position;
mod problem;
mod rank;
mod rules;
mod size;
mod solvability;
mod stages;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use costs::Costs;
pub use goal::Goal;
pub use grid::{Cell, Grid, Slide};
pub use moves::{Metric, Move};
pub(crate) use moves::{extend_path, undone};
pub use obstacle::Obstacle;
pub use position::Position;
pub use problem::{Problem, ProblemError};
pub(crate) use rank::{pack, rank_packed, smaller_after, unrank_packed, without_nibble};
pub use rules::{Link, Rules, RulesError};
pub use size::{Size, SizeError};
pub use solvability::Unsolvable;
pub(crate) use solvability::swaps_to_sort;
pub use stages::{Stage, Stages};
pub(crate) use symmetry::Symmetry;
