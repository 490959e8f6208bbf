//! The ways to turn or flip a board onto itself: eight for a square, four for other rectangles.

use super::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    size: Size,
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Symmetry {
    /// Every symmetry of `size`, the identity first.
    pub(crate) fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..8)
            .map(move |bits| Self {
                size,
                transpose: bits & 1 != 0,
                flip_rows: bits & 2 != 0,
                flip_columns: bits & 4 != 0,
            })
            .filter(move |symmetry| !symmetry.transpose || size.width() == size.height())
    }

    /// Where `cell` lands.
    pub(crate) fn apply(self, cell: usize) -> usize {
        let (mut row, mut column) = self.size.row_and_column(cell);
        if self.transpose {
            (row, column) = (column, row);
        }
        if self.flip_rows {
            row = self.size.height() - 1 - row;
        }
        if self.flip_columns {
            column = self.size.width() - 1 - column;
        }
        row * self.size.width() + column
    }
}
