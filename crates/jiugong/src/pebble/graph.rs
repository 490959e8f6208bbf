//! The cells that are not walls, and which touch which.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use crate::puzzle::{Cell, Grid, Move, Rules, Size};

/// A cell that is not a wall, numbered among those.
pub(crate) type Vertex = u16;
/// The neighbour where there is none.
pub(crate) const NONE: Vertex = Vertex::MAX;
/// The distance where there is no way.
pub(crate) const FAR: u16 = u16::MAX;

/// One move: a blank goes straight from `to` to `from`, and each tile between comes one cell the other way.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) from: Vertex,
    pub(crate) to: Vertex,
}

impl Edge {
    /// The move that takes it back.
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// The way from a vertex to one of its neighbours.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Way {
    pub(crate) vertex: Vertex,
    /// The factor of a blank's going there, and that of its coming back.
    pub(crate) out: u32,
    pub(crate) back: u32,
}

#[derive(Hash)]
pub(crate) struct Graph {
    pub(crate) size: Size,
    /// By vertex: its cell.
    cells: Vec<usize>,
    /// By cell: its vertex, or `NONE`.
    vertices: Vec<Vertex>,
    /// By vertex: its row and column.
    places: Vec<[i32; 2]>,
    /// For each of the four moves: the vertex that lies beside it, or `NONE`.
    next: Vec<[Vertex; 4]>,
    /// Those of each vertex in turn, under the rules.
    ways: Vec<Way>,
    /// By vertex, and one more: where its ways begin.
    first_ways: Vec<u32>,
    /// Whether the ways are just those of `next`, each with the factor 1.
    pub(crate) is_plain: bool,
}

impl Graph {
    pub(crate) fn new(grid: &Grid) -> Self {
        let mut graph = Self::without_rules(grid);
        if *grid.rules() != Rules::default() {
            let ways: Vec<_> = graph.cells.iter().map(|&cell| grid.ways(cell)).collect();
            let mut all = Vec::new();
            for (&cell, own) in graph.cells.iter().zip(&ways) {
                let with_back = own.iter().map(|way| {
                    let vertex = graph.vertex(way.cell);
                    let back = ways[usize::from(vertex)].iter().find(|back| back.cell == cell);
                    Way { vertex, out: way.factor, back: back.expect("every way has a way back").factor }
                });
                all.push(with_back.collect::<Vec<Way>>());
            }
            graph.set_ways(all);
            graph.is_plain = false;
        }
        graph
    }

    /// It numbers the vertices in the same way.
    pub(crate) fn without_rules(grid: &Grid) -> Self {
        Self::of(grid.size(), |cell| grid.at(cell) != Cell::Wall)
    }

    fn set_ways(&mut self, by_vertex: impl IntoIterator<Item = impl IntoIterator<Item = Way>>) {
        self.ways.clear();
        self.first_ways = vec![0];
        for ways in by_vertex {
            self.ways.extend(ways);
            self.first_ways.push(self.ways.len() as u32);
        }
    }

    /// Fewer than `NONE` of the cells are open.
    pub(crate) fn of(size: Size, is_open: impl Fn(usize) -> bool) -> Self {
        let cells: Vec<usize> = (0..size.cells()).filter(|&cell| is_open(cell)).collect();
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
        let next: Vec<[Vertex; 4]> = cells.iter().map(next).collect();
        let mut graph = Self {
            size,
            next: next.clone(),
            places,
            cells,
            vertices,
            ways: Vec::new(),
            first_ways: Vec::new(),
            is_plain: true,
        };
        let way = |vertex| (vertex != NONE).then_some(Way { vertex, out: 1, back: 1 });
        graph.set_ways(next.into_iter().map(|beside| beside.into_iter().filter_map(way)));
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len() as Vertex
    }

    pub(crate) fn cell(&self, vertex: Vertex) -> usize {
        self.cells[usize::from(vertex)]
    }

    pub(crate) fn vertex(&self, cell: usize) -> Vertex {
        self.vertices[cell]
    }

    /// What `grid` holds, by vertex.
    pub(crate) fn contents(&self, grid: &Grid) -> Vec<Cell> {
        self.cells.iter().map(|&cell| grid.at(cell)).collect()
    }

    #[inline]
    pub(crate) fn next(&self, vertex: Vertex) -> [Vertex; 4] {
        self.next[usize::from(vertex)]
    }

    #[inline]
    pub(crate) fn ways(&self, vertex: Vertex) -> &[Way] {
        let vertex = usize::from(vertex);
        &self.ways[self.first_ways[vertex] as usize..self.first_ways[vertex + 1] as usize]
    }

    #[inline]
    pub(crate) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<'_> {
        self.ways(vertex).iter().map(|way| way.vertex)
    }

    /// Whether every way joins the two colours of a chessboard. Then no cycle is odd.
    pub(crate) fn is_chequered(&self) -> bool {
        let is_odd = |one| self.neighbours(one).all(|other| self.manhattan(one, other) % 2 == 1);
        self.is_plain || self.vertices().all(is_odd)
    }

    /// A closed walk of odd length from the first vertex of a `block`, and within it. It has both ends.
    pub(crate) fn odd_walk(&self, block: &[Vertex]) -> Option<Vec<Vertex>> {
        let is_inside = |vertex| block.contains(&vertex);
        let (distances, _) = self.search(block[0], is_inside, |_| false);
        let is_as_far = |one: Vertex, other: Vertex| distances[usize::from(one)] == distances[usize::from(other)];
        let across = |&one: &Vertex| Some([one, self.neighbours(one).find(|&other| is_as_far(one, other))?]);
        let [one, other] = block.iter().filter_map(across).min_by_key(|ends| distances[usize::from(ends[0])])?;
        let out = self.path(block[0], is_inside, |vertex| vertex == one)?;
        Some([out, self.path(other, is_inside, |vertex| vertex == block[0])?].concat())
    }

    /// Rows and columns apart, as if there were no walls.
    #[inline]
    pub(crate) fn manhattan(&self, one: Vertex, other: Vertex) -> u32 {
        let one = self.places[usize::from(one)];
        let other = self.places[usize::from(other)];
        one[0].abs_diff(other[0]) + one[1].abs_diff(other[1])
    }

    /// The more of the rows and the columns that they are apart.
    pub(crate) fn longer_leg(&self, one: Vertex, other: Vertex) -> u32 {
        let one = self.places[usize::from(one)];
        let other = self.places[usize::from(other)];
        one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1]))
    }

    /// The vertices of the 2x2 that has this top left `corner`, in order round it.
    pub(crate) fn square(&self, corner: Vertex) -> Option<[Vertex; 4]> {
        let go = |from: Vertex, step: Move| Some(self.next(from)[step as usize]).filter(|&next| next != NONE);
        let right = go(corner, Move::Right)?;
        Some([corner, right, go(right, Move::Down)?, go(corner, Move::Down)?])
    }

    /// The steps from `source` to each vertex, going round walls.
    pub(crate) fn distances(&self, source: Vertex) -> Vec<u16> {
        self.search(source, |_| true, |_| false).0
    }

    /// The same as the least sum of each way's `factor`, or `None` where there is no way.
    pub(crate) fn costs(&self, source: Vertex, factor: impl Fn(&Way) -> u32) -> Vec<Option<u32>> {
        if self.is_plain {
            return self.distances(source).into_iter().map(|steps| (steps != FAR).then_some(steps.into())).collect();
        }
        let mut costs = vec![None; self.len()];
        let mut waiting = BinaryHeap::from([Reverse((0, source))]);
        while let Some(Reverse((cost, vertex))) = waiting.pop() {
            if costs[usize::from(vertex)].is_none() {
                costs[usize::from(vertex)] = Some(cost);
                waiting.extend(self.ways(vertex).iter().map(|way| Reverse((cost + factor(way), way.vertex))));
            }
        }
        costs
    }

    /// The steps by open vertices only. Those that are no nearer than `last` may be left as `FAR`.
    pub(crate) fn distances_until(&self, source: Vertex, is_open: impl Fn(Vertex) -> bool, last: Vertex) -> Vec<u16> {
        self.search(source, is_open, |vertex| vertex == last).0
    }

    /// A shortest way by open vertices, from `source` to one that is wanted. It has both ends.
    pub(crate) fn path(
        &self,
        source: Vertex,
        is_open: impl Fn(Vertex) -> bool,
        is_wanted: impl Fn(Vertex) -> bool,
    ) -> Option<Vec<Vertex>> {
        let (distances, found) = self.search(source, is_open, is_wanted);
        let distance = |vertex: Vertex| distances[usize::from(vertex)];
        let nearer = |&vertex: &Vertex| self.neighbours(vertex).find(|&next| distance(next) < distance(vertex));
        let mut path: Vec<Vertex> = std::iter::successors(Some(found?), nearer).collect();
        path.reverse();
        Some(path)
    }

    /// Breadth first, until a vertex is wanted. It returns that, and the distances so far.
    fn search(
        &self,
        source: Vertex,
        is_open: impl Fn(Vertex) -> bool,
        is_wanted: impl Fn(Vertex) -> bool,
    ) -> (Vec<u16>, Option<Vertex>) {
        let mut distances = vec![FAR; self.len()];
        distances[usize::from(source)] = 0;
        let mut queue = Vec::with_capacity(self.len());
        queue.push(source);
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            if is_wanted(vertex) {
                return (distances, Some(vertex));
            }
            for next in self.neighbours(vertex) {
                if distances[usize::from(next)] == FAR && is_open(next) {
                    distances[usize::from(next)] = distances[usize::from(vertex)] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        (distances, None)
    }
}

/// Calls `each` with `chosen` and every choice of `count` more from `vertices`, until it breaks.
pub(crate) fn for_each_choice<T>(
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
