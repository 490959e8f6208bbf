//! The one board that a thread slides from node to node, so that a node costs the same on a board of any size.

use super::features::{BLANK, WALL};
use super::geometry::{Geometry, OTHER_END, SYMBOLS, TileRecord};
use crate::approx::instance::Instance;
use crate::puzzle::Move;

const ALL_BLANK: u32 = u32::from_ne_bytes([BLANK; 4]);
const ALL_WALL: u32 = u32::from_ne_bytes([WALL; 4]);

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) geometry: &'a Geometry,
    pub(super) by_cell: Vec<TileRecord>,
    pub(super) by_home: Vec<TileRecord>,
    pub(super) blank: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(geometry: &'a Geometry, instance: &Instance) -> Self {
        let index = |cell| geometry.cell(instance.size.place(cell));
        let mut by_cell = vec![[ALL_WALL, 0]; geometry.sites.len()];
        let mut by_home = by_cell.clone();
        let blank = index(instance.blank);
        by_cell[blank][SYMBOLS] = ALL_BLANK;
        by_home[index(instance.blank_home())][SYMBOLS] = ALL_BLANK;
        let mut records = Records::new(geometry, &mut by_cell, &mut by_home);
        for (cell, home) in instance.tiles() {
            records.put(index(cell), index(home));
        }
        Self { geometry, by_cell, by_home, blank }
    }

    /// Where the tile in `cell` belongs.
    #[inline]
    pub(super) fn home(&self, cell: usize) -> usize {
        self.by_cell[cell][OTHER_END] as usize
    }

    /// Where the tile that belongs at `home` is now.
    #[inline]
    pub(super) fn place(&self, home: usize) -> usize {
        self.by_home[home][OTHER_END] as usize
    }

    /// Takes back the steps `undone`, which were the last made, and then makes `steps`, which are legal.
    #[inline(never)]
    pub(super) fn go(&mut self, undone: &[Move], steps: &[Move]) {
        let mut records = Records::new(self.geometry, &mut self.by_cell, &mut self.by_home);
        let offsets = &self.geometry.offsets;
        let mut blank = self.blank;
        for &step in undone.iter().rev() {
            blank = records.fill(blank, -offsets[step as usize]);
        }
        for &step in steps {
            blank = records.fill(blank, offsets[step as usize]);
        }
        records.by_cell[blank][SYMBOLS] = ALL_BLANK;
        self.blank = blank;
    }

    pub(super) fn slide(&mut self, steps: &[Move]) {
        self.go(&[], steps);
    }

    pub(super) fn undo(&mut self, steps: &[Move]) {
        self.go(steps, &[]);
    }
}

/// A cursor's arrays, borrowed so that they stay in registers while it slides.
struct Records<'a> {
    by_cell: &'a mut [TileRecord],
    by_home: &'a mut [TileRecord],
    symbols: &'a [[u8; 4]],
    origin: usize,
}

impl<'a> Records<'a> {
    #[inline]
    fn new(geometry: &'a Geometry, by_cell: &'a mut [TileRecord], by_home: &'a mut [TileRecord]) -> Self {
        let by_home = &mut by_home[..by_cell.len()];
        Self { by_cell, by_home, symbols: &geometry.symbols, origin: geometry.origin }
    }

    /// Slides the tile at `offset` from the `blank` into it, and returns the cell that it leaves.
    #[inline]
    fn fill(&mut self, blank: usize, offset: isize) -> usize {
        let from = blank.wrapping_add_signed(offset);
        self.put(blank, self.by_cell[from][OTHER_END] as usize);
        from
    }

    /// Puts the tile that belongs at `home` into `cell`.
    #[inline]
    fn put(&mut self, cell: usize, home: usize) {
        let symbols = u32::from_ne_bytes(self.symbols[self.origin + home - cell]);
        self.by_cell[cell] = [symbols, home as u32];
        self.by_home[home] = [symbols, cell as u32];
    }
}
