//! Sets of cells as bits.

use crate::puzzle::{Move, Size, Symmetry};

/// The largest board that has tables.
pub(crate) const MAX_CELLS: usize = 25;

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
            let cell = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            cell
        })
    }

    pub(crate) fn turned(self, symmetry: Symmetry) -> Self {
        self.iter().map(|cell| symmetry.apply(cell)).collect()
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        Self(cells.into_iter().fold(0, |set, cell| set | 1 << cell))
    }
}

/// Steps whole sets of cells across a board at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    size: Size,
    all: u32,
    first_column: u32,
    last_column: u32,
    /// The dark cells of a chessboard.
    dark: u32,
}

impl Grid {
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
            let grown = Move::ALL.iter().fold(region, |grown, &step| grown | self.shifted(region, step)) & !occupied.0;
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
