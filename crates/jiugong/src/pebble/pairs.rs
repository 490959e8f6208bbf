//! Steering two tiles at once, where the others may be pushed anywhere.
//!
//! The two tiles part the graph into sides, and within a side the blanks can be moved at will. So a search over the
//! tiles' vertices and the number of blanks on each side misses no way. [`Orbits`](super::Orbits) does the same for one
//! tile.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::graph::{Graph, Vertex};
use super::pebbles::Pebbles;
use crate::limits::Limit;

/// The search is greedy: a step of distance counts for this many steps made.
const DISTANCE_WEIGHT: usize = 3;
/// What each blank costs that is not where it is most often needed.
const SPLIT_PENALTY: usize = 8;
/// A situation takes the memory of about this many moves of a solution.
const MOVES_PER_SITUATION: usize = 4;
/// In place of a side: for another component, and for the vertices that cut this one.
const NO_SIDE: u8 = u8::MAX;
const CUT: u8 = NO_SIDE - 1;

/// The parts into which some vertices cut their component.
struct Sides {
    /// By vertex.
    side_of: Vec<u8>,
    /// By side: a vertex of it, and how many it has.
    samples: Vec<Vertex>,
    sizes: Vec<u16>,
}

impl Sides {
    fn new(graph: &Graph, cut: &[Vertex]) -> Self {
        let mut sides = Self { side_of: vec![NO_SIDE; graph.len()], samples: Vec::new(), sizes: Vec::new() };
        for &vertex in cut {
            sides.side_of[usize::from(vertex)] = CUT;
        }
        let mut waiting = Vec::new();
        for first in cut.iter().flat_map(|&vertex| graph.neighbours(vertex)) {
            let mut size = 0;
            waiting.push(first);
            while let Some(vertex) = waiting.pop() {
                if sides.side_of[usize::from(vertex)] == NO_SIDE {
                    sides.side_of[usize::from(vertex)] = sides.samples.len() as u8;
                    size += 1;
                    waiting
                        .extend(graph.neighbours(vertex).filter(|&next| sides.side_of[usize::from(next)] == NO_SIDE));
                }
            }
            if size > 0 {
                sides.samples.push(first);
                sides.sizes.push(size);
            }
        }
        sides
    }

    fn of(&self, vertex: Vertex) -> usize {
        self.side_of[usize::from(vertex)].into()
    }

    fn count_blanks(&self, pebbles: &Pebbles) -> Vec<u16> {
        let mut blanks = vec![0; self.sizes.len()];
        for vertex in pebbles.graph.vertices().filter(|&vertex| pebbles.is_blank(vertex)) {
            if let Some(count) = blanks.get_mut(self.of(vertex)) {
                *count += 1;
            }
        }
        blanks
    }
}

pub(super) struct Situation<'a> {
    pub(super) pair: [Vertex; 2],
    sides: Sides,
    /// By side.
    blanks: &'a [u16],
}

impl Situation<'_> {
    /// The blanks that can get to a vertex.
    pub(super) fn blanks_with(&self, vertex: Vertex) -> u16 {
        self.blanks.get(self.sides.of(vertex)).copied().unwrap_or(0)
    }

    /// Two of the vertices that can be blank at once.
    pub(super) fn two_blanks_among(&self, vertices: impl Iterator<Item = Vertex>) -> Option<[Vertex; 2]> {
        let mut left = self.blanks.to_vec();
        let mut filled = vertices.filter(|&vertex| {
            let blanks = &mut left[self.sides.of(vertex)];
            std::mem::replace(blanks, blanks.saturating_sub(1)) > 0
        });
        Some([filled.next()?, filled.next()?])
    }
}

struct Node {
    pair: [Vertex; 2],
    /// By side of the pair.
    blanks: Vec<u16>,
    parent: usize,
    /// The steps so far, with a penalty for each that has split the blanks.
    cost: usize,
    /// Where the blanks must be for the step from the parent: by side of the parent's pair and the vertex stepped to.
    cleared: Vec<u16>,
}

/// What the search has yet to do. Children are made only when their turn comes, since that takes two floods.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Look { node: usize },
    Step { node: usize, mover: usize, next: Vertex },
}

impl Node {
    /// After one of the pair has stepped to `next`, on whose side there is a blank. `index` is this node's.
    fn children(&self, graph: &Graph, index: usize, mover: usize, next: Vertex) -> Vec<Self> {
        let sides = Sides::new(graph, &self.pair);
        let ahead = sides.of(next);
        let mut pair = self.pair;
        pair[mover] = next;
        let after = Sides::new(graph, &pair);
        // The step cuts the side ahead into pieces, among which its other blanks can be shared in any way.
        let pieces = Sides::new(graph, &[self.pair[0], self.pair[1], next]);
        let is_ahead = |piece: usize| sides.of(pieces.samples[piece]) == ahead;
        let room: Vec<u16> = (0..pieces.sizes.len()).map(|at| pieces.sizes[at] * u16::from(is_ahead(at))).collect();
        let mut children = Vec::new();
        for mut cleared in shares(self.blanks[ahead] - 1, &room) {
            // A piece is most often needed full of blanks, or can do without any. One may take the rest.
            let uneven = || cleared.iter().zip(&room).map(|(&count, &room)| usize::from(count.min(room - count)));
            let cost = self.cost + 1 + SPLIT_PENALTY * (uneven().sum::<usize>() - uneven().max().unwrap_or(0));
            let mut blanks = vec![0; after.sizes.len()];
            blanks[after.of(self.pair[mover])] = 1;
            for (piece, &sample) in pieces.samples.iter().enumerate() {
                if !is_ahead(piece) {
                    cleared[piece] = self.blanks[sides.of(sample)];
                }
                blanks[after.of(sample)] += cleared[piece];
            }
            children.push(Self { pair, blanks, parent: index, cost, cleared });
        }
        children
    }
}

/// Every way to share so many `blanks` among pieces that have this much `room`.
fn shares(blanks: u16, room: &[u16]) -> Vec<Vec<u16>> {
    let Some((&last, others)) = room.split_last() else {
        return if blanks == 0 { vec![Vec::new()] } else { Vec::new() };
    };
    let mut all = Vec::new();
    for count in blanks.saturating_sub(others.iter().sum())..=blanks.min(last) {
        for mut share in shares(blanks - count, others) {
            share.push(count);
            all.push(share);
        }
    }
    all
}

impl Pebbles<'_> {
    /// Moves the tiles at `pair` until `look` finds something, which it returns. It looks near `centre` first.
    pub(super) fn route_pair<T>(
        &mut self,
        pair: [Vertex; 2],
        centre: Vertex,
        look: impl Fn(&Situation) -> Option<T>,
    ) -> Result<Option<T>, Limit> {
        let graph = self.graph;
        let distances = graph.distances(centre);
        let blanks = Sides::new(graph, &pair).count_blanks(self);
        let mut seen = FxHashSet::from_iter([(pair, blanks.clone())]);
        let mut nodes = vec![Node { pair, blanks, parent: 0, cost: 0, cleared: Vec::new() }];
        let distance = |pair: [Vertex; 2]| pair.map(|vertex| usize::from(distances[usize::from(vertex)]));
        let priority = |cost: usize, pair| cost + DISTANCE_WEIGHT * distance(pair).iter().sum::<usize>();
        let mut open = BinaryHeap::from([Reverse((0, Task::Look { node: 0 }))]);
        while let Some(Reverse((_, task))) = open.pop() {
            (self.go_on)(self.moves.len() + MOVES_PER_SITUATION * nodes.len())?;
            match task {
                Task::Look { node } => {
                    let Node { pair, ref blanks, cost, .. } = nodes[node];
                    let situation = Situation { pair, sides: Sides::new(graph, &pair), blanks };
                    if let Some(found) = look(&situation) {
                        self.follow(&nodes, node);
                        return Ok(Some(found));
                    }
                    for mover in 0..2 {
                        for next in graph.neighbours(pair[mover]).filter(|&next| situation.blanks_with(next) > 0) {
                            let step = Task::Step { node, mover, next };
                            open.push(Reverse((priority(cost + 1, [next, pair[1 - mover]]), step)));
                        }
                    }
                }
                Task::Step { node, mover, next } => {
                    for child in nodes[node].children(graph, node, mover, next) {
                        if seen.insert((child.pair, child.blanks.clone())) {
                            open.push(Reverse((priority(child.cost, child.pair), Task::Look { node: nodes.len() })));
                            nodes.push(child);
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn follow(&mut self, nodes: &[Node], last: usize) {
        let mut way: Vec<usize> = std::iter::successors(Some(last), |&at| (at > 0).then(|| nodes[at].parent)).collect();
        way.reverse();
        for step in way.windows(2) {
            let pair = nodes[step[0]].pair;
            let node = &nodes[step[1]];
            let mover = usize::from(node.pair[0] == pair[0]);
            self.clear(pair, node.pair[mover], &node.cleared);
            self.slide(pair[mover], node.pair[mover]);
        }
    }

    /// Makes a blank of `next`, and leaves each piece with the blanks that are `wanted` there. The `pair` stays.
    fn clear(&mut self, pair: [Vertex; 2], next: Vertex, wanted: &[u16]) {
        let graph = self.graph;
        let pieces = Sides::new(graph, &[pair[0], pair[1], next]);
        let is_open = |vertex| !pair.contains(&vertex);
        loop {
            let held = pieces.count_blanks(self);
            let surplus = |vertex| held.get(pieces.of(vertex)).cmp(&wanted.get(pieces.of(vertex)));
            let lacks_blank = |vertex| !self.is_blank(vertex) && (vertex == next || surplus(vertex).is_lt());
            let Some(to_target) = graph.path(next, is_open, lacks_blank) else { return };
            let is_spare = |vertex| self.is_blank(vertex) && surplus(vertex).is_gt();
            let path = graph.path(to_target[to_target.len() - 1], is_open, is_spare);
            self.pull_blank(&path.expect("another piece has one too many"));
        }
    }
}
