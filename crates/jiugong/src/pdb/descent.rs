//! Reading whole values out of a table's single bits: a value is the length of the walk downhill.

use super::cells::MAX_CELLS;
use super::database::{Entry, PatternDb};
use crate::sys::prefetch;

/// Far above any table's highest value.
const MAX_VALUE: u32 = 1000;

/// A move of one of the pattern's tiles.
#[derive(Clone, Copy)]
struct Step {
    /// Where it leads. The blank there is at the cell that the tile has left.
    entry: Entry,
    /// The cell that the tile enters.
    to: usize,
}

pub(crate) struct Descent<'a> {
    table: &'a PatternDb,
    /// The home of each cell's tile, for the pattern's tiles.
    homes: [u8; MAX_CELLS],
    entry: Entry,
    /// The first entry's value modulo 4.
    low_bits: u32,
    steps: u32,
    /// Moves that take a tile towards its home. One of them is nearly always downhill.
    likely: [Option<Step>; 2],
    at_bottom: bool,
}

impl<'a> Descent<'a> {
    /// A walk from a solvable board, given as for [`PatternDb::entry`].
    pub(crate) fn new(table: &'a PatternDb, homes: &[u8], blank: usize) -> Self {
        let (entry, low_bits) = table.entry(homes, blank);
        let homes = std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0));
        Self { table, homes, entry, low_bits, steps: 0, likely: [None; 2], at_bottom: false }
    }

    /// Each walk's value. Every step is a cache miss, so the walks take turns, and their misses overlap.
    pub(crate) fn values(mut walks: Vec<Self>) -> impl Iterator<Item = u32> {
        while walks.iter().any(|walk| !walk.at_bottom) {
            for walk in walks.iter_mut().filter(|walk| !walk.at_bottom) {
                walk.look_ahead();
            }
            for walk in walks.iter_mut().filter(|walk| !walk.at_bottom) {
                walk.step_down();
            }
        }
        walks.into_iter().map(|walk| walk.steps)
    }

    fn slides(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let geometry = self.table.layout().geometry;
        let Entry { occupied, blank, .. } = self.entry;
        geometry.slides(occupied, geometry.region(occupied, blank))
    }

    fn step(&self, from: usize, to: usize) -> Step {
        Step { entry: self.table.moved(self.entry, from, to), to }
    }

    /// Whether the tile at `from` comes nearer to its home by sliding to `to`.
    fn is_homeward(&self, from: usize, to: usize) -> bool {
        let size = self.table.pattern().size;
        let (home_row, home_column) = size.row_and_column(self.homes[from].into());
        let (row, column) = size.row_and_column(from.min(to));
        let is_sideways = from.abs_diff(to) == 1;
        let is_home_further_on = if is_sideways { home_column > column } else { home_row > row };
        (to > from) == is_home_further_on
    }

    /// Picks the likely moves, and starts to fetch their entries.
    fn look_ahead(&mut self) {
        let homeward = self.slides().filter(|&(from, to)| self.is_homeward(from, to));
        let mut steps = homeward.map(|(from, to)| self.step(from, to));
        self.likely = [steps.next(), steps.next()];
        for step in self.likely.iter().flatten() {
            prefetch(self.table.byte(step.entry));
        }
    }

    /// A move to a lower entry. Only the goal has none.
    fn downhill(&self) -> Option<Step> {
        let value = self.low_bits.wrapping_sub(self.steps);
        let is_lower = |step: &Step| self.table.is_lower(step.entry, value);
        if let Some(step) = self.likely.into_iter().flatten().find(is_lower) {
            return Some(step);
        }
        self.slides().map(|(from, to)| self.step(from, to)).find(is_lower)
    }

    fn step_down(&mut self) {
        let Some(Step { entry, to }) = self.downhill() else {
            self.at_bottom = true;
            return;
        };
        self.entry = entry;
        self.homes[to] = self.homes[entry.blank];
        self.steps += 1;
        assert!(self.steps < MAX_VALUE, "table {} has no bottom", self.table.pattern());
    }
}
