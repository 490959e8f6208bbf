//! A problem as the search sees it.
//!
//! Tiles of one number are a class, and the blanks are the last class. A state lists the vertices of each class in rising
//! order, so equal tiles make no difference to it. Tiles that the goal does not name are left out of it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::graph::{Graph, NONE, Vertex};
use crate::puzzle::{Cell, Metric, Problem, Slide};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Class {
    /// Its part of a state.
    pub(super) slots: Range<usize>,
    /// The vertices that the goal wants filled with it. Any other members end in free cells.
    pub(super) homes: Vec<Vertex>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Space {
    pub(super) graph: Graph,
    pub(super) metric: Metric,
    pub(super) classes: Vec<Class>,
    pub(super) free: Vec<Vertex>,
    /// By slot.
    class_of: Vec<usize>,
}

/// One move: a blank goes straight from `to` to `from`, and each tile between comes one cell the other way.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) from: Vertex,
    pub(super) to: Vertex,
}

/// Which of the state's tiles a move shifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shifted {
    None,
    Class(usize),
    Several,
}

impl Space {
    /// With the start's state.
    pub(super) fn new(problem: &Problem, metric: Metric) -> (Self, Vec<Vertex>) {
        let graph = Graph::new(&problem.start);
        let mut by_class = BTreeMap::<Cell, [Vec<Vertex>; 2]>::from([(Cell::Blank, Default::default())]);
        for (vertex, wanted) in graph.vertices().zip(graph.contents(&problem.goal)) {
            by_class.entry(wanted).or_default()[1].push(vertex);
        }
        for (vertex, cell) in graph.vertices().zip(graph.contents(&problem.start)) {
            by_class.entry(cell).and_modify(|[members, _]| members.push(vertex));
        }
        let [_, free] = by_class.remove(&Cell::Free).unwrap_or_default();
        let (mut space, mut start) =
            (Self { graph, metric, classes: Vec::new(), free, class_of: Vec::new() }, Vec::new());
        let blanks = by_class.remove(&Cell::Blank);
        for [members, homes] in by_class.into_values().chain(blanks) {
            space.add(members.len(), homes);
            start.extend(members);
        }
        (space, start)
    }

    fn add(&mut self, members: usize, homes: Vec<Vertex>) {
        let slots = self.slots()..self.slots() + members;
        self.class_of.resize(slots.end, self.classes.len());
        self.classes.push(Class { slots, homes });
    }

    /// The length of a state.
    pub(super) fn slots(&self) -> usize {
        self.class_of.len()
    }

    pub(super) fn tiles(&self) -> &[Class] {
        &self.classes[..self.classes.len() - 1]
    }

    pub(super) fn blanks(&self) -> &Class {
        &self.classes[self.classes.len() - 1]
    }

    pub(super) fn class_of(&self, slot: usize) -> usize {
        self.class_of[slot]
    }

    /// Whether so many tiles are left out that most moves shift one of those.
    pub(super) fn is_sparse(&self) -> bool {
        4 * self.slots() <= 3 * self.graph.len()
    }

    pub(super) fn is_goal(&self, state: &[Vertex]) -> bool {
        self.classes.iter().all(|class| class.homes.iter().all(|home| state[class.slots.clone()].contains(home)))
    }

    /// Moves the member in `slot`, keeps its class in order, and returns the change to the state's hash.
    #[inline]
    fn put(&self, state: &mut [Vertex], slot: usize, vertex: Vertex) -> u32 {
        let class = self.class_of[slot];
        let before = std::mem::replace(&mut state[slot], vertex);
        if self.classes[class].slots.len() > 1 {
            state[self.classes[class].slots.clone()].sort_unstable();
        }
        key(class, before) ^ key(class, vertex)
    }

    /// Slides the tile at `from`, and returns the change to the hash. `None` if a blank is there.
    #[inline]
    fn slide(&self, state: &mut [Vertex], from: Vertex, to: Vertex) -> Option<(Shifted, u32)> {
        let (first, slot) = (self.blanks().slots.start, state.iter().position(|&vertex| vertex == from));
        let blank = first + state[first..].iter().position(|&vertex| vertex == to).filter(|_| slot < Some(first))?;
        let hash = self.put(state, blank, from);
        Some(slot.map_or((Shifted::None, hash), |slot| {
            (Shifted::Class(self.class_of[slot]), hash ^ self.put(state, slot, to))
        }))
    }

    /// Calls `each` with every child of `state` but that by `skipped`, and its change to the hash. They are made in `child`.
    #[inline]
    pub(super) fn for_each_child(
        &self,
        state: &[Vertex],
        skipped: Edge,
        child: &mut [Vertex],
        mut each: impl FnMut(&[Vertex], Edge, Shifted, u32),
    ) {
        for &to in &state[self.blanks().slots.clone()] {
            for (direction, mut from) in self.graph.next(to).into_iter().enumerate() {
                if from == NONE || (Edge { from, to }) == skipped && self.metric == Metric::SingleTile {
                    continue;
                }
                child.copy_from_slice(state);
                let (mut blank, mut hash) = (to, 0);
                while let Some((shifted, change)) = self.slide(child, from, blank) {
                    hash ^= change;
                    each(child, Edge { from, to }, if blank == to { shifted } else { Shifted::Several }, hash);
                    (blank, from) = (from, self.graph.next(from)[direction]);
                    if from == NONE || self.metric == Metric::SingleTile {
                        break;
                    }
                }
            }
        }
    }

    /// The move's single steps.
    fn steps(&self, Edge { from, to }: Edge) -> impl Iterator<Item = Edge> {
        let next = move |to: Vertex| self.graph.neighbours(to).min_by_key(|&next| self.graph.manhattan(next, from));
        let step = move |to: Vertex| Some(Edge { from: (to != from).then(|| next(to))??, to });
        std::iter::successors(step(to), move |last| step(last.from))
    }

    #[inline]
    pub(super) fn apply(&self, state: &mut [Vertex], edge: Edge) {
        if self.metric == Metric::SingleTile {
            self.slide(state, edge.from, edge.to);
        } else {
            self.steps(edge).for_each(|Edge { from, to }| _ = self.slide(state, from, to));
        }
    }

    pub(super) fn slides(&self, edge: Edge) -> impl Iterator<Item = Slide> {
        self.steps(edge).map(|Edge { from, to }| Slide { from: self.graph.cell(from), to: self.graph.cell(to) })
    }
}

/// A state's hash is the exclusive or of its members' keys (Zobrist, 1970).
#[inline]
fn key(class: usize, vertex: Vertex) -> u32 {
    let mixed = ((class as u64) << 16 | u64::from(vertex)).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}
