//! Saving a batch's progress, so that a later run goes on from it. The format is in `docs/checkpoints.md`.

mod file;
mod records;

pub use records::Checkpoint;
pub(crate) use records::{Saved, SavedSearch};
