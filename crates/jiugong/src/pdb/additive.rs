//! Additive pattern databases (Korf and Felner, 2002).
//!
//! Each move is counted by one pattern only, so the values of disjoint patterns add up to a lower
//! bound. One partition of the tiles is a *view*; the estimate is the highest view. A reflected view
//! is just another partition, whose patterns share the tables of the first.

use std::sync::Arc;

use super::{Cells, Descent, Entry, MAX_CELLS, Partition, Pattern, PatternDb};
use crate::puzzle::Size;

/// One pattern of a view, and the way to turn the board so that a shared table fits it.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) homes: Cells,
    pub(crate) table: Arc<PatternDb>,
    /// Each cell of the board as the table sees it.
    pub(crate) frame: [u8; MAX_CELLS],
}

impl Part {
    /// A board, given as each cell's home, as the table sees it.
    fn turn(&self, homes: &[u32]) -> [u8; MAX_CELLS] {
        let mut turned = [0; MAX_CELLS];
        for (&cell, &home) in self.frame.iter().zip(homes) {
            turned[usize::from(cell)] = self.frame[home as usize];
        }
        turned
    }

    /// The table's number for the tile with this home.
    pub(super) fn tile(&self, home: usize) -> usize {
        self.table.pattern().homes.count_before(self.frame[home].into())
    }

    /// The entry for a board given as each cell's home, and its value modulo 4.
    pub(crate) fn entry(&self, homes: &[u32], blank: usize) -> (Entry, u32) {
        self.table.entry(&self.turn(homes)[..homes.len()], self.frame[blank].into())
    }

    /// Whether the value went up when one of this part's tiles slid between these cells, to give this board.
    pub(crate) fn has_risen(&self, homes: &[u32], from: usize, to: usize) -> bool {
        let (entry, value) = self.entry(homes, from);
        let before = self.table.moved(entry, self.frame[to].into(), self.frame[from].into());
        self.table.is_lower(before, value)
    }

    /// The walk that finds this part's whole value for a board.
    pub(crate) fn descent(&self, homes: &[u32], blank: usize) -> Descent<'_> {
        Descent::new(&self.table, &self.turn(homes)[..homes.len()], self.frame[blank].into())
    }
}

/// The tables for one size and one home of the blank.
#[derive(Clone)]
pub(crate) struct Additive {
    pub(crate) size: Size,
    pub(crate) blank_home: usize,
    /// In each view, every cell but the blank's home belongs to exactly one part.
    pub(crate) views: Vec<Vec<Part>>,
}

impl Additive {
    /// The distinct tables that these views read.
    pub(crate) fn patterns(size: Size, blank_home: usize, views: &[Partition]) -> Vec<Pattern> {
        let parts = views.iter().flat_map(Partition::parts);
        let mut patterns: Vec<_> = parts.map(|&homes| Pattern::canonical(size, homes, blank_home).0).collect();
        patterns.sort_unstable();
        patterns.dedup();
        patterns
    }

    /// `tables` holds each of [`Self::patterns`].
    pub(crate) fn new(size: Size, blank_home: usize, views: &[Partition], tables: &[Arc<PatternDb>]) -> Self {
        let part = |&homes: &Cells| {
            let (pattern, symmetry) = Pattern::canonical(size, homes, blank_home);
            let frame = std::array::from_fn(|cell| if cell < size.cells() { symmetry.apply(cell) as u8 } else { 0 });
            let table = tables.iter().find(|table| table.pattern() == pattern).expect("every pattern has its table");
            Part { homes, table: Arc::clone(table), frame }
        };
        assert!(views.iter().all(|view| view.covers(size, blank_home)));
        let views = views.iter().map(|view| view.parts().iter().map(part).collect()).collect();
        Self { size, blank_home, views }
    }

    /// Each view's sum for a solvable board, given as each cell's home.
    pub(crate) fn estimates(&self, homes: &[u32], blank: usize) -> Vec<u32> {
        let walks = self.views.iter().flatten().map(|part| part.descent(homes, blank)).collect();
        let mut values = Descent::values(walks);
        self.views.iter().map(|parts| values.by_ref().take(parts.len()).sum()).collect()
    }

    /// The different parts, and for each view the places of its own among them.
    pub(crate) fn distinct_parts(&self) -> (Vec<&Part>, Vec<Vec<usize>>) {
        let mut parts: Vec<&Part> = self.views.iter().flatten().collect();
        parts.sort_by_key(|part| part.homes);
        parts.dedup_by_key(|part| part.homes);
        let place = |part: &Part| parts.partition_point(|other| other.homes < part.homes);
        let views = self.views.iter().map(|view| view.iter().map(place).collect()).collect();
        (parts, views)
    }

    /// The same tables, with only the views at these places.
    pub(crate) fn only(&self, views: impl IntoIterator<Item = usize>) -> Self {
        Self { views: views.into_iter().map(|view| self.views[view].clone()).collect(), ..*self }
    }

    /// The part that holds every tile, if there is one. Its table gives true distances.
    pub(crate) fn exact(&self) -> Option<&Part> {
        self.views.iter().find(|parts| parts.len() == 1).map(|parts| &parts[0])
    }
}
