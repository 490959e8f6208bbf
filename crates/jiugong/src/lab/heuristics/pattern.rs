//! The engine's additive pattern databases, as a plain heuristic. See [`Additive`] for why they add up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Heuristic;
use crate::pdb::{self, Additive, MAX_CELLS, Part, Tier};
use crate::puzzle::Board;

/// The cache of recent moves has 2 to this power slots, which is small enough to stay near the processor.
const CACHE_BITS: u32 = 14;
/// A cell takes this many bits of a key.
const CELL_BITS: usize = 5;
/// 2^64 divided by the golden ratio. Multiplying by it mixes every bit of a key into the high ones.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// Tables of this many tiles are built in a moment on any size.
const QUICK_PATTERN_TILES: usize = 4;

pub(super) struct Patterns {
    additive: Additive,
    home_of: Vec<u32>,
    /// By view and tile: which part holds it.
    part_of: Vec<Vec<usize>>,
    /// By view and part: what each tile's cell is multiplied by in a key. Other parts' tiles have 0.
    weights: Vec<Vec<Vec<u64>>>,
    /// Recent moves of a part's tiles, each as its key and whether the value rose. A search meets the same ones again
    /// and again, and finding an entry in a table takes far longer.
    recent: Vec<AtomicU64>,
}

impl Patterns {
    /// `None` for sizes that have no tables, or if there is no memory.
    pub(super) fn new(goal: &Board) -> Option<Self> {
        let size = goal.size();
        let blank = goal.blank();
        let views = match size.cells() {
            cells if cells > MAX_CELLS || size.is_line() => return None,
            10..=16 => Tier::Medium.views(size, blank),
            // On the smallest boards one table could hold every tile, and leave nothing to search.
            _ => pdb::cut_from_scans(size, blank, QUICK_PATTERN_TILES),
        };
        let build = |pattern| pdb::build(pattern, 1, &|_| true).ok().map(Arc::new);
        let tables: Vec<_> = Additive::patterns(size, blank, &views).into_iter().map(build).collect::<Option<_>>()?;
        let additive = Additive::new(size, blank, &views, &tables);
        let home_of = goal.cells_by_tile();
        let part_of = additive.views.iter().map(|parts| {
            let holder = |&home: &u32| parts.iter().position(|part| part.homes.contains(home as usize)).unwrap_or(0);
            home_of.iter().map(holder).collect()
        });
        let weights_of = |part: &Part| {
            let weight =
                |home: usize| u64::from(part.homes.contains(home)) << (CELL_BITS * part.homes.count_before(home));
            home_of.iter().map(|&home| weight(home as usize)).collect()
        };
        let weights = additive.views.iter().map(|parts| parts.iter().map(weights_of).collect()).collect();
        let recent = (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0)).collect();
        Some(Self { part_of: part_of.collect(), weights, recent, additive, home_of })
    }

    /// Whether a view's sum went up with the slide that gave this board.
    #[inline]
    fn has_risen(&self, view: usize, tiles: &[u32], [from, to]: [usize; 2]) -> bool {
        let part = self.part_of[view][tiles[to] as usize];
        let weights = &self.weights[view][part];
        let mut key: u64 = (0..).zip(tiles).map(|(cell, &tile)| cell * weights[tile as usize]).sum();
        for field in [from, to, part, view] {
            key = key << CELL_BITS | field as u64;
        }
        // The lowest bit of a slot holds the answer.
        key <<= 1;
        let slot = &self.recent[(key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - CACHE_BITS)) as usize];
        let mut known = slot.load(Ordering::Relaxed);
        if known & !1 != key {
            let homes = &self.homes(tiles)[..tiles.len()];
            known = key | u64::from(self.additive.views[view][part].has_risen(homes, from, to));
            slot.store(known, Ordering::Relaxed);
        }
        known & 1 == 1
    }

    fn homes(&self, tiles: &[u32]) -> [u32; MAX_CELLS] {
        let mut homes = [0; MAX_CELLS];
        for (home, &tile) in homes.iter_mut().zip(tiles) {
            *home = self.home_of[tile as usize];
        }
        homes
    }

    /// Each view's sum. A table holds one bit an entry, so a whole value takes a walk.
    fn sums(&self, tiles: &[u32]) -> Vec<u32> {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        self.additive.estimates(&self.homes(tiles)[..tiles.len()], blank)
    }
}

impl Heuristic for Patterns {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.sums(tiles).into_iter().max().unwrap_or(0)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    /// The memo holds the two views' sums, a byte each. A move takes one part of each view up or down by 1.
    fn estimate_after(&self, tiles: &[u32], slide: [usize; 2], memo: u16) -> (f64, u16) {
        let mut sums = memo.to_le_bytes().map(u32::from);
        if memo == 0 {
            for (sum, whole) in sums.iter_mut().zip(self.sums(tiles)) {
                *sum = whole;
            }
        } else {
            for (view, sum) in sums.iter_mut().enumerate().take(self.weights.len()) {
                *sum = *sum + 2 * u32::from(self.has_risen(view, tiles, slide)) - 1;
            }
        }
        let estimate = sums[0].max(sums[1]);
        // Sums that do not fit leave no memo, and the children work theirs out afresh.
        let memo = if u8::try_from(estimate).is_ok() { u16::from_le_bytes(sums.map(|sum| sum as u8)) } else { 0 };
        (estimate.into(), memo)
    }
}
