//! Roughly what a table costs, known without laying it out.
//!
//! This is a fixed model, not a measurement, so that the same work leads to the same tables.

use super::cells::{Cells, Grid};
use super::multi_tile::Colouring;
use super::order;
use crate::puzzle::Size;

const SAMPLES: u64 = 64;

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) bytes: u64,
    /// What building takes on top of `bytes`.
    pub(crate) scratch_bytes: u64,
    /// On one thread.
    pub(crate) build_nanos: u64,
}

impl Cost {
    pub(crate) fn of_pattern(size: Size, tiles: usize) -> Self {
        let (grid, sets) = (Grid::new(size), choose(size.cells(), tiles));
        // Multiples of a large prime spread evenly over the ranks.
        let sample = |index: u64| nth_set(size.cells(), tiles, index * 2_654_435_761 % sets);
        let regions: usize = (1..=SAMPLES).map(|index| grid.regions(sample(index)).count()).sum();
        let blocks = sets * regions as u64 / SAMPLES;
        let groups = blocks * order::groups(tiles) as u64;
        Self {
            bytes: groups * 3 + sets * 8,
            scratch_bytes: groups * 9 + blocks * 100,
            build_nanos: 200_000 + order::count(tiles) as u64 * 100 + groups * 50 + blocks * 2000,
        }
    }

    pub(crate) fn of_automaton(size: Size, depth: usize) -> Self {
        let branching: f64 = [1.0, 1.55, 1.9, 2.1, 2.27][size.width().min(size.height()) - 1];
        let paths = (size.cells() as f64 * 2.0 * branching.powf(depth as f64)) as u64;
        Self { bytes: paths / 4, scratch_bytes: paths * 40, build_nanos: paths * 60 }
    }

    pub(crate) fn of_colouring(colouring: Colouring) -> Self {
        let entries = colouring.entries() as u64;
        Self { bytes: entries / 4, scratch_bytes: entries * 3 / 8, build_nanos: 200_000 + entries * 30 }
    }

    pub(crate) fn load_nanos(self) -> u64 {
        100_000 + self.bytes / 2
    }
}

fn choose(from: usize, count: usize) -> u64 {
    (0..count).fold(1, |product, taken| product * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

fn nth_set(cells: usize, mut tiles: usize, mut rank: u64) -> Cells {
    let take = |&cell: &usize| {
        let taken = tiles > 0 && choose(cell, tiles) <= rank;
        if taken {
            rank -= choose(cell, tiles);
            tiles -= 1;
        }
        taken
    };
    (0..cells).rev().filter(take).collect()
}
