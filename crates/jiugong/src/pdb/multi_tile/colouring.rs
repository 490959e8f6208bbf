//! Which tiles a table tells apart.

use std::fmt;

use crate::puzzle::Size;

/// At two bits a cell, a board of this many fills 32 bits.
const MAX_CELLS: usize = 16;

/// Tiles are coloured by their homes, in equal stretches of the reading order: on 4x4 with 4 colours, by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    pub(crate) size: Size,
    pub(crate) blank_home: usize,
    colours: usize,
}

impl Colouring {
    pub(crate) const COLOURS: std::ops::RangeInclusive<usize> = 2..=4;

    /// A board must fit 32 bits, and on a line there is nothing to search.
    pub(crate) fn serves(size: Size) -> bool {
        size.cells() <= MAX_CELLS && !size.is_line()
    }

    /// One along the rows and one along the columns, for a goal that has been flipped so that its blank lies in
    /// the last quarter. On a square with the blank on the diagonal they are the same table.
    pub(crate) fn pair(size: Size, blank_home: usize, colours: usize) -> [Self; 2] {
        let (row, column) = size.row_and_column(blank_home);
        let row = row.max(size.height() - 1 - row);
        let column = column.max(size.width() - 1 - column);
        [
            Self { size, blank_home: row * size.width() + column, colours },
            Self { size: size.transposed(), blank_home: column * size.height() + row, colours },
        ]
    }

    fn colour(self, home: usize) -> usize {
        home * self.colours / self.size.cells()
    }

    /// The order of a board, given as each cell's home, when it is read in `frame`.
    pub(crate) fn order(self, homes: &[usize], frame: usize) -> u32 {
        let width = self.size.width();
        let height = self.size.height();
        let mut order = 0;
        for place in (0..homes.len()).rev() {
            let cell = if frame == 0 { place } else { place % height * width + place / height };
            if homes[cell] != self.blank_home {
                order = order << 2 | self.colour(homes[cell]) as u32;
            }
        }
        order
    }

    /// The row of the blank's home, in each frame.
    pub(super) fn goal_rows(self) -> [usize; 2] {
        self.size.row_and_column(self.blank_home).into()
    }

    pub(super) fn goal_order(self, frame: usize) -> u32 {
        self.order(&(0..self.size.cells()).collect::<Vec<_>>(), frame)
    }

    /// The entries that one row of the blank takes, rounded up to whole words.
    pub(super) fn stride(self) -> usize {
        // The multinomial coefficient, built up a tile at a time.
        let mut counts = [0; 4];
        let mut orders = 1;
        for (placed, home) in (0..self.size.cells()).filter(|&home| home != self.blank_home).enumerate() {
            counts[self.colour(home)] += 1;
            orders = orders * (placed + 1) / counts[self.colour(home)];
        }
        orders.next_multiple_of(64)
    }

    pub(crate) fn entries(self) -> usize {
        self.stride() * (self.size.width() + self.size.height())
    }

    /// An entry has two bits.
    pub(crate) fn table_bytes(self) -> usize {
        self.entries() / 4
    }
}

/// The table's name in the cache, such as `4x4-slides-4-blank-15`.
impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-slides-{}-blank-{}", self.size, self.colours, self.blank_home)
    }
}
