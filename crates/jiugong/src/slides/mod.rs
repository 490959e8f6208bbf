//! Shortest solutions where a slide of several tiles in one line is one move.
//!
//! Additive tables overestimate here, since one slide moves tiles of several patterns. The [`table`]s of this
//! module tell tiles apart only by a few *colours* instead, and count every slide. Two colourings are read,
//! and the higher value holds. Boards too large for them have the [`plain`] search, on a weak bound.
//!
//! A shortest solution never slides twice running along one axis, so both searches let the axes alternate.

mod frame;
mod plain;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use table::{Colouring, SlideTable};

use crate::puzzle::{Board, Move};

/// A pass over every way to the goal of exactly one length, given that none is shorter.
pub(crate) trait Pass {
    /// The next solution, if one comes within `expansions`. Adds to the nodes expanded and generated.
    fn advance(&mut self, expansions: u64, counts: &mut [u64; 2]) -> Option<Vec<Move>>;

    fn is_over(&self) -> bool;
}

/// One board, with an estimate for it.
pub(crate) trait Searcher {
    /// No solution is shorter.
    fn estimate(&self) -> usize;

    /// `length` is not 0.
    fn open(&self, length: usize) -> Box<dyn Pass>;
}

/// `start` can reach `goal`. The tables, if any, are for [`Colouring::pair`].
pub(crate) fn searcher(start: &Board, goal: &Board, tables: Option<&[Arc<SlideTable>; 2]>) -> Box<dyn Searcher> {
    match tables {
        Some(tables) => Box::new(search::Tabled::new(start, goal, tables.clone())),
        None => Box::new(plain::Plain::new(start, goal)),
    }
}
