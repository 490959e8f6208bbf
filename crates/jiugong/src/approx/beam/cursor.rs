//! The one board that a thread slides from node to node, so that a node costs the same on a board of any size.

use super::features::{self, AROUND, BLANK, Reach, WALL};
use super::model::{BESIDE, shift, turned, turned_back};
use crate::approx::extent::{HEADINGS, Place};
use crate::approx::instance::Instance;
use crate::approx::scatter::scatter;
use crate::puzzle::{Move, Size};
use crate::sys::Stencil;

/// The wall around the board is as thick as the neighbours reach.
const MARGIN: usize = 2;

/// The way from one cell to another. The arrays are by move, each as that move sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Way {
    pub(super) symbols: [u8; 4],
    pub(super) shifts: [u8; 4],
    pub(super) reach: Reach,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// A board's hash is the sum over its tiles of the cell's key times the home's.
    pub(super) key: u32,
    pub(super) inset: u8,
    /// A bit for each legal move of the blank.
    pub(super) exits: u8,
}

/// What is the same for all boards of a size. Rows lie so far apart that the difference of two cells tells their way.
pub(super) struct Grid {
    stride: usize,
    /// Indexed by that difference, plus `origin`.
    ways: Vec<Way>,
    origin: usize,
    pub(super) sites: Vec<Site>,
    /// Indexed by move.
    pub(super) offsets: [isize; 4],
    /// Indexed by move: the bytes of the symbols that it reads, from the blank's [`Cell`] and from that of the tile's home.
    pub(super) stencils: [(Stencil<{ BESIDE.len() }>, Stencil<{ AROUND.len() }>); 4],
}

impl Grid {
    /// The distance between rows, and how many ways and cells there are, with the wall.
    fn layout(size: Size) -> [usize; 3] {
        let stride = (2 * size.width() - 1).max(size.width() + MARGIN);
        let longest = (size.height() - 1) * stride + size.width() - 1;
        [stride, 2 * longest + 1, (size.height() + 2 * MARGIN) * stride + MARGIN]
    }

    /// What a grid takes, and what each cursor on it takes.
    pub(super) fn bytes(size: Size) -> [u64; 2] {
        let [_, ways, cells] = Self::layout(size).map(|count| count as u64);
        [ways * size_of::<Way>() as u64 + cells * size_of::<Site>() as u64, cells * CELL_BYTES as u64]
    }

    pub(super) fn new(size: Size) -> Self {
        let ([stride, ways, cells], corner) = (Self::layout(size), size.place(size.cells() - 1));
        let (origin, sites) = (ways / 2, vec![Site::default(); cells]);
        let ways = vec![Way::default(); ways];
        let offset = |[down, right]: Place| down as isize * stride.cast_signed() + right as isize;
        let stencils = [0, 1, 2, 3].map(|step| {
            let byte = |way, field: usize| {
                offset(turned_back(way, step)) * CELL_BYTES.cast_signed() + (4 * field + step).cast_signed()
            };
            (Stencil::new(BESIDE.map(|way| byte(way, NOW))), Stencil::new(AROUND.map(|way| byte(way, IN_GOAL))))
        });
        let mut grid = Self { stride, ways, origin, sites, offsets: HEADINGS.map(offset), stencils };
        for way in (-corner[0]..=corner[0]).flat_map(|down| (-corner[1]..=corner[1]).map(move |right| [down, right])) {
            let (index, seen) =
                (origin.wrapping_add_signed(grid.offset(way)), [0, 1, 2, 3].map(|step| turned(way, step)));
            grid.ways[index] =
                Way { symbols: seen.map(features::symbol), shifts: seen.map(shift), reach: Reach::of(way) };
        }
        for cell in 0..size.cells() {
            let (index, inset) = (grid.cell(size.place(cell)), features::inset(size.place(cell), corner));
            let exits = Move::ALL.map(|step| u8::from(size.neighbour(cell, step).is_some()) << step as u8);
            grid.sites[index] = Site { key: scatter(cell as u64) as u32, inset, exits: exits.iter().sum() };
        }
        grid
    }

    pub(super) fn offset(&self, [down, right]: Place) -> isize {
        down as isize * self.stride.cast_signed() + right as isize
    }

    pub(super) fn cell(&self, place: Place) -> usize {
        (MARGIN * self.stride + MARGIN).wrapping_add_signed(self.offset(place))
    }

    #[inline]
    pub(super) fn way(&self, from: usize, to: usize) -> &Way {
        &self.ways[self.origin + to - from]
    }
}

/// What a cell holds, and where the tile that belongs in it is. The indices follow.
pub(super) type Cell = [u32; 4];
pub(super) const CELL_BYTES: usize = size_of::<Cell>();
/// The symbols of the tile in it, and of the tile that belongs in it, as the bytes of a [`Way`]'s.
pub(super) const NOW: usize = 0;
pub(super) const IN_GOAL: usize = 1;
/// Where the tile in it belongs.
pub(super) const HOME: usize = 2;
/// Where the tile that belongs in it is now.
pub(super) const PLACE: usize = 3;
const ALL_BLANK: u32 = u32::from_ne_bytes([BLANK; 4]);
const ALL_WALL: u32 = u32::from_ne_bytes([WALL; 4]);

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) grid: &'a Grid,
    pub(super) cells: Vec<Cell>,
    pub(super) blank: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(grid: &'a Grid, instance: &Instance) -> Self {
        let cell = |cell| grid.cell(instance.size.place(cell));
        let wall = [ALL_WALL, ALL_WALL, 0, 0];
        let (mut cells, blank) = (vec![wall; grid.sites.len()], cell(instance.blank));
        (cells[blank][NOW], cells[cell(instance.blank_home())][IN_GOAL]) = (ALL_BLANK, ALL_BLANK);
        instance.tiles().for_each(|(place, home)| put(grid, &mut cells, cell(place), cell(home)));
        Self { grid, cells, blank }
    }

    /// The moves are legal.
    #[inline]
    pub(super) fn slide(&mut self, steps: impl IntoIterator<Item = Move>) {
        let (grid, cells, mut blank) = (self.grid, &mut self.cells[..], self.blank);
        for step in steps {
            let from = blank.wrapping_add_signed(grid.offsets[step as usize]);
            put(grid, cells, blank, cells[from][HOME] as usize);
            blank = from;
        }
        (cells[blank][NOW], self.blank) = (ALL_BLANK, blank);
    }

    /// Takes back `steps`, which were the last made.
    #[inline]
    pub(super) fn undo(&mut self, steps: &[Move]) {
        self.slide(steps.iter().rev().map(|step| step.opposite()));
    }
}

#[inline]
fn put(grid: &Grid, cells: &mut [Cell], cell: usize, home: usize) {
    let symbols = u32::from_ne_bytes(grid.way(cell, home).symbols);
    (cells[cell][NOW], cells[cell][HOME]) = (symbols, home as u32);
    (cells[home][IN_GOAL], cells[home][PLACE]) = (symbols, cell as u32);
}
