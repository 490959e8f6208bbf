//! Boards in as few bits as hold them.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::puzzle::{pack, rank_packed, without_nibble};

/// Up to here an array with a place for each rank is small: 9! ids take 1.5 MB.
pub(super) const MAX_RANKED_CELLS: usize = 9;
/// The most cells that fit a `u128`.
const MAX_PACKED_CELLS: usize = 25;
/// 2^64 divided by the golden ratio. Multiplying by it mixes every bit into the high ones.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// What the allocator adds to each allocation.
const ALLOCATION_OVERHEAD: usize = 16;

pub(super) trait State: Clone + Eq + Hash {
    fn pack(tiles: &[u32]) -> Self;

    fn tile(&self, cell: usize) -> u32;

    /// Calls `read` with all the tiles, without allocating.
    #[inline]
    fn with_tiles<T>(&self, cells: usize, read: impl FnOnce(&[u32]) -> T) -> T {
        let mut tiles = [0; MAX_PACKED_CELLS];
        for (cell, tile) in tiles[..cells].iter_mut().enumerate() {
            *tile = self.tile(cell);
        }
        read(&tiles[..cells])
    }

    /// Slides the tile at `from` into the blank at `to`.
    fn slide(&mut self, from: usize, to: usize);

    /// Mixed so that boards which differ in two cells land far apart.
    #[inline]
    fn hash_key(&self) -> u32 {
        (FxBuildHasher.hash_one(self).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
    }

    /// The Cantor rank, where there are few enough for an array to have a place for each.
    fn rank(&self, _cells: usize) -> Option<usize> {
        None
    }

    /// The bytes that it keeps outside itself.
    fn heap_bytes(_cells: usize) -> usize {
        0
    }
}

/// Up to 16 cells, four bits each.
impl State for u64 {
    fn pack(tiles: &[u32]) -> Self {
        pack(tiles)
    }

    #[inline]
    fn tile(&self, cell: usize) -> u32 {
        (self >> (4 * cell)) as u32 & 15
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) {
        let tile = Self::from(self.tile(from));
        *self ^= tile << (4 * from) | tile << (4 * to);
    }

    /// A sideways move keeps the tiles' order, and with it the high bits, so both boards are in one cache line.
    #[inline]
    fn hash_key(&self) -> u32 {
        const ONES: u64 = 0x1111_1111_1111_1111;
        // The borrow marks the lowest nibble that is 0.
        let blank = (self.wrapping_sub(ONES) & !self & ONES << 3).trailing_zeros() / 4;
        let order = without_nibble(*self, blank as usize % 16) << 4 | Self::from(blank / 4);
        let mixed = ((order ^ order >> 32).wrapping_mul(GOLDEN_RATIO) >> 32) as u32;
        mixed & !3 | (blank % 4)
    }

    #[inline]
    fn rank(&self, cells: usize) -> Option<usize> {
        match cells {
            // With the count known, the loop is unrolled.
            MAX_RANKED_CELLS => Some(rank_packed(*self, MAX_RANKED_CELLS)),
            ..MAX_RANKED_CELLS => Some(rank_packed(*self, cells)),
            _ => None,
        }
    }
}

/// Up to 25 cells, five bits each.
impl State for u128 {
    fn pack(tiles: &[u32]) -> Self {
        let mut packed = 0;
        for &tile in tiles.iter().rev() {
            packed = packed << 5 | Self::from(tile);
        }
        packed
    }

    #[inline]
    fn tile(&self, cell: usize) -> u32 {
        (self >> (5 * cell)) as u32 & 31
    }

    #[inline]
    fn slide(&mut self, from: usize, to: usize) {
        let tile = Self::from(self.tile(from));
        *self ^= tile << (5 * from) | tile << (5 * to);
    }
}

/// Any size.
impl State for Box<[u32]> {
    fn pack(tiles: &[u32]) -> Self {
        tiles.into()
    }

    fn tile(&self, cell: usize) -> u32 {
        self[cell]
    }

    fn with_tiles<T>(&self, _: usize, read: impl FnOnce(&[u32]) -> T) -> T {
        read(self)
    }

    fn slide(&mut self, from: usize, to: usize) {
        self.swap(from, to);
    }

    fn heap_bytes(cells: usize) -> usize {
        cells * size_of::<u32>() + ALLOCATION_OVERHEAD
    }
}
