//! Places on a board, and rectangles of them, to which an instance can be cut down.

use crate::puzzle::Size;

/// A row and a column, or the rows and columns from one place to another.
pub(super) type Place = [i32; 2];

/// The place that is reached by going `way` so many `times`.
pub(super) fn plus(place: Place, way: Place, times: i32) -> Place {
    [place[0] + way[0] * times, place[1] + way[1] * times]
}

/// The Manhattan distance between two places.
pub(super) fn apart(one: Place, other: Place) -> i32 {
    (one[0] - other[0]).abs() + (one[1] - other[1]).abs()
}

/// The way that the blank goes, indexed by move.
pub(super) const HEADINGS: [Place; 4] = [[1, 0], [0, -1], [0, 1], [-1, 0]];

/// A rectangle of places.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    first: Place,
    last: Place,
}

impl Extent {
    pub(super) fn of(place: Place) -> Self {
        Self { first: place, last: place }
    }

    /// Grows it until it holds `place`.
    pub(super) fn include(&mut self, [row, column]: Place) {
        self.first = [self.first[0].min(row), self.first[1].min(column)];
        self.last = [self.last[0].max(row), self.last[1].max(column)];
    }

    /// With one more line on each side, as far as the `board` allows. A short solution may need room that the tiles
    /// to be moved do not take up.
    pub(super) fn with_margin(self, board: Size) -> Self {
        let corner = board.place(board.cells() - 1);
        Self {
            first: self.first.map(|line| (line - 1).max(0)),
            last: [0, 1].map(|axis| (self.last[axis] + 1).min(corner[axis])),
        }
    }

    fn height(self) -> usize {
        (self.last[0] - self.first[0]) as usize + 1
    }

    fn width(self) -> usize {
        (self.last[1] - self.first[1]) as usize + 1
    }

    /// `None` for a single cell.
    pub(super) fn size(self) -> Option<Size> {
        Size::new(self.width(), self.height()).ok()
    }

    /// A place's number in this rectangle, if it lies in it.
    pub(super) fn cell(self, place: Place) -> Option<usize> {
        let row = usize::try_from(place[0] - self.first[0]).ok()?;
        let column = usize::try_from(place[1] - self.first[1]).ok()?;
        if row < self.height() && column < self.width() { Some(row * self.width() + column) } else { None }
    }
}
