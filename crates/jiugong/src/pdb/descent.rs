//! Reading whole values out of a table's single bits: a value is the length of the walk downhill.

use super::cells::MAX_CELLS;
use super::database::{Entry, PatternDb};
use crate::sys::prefetch;

/// Far above any table's highest value.
const MAX_VALUE: u32 = 1000;

pub(crate) struct Descent<'a> {
    table: &'a PatternDb,
    /// The home of each cell's tile, for the pattern's tiles.
    homes: [u8; MAX_CELLS],
    entry: Entry,
    /// The first entry's value modulo 4.
    low_bits: u32,
    steps: u32,
    /// Moves towards home, as the entry reached and the cell entered. One of them is nearly always downhill.
    likely: [Option<(Entry, usize)>; 2],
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
            walks.iter_mut().filter(|walk| !walk.at_bottom).for_each(Self::look_ahead);
            walks.iter_mut().filter(|walk| !walk.at_bottom).for_each(Self::step);
        }
        walks.into_iter().map(|walk| walk.steps)
    }

    fn slides(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (grid, Entry { occupied, blank, .. }) = (self.table.layout().grid, self.entry);
        grid.slides(occupied, grid.region(occupied, blank))
    }

    fn look_ahead(&mut self) {
        let size = self.table.pattern().size;
        let is_homeward = |&(from, to): &(usize, usize)| {
            let home = usize::from(self.homes[from]);
            match from.abs_diff(to) {
                1 => (to > from) == (size.row_and_column(home).1 > size.row_and_column(from.min(to)).1),
                _ => (to > from) == (size.row_and_column(home).0 > size.row_and_column(from.min(to)).0),
            }
        };
        let mut homeward =
            self.slides().filter(is_homeward).map(|(from, to)| (self.table.moved(self.entry, from, to), to));
        self.likely = [homeward.next(), homeward.next()];
        self.likely.iter().flatten().for_each(|&(entry, _)| prefetch(self.table.byte(entry)));
    }

    fn step(&mut self) {
        let is_lower = |&(next, _): &(Entry, usize)| self.table.is_lower(next, self.low_bits.wrapping_sub(self.steps));
        let any = || self.slides().map(|(from, to)| (self.table.moved(self.entry, from, to), to)).find(is_lower);
        let Some((next, to)) = self.likely.into_iter().flatten().find(is_lower).or_else(any) else {
            self.at_bottom = true;
            return;
        };
        (self.entry, self.homes[to], self.steps) = (next, self.homes[next.blank], self.steps + 1);
        assert!(self.steps < MAX_VALUE, "table {} has no bottom", self.table.pattern());
    }
}
