//! Sets of cells as bits.

use crate::puzzle::{Size, Symmetry};

/// The largest board that has tables.
pub(crate) const MAX_CELLS: usize = 25;

/// A set of cells. Bit `c` is set if cell `c` is a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cells(pub(crate) u32);

impl Cells {
    pub(crate) fn all(size: Size) -> Self {
        Self((1 << size.cells()) - 1)
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 != 0
    }

    pub(crate) fn without(self, cell: usize) -> Self {
        Self(self.0 & !(1 << cell))
    }

    /// How many members come before `cell`.
    pub(crate) fn count_before(self, cell: usize) -> usize {
        Self(self.0 & ((1 << cell) - 1)).len()
    }

    /// The set after its member `from` has gone to `to`.
    pub(crate) fn moved(self, from: usize, to: usize) -> Self {
        Self(self.0 ^ 1 << from ^ 1 << to)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let cell = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(cell)
        })
    }

    pub(crate) fn turned(self, symmetry: Symmetry) -> Self {
        self.iter().map(|cell| symmetry.apply(cell)).collect()
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = 0;
        for cell in cells {
            set |= 1 << cell;
        }
        Self(set)
    }
}
