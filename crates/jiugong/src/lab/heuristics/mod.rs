//! The textbook heuristics, a file each.

mod estimate;
mod euclidean;
mod gaschnig;
mod general;
mod heuristic;
mod inversions;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod nilsson;
mod pattern;
mod walking_distance;
mod zero;

pub use estimate::Estimate;
pub use heuristic::Heuristic;
pub(super) use zero::Zero;
