//! Which cells lie next to which, worked out for whole sets of cells at once by shifting their bits.

use super::cells::Cells;
use crate::puzzle::{Move, Size};

/// A board's shape, as sets of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    size: Size,
    all: u32,
    first_column: u32,
    last_column: u32,
    /// The dark cells of a chessboard.
    dark: u32,
}

impl Geometry {
    pub(super) fn new(size: Size) -> Self {
        let first_column = (0..size.cells()).step_by(size.width()).collect::<Cells>().0;
        let dark = (0..size.cells()).filter(|&cell| size.distance(0, cell) % 2 == 1).collect::<Cells>().0;
        Self { size, dark, all: Cells::all(size).0, first_column, last_column: first_column << (size.width() - 1) }
    }

    /// Whether an odd number of the cells are dark.
    pub(super) fn is_odd(self, cells: Cells) -> bool {
        (cells.0 & self.dark).count_ones() % 2 == 1
    }

    fn shifted(self, cells: u32, step: Move) -> u32 {
        match step {
            Move::Down => cells << self.size.width() & self.all,
            Move::Left => (cells & !self.first_column) >> 1,
            Move::Right => (cells & !self.last_column) << 1,
            Move::Up => cells >> self.size.width(),
        }
    }

    /// The cells that a blank at `blank` can reach without moving a tile in `occupied`.
    pub(super) fn region(self, occupied: Cells, blank: usize) -> Cells {
        let mut region = 1 << blank;
        loop {
            let mut grown = region;
            for step in Move::ALL {
                grown |= self.shifted(region, step);
            }
            grown &= !occupied.0;
            if grown == region {
                return Cells(region);
            }
            region = grown;
        }
    }

    /// Every connected region of the cells outside `occupied`.
    pub(super) fn regions(self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut free = self.all & !occupied.0;
        std::iter::from_fn(move || {
            let region = self.region(occupied, Cells(free).iter().next()?);
            free &= !region.0;
            Some(region)
        })
    }

    /// Every way, as (from, to), in which a tile in `occupied` can slide into `region`.
    pub(super) fn slides(self, occupied: Cells, region: Cells) -> impl Iterator<Item = (usize, usize)> {
        Move::ALL.into_iter().flat_map(move |step| {
            let sources = Cells(self.shifted(region.0, step) & occupied.0).iter();
            sources.map(move |from| (from, from.wrapping_add_signed(-self.size.offset(step))))
        })
    }
}
