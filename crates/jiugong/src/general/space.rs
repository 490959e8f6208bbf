//! A problem as the search sees it.
//!
//! Tiles of one number are a class, and the blanks are the last class. A state lists the vertices of each class in
//! rising order, so equal tiles make no difference to it. Tiles that the goal does not name are left out of it. So is a
//! class that fills most of the board, since it is wherever the others are not. With costs, only one
//! factor's worth of unnamed tiles can be left out, and the others make a class for each factor.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::pebble::{Edge, Graph, NONE, Vertex};
use crate::puzzle::{Cell, Metric, Problem, Slide};

/// The work of an expansion on a board that still counts as small, in slots.
const SMALL_EXPANSION: usize = 80;

#[derive(Hash)]
pub(super) struct Class {
    /// Its part of a state.
    pub(super) slots: Range<usize>,
    /// The vertices that the goal wants filled with it. Any other members end in free cells.
    pub(super) homes: Vec<Vertex>,
    /// What its members' moves are multiplied by.
    pub(super) factor: u32,
}

#[derive(Hash)]
pub(super) struct Space {
    pub(super) graph: Arc<Graph>,
    pub(super) metric: Metric,
    pub(super) classes: Vec<Class>,
    /// The vertices where the goal wants nothing in particular.
    pub(super) free: Vec<Vertex>,
    pub(super) has_costs: bool,
    /// That of the tiles that are left out, or `u32::MAX` if none is.
    pub(super) other_factor: u32,
    /// No move costs more.
    pub(super) dearest_move: u32,
    /// By slot.
    class_of: Vec<usize>,
}

/// Which of the state's tiles a move shifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shifted {
    None,
    Class(usize),
    Several,
}

/// How a child comes from its parent.
#[derive(Clone, Copy)]
pub(super) struct Successor {
    pub(super) edge: Edge,
    pub(super) shifted: Shifted,
    pub(super) hash_change: u32,
    pub(super) cost: u32,
}

/// Where the members of a class are at the start, and where the goal wants them.
#[derive(Default)]
struct Placed {
    members: Vec<Vertex>,
    homes: Vec<Vertex>,
}

impl Space {
    /// With the start's state.
    pub(super) fn new(problem: &Problem, metric: Metric) -> (Self, Vec<Vertex>) {
        let graph = Arc::new(Graph::new(&problem.start));
        let mut by_class = BTreeMap::from([(Cell::Blank, Placed::default())]);
        for (vertex, wanted) in graph.vertices().zip(graph.contents(&problem.goal)) {
            by_class.entry(wanted).or_default().homes.push(vertex);
        }
        let board = &problem.start;
        let mut unnamed_by_factor = BTreeMap::<u32, Placed>::new();
        for (vertex, held) in graph.vertices().zip(graph.contents(board)) {
            let class = match by_class.get_mut(&held) {
                Some(class) => class,
                None => unnamed_by_factor.entry(board.factor(held)).or_default(),
            };
            class.members.push(vertex);
        }
        let free = by_class.remove(&Cell::Free).unwrap_or_default().homes;
        let blanks = by_class.remove(&Cell::Blank).unwrap_or_default();
        let mut tiles: Vec<(u32, Placed)> =
            by_class.into_iter().map(|(tile, class)| (board.factor(tile), class)).collect();
        tiles.extend(unnamed_by_factor);
        let can_be_left_out = |Placed { members, homes }: &Placed| {
            homes.is_empty() || free.is_empty() && members.len() > 1 && 2 * members.len() > graph.len()
        };
        let candidates = (0..tiles.len()).filter(|&class| can_be_left_out(&tiles[class].1));
        let left_out = candidates.max_by_key(|&class| tiles[class].1.members.len());
        let other_factor = match left_out {
            Some(class) => tiles.remove(class).0,
            None => u32::MAX,
        };

        let mut space = Self {
            graph,
            metric,
            classes: Vec::new(),
            free,
            has_costs: board.rules().has_costs(),
            other_factor,
            dearest_move: board.dearest_move(),
            class_of: Vec::new(),
        };
        let mut start = Vec::new();
        for (factor, Placed { members, homes }) in tiles.into_iter().chain([(1, blanks)]) {
            let slots = start.len()..start.len() + members.len();
            space.class_of.resize(slots.end, space.classes.len());
            space.classes.push(Class { slots, homes, factor });
            start.extend(members);
        }
        (space, start)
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

    /// Whether so many tiles are left out, a quarter of the vertices or more, that most moves shift one of those.
    pub(super) fn is_sparse(&self) -> bool {
        4 * self.slots() <= 3 * self.graph.len()
    }

    /// Whether a state has every tile.
    pub(super) fn fills_board(&self) -> bool {
        self.free.is_empty() && self.slots() == self.graph.len()
    }

    /// About how many times dearer an expansion is than on a small board. Equal tiles are matched to their homes in cubic
    /// time.
    pub(super) fn slowdown(&self) -> u64 {
        let matching = self.tiles().iter().map(|class| class.slots.len().pow(3) / 8).max().unwrap_or(0);
        ((self.slots() + matching) * self.blanks().slots.len()).div_ceil(SMALL_EXPANSION) as u64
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
        let first_blank = self.blanks().slots.start;
        let tile = state.iter().position(|&vertex| vertex == from);
        if tile.is_some_and(|slot| slot >= first_blank) {
            return None;
        }
        let blank = first_blank + state[first_blank..].iter().position(|&vertex| vertex == to)?;
        let hash_change = self.put(state, blank, from);
        match tile {
            Some(slot) => Some((Shifted::Class(self.class_of[slot]), hash_change ^ self.put(state, slot, to))),
            // The tile is one of those that are left out.
            None => Some((Shifted::None, hash_change)),
        }
    }

    /// Calls `each` with every child of `state`, which it makes in `child`. In the single-tile metric, that by the move
    /// `skipped` is left out.
    #[inline]
    pub(super) fn for_each_child(
        &self,
        state: &[Vertex],
        skipped: Edge,
        child: &mut [Vertex],
        mut each: impl FnMut(&[Vertex], Successor),
    ) {
        for &to in &state[self.blanks().slots.clone()] {
            if self.metric == Metric::MultiTile {
                self.for_each_line(state, to, child, &mut each);
                continue;
            }
            for way in self.graph.ways(to) {
                let edge = Edge { from: way.vertex, to };
                if edge == skipped {
                    continue;
                }
                child.copy_from_slice(state);
                if let Some((shifted, hash_change)) = self.slide(child, edge.from, to) {
                    let factor = match shifted {
                        Shifted::Class(class) => self.classes[class].factor,
                        _ => self.other_factor,
                    };
                    each(child, Successor { edge, shifted, hash_change, cost: factor * way.out });
                }
            }
        }
    }

    /// The children by the multi-tile moves of the blank at `to`.
    fn for_each_line(
        &self,
        state: &[Vertex],
        to: Vertex,
        child: &mut [Vertex],
        each: &mut impl FnMut(&[Vertex], Successor),
    ) {
        for (direction, mut from) in self.graph.next(to).into_iter().enumerate() {
            child.copy_from_slice(state);
            let mut blank = to;
            let mut hash_change = 0;
            while from != NONE
                && let Some((shifted, change)) = self.slide(child, from, blank)
            {
                hash_change ^= change;
                let shifted = if blank == to { shifted } else { Shifted::Several };
                each(child, Successor { edge: Edge { from, to }, shifted, hash_change, cost: 1 });
                blank = from;
                from = self.graph.next(from)[direction];
            }
        }
    }

    /// The move's single steps.
    fn steps(&self, edge: Edge) -> impl Iterator<Item = Edge> {
        let step = move |blank: Vertex| {
            if blank == edge.from {
                return None;
            }
            // A neighbour is nearest to itself, however far the rules have it jump.
            let from = self.graph.neighbours(blank).min_by_key(|&next| self.graph.manhattan(next, edge.from))?;
            Some(Edge { from, to: blank })
        };
        std::iter::successors(step(edge.to), move |last| step(last.from))
    }

    #[inline]
    pub(super) fn apply(&self, state: &mut [Vertex], edge: Edge) {
        if self.metric == Metric::SingleTile {
            self.slide(state, edge.from, edge.to);
        } else {
            for Edge { from, to } in self.steps(edge) {
                self.slide(state, from, to);
            }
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
