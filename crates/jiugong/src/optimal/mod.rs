//! Proving which solution is shortest, by IDA* (Korf, 1985).
//!
//! A [`search`] raises a proven lower bound by *passes*, each one depth-first search, which the [`schedule`] picks.
//! The [`searchers`] open a pass as a [`frontier`], which is advanced a slice at a time. [`single_tile`] and
//! [`multi_tile`] have the passes of each metric. A [`Proof`] is a search together with its choice of tables.
//!
//! Limits, progress and checkpoints are all dealt with between slices, outside this module.

mod frontier;
mod listing;
mod multi_tile;
mod proof;
mod schedule;
mod search;
mod searchers;
mod single_tile;
mod snapshot;

pub(crate) use frontier::{Slice, Unit};
pub(crate) use listing::Listing;
pub(crate) use proof::Proof;
pub(crate) use schedule::Direction;
pub(crate) use searchers::Searchers;
#[cfg(test)]
pub(crate) use single_tile::small_catalogue;
pub(crate) use snapshot::Snapshot;
