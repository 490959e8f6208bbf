//! A start and a goal in the one form that every method here works on.

use super::extent::{Extent, HEADINGS, plus};
use crate::pebble::{Graph, NONE, Vertex};
use crate::puzzle::{Board, Move, Size, swaps_to_sort};

/// What a wall has in place of a home.
const WALL: u32 = u32::MAX;

/// A solvable board whose tiles are named by the cells that they belong in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instance {
    pub(super) size: Size,
    /// The home of each cell's tile, and of the blank.
    pub(super) homes: Vec<u32>,
    pub(crate) blank: usize,
    pub(super) walls: usize,
}

impl Instance {
    pub(super) fn new(start: &Board, goal: &Board) -> Self {
        Self { size: start.size(), homes: start.homes_in(goal), blank: start.blank(), walls: 0 }
    }

    /// From the cell and the home of each tile and of the blank. All other cells are walls.
    pub(crate) fn with_walls(size: Size, tiles: impl Iterator<Item = (usize, usize)>, blank: usize) -> Self {
        let mut homes = vec![WALL; size.cells()];
        for (cell, home) in tiles {
            homes[cell] = home as u32;
        }
        Self { size, walls: homes.iter().filter(|&&home| home == WALL).count(), homes, blank }
    }

    /// Draws so many cells, and makes a wall of each unless one cell would then cut the board in two. Their tiles go.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn with_random_walls(mut self, draws: usize, seed: u64) -> Self {
        use super::scatter::scatter;
        for draw in 0..draws as u64 {
            let wall = scatter(scatter(seed) ^ draw) as usize % self.size.cells();
            let graph = Graph::of(self.size, |cell| cell != wall && !self.is_wall(cell));
            // One component, which is all that hangs on the root of its search.
            if crate::pebble::Orbits::new(&graph).blocks() == 2
                && wall != self.blank
                && let Some(cell) = self.homes.iter().position(|&home| home as usize == wall)
                && cell != self.blank
            {
                self.homes.swap(cell, wall);
                self.homes[wall] = WALL;
                self.walls += 1;
                if self.is_odd() {
                    let cells: Vec<usize> = self.tiles().map(|(cell, _)| cell).take(2).collect();
                    self.homes.swap(cells[0], cells[1]);
                }
            }
        }
        self
    }

    /// Whether parity keeps it from being solved.
    pub(crate) fn is_odd(&self) -> bool {
        let home_or_own = |(cell, &home): (u32, &u32)| if home == WALL { cell } else { home };
        let swaps = swaps_to_sort(&mut (0..).zip(&self.homes).map(home_or_own).collect::<Vec<u32>>());
        (swaps + self.size.distance(self.blank, self.blank_home())) % 2 == 1
    }

    pub(super) fn is_wall(&self, cell: usize) -> bool {
        self.homes[cell] == WALL
    }

    pub(super) fn graph(&self) -> Graph {
        Graph::of(self.size, |cell| !self.is_wall(cell))
    }

    /// By vertex of its [`graph`](Self::graph): the home of the tile there, or `NONE` for the blank.
    pub(super) fn tiles_on(&self, graph: &Graph) -> Vec<Vertex> {
        let home = |cell: usize| if cell == self.blank { NONE } else { graph.vertex(self.homes[cell] as usize) };
        graph.vertices().map(|vertex| home(graph.cell(vertex))).collect()
    }

    /// Only the part of the board that is out of order or that `moves` go through. Any solution of it solves the
    /// whole board. There are no walls.
    pub(super) fn cropped(self, moves: &[Move]) -> Self {
        let place = |cell: usize| self.size.place(cell);
        let mut at = place(self.blank);
        let mut extent = Extent::of(at);
        for &step in moves {
            at = plus(at, HEADINGS[step as usize], 1);
            extent.include(at);
        }
        for (cell, home) in self.tiles() {
            if cell != home {
                extent.include(place(cell));
            }
        }
        let extent = extent.with_margin(self.size);

        let renumbered = |cell: usize| extent.cell(place(cell));
        let mut homes = Vec::new();
        for (cell, &home) in self.homes.iter().enumerate() {
            if renumbered(cell).is_some()
                && let Some(home) = renumbered(home as usize)
            {
                homes.push(home as u32);
            }
        }
        let size = extent.size().expect("the margin adds a cell to the blank's");
        let blank = renumbered(self.blank).expect("the extent grew from the blank's cell");
        Self { size, homes, blank, walls: 0 }
    }

    pub(super) fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// With start and goal swapped. A solution of either, undone, solves the other.
    pub(super) fn reversed(&self) -> Self {
        let tiles = self.tiles().chain([(self.blank, self.blank_home())]);
        Self::with_walls(self.size, tiles.map(|(cell, home)| (home, cell)), self.blank_home())
    }

    /// The move is legal.
    #[inline]
    pub(super) fn slide(&mut self, step: Move) {
        let from = self.blank.wrapping_add_signed(self.size.offset(step));
        self.homes.swap(from, self.blank);
        self.blank = from;
    }

    pub(super) fn after(&self, moves: &[Move]) -> Self {
        let mut instance = self.clone();
        for &step in moves {
            instance.slide(step);
        }
        instance
    }

    /// Each tile's cell and home.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.homes.iter().enumerate().filter(|&(cell, &home)| cell != self.blank && home != WALL);
        cells.map(|(cell, &home)| (cell, home as usize))
    }

    pub(super) fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home)).fold(0, usize::saturating_add)
    }
}
