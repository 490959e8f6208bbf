//! Roughly what a table costs, known without laying it out.
//!
//! This is a fixed model, not a measurement, so that the same work leads to the same tables.

use super::cells::Cells;
use super::geometry::Geometry;
use super::multi_tile::Colouring;
use super::{Walker, order};
use crate::puzzle::Size;

/// The mean number of regions is taken over this many sets of cells, since there are too many to count them all.
const SAMPLES: u64 = 64;
/// Multiples of a large prime spread evenly over the ranks.
const SAMPLE_STEP: u64 = 2_654_435_761;

/// What any table's build takes, however small it is.
const BUILD_START_NANOS: u64 = 200_000;
/// What opening a table's file takes.
const LOAD_START_NANOS: u64 = 100_000;
const LOADED_BYTES_PER_NANO: u64 = 2;

// A pattern database. A group is 24 entries of one bit. While it is built, it also takes a word of the entries
// seen and a share of the levels' lists, and each block has a list of its neighbours.
const BYTES_PER_GROUP: u64 = 3;
const BYTES_PER_SET: u64 = 8;
const SCRATCH_BYTES_PER_GROUP: u64 = 9;
const SCRATCH_BYTES_PER_BLOCK: u64 = 100;
const NANOS_PER_ORDER: u64 = 100;
const NANOS_PER_GROUP: u64 = 50;
const NANOS_PER_BLOCK: u64 = 2000;

// An automaton. Learning it holds every path without duplicates, and few of those become states.
/// How many times more paths each move brings, on boards whose shorter side is 1 to 5.
const BRANCHING: [f64; 5] = [1.0, 1.55, 1.9, 2.1, 2.27];
const PATHS_PER_BYTE: u64 = 4;
const SCRATCH_BYTES_PER_PATH: u64 = 40;
const NANOS_PER_PATH: u64 = 60;

// A multi-tile table. Its build keeps a bit an entry in each of the frontier, the next level and the entries reached.
const SCRATCH_BITS_PER_ENTRY: u64 = 3;
const NANOS_PER_ENTRY: u64 = 30;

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
        let geometry = Geometry::new(size);
        let sets = binomial(size.cells(), tiles);
        let sample = |index: u64| nth_set(size.cells(), tiles, index * SAMPLE_STEP % sets);
        let regions: usize = (1..=SAMPLES).map(|index| geometry.regions(sample(index)).count()).sum();
        let blocks = sets * regions as u64 / SAMPLES;
        let groups = blocks * order::groups(tiles) as u64;
        let walker_bytes = if tiles + 1 == size.cells() { Walker::bytes(size) } else { 0 };
        Self {
            bytes: groups * BYTES_PER_GROUP + sets * BYTES_PER_SET + walker_bytes,
            scratch_bytes: groups * SCRATCH_BYTES_PER_GROUP + blocks * SCRATCH_BYTES_PER_BLOCK,
            build_nanos: BUILD_START_NANOS
                + order::count(tiles) as u64 * NANOS_PER_ORDER
                + groups * NANOS_PER_GROUP
                + blocks * NANOS_PER_BLOCK,
        }
    }

    pub(crate) fn of_automaton(size: Size, depth: usize) -> Self {
        let branching = BRANCHING[size.width().min(size.height()) - 1];
        let paths = (size.cells() as f64 * 2.0 * branching.powf(depth as f64)) as u64;
        Self {
            bytes: paths / PATHS_PER_BYTE,
            scratch_bytes: paths * SCRATCH_BYTES_PER_PATH,
            build_nanos: paths * NANOS_PER_PATH,
        }
    }

    pub(crate) fn of_colouring(colouring: Colouring) -> Self {
        let entries = colouring.entries() as u64;
        Self {
            bytes: colouring.table_bytes() as u64,
            scratch_bytes: entries * SCRATCH_BITS_PER_ENTRY / 8,
            build_nanos: BUILD_START_NANOS + entries * NANOS_PER_ENTRY,
        }
    }

    pub(crate) fn load_nanos(self) -> u64 {
        LOAD_START_NANOS + self.bytes / LOADED_BYTES_PER_NANO
    }
}

fn binomial(from: usize, count: usize) -> u64 {
    let mut product = 1;
    for taken in 0..count {
        product = product * from.saturating_sub(taken) as u64 / (taken as u64 + 1);
    }
    product
}

/// The set of `tiles` cells that has this rank, in the combinatorial number system.
fn nth_set(cells: usize, mut tiles: usize, mut rank: u64) -> Cells {
    let mut set = 0;
    for cell in (0..cells).rev() {
        if tiles > 0 && binomial(cell, tiles) <= rank {
            set |= 1 << cell;
            rank -= binomial(cell, tiles);
            tiles -= 1;
        }
    }
    Cells(set)
}
