//! The cells that are not walls, and which touch which.

use std::ops::ControlFlow;

use crate::puzzle::{Cell, Grid, Move, Size};

/// A cell that is not a wall, numbered among those.
pub(super) type Vertex = u16;
/// The neighbour where there is none.
pub(super) const NONE: Vertex = Vertex::MAX;
/// The distance where there is no way.
pub(super) const FAR: u16 = u16::MAX;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Graph {
    pub(super) size: Size,
    /// By vertex: its cell.
    cells: Vec<usize>,
    /// By vertex: its row and column.
    places: Vec<[i32; 2]>,
    /// For each of the four moves: the neighbour, or `NONE`.
    next: Vec<[Vertex; 4]>,
}

impl Graph {
    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let cells: Vec<usize> = (0..size.cells()).filter(|&cell| grid.at(cell) != Cell::Wall).collect();
        let mut vertices = vec![NONE; size.cells()];
        for (&cell, vertex) in cells.iter().zip(0..) {
            vertices[cell] = vertex;
        }
        let next = |&cell: &usize| {
            Move::ALL.map(|step| match size.neighbour(cell, step) {
                Some(next) => vertices[next],
                None => NONE,
            })
        };
        let places = cells.iter().map(|&cell| size.place(cell)).collect();
        Self { size, next: cells.iter().map(next).collect(), places, cells }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub(super) fn cell(&self, vertex: Vertex) -> usize {
        self.cells[usize::from(vertex)]
    }

    /// What `grid` holds, by vertex.
    pub(super) fn contents(&self, grid: &Grid) -> Vec<Cell> {
        self.cells.iter().map(|&cell| grid.at(cell)).collect()
    }

    #[inline]
    pub(super) fn next(&self, vertex: Vertex) -> [Vertex; 4] {
        self.next[usize::from(vertex)]
    }

    pub(super) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.next(vertex).into_iter().filter(|&next| next != NONE)
    }

    /// Rows and columns apart, as if there were no walls.
    #[inline]
    pub(super) fn manhattan(&self, one: Vertex, other: Vertex) -> u32 {
        let one = self.places[usize::from(one)];
        let other = self.places[usize::from(other)];
        one[0].abs_diff(other[0]) + one[1].abs_diff(other[1])
    }

    /// The steps from `source` to each vertex, going round walls.
    pub(super) fn distances(&self, source: Vertex) -> Vec<u16> {
        let mut distances = vec![FAR; self.len()];
        distances[usize::from(source)] = 0;
        let mut queue = vec![source];
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            for next in self.neighbours(vertex) {
                if distances[usize::from(next)] == FAR {
                    distances[usize::from(next)] = distances[usize::from(vertex)] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        distances
    }
}

/// Calls `each` with `chosen` and every choice of `count` more from `vertices`, until it breaks.
pub(super) fn for_each_choice<T>(
    vertices: &[Vertex],
    count: usize,
    chosen: &mut Vec<Vertex>,
    each: &mut dyn FnMut(&[Vertex]) -> ControlFlow<T>,
) -> ControlFlow<T> {
    if count == 0 {
        return each(chosen);
    }
    for first in 0..(vertices.len() + 1).saturating_sub(count) {
        chosen.push(vertices[first]);
        for_each_choice(&vertices[first + 1..], count - 1, chosen, each)?;
        chosen.pop();
    }
    ControlFlow::Continue(())
}
