//! The textbook heuristics, a file each.

mod estimate;
mod heuristic;
mod inversions;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod pattern;
mod walking_distance;

pub use estimate::Estimate;
pub use heuristic::Heuristic;
pub(super) use manhattan::Manhattan;
