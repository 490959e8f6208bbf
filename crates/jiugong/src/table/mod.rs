//! Zero-aware pattern databases (Clausecker and Reinefeld, 2019), and the files that cache them.
//!
//! A pattern is a few tiles. Its table says how many moves *of those tiles* bring them home, the
//! other tiles being alike and free to move. An entry is named by three things:
//!
//! 1. the cells that the pattern occupies,
//! 2. which connected region of the other cells holds the blank,
//! 3. the order in which the pattern's tiles stand in those cells.
//!
//! The first two pick a *block* ([`Layout`]), the third an entry in it ([`order`]). A move changes
//! the value by exactly one, so an entry keeps only bit 1 of its value: that tells up from down.

mod atlas;
mod build;
mod cache;
mod cells;
mod cost;
mod database;
mod descent;
mod file;
mod layout;
mod order;
mod pattern;
#[cfg(test)]
mod tests;

pub(crate) use atlas::Atlas;
pub(crate) use build::build;
pub use cache::{CachedTable, TableCache};
pub(crate) use cells::{Cells, MAX_CELLS};
pub(crate) use cost::Cost;
pub(crate) use database::{Entry, Table};
pub(crate) use descent::Descent;
pub use file::Damage;
pub(crate) use layout::{LOW_BITS, Layout};
pub(crate) use order::{GROUP, MAX_TILES, Reorderings};
pub(crate) use pattern::Pattern;

/// Why a build ended without its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abandoned {
    /// The watcher said to stop.
    Stopped,
    OutOfMemory,
}

/// Hears what share of a build is done, from any thread, and says whether to go on.
pub(crate) type Watcher<'a> = &'a (dyn Fn(f64) -> bool + Sync);
