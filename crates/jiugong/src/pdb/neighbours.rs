//! For every set of occupied cells, the blocks that are one move away. All tables of a layout share these lists.

use std::ops::Range;

use super::cells::Cells;
use super::layout::{Layout, sets};
use super::order::{self, Reorderings};
use crate::puzzle::Move;
use crate::sys::{Buffer, prefetch};

/// The most tiles in a pattern that has lists.
pub(super) const MASKED_TILES: usize = 6;
/// A set's first block, its numbers of moves and of regions, and room for every move of its tiles.
const ROW: usize = 2 + 4 * MASKED_TILES;

/// A move of one of the set's tiles into a free cell. From the low end: 2 bits of the way that it goes, 3 of its
/// place in the order, 3 of its place afterwards, 3 of the region that it enters, and the block that is reached.
#[derive(Clone, Copy)]
pub(super) struct Neighbour(u32);

impl Neighbour {
    /// Four times the place, plus the way as a [`Move`]'s number.
    pub(super) fn slide(self) -> u32 {
        self.0 & 31
    }

    /// A column of [`Neighbours::new_ranks`].
    pub(super) fn places(self) -> usize {
        self.0 as usize >> 2 & 63
    }

    pub(super) fn region(self) -> u32 {
        self.0 >> 8 & 7
    }

    pub(super) fn block(self) -> usize {
        self.0 as usize >> 11
    }
}

pub(super) struct Neighbours {
    rows: Buffer,
    /// By rank, and by a tile's new place times 8 plus its old place.
    new_ranks: Vec<[u16; Reorderings::IDS]>,
}

impl Neighbours {
    /// `None` if there is no memory.
    pub(super) fn new(layout: &Layout) -> Option<Self> {
        assert!(layout.tiles <= MASKED_TILES);
        let (size, mut rows) = (layout.size, Buffer::zeroed(layout.placements.len() * ROW * 4).ok()?);
        let next: Vec<_> = (0..size.cells()).map(|cell| Move::ALL.map(|way| size.neighbour(cell, way))).collect();
        let each = bytemuck::cast_slice_mut::<u8, [u32; ROW]>(&mut rows).iter_mut();
        for ((row, set), placement) in each.zip(sets(size, layout.tiles)).zip(&layout.placements) {
            let ([first_block, counts, list @ ..], mut count, mut regions) = (row, 0, 0);
            for (place, from) in set.iter().enumerate() {
                for (way, to) in next[from].into_iter().enumerate() {
                    let Some(to) = to.filter(|&to| !set.contains(to)) else { continue };
                    let (moved, region) = (set.moved(from, to), layout.region(*placement, to));
                    let (block, new_place) = (layout.block(moved, from), moved.count_before(to));
                    list[count] = (block << 11 | region << 8 | new_place << 5 | place << 2 | way) as u32;
                    (count, regions) = (count + 1, regions.max(region + 1));
                }
            }
            (*first_block, *counts) = (placement.first_block, (regions << 8 | count) as u32);
        }
        let mut new_ranks = vec![[0; Reorderings::IDS]; order::count(layout.tiles)];
        for (rank, new_ranks) in new_ranks.iter_mut().enumerate() {
            for (from, to) in Reorderings::moves(layout.tiles, size.width()) {
                new_ranks[to * 8 + from] = layout.reorderings.new_rank(from, to, rank) as u16;
            }
        }
        Some(Self { rows, new_ranks })
    }

    #[inline]
    pub(super) fn new_ranks(&self, rank: usize) -> &[u16; Reorderings::IDS] {
        &self.new_ranks[rank]
    }

    #[inline]
    pub(super) fn row(&self, layout: &Layout, set: Cells) -> Row<'_> {
        Row(&bytemuck::cast_slice(&self.rows)[layout.set_rank(set)])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [u32; ROW]);

impl Row<'_> {
    #[inline]
    pub(super) fn prefetch(self) {
        prefetch(&raw const self.0[0]);
        prefetch(&raw const self.0[16]);
    }

    /// The set's own, one for each region.
    #[inline]
    pub(super) fn blocks(self) -> Range<usize> {
        self.0[0] as usize..(self.0[0] + (self.0[1] >> 8)) as usize
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Neighbour> {
        self.0[2..][..self.0[1] as usize & 255].iter().copied().map(Neighbour)
    }
}
