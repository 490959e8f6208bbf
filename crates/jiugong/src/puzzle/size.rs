//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use super::Move;

/// A board's width and height, written `WxH`. Cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u32,
    height: u32,
}

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not of the form `WxH`.
    #[error("a size is written WxH, width first, such as 4x4")]
    Malformed,
    /// There is no room for a tile and the blank.
    #[error("a board needs at least 2 cells")]
    TooSmall,
    /// There are more cells than the library takes.
    #[error("a board may have at most {MAX_CELLS} cells")]
    TooLarge,
}

const MAX_CELLS: usize = 4_000_000;

impl Size {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// A size of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If that makes fewer than 2 cells or more than 4,000,000.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        match width.checked_mul(height) {
            Some(0 | 1) => Err(SizeError::TooSmall),
            Some(2..=MAX_CELLS) => Ok(Self { width: width as u32, height: height as u32 }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the board is a single row or column, where tiles cannot pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) fn row_and_column(self, cell: usize) -> (usize, usize) {
        let cell = cell as u32;
        ((cell / self.width) as usize, (cell % self.width) as usize)
    }

    /// A cell's row and column, for arithmetic that may go below 0.
    pub(crate) fn place(self, cell: usize) -> [i32; 2] {
        let (row, column) = self.row_and_column(cell);
        [row, column].map(|line| (line as u32).cast_signed())
    }

    /// The rows and columns from one cell to another.
    pub(crate) fn way(self, from: usize, to: usize) -> [i32; 2] {
        let from = self.place(from);
        let to = self.place(to);
        [to[0] - from[0], to[1] - from[1]]
    }

    /// The cell one `step` from `cell`, if that is on the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        let inside = [row + 1 < self.height(), column > 0, column + 1 < self.width(), row > 0][step as usize];
        inside.then(|| cell.wrapping_add_signed(self.offset(step)))
    }

    /// What `step` adds to a cell's number.
    pub(crate) fn offset(self, step: Move) -> isize {
        let width = self.width().cast_signed();
        [width, -1, 1, -width][step as usize]
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let (from_row, from_column) = self.row_and_column(from);
        let (to_row, to_column) = self.row_and_column(to);
        from_row.abs_diff(to_row) + from_column.abs_diff(to_column)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(SizeError::Malformed)?;
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Malformed);
        Self::new(side(width)?, side(height)?)
    }
}
