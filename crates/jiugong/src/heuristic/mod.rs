//! Estimates of the moves that a board needs: the engine's pattern databases, and the textbook heuristics.

mod additive;
mod choice;
mod estimate;
mod inversions;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod partition;
mod pattern;
mod tier;
mod walking_distance;

pub(crate) use additive::{Additive, Part};
pub(crate) use choice::Choice;
pub use choice::{Tables, TablesError};
pub use estimate::{Estimate, Heuristic};
pub(crate) use manhattan::Manhattan;
pub(crate) use partition::{MAX_PARTS, MAX_VIEWS, Partition};
pub(crate) use tier::Tier;
