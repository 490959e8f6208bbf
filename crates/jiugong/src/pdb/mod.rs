//! The tables that the searches read, as they lie in memory, and how each is built.
//!
//! Most are zero-aware pattern databases (Clausecker and Reinefeld, 2019). A pattern is a few tiles. Its table
//! says how many moves *of those tiles* bring them home, the other tiles being alike and free to move. An entry
//! is named by three things:
//!
//! 1. the cells that the pattern occupies,
//! 2. which connected region of the other cells holds the blank,
//! 3. the order in which the pattern's tiles stand in those cells.
//!
//! The first two pick a *block* ([`layout`]), the third an entry in it ([`order`]). A move changes
//! the value by exactly one, so an entry keeps only bit 1 of its value: that tells up from down.
//!
//! A long search chooses its views from a [`catalogue`], and reads them through a cache of [`masks`].
//!
//! The others are the [`Automaton`] that prunes duplicate move sequences, and the tables for [`multi_tile`] moves and
//! for [`general`] boards.

mod additive;
mod automaton;
mod build;
mod catalogue;
mod cells;
mod cost;
mod database;
mod descent;
mod duplicates;
pub(crate) mod general;
mod geometry;
mod indexes;
mod layout;
mod mask_memory;
mod masks;
pub(crate) mod multi_tile;
mod neighbours;
mod order;
mod partition;
mod pattern;
mod sample;
mod search_tables;
mod selection;
#[cfg(test)]
mod tests;
mod tier;
mod walker;

pub(crate) use additive::{Additive, Part};
pub(crate) use automaton::{Automaton, Link};
pub(crate) use build::{Abandoned, Watcher, build};
pub(crate) use catalogue::Catalogue;
pub(crate) use cells::{Cells, MAX_CELLS};
pub(crate) use cost::Cost;
pub(crate) use database::{Entry, PatternDb};
pub(crate) use descent::Descent;
pub(crate) use indexes::IndexTables;
pub(crate) use layout::LOW_BITS;
pub(crate) use mask_memory::MaskMemory;
pub(crate) use masks::{MASK, MASKED_PATTERNS, MASKED_VIEWS, MaskCache};
pub(crate) use order::{GROUP, MAX_TILES, Reorderings};
pub(crate) use partition::{MAX_PARTS, MAX_VIEWS, Partition, distinct};
pub(crate) use pattern::Pattern;
pub(crate) use search_tables::SearchTables;
pub(crate) use selection::Chooser;
pub(crate) use tier::{Tier, cut_from_scans};
pub(crate) use walker::Walker;
