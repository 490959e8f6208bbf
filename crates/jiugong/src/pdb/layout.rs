//! Where each entry lies in a table. All patterns of as many tiles on one size share a layout.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use rustc_hash::FxHashMap;

use super::cells::{Cells, MAX_CELLS};
use super::geometry::Geometry;
use super::order::{self, GROUP, MAX_TILES, Reorderings};
use crate::puzzle::Size;
use crate::sys::lock;

/// A set of cells is ranked by two small lookups: one on this many low bits, one on the rest.
pub(crate) const LOW_BITS: usize = 13;

/// The rank of each low part among those with as many bits.
pub(crate) static LOW_RANKS: [u16; 1 << LOW_BITS] = {
    let mut ranks = [0; 1 << LOW_BITS];
    let mut counts = [0; LOW_BITS + 1];
    let mut low = 0_usize;
    while low < ranks.len() {
        ranks[low] = counts[low.count_ones() as usize];
        counts[low.count_ones() as usize] += 1;
        low += 1;
    }
    ranks
};

/// One set of occupied cells. It has a block for each region of the other cells.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) first_block: u32,
    /// Where in `Layout::region_maps` the region of each cell is listed.
    pub(crate) region_map: u32,
}

pub(crate) struct Layout {
    pub(super) size: Size,
    pub(super) geometry: Geometry,
    pub(super) tiles: usize,
    pub(super) blocks: usize,
    pub(crate) block_bytes: usize,
    /// The rank of the first set with each high part.
    pub(crate) high_ranks: Vec<u32>,
    pub(crate) placements: Vec<Placement>,
    /// Runs of `MAX_CELLS` region numbers. Occupied cells and the largest region are 0, and the other regions
    /// are *pockets*. Placements with the same pockets share a run, so the few runs in use stay in cache.
    pub(crate) region_maps: Vec<u8>,
    pub(crate) reorderings: Reorderings,
}

/// Every set of `tiles` cells, in the order of their ranks.
pub(super) fn sets(size: Size, tiles: usize) -> impl Iterator<Item = Cells> {
    // Gosper's hack: the next higher number with as many bits set.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take_while(move |&set| set <= Cells::all(size).0).map(Cells)
}

impl Layout {
    /// The one that is in use already, if there is one.
    pub(super) fn shared(size: Size, tiles: usize) -> Arc<Self> {
        static IN_USE: Mutex<BTreeMap<(Size, usize), Weak<Layout>>> = Mutex::new(BTreeMap::new());
        let known = lock(&IN_USE).get(&(size, tiles)).and_then(Weak::upgrade);
        let layout = known.unwrap_or_else(|| Arc::new(Self::new(size, tiles)));
        lock(&IN_USE).insert((size, tiles), Arc::downgrade(&layout));
        layout
    }

    pub(super) fn new(size: Size, tiles: usize) -> Self {
        assert!(size.cells() <= MAX_CELLS && (1..=MAX_TILES).contains(&tiles) && tiles < size.cells());
        let mut layout = Self {
            size,
            geometry: Geometry::new(size),
            tiles,
            blocks: 0,
            block_bytes: order::groups(tiles) * GROUP / 8,
            high_ranks: vec![0; 1 << size.cells().saturating_sub(LOW_BITS)],
            placements: Vec::new(),
            region_maps: vec![0; MAX_CELLS],
            reorderings: Reorderings::new(tiles, size.width()),
        };
        layout.number_blocks();
        layout
    }

    fn number_blocks(&mut self) {
        let mut map_of_pockets: FxHashMap<Vec<Cells>, u32> = FxHashMap::default();
        map_of_pockets.insert(Vec::new(), 0);
        let mut pockets = Vec::new();
        for (rank, set) in (0..).zip(sets(self.size, self.tiles)) {
            if LOW_RANKS[set.0 as usize % LOW_RANKS.len()] == 0 {
                self.high_ranks[set.0 as usize >> LOW_BITS] = rank;
            }
            pockets.clear();
            pockets.extend(self.geometry.regions(set));
            let largest = (0..pockets.len()).max_by_key(|&region| pockets[region].len());
            pockets.remove(largest.expect("some cell is free"));
            let region_map = if let Some(&known) = map_of_pockets.get(&pockets) {
                known
            } else {
                let added = self.add_region_map(&pockets);
                map_of_pockets.insert(pockets.clone(), added);
                added
            };
            self.placements.push(Placement { first_block: self.blocks as u32, region_map });
            self.blocks += pockets.len() + 1;
        }
    }

    /// Returns where the map begins.
    fn add_region_map(&mut self, pockets: &[Cells]) -> u32 {
        let start = self.region_maps.len();
        self.region_maps.resize(start + MAX_CELLS, 0);
        for (region, pocket) in (1..).zip(pockets) {
            for cell in pocket.iter() {
                self.region_maps[start + cell] = region;
            }
        }
        start as u32
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.blocks * self.block_bytes
    }

    pub(super) fn entries(&self) -> usize {
        self.blocks * order::count(self.tiles)
    }

    #[inline]
    pub(super) fn set_rank(&self, occupied: Cells) -> usize {
        let set = occupied.0 as usize;
        self.high_ranks[set >> LOW_BITS] as usize + usize::from(LOW_RANKS[set % LOW_RANKS.len()])
    }

    /// The number of the region that holds a free cell.
    #[inline]
    pub(super) fn region(&self, placement: Placement, cell: usize) -> usize {
        self.region_maps[placement.region_map as usize + cell].into()
    }

    #[inline]
    pub(crate) fn block(&self, occupied: Cells, blank: usize) -> usize {
        let placement = self.placements[self.set_rank(occupied)];
        placement.first_block as usize + self.region(placement, blank)
    }
}
