//! Why there is no scramble.

use crate::limits::Limit;

/// Why no board at the asked-for distance came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScrambleError {
    /// There is none.
    #[error("no board is more than {most} moves from this goal")]
    #[non_exhaustive]
    TooFar {
        /// No board is farther from the goal than this.
        most: usize,
    },
    /// There may be one, but it was not found.
    #[error("no board at that distance was found: {0}")]
    NotFound(Limit),
    /// The solver cannot measure distances, since its named tables are for other boards.
    #[error("the chosen tables do not fit this goal")]
    UnfitTables,
}
