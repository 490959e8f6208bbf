//! For every set of occupied cells, the blocks that are one move away. All tables of a layout share these lists.

use std::ops::Range;

use super::cells::Cells;
use super::layout::{Layout, sets};
use super::order::{self, MAX_TILES, Reorderings};
use crate::puzzle::Move;
use crate::sys::{Buffer, prefetch};

/// The most tiles in a pattern that has lists.
pub(super) const MASKED_TILES: usize = 6;
/// A set's first block, its numbers of moves and of regions, and room for every move of its tiles.
const ROW: usize = 2 + 4 * MASKED_TILES;
/// A row's second word holds its number of moves in this many low bits, and its number of regions above them.
const MOVE_COUNT_BITS: usize = 8;

/// A move of one of the set's tiles into a free cell.
///
/// ```text
/// | 21 block reached | 3 region entered | 3 new place in the order | 3 old place | 2 direction |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Neighbour(u32);

impl Neighbour {
    const PLACE_SHIFT: usize = 2;
    const NEW_PLACE_SHIFT: usize = 5;
    const REGION_SHIFT: usize = 8;
    const BLOCK_SHIFT: usize = 11;

    /// Four times the place, plus the direction as a [`Move`]'s number.
    pub(super) fn slide(self) -> u32 {
        self.0 & 31
    }

    /// A column of [`Neighbours::new_ranks`].
    pub(super) fn places(self) -> usize {
        self.0 as usize >> Self::PLACE_SHIFT & 63
    }

    pub(super) fn region(self) -> u32 {
        self.0 >> Self::REGION_SHIFT & 7
    }

    pub(super) fn block(self) -> usize {
        self.0 as usize >> Self::BLOCK_SHIFT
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
        let size = layout.size;
        let mut rows = Buffer::zeroed(layout.placements.len() * size_of::<[u32; ROW]>()).ok()?;
        let adjacent: Vec<_> = (0..size.cells()).map(|cell| Move::ALL.map(|step| size.neighbour(cell, step))).collect();
        let each = bytemuck::cast_slice_mut::<u8, [u32; ROW]>(&mut rows).iter_mut();
        for ((row, set), placement) in each.zip(sets(size, layout.tiles)).zip(&layout.placements) {
            let [first_block, counts, list @ ..] = row;
            let mut moves = 0;
            let mut regions = 0;
            for (place, from) in set.iter().enumerate() {
                for (direction, to) in adjacent[from].into_iter().enumerate() {
                    let Some(to) = to else { continue };
                    if set.contains(to) {
                        continue;
                    }
                    let moved = set.moved(from, to);
                    let region = layout.region(*placement, to);
                    let neighbour = layout.block(moved, from) << Neighbour::BLOCK_SHIFT
                        | region << Neighbour::REGION_SHIFT
                        | moved.count_before(to) << Neighbour::NEW_PLACE_SHIFT
                        | place << Neighbour::PLACE_SHIFT
                        | direction;
                    list[moves] = neighbour as u32;
                    moves += 1;
                    regions = regions.max(region + 1);
                }
            }
            *first_block = placement.first_block;
            *counts = (regions << MOVE_COUNT_BITS | moves) as u32;
        }
        let mut new_ranks = vec![[0; Reorderings::IDS]; order::count(layout.tiles)];
        for (rank, new_ranks) in new_ranks.iter_mut().enumerate() {
            for (from, to) in Reorderings::moves(layout.tiles, size.width()) {
                new_ranks[to * MAX_TILES + from] = layout.reorderings.new_rank(from, to, rank) as u16;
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
    /// Asks for the row's first two cache lines.
    #[inline]
    pub(super) fn prefetch(self) {
        prefetch(&raw const self.0[0]);
        prefetch(&raw const self.0[16]);
    }

    /// The set's own blocks, one for each region.
    #[inline]
    pub(super) fn blocks(self) -> Range<usize> {
        let [first_block, counts, ..] = *self.0;
        first_block as usize..(first_block + (counts >> MOVE_COUNT_BITS)) as usize
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Neighbour> {
        let [_, counts, list @ ..] = self.0;
        let moves = *counts as usize % (1 << MOVE_COUNT_BITS);
        list[..moves].iter().copied().map(Neighbour)
    }
}
