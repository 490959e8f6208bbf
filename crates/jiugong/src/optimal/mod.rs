//! Proving which solution is shortest, by IDA* (Korf, 1985).
//!
//! A [`search`] raises a proven lower bound by *passes* over the tree, which the [`schedule`] picks. A pass is a
//! [`frontier`] that is advanced a slice at a time, and [`single_tile`] and [`multi_tile`] each have their own
//! kinds, opened by their [`searchers`]. A [`Proof`] is a search together with its choice of tables. Limits, progress and checkpoints all happen
//! between slices, outside this module.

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
pub(crate) use single_tile::Walker;
pub(crate) use snapshot::Snapshot;
