//! A checkpoint, with the boards that it is for.

use std::fmt;
use std::path::PathBuf;

use super::records::Records;
use crate::puzzle::Board;
use crate::report::CheckpointError;

/// A file that holds the progress of a list of boards. See [`Solver::resume`](crate::Solver::resume).
pub struct Checkpoint<'a> {
    pub(crate) pairs: &'a [(&'a Board, &'a Board)],
    pub(crate) records: Records,
}

impl<'a> Checkpoint<'a> {
    /// Reads the checkpoint at `path` for these (start, goal) pairs, or starts one if there is no such file.
    ///
    /// # Errors
    /// If the file is not a sound checkpoint for exactly these boards, or cannot be read or created.
    pub fn open(path: impl Into<PathBuf>, pairs: &'a [(&'a Board, &'a Board)]) -> Result<Self, CheckpointError> {
        Ok(Self { pairs, records: Records::open(path.into(), pairs)? })
    }
}

impl fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("path", &self.records.path).finish_non_exhaustive()
    }
}
