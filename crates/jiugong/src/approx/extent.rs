//! Rectangles of cells, to which an instance can be cut down.

use crate::puzzle::{Move, Size};

/// A row and a column.
pub(super) type Place = [i32; 2];

/// Where the blank is after `moves`.
pub(super) fn walked(mut place: Place, moves: &[Move]) -> Place {
    for step in moves {
        let (axis, way) = step.heading();
        place[axis] += way;
    }
    place
}

/// Its first and its last cell.
#[derive(Clone, Copy)]
pub(super) struct Extent([Place; 2]);

impl Extent {
    pub(super) fn of(place: Place) -> Self {
        Self([place; 2])
    }

    pub(super) fn with(self, place: Place) -> Self {
        let [low, high] = self.0;
        Self([[0, 1].map(|axis| low[axis].min(place[axis])), [0, 1].map(|axis| high[axis].max(place[axis]))])
    }

    /// With one more line on each side, as far as the `board` and `most_cells` allow. A short way may need
    /// room that the tiles to be moved do not take up.
    pub(super) fn with_margin(self, board: Size, most_cells: usize) -> Self {
        let corner = board.place(board.cells() - 1);
        Move::ALL.into_iter().fold(self, |extent, step| {
            let beyond = walked(extent.0[usize::from(step.heading().1 > 0)], &[step]);
            let is_on_board = (0..2).all(|axis| (0..=corner[axis]).contains(&beyond[axis]));
            Some(extent.with(beyond)).filter(|grown| is_on_board && grown.cells() <= most_cells).unwrap_or(extent)
        })
    }

    fn side(self, axis: usize) -> usize {
        (self.0[1][axis] - self.0[0][axis]) as usize + 1
    }

    pub(super) fn cells(self) -> usize {
        self.side(0) * self.side(1)
    }

    /// `None` for a single cell.
    pub(super) fn size(self) -> Option<Size> {
        Size::new(self.side(1), self.side(0)).ok()
    }

    /// A place's number in this rectangle, if it lies in it.
    pub(super) fn cell(self, place: Place) -> Option<usize> {
        let within =
            |axis: usize| usize::try_from(place[axis] - self.0[0][axis]).ok().filter(|&line| line < self.side(axis));
        Some(within(0)? * self.side(1) + within(1)?)
    }
}
