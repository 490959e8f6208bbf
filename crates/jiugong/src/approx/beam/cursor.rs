//! The one board that a thread slides from node to node, so that a node costs the same on a board of any size.

use super::features::{BLANK, WALL};
use super::geometry::{CellRecord, Geometry, HOME, IN_GOAL, NOW, PLACE};
use crate::approx::instance::Instance;
use crate::puzzle::Move;

const ALL_BLANK: u32 = u32::from_ne_bytes([BLANK; 4]);
const ALL_WALL: u32 = u32::from_ne_bytes([WALL; 4]);

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) cells: Vec<CellRecord>,
    pub(super) blank: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(geometry: &'a Geometry, instance: &Instance) -> Self {
        let index = |cell| geometry.cell(instance.size.place(cell));
        let wall = [ALL_WALL, ALL_WALL, 0, 0];
        let mut cells = vec![wall; geometry.sites.len()];
        let blank = index(instance.blank);
        cells[blank][NOW] = ALL_BLANK;
        cells[index(instance.blank_home())][IN_GOAL] = ALL_BLANK;
        for (cell, home) in instance.tiles() {
            put(geometry, &mut cells, index(cell), index(home));
        }
        Self { geometry, cells, blank }
    }

    /// The moves are legal.
    #[inline]
    pub(super) fn slide(&mut self, steps: impl IntoIterator<Item = Move>) {
        let geometry = self.geometry;
        let cells = &mut self.cells[..];
        let mut blank = self.blank;
        for step in steps {
            let from = geometry.neighbour(blank, step);
            put(geometry, cells, blank, cells[from][HOME] as usize);
            blank = from;
        }
        cells[blank][NOW] = ALL_BLANK;
        self.blank = blank;
    }

    /// Takes back `steps`, which were the last made.
    #[inline]
    pub(super) fn undo(&mut self, steps: &[Move]) {
        self.slide(steps.iter().rev().map(|step| step.opposite()));
    }
}

/// Puts the tile that belongs at `home` into `cell`.
#[inline]
fn put(geometry: &Geometry, cells: &mut [CellRecord], cell: usize, home: usize) {
    let symbols = u32::from_ne_bytes(geometry.relation(cell, home).symbols);
    cells[cell][NOW] = symbols;
    cells[cell][HOME] = home as u32;
    cells[home][IN_GOAL] = symbols;
    cells[home][PLACE] = cell as u32;
}
