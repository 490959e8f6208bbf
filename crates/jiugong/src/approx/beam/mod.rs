//! Beam search: breadth first, but of each level only the boards that score best are kept.
//!
//! The score is learnt ([`features`], `training.rs`). It is no lower bound, so nothing here proves anything.

mod features;
mod model;
mod run;
mod scorer;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;

pub(super) use run::{MAX_CELLS, Reached, search, search_at_width, widest};
