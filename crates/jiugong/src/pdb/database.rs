//! A finished pattern database.

use std::sync::Arc;

use super::cells::{Cells, MAX_CELLS};
use super::layout::Layout;
use super::order::{self, MAX_TILES};
use super::pattern::Pattern;
use crate::sys::Buffer;

pub(crate) struct PatternDb {
    pattern: Pattern,
    layout: Arc<Layout>,
    bits: Buffer,
    /// The pattern's tiles are numbered from 0 in the order of their homes.
    tile_of_home: [u8; MAX_CELLS],
}

/// Where a pattern's tiles and the blank stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) occupied: Cells,
    pub(crate) blank: usize,
    /// Of the order in which the tiles stand in the occupied cells.
    pub(crate) rank: usize,
}

impl PatternDb {
    /// `None` if `bits` has the wrong length. The search reads tables unchecked and relies on this.
    pub(crate) fn new(pattern: Pattern, bits: Buffer) -> Option<Self> {
        let layout = Layout::shared(pattern.size, pattern.homes.len());
        let tile_of_home = std::array::from_fn(|home| pattern.homes.count_before(home) as u8);
        if bits.len() != layout.table_bytes() {
            return None;
        }
        Some(Self { pattern, layout, bits, tile_of_home })
    }

    pub(crate) fn pattern(&self) -> Pattern {
        self.pattern
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn bits(&self) -> &[u8] {
        &self.bits
    }

    /// The entry for a board given as each cell's home, and its value modulo 4.
    pub(crate) fn entry(&self, homes: &[u8], blank: usize) -> (Entry, u32) {
        let members = self.pattern.homes;
        let mut occupied = Cells(0);
        for (cell, &home) in (0..).zip(homes) {
            occupied.0 |= u32::from(members.contains(home.into())) << cell;
        }
        let mut order = [0; MAX_TILES];
        for (place, cell) in occupied.iter().enumerate() {
            order[place] = self.tile_of_home[usize::from(homes[cell])];
        }
        let entry = Entry { occupied, blank, rank: order::rank(&order[..members.len()]) };
        (entry, self.bit(entry) << 1 | u32::from(self.is_odd(occupied)))
    }

    /// Whether the values are odd where these cells are occupied. Each move changes the colour of one of them.
    #[inline]
    pub(super) fn is_odd(&self, occupied: Cells) -> bool {
        self.layout.geometry.is_odd(occupied) != self.layout.geometry.is_odd(self.pattern.homes)
    }

    /// The entry's place among the table's bits.
    #[inline]
    pub(crate) fn index(&self, entry: Entry) -> usize {
        self.layout.block(entry.occupied, entry.blank) * self.layout.block_bytes * 8 + entry.rank
    }

    #[inline]
    pub(super) fn byte(&self, entry: Entry) -> &u8 {
        &self.bits[self.index(entry) / 8]
    }

    #[inline]
    fn bit(&self, entry: Entry) -> u32 {
        u32::from(self.byte(entry) >> (entry.rank % 8) & 1)
    }

    /// The entry after the tile at `from` has slid to `to`.
    #[inline]
    pub(crate) fn moved(&self, entry: Entry, from: usize, to: usize) -> Entry {
        let occupied = entry.occupied.moved(from, to);
        let old_place = entry.occupied.count_before(from);
        let new_place = occupied.count_before(to);
        let rank = self.layout.reorderings.new_rank(old_place, new_place, entry.rank);
        Entry { occupied, blank: from, rank }
    }

    /// Whether `next` is lower than a neighbour whose value, modulo 4, is `value`.
    #[inline]
    pub(crate) fn is_lower(&self, next: Entry, value: u32) -> bool {
        self.bit(next) == value.wrapping_sub(1) >> 1 & 1
    }
}
