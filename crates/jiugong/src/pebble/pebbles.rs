//! Tiles on a graph, and the simplest ways to move them.

use super::graph::{Edge, FAR, Graph, NONE, Vertex};
use super::orbits::Orbits;
use crate::limits::Limit;
use crate::puzzle::Slide;

/// It is asked now and then whether the work may go on, and is told how many moves have been made.
pub(crate) type GoOn<'a> = &'a dyn Fn(usize) -> Result<(), Limit>;

/// Each tile is named by its home.
pub(crate) struct Pebbles<'a> {
    pub(crate) graph: &'a Graph,
    /// By vertex: the tile there, or `NONE` for a blank.
    tiles: Vec<Vertex>,
    /// By tile: where it is. `NONE` where the name is that of a blank's home.
    places: Vec<Vertex>,
    /// By vertex: whether it is finished. Only an exchange moves what it holds, and puts that back.
    pub(super) is_locked: Vec<bool>,
    pub(super) moves: Vec<Edge>,
    /// Worked out when they are first needed.
    pub(super) orbits: Option<Orbits<'a>>,
    pub(super) go_on: GoOn<'a>,
}

impl<'a> Pebbles<'a> {
    /// `tiles` has the home of each vertex's tile, or `NONE` for a blank.
    pub(crate) fn new(graph: &'a Graph, tiles: Vec<Vertex>, go_on: GoOn<'a>) -> Self {
        let mut places = vec![NONE; graph.len()];
        for (vertex, &tile) in graph.vertices().zip(&tiles) {
            if tile != NONE {
                places[usize::from(tile)] = vertex;
            }
        }
        Self { graph, tiles, places, is_locked: vec![false; graph.len()], moves: Vec::new(), orbits: None, go_on }
    }

    /// The board on which every tile is home.
    pub(crate) fn solved(&self) -> Self {
        let tile = |home: Vertex| if self.place_of(home) == NONE { NONE } else { home };
        Self::new(self.graph, self.graph.vertices().map(tile).collect(), self.go_on)
    }

    pub(crate) fn tile_at(&self, vertex: Vertex) -> Vertex {
        self.tiles[usize::from(vertex)]
    }

    pub(crate) fn place_of(&self, tile: Vertex) -> Vertex {
        self.places[usize::from(tile)]
    }

    pub(crate) fn is_blank(&self, vertex: Vertex) -> bool {
        self.tile_at(vertex) == NONE
    }

    /// Whether the vertex holds its own tile, or a blank if it is a blank's home.
    pub(crate) fn is_right(&self, vertex: Vertex) -> bool {
        self.tile_at(vertex) == vertex || self.is_blank(vertex) && self.place_of(vertex) == NONE
    }

    pub(crate) fn lock(&mut self, vertex: Vertex) {
        self.is_locked[usize::from(vertex)] = true;
    }

    pub(crate) fn moves(&self) -> &[Edge] {
        &self.moves
    }

    /// The moves made, without those that take each other back.
    pub(crate) fn into_slides(self) -> Vec<Slide> {
        let mut slides: Vec<Slide> = Vec::new();
        for Edge { from, to } in self.moves {
            let slide = Slide { from: self.graph.cell(from), to: self.graph.cell(to) };
            if slides.last() == Some(&slide.undone()) {
                slides.pop();
            } else {
                slides.push(slide);
            }
        }
        slides
    }

    pub(super) fn check(&self) -> Result<(), Limit> {
        (self.go_on)(self.moves.len())
    }

    pub(crate) fn slide(&mut self, from: Vertex, to: Vertex) {
        debug_assert!(self.is_blank(to) && !self.is_blank(from) && self.graph.neighbours(from).any(|next| next == to));
        self.tiles.swap(from.into(), to.into());
        self.places[usize::from(self.tiles[usize::from(to)])] = to;
        self.moves.push(Edge { from, to });
    }

    pub(super) fn play(&mut self, moves: impl IntoIterator<Item = Edge>) {
        for Edge { from, to } in moves {
            self.slide(from, to);
        }
    }

    /// Takes back all moves but the first `kept`, as if they had never been made, and returns them.
    pub(super) fn take_back(&mut self, kept: usize) -> Vec<Edge> {
        let taken = self.moves.split_off(kept);
        self.play(undone(&taken));
        self.moves.truncate(kept);
        taken
    }

    /// Makes a blank of the first vertex of `path`, with the blank at its last. Blanks between them stay blanks.
    pub(super) fn pull_blank(&mut self, path: &[Vertex]) {
        let mut reached = 0;
        for index in 1..path.len() {
            if self.is_blank(path[index]) {
                for step in path[reached..=index].windows(2).rev() {
                    self.slide(step[0], step[1]);
                }
                reached = index;
            }
        }
    }

    /// Brings the nearest blank to `target`, by vertices that are open. Says whether there was one.
    pub(super) fn fetch_blank(&mut self, target: Vertex, is_open: impl Fn(Vertex) -> bool) -> bool {
        let Some(path) = self.graph.path(target, is_open, |vertex| self.is_blank(vertex)) else { return false };
        self.pull_blank(&path);
        true
    }

    /// Brings the nearest blank into a part of the graph, given a vertex of that part. Says whether there was one.
    pub(crate) fn fetch_blank_into(&mut self, member: Vertex, is_member: impl Fn(Vertex) -> bool) -> bool {
        let inside = self.graph.path(member, &is_member, |vertex| self.is_blank(vertex));
        let Some(path) = inside.or_else(|| self.graph.path(member, |_| true, |vertex| self.is_blank(vertex))) else {
            return false;
        };
        let door = path.iter().rposition(|&vertex| is_member(vertex)).unwrap_or(0);
        self.pull_blank(&path[door..]);
        true
    }

    /// Takes a tile towards `target` by a shortest way through open vertices. Says whether it got there.
    pub(super) fn bring(&mut self, tile: Vertex, target: Vertex, is_open: impl Fn(Vertex) -> bool) -> bool {
        let graph = self.graph;
        let distances = graph.distances_until(target, &is_open, self.place_of(tile));
        let distance = |vertex: Vertex| distances[usize::from(vertex)];
        while self.place_of(tile) != target {
            let at = self.place_of(tile);
            let way_round =
                |next| graph.path(next, |other| other != at && is_open(other), |other| self.is_blank(other));
            let nearer = graph.neighbours(at).filter(|&next| distance(at) != FAR && distance(next) < distance(at));
            // A step costs three moves after a turn and five without, so the long way goes first and turns are kept.
            let cost = |path: &Vec<Vertex>| (path.len(), graph.longer_leg(path[0], target));
            let Some(path) = nearer.filter_map(way_round).min_by_key(cost) else { return false };
            self.pull_blank(&path);
            self.slide(at, path[0]);
        }
        true
    }
}

/// The moves that take `moves` back.
pub(super) fn undone(moves: &[Edge]) -> impl Iterator<Item = Edge> {
    moves.iter().rev().map(|edge| edge.reversed())
}
