//! Roughly what a table costs, known without laying it out.

use super::cells::{Cells, Grid};
use super::order;
use crate::puzzle::Size;

const SAMPLES: u64 = 64;

pub(crate) struct Cost {
    pub(crate) bytes: u64,
    /// What building takes on top of `bytes`.
    pub(crate) scratch_bytes: u64,
    /// On one thread.
    pub(crate) build_nanos: u64,
}

impl Cost {
    pub(crate) fn of(size: Size, tiles: usize) -> Self {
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
