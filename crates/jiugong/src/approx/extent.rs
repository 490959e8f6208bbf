//! Places on a board, and rectangles of them, to which an instance can be cut down.

use crate::puzzle::Size;

/// A row and a column.
pub(super) type Place = [i32; 2];

pub(super) fn plus(place: Place, way: Place, times: i32) -> Place {
    [place[0] + way[0] * times, place[1] + way[1] * times]
}

pub(super) fn apart(one: Place, other: Place) -> i32 {
    (one[0] - other[0]).abs() + (one[1] - other[1]).abs()
}

/// Indexed by move.
pub(super) const HEADINGS: [Place; 4] = [[1, 0], [0, -1], [0, 1], [-1, 0]];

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

    /// With one more line on each side, as far as the `board` allows. A short way may need room that the tiles
    /// to be moved do not take up.
    pub(super) fn with_margin(self, board: Size) -> Self {
        let ([low, high], corner) = (self.0, board.place(board.cells() - 1));
        Self([low.map(|line| (line - 1).max(0)), [0, 1].map(|axis| (high[axis] + 1).min(corner[axis]))])
    }

    fn side(self, axis: usize) -> usize {
        (self.0[1][axis] - self.0[0][axis]) as usize + 1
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
