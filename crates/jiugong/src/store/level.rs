//! The sets for one size, as *levels*: each is faster to search with, and dearer to get, than the last.

use std::sync::Arc;

use super::set::{GeneralLevel, SetKind};
use crate::pdb::Tier;
use crate::pdb::multi_tile::Colouring;
use crate::puzzle::{Metric, Size};

/// The speedup of each tier, on boards of up to 16 cells.
const SPEEDUPS_TO_16_CELLS: [f64; 3] = [40.0, 400.0, 3000.0];
/// The same on larger boards, where the Manhattan distance is weaker.
const SPEEDUPS_PAST_16_CELLS: [f64; 3] = [100.0, 3000.0, 12_000.0];
/// What it adds to be able to search from the cheaper end.
const TWO_WAY_SPEEDUP: f64 = 1.4;
/// What each colour after the first adds, for multi-tile moves.
const SPEEDUP_PER_COLOUR: f64 = 40.0;
/// A general search is taken to be as fast as its tables' entries to this power, and with true distances this fast.
const GENERAL_EXPONENT: f64 = 0.5;
const EXACT_SPEEDUP: f64 = 1e6;

#[derive(Clone)]
pub(super) struct Level {
    pub(super) kind: SetKind,
    /// Whether it also has the set for searching from the goal to the start.
    pub(super) is_two_way: bool,
    /// About how many times faster a hard board is solved here than without tables.
    pub(super) speedup: f64,
}

impl From<GeneralLevel> for Level {
    fn from(level: GeneralLevel) -> Self {
        let entries: u64 = level.patterns.iter().map(|pattern| pattern.shape.entries()).sum();
        let speedup = if level.is_exact { EXACT_SPEEDUP } else { (entries as f64).powf(GENERAL_EXPONENT) };
        Self { kind: SetKind::General(Arc::new(level)), is_two_way: false, speedup }
    }
}

/// Those of ordinary boards, lowest first.
pub(super) fn levels(size: Size, metric: Metric) -> Vec<Level> {
    match metric {
        Metric::SingleTile => single_tile_levels(size),
        Metric::MultiTile => multi_tile_levels(size),
    }
}

fn single_tile_levels(size: Size) -> Vec<Level> {
    let speedups = if size.cells() <= 16 { SPEEDUPS_TO_16_CELLS } else { SPEEDUPS_PAST_16_CELLS };
    let mut levels = Vec::new();
    for &tier in Tier::all_for(size) {
        let speedup = speedups[tier as usize];
        // The catalogues of the two directions share nearly all their tables, so one alone would save little.
        if !tier.is_catalogue(size) {
            levels.push(Level { kind: SetKind::Tier(tier), is_two_way: false, speedup });
        }
        // With true distances, neither end is cheaper.
        if !Tier::is_exact(size) {
            levels.push(Level { kind: SetKind::Tier(tier), is_two_way: true, speedup: TWO_WAY_SPEEDUP * speedup });
        }
    }
    levels
}

fn multi_tile_levels(size: Size) -> Vec<Level> {
    if !Colouring::serves(size) {
        return Vec::new();
    }
    let level = |colours| Level {
        kind: SetKind::Colours(colours),
        is_two_way: false,
        speedup: SPEEDUP_PER_COLOUR.powf(colours as f64 - 1.0),
    };
    Colouring::COLOURS.map(level).collect()
}
