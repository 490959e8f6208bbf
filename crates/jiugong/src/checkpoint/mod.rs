//! Saving a batch's progress, so that a later run goes on from it. The format is in `docs/checkpoints.md`.

mod file;
mod open;
mod records;

pub use open::Checkpoint;
pub(crate) use records::{Record, Records, Saved, SavedSearch};
