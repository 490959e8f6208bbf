//! Visiting every board of a small size: to count them by distance, and to test a heuristic on them all.

mod audit;
mod census;
mod sweep;

pub use audit::{Audit, Distances, Inconsistency, Overestimate};
pub use census::Census;

use crate::solver::Limit;

/// Why not every board could be visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// The size has too many boards.
    #[error("that is too many boards to visit; the most is {most_cells} cells")]
    #[non_exhaustive]
    TooLarge {
        /// The largest size that can be surveyed.
        most_cells: usize,
    },
    /// The system had too little memory.
    #[error("{0}")]
    Stopped(Limit),
}
