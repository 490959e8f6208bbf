//! The engine's additive pattern databases, as a plain heuristic. See [`Additive`] for why they add up.

use std::sync::Arc;

use super::Heuristic;
use crate::pdb::{self, Additive, MAX_CELLS, Tier};
use crate::puzzle::Board;

pub(super) struct Patterns {
    additive: Additive,
    home_of: Vec<u32>,
    /// By view and tile: which part holds it.
    part_of: Vec<Vec<usize>>,
}

impl Patterns {
    /// `None` for sizes that have no tables, or if there is no memory.
    pub(super) fn new(goal: &Board) -> Option<Self> {
        let (size, blank) = (goal.size(), goal.blank());
        let views = match size.cells() {
            cells if cells > MAX_CELLS || size.is_line() => return None,
            10..=16 => Tier::Medium.views(size, blank),
            // On the smallest boards one table could hold every tile, and leave nothing to search.
            _ => pdb::cut_from_scans(size, blank, 4),
        };
        let build = |pattern| pdb::build(pattern, 1, &|_| true).ok().map(Arc::new);
        let tables: Vec<_> = Additive::patterns(size, blank, &views).into_iter().map(build).collect::<Option<_>>()?;
        let additive = Additive::new(size, blank, &views, &tables);
        let home_of = goal.cells_by_tile();
        let part_of = additive.views.iter().map(|parts| {
            let holder = |&home: &u32| parts.iter().position(|part| part.homes.contains(home as usize)).unwrap_or(0);
            home_of.iter().map(holder).collect()
        });
        Some(Self { part_of: part_of.collect(), additive, home_of })
    }

    fn homes(&self, tiles: &[u32]) -> [u32; MAX_CELLS] {
        let mut homes = [0; MAX_CELLS];
        homes.iter_mut().zip(tiles).for_each(|(home, &tile)| *home = self.home_of[tile as usize]);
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
    fn estimate_after(&self, tiles: &[u32], [from, to]: [usize; 2], memo: u16) -> (u32, u16) {
        let mut sums = memo.to_le_bytes().map(u32::from);
        if memo == 0 {
            sums.iter_mut().zip(self.sums(tiles)).for_each(|(sum, whole)| *sum = whole);
        } else {
            let homes = &self.homes(tiles)[..tiles.len()];
            for ((sum, parts), part_of) in sums.iter_mut().zip(&self.additive.views).zip(&self.part_of) {
                *sum = if parts[part_of[tiles[to] as usize]].has_risen(homes, from, to) { *sum + 1 } else { *sum - 1 };
            }
        }
        let most = sums[0].max(sums[1]);
        (most, if most < 256 { u16::from_le_bytes(sums.map(|sum| sum as u8)) } else { 0 })
    }
}
