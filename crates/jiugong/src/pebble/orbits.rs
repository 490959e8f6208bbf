//! Where one tile can go, if the others may be pushed anywhere.
//!
//! A tile at a cut vertex parts the graph into sides. Within a side the blanks can be moved at will, so all that
//! matters is the tile's vertex and the number of blanks on each side. An orbit is a set of such situations that lead
//! to each other.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::{Graph, NONE, Vertex};

/// A maze with hundreds of blanks has too many situations to visit.
const MAX_TRANSITIONS: usize = 1 << 20;

/// Only links can make a vertex cut off more subtrees than this.
const MAX_SUBTREES: usize = 7;

/// A number for each side of a vertex: first that of the root, then each subtree that it cuts off.
type BySide = [u16; 1 + MAX_SUBTREES];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    /// Where the tile is.
    vertex: Vertex,
    blanks: BySide,
}

pub(crate) struct Orbits<'a> {
    graph: &'a Graph,
    /// The connected parts of the graph.
    pub(crate) components: Vec<Vec<Vertex>>,
    /// By vertex: its number in the preorder of a depth-first search of its component.
    preorder: Vec<Vertex>,
    /// By vertex: the preorder numbers of each subtree that it cuts off.
    subtrees: Vec<Vec<Range<Vertex>>>,
    /// By vertex: how many vertices each side has.
    sizes: Vec<BySide>,
    /// The orbit of each situation that has been visited.
    known: FxHashMap<Situation, usize>,
    transitions: usize,
}

impl<'a> Orbits<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        let mut all = Self {
            graph,
            components: Vec::new(),
            preorder: vec![NONE; graph.len()],
            subtrees: vec![Vec::new(); graph.len()],
            sizes: vec![BySide::default(); graph.len()],
            known: FxHashMap::default(),
            transitions: 0,
        };
        for root in graph.vertices() {
            if all.preorder[usize::from(root)] == NONE {
                let mut component = Vec::new();
                all.visit(root, &mut component);
                for &vertex in &component {
                    let sizes = &mut all.sizes[usize::from(vertex)];
                    sizes[0] = component.len() as u16 - 1 - sizes.iter().sum::<u16>();
                }
                all.components.push(component);
            }
        }
        all
    }

    /// Returns the least preorder number that the subtree touches (Hopcroft and Tarjan, 1973).
    fn visit(&mut self, vertex: Vertex, component: &mut Vec<Vertex>) -> Vertex {
        let index = usize::from(vertex);
        let number = component.len() as Vertex;
        self.preorder[index] = number;
        component.push(vertex);
        let mut earliest = number;
        for next in self.graph.neighbours(vertex) {
            let first = component.len() as Vertex;
            let mut touched = self.preorder[usize::from(next)];
            if touched == NONE {
                touched = self.visit(next, component);
                if touched >= number {
                    self.subtrees[index].push(first..component.len() as Vertex);
                    match self.sizes[index].get_mut(self.subtrees[index].len()) {
                        Some(size) => *size = component.len() as u16 - first,
                        None => self.transitions = MAX_TRANSITIONS + 1,
                    }
                }
            }
            earliest = earliest.min(touched);
        }
        earliest
    }

    /// How many parts the graph has that no one vertex can cut, with a corridor counted edge by edge.
    pub(crate) fn blocks(&self) -> usize {
        self.components.len() + self.subtrees.iter().map(Vec::len).sum::<usize>()
    }

    /// The side of `vertex` that `other` is on.
    fn side(&self, vertex: Vertex, other: Vertex) -> usize {
        let number = self.preorder[usize::from(other)];
        match self.subtrees[usize::from(vertex)].iter().position(|subtree| subtree.contains(&number)) {
            Some(subtree) => subtree + 1,
            None => 0,
        }
    }

    /// The orbit of the tile at `vertex`, where `blanks` are those of its component. `None` if that is too much work.
    pub(crate) fn of(&mut self, vertex: Vertex, blanks: &[Vertex]) -> Option<usize> {
        if self.transitions > MAX_TRANSITIONS {
            return None;
        }
        let mut first = Situation { vertex, blanks: BySide::default() };
        for &blank in blanks {
            first.blanks[self.side(vertex, blank)] += 1;
        }
        let orbit = self.known.len();
        let mut waiting = vec![first];
        while let Some(situation) = waiting.pop() {
            self.transitions += usize::from(situation != first);
            if self.transitions + waiting.len() > MAX_TRANSITIONS {
                return None;
            }
            if let Entry::Vacant(entry) = self.known.entry(situation) {
                entry.insert(orbit);
                for next in self.graph.neighbours(situation.vertex) {
                    self.add_moved(situation, next, &mut waiting);
                }
            }
        }
        Some(self.known[&first])
    }

    /// Adds every situation that the tile can be in after it has moved to `next`.
    fn add_moved(&self, Situation { vertex, blanks }: Situation, next: Vertex, found: &mut Vec<Situation>) {
        let ahead = self.side(vertex, next);
        let behind = self.side(next, vertex);
        // One blank ahead takes the tile. The rest are shared among the sides of `next`, as far as those lie ahead.
        let Some(spare) = blanks[ahead].checked_sub(1) else { return };
        let mut room = self.sizes[usize::from(next)];
        room[behind] = 0;
        room[behind] = self.sizes[usize::from(vertex)][ahead] - 1 - room.iter().sum::<u16>();
        let mut moved = Situation { vertex: next, blanks: BySide::default() };
        moved.blanks[behind] = blanks.iter().sum::<u16>() - spare;
        share(spare, &room, moved, found);
    }
}

/// The parts of the graph that no one vertex can cut, each in rising order. They are the orbits of a lone blank, each
/// with the vertex by which the blank comes in.
pub(crate) fn blocks(graph: &Graph) -> Vec<Vec<Vertex>> {
    let mut orbits = Orbits::new(graph);
    let mut by_orbit = BTreeMap::<usize, Vec<Vertex>>::new();
    for component in std::mem::take(&mut orbits.components) {
        for &vertex in &component[1..] {
            let Some(orbit) = orbits.of(vertex, &component[..1]) else { return Vec::new() };
            by_orbit.entry(orbit).or_default().push(vertex);
        }
    }
    let mut blocks: Vec<Vec<Vertex>> = by_orbit.into_values().filter(|orbit| orbit.len() > 1).collect();
    for block in &mut blocks {
        block.sort_unstable();
        let is_member = |vertex: &Vertex| block.binary_search(vertex).is_ok();
        let is_door = |vertex: &Vertex| !is_member(vertex) && graph.neighbours(*vertex).filter(is_member).count() > 1;
        let door = block.iter().flat_map(|&member| graph.neighbours(member)).find(is_door);
        block.extend(door);
        block.sort_unstable();
    }
    blocks
}

/// Adds `situation` with every way to share so many more `blanks` among its first sides, which have this much `room`.
fn share(blanks: u16, room: &[u16], situation: Situation, found: &mut Vec<Situation>) {
    if blanks == 0 || room.is_empty() {
        found.push(situation);
        return;
    }
    let side = room.len() - 1;
    let other_sides = &room[..side];
    for count in blanks.saturating_sub(other_sides.iter().sum())..=blanks.min(room[side]) {
        let mut next = situation;
        next.blanks[side] += count;
        if found.len() <= MAX_TRANSITIONS {
            share(blanks - count, other_sides, next, found);
        }
    }
}
