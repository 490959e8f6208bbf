//! Saving a batch's progress, so that a later run goes on from it. The format is in `docs/checkpoints.md`.

mod file;
mod identity;
mod open;
mod record;
mod records;
mod saved;

pub use open::Checkpoint;
pub(crate) use record::Record;
pub(crate) use records::Records;
pub(crate) use saved::{Saved, SavedSearch};
