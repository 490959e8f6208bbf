//! What is the same for all boards of a size and with the same walls, worked out once so that a move is a few lookups.

use super::features::{self, AROUND, Reach};
use super::model::{BESIDE, transition, turned, turned_back};
use crate::approx::extent::{HEADINGS, Place};
use crate::approx::instance::Instance;
use crate::approx::scatter::scatter;
use crate::puzzle::{Move, Size};
use crate::sys::Stencil;

/// The wall around the board is as thick as the neighbours reach.
const MARGIN: usize = 2;

/// What a cursor holds of a tile, once under its cell and once under its home. It is an array so that it can be read as
/// bytes, and its indices follow.
pub(super) type TileRecord = [u32; 2];
pub(super) const RECORD_BYTES: usize = size_of::<TileRecord>();
/// The tile's [`Geometry::symbols`].
pub(super) const SYMBOLS: usize = 0;
/// The other end of its way: its home, or its cell.
pub(super) const OTHER_END: usize = 1;

/// How one cell lies from another.
#[derive(Clone, Copy, Default)]
pub(super) struct Relation {
    /// By move, each as that move sees it.
    pub(super) transitions: [u8; 4],
    pub(super) reach: Reach,
}

/// What never changes about a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// A board's hash is the sum over its tiles of the cell's key times the home's.
    pub(super) key: u32,
    pub(super) inset: u8,
    /// A bit for each legal move of the blank.
    pub(super) exits: u8,
    /// Where there are walls: its number among the other cells.
    vertex: u16,
}

/// The bytes of the symbols that one move reads.
pub(super) struct MoveStencils {
    /// From the blank's record.
    pub(super) beside_blank: Stencil<{ BESIDE.len() }>,
    /// From the record of the tile's home.
    pub(super) around_home: Stencil<{ AROUND.len() }>,
}

/// How long the arrays are for a size of board.
pub(super) struct Layout {
    /// Rows lie so far apart that the difference of two cells tells their relation.
    stride: usize,
    relations: usize,
    /// With the wall.
    cells: usize,
}

impl Layout {
    pub(super) fn of(size: Size) -> Self {
        let stride = (2 * size.width() - 1).max(size.width() + MARGIN);
        let longest = (size.height() - 1) * stride + size.width() - 1;
        Self { stride, relations: 2 * longest + 1, cells: (size.height() + 2 * MARGIN) * stride + MARGIN }
    }

    pub(super) fn geometry_bytes(&self) -> u64 {
        let per_relation = size_of::<Relation>() + size_of::<[u8; 4]>();
        self.relations as u64 * per_relation as u64 + self.cells as u64 * size_of::<Site>() as u64
    }

    pub(super) fn cursor_bytes(&self) -> u64 {
        2 * self.cells as u64 * RECORD_BYTES as u64
    }
}

pub(super) struct Geometry {
    stride: usize,
    /// These two are indexed by the difference of two cells, plus `origin`.
    relations: Vec<Relation>,
    pub(super) symbols: Vec<[u8; 4]>,
    pub(super) origin: usize,
    pub(super) sites: Vec<Site>,
    /// By the vertices of a home and of a cell: the steps that walls add to the way between them. Empty without walls.
    detours: Vec<Vec<u16>>,
    /// Indexed by move.
    pub(super) offsets: [isize; 4],
    /// Indexed by move.
    pub(super) stencils: [MoveStencils; 4],
}

impl Geometry {
    pub(super) fn new(instance: &Instance) -> Self {
        let size = instance.size;
        let layout = Layout::of(size);
        let offset = |[down, right]: Place| down as isize * layout.stride.cast_signed() + right as isize;
        let stencils = Move::ALL.map(|step| {
            let byte = |way| {
                let within_record = size_of::<u32>() * SYMBOLS + step as usize;
                offset(turned_back(way, step)) * RECORD_BYTES.cast_signed() + within_record.cast_signed()
            };
            MoveStencils { beside_blank: Stencil::new(BESIDE.map(byte)), around_home: Stencil::new(AROUND.map(byte)) }
        });
        let mut geometry = Self {
            stride: layout.stride,
            relations: vec![Relation::default(); layout.relations],
            symbols: vec![[0; 4]; layout.relations],
            origin: layout.relations / 2,
            sites: vec![Site::default(); layout.cells],
            detours: Vec::new(),
            offsets: HEADINGS.map(offset),
            stencils,
        };

        let corner = size.place(size.cells() - 1);
        for down in -corner[0]..=corner[0] {
            for right in -corner[1]..=corner[1] {
                let way = [down, right];
                let views = Move::ALL.map(|step| turned(way, step));
                let index = geometry.origin.wrapping_add_signed(offset(way));
                geometry.relations[index] = Relation { transitions: views.map(transition), reach: Reach::of(way) };
                geometry.symbols[index] = views.map(features::symbol);
            }
        }
        for cell in 0..size.cells() {
            let place = size.place(cell);
            let is_exit = |step| size.neighbour(cell, step).is_some_and(|next| !instance.is_wall(next));
            let exits = Move::ALL.map(|step| u8::from(is_exit(step)) << step as u8);
            let index = geometry.cell(place);
            geometry.sites[index] = Site {
                key: scatter(cell as u64) as u32,
                inset: features::inset(place, corner),
                exits: exits.iter().sum(),
                vertex: 0,
            };
        }
        if instance.walls > 0 {
            let graph = instance.graph();
            for home in graph.vertices() {
                let index = geometry.cell(size.place(graph.cell(home)));
                geometry.sites[index].vertex = home;
                let detour = |(vertex, steps)| steps - graph.manhattan(vertex, home) as u16;
                geometry.detours.push(graph.vertices().zip(graph.distances(home)).map(detour).collect());
            }
        }
        geometry
    }

    /// The steps that walls add to the way between two cells.
    #[inline]
    pub(super) fn detour(&self, one: Site, other: usize) -> i32 {
        match self.detours.get(usize::from(one.vertex)) {
            Some(detours) => detours[usize::from(self.sites[other].vertex)].into(),
            None => 0,
        }
    }

    pub(super) fn offset(&self, [down, right]: Place) -> isize {
        down as isize * self.stride.cast_signed() + right as isize
    }

    pub(super) fn cell(&self, place: Place) -> usize {
        (MARGIN * self.stride + MARGIN).wrapping_add_signed(self.offset(place))
    }

    #[inline]
    pub(super) fn neighbour(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.offsets[step as usize])
    }

    #[inline]
    pub(super) fn relation(&self, from: usize, to: usize) -> &Relation {
        &self.relations[self.origin + to - from]
    }

    /// The symbol of a tile in `cell`, as each move sees it.
    #[inline]
    pub(super) fn symbols(&self, cell: usize, home: usize) -> [u8; 4] {
        self.symbols[self.origin + home - cell]
    }
}
