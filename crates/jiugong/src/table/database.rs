//! A finished table, and reading whole values out of its single bits.

use std::sync::Arc;

use super::cells::{Cells, MAX_CELLS};
use super::layout::Layout;
use super::order::{self, MAX_TILES};
use super::pattern::Pattern;
use crate::sys::Buffer;

pub(crate) struct Table {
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
    pub(crate) rank: usize,
}

impl Table {
    /// `None` if `bits` has the wrong length. The search reads tables unchecked and relies on this.
    pub(crate) fn new(pattern: Pattern, layout: Arc<Layout>, bits: Buffer) -> Option<Self> {
        assert_eq!((pattern.size, pattern.homes.len()), (layout.size, layout.tiles));
        let tile_of_home = std::array::from_fn(|home| pattern.homes.count_before(home) as u8);
        (bits.len() == layout.table_bytes()).then_some(Self { pattern, layout, bits, tile_of_home })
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
        let occupied = Cells((0..).zip(homes).fold(0, |set, (cell, &home)| set | u32::from(members.contains(home.into())) << cell));
        let mut order = [0; MAX_TILES];
        for (place, cell) in occupied.iter().enumerate() {
            order[place] = self.tile_of_home[usize::from(homes[cell])];
        }
        let entry = Entry { occupied, blank, rank: order::rank(&order[..members.len()]) };
        // Each move changes the colour of one occupied cell.
        (entry, self.bit(entry) << 1 | u32::from(self.layout.grid.is_odd(occupied) != self.layout.grid.is_odd(members)))
    }

    #[inline]
    fn bit(&self, entry: Entry) -> u32 {
        let block = self.layout.block(entry.occupied, entry.blank);
        u32::from(self.bits[block * self.layout.block_bytes + entry.rank / 8] >> (entry.rank % 8) & 1)
    }

    /// The entry after the tile at `from` has slid to `to`, and whether that is one move nearer home.
    /// `value` is the value of `entry`, of which only the low two bits matter.
    #[inline]
    pub(crate) fn slide(&self, entry: Entry, value: u32, from: usize, to: usize) -> (Entry, bool) {
        let occupied = entry.occupied.moved(from, to);
        let rank = self.layout.reorderings.new_rank(entry.occupied.count_before(from), occupied.count_before(to), entry.rank);
        let next = Entry { occupied, blank: from, rank };
        (next, self.bit(next) == value.wrapping_sub(1) >> 1 & 1)
    }

    /// The whole value for a solvable board, given as for [`Self::entry`]: the length of the walk downhill.
    pub(crate) fn value(&self, homes: &mut [u8], blank: usize) -> u32 {
        let (grid, size) = (self.layout.grid, self.pattern.size);
        let (mut entry, low_bits) = self.entry(homes, blank);
        for steps in 0..MAX_VALUE {
            let slides = || grid.slides(entry.occupied, grid.region(entry.occupied, entry.blank));
            let is_homeward = |&(from, to): &(usize, usize)| {
                size.distance(to, homes[from].into()) < size.distance(from, homes[from].into())
            };
            let lower = |(from, to)| {
                let (next, nearer) = self.slide(entry, low_bits.wrapping_sub(steps), from, to);
                nearer.then_some((next, from, to))
            };
            // Each try is a cache miss, and a move towards home is nearly always the one.
            let Some((next, from, to)) =
                slides().filter(is_homeward).find_map(lower).or_else(|| slides().find_map(lower))
            else {
                return steps;
            };
            (entry, homes[to]) = (next, homes[from]);
        }
        unreachable!("table {} has no bottom", self.pattern)
    }
}

/// Far above any table's highest value.
const MAX_VALUE: u32 = 1000;
