//! Where one tile can go, if the others may be pushed anywhere.
//!
//! A tile at a cut vertex parts the graph into sides. Within a side the blanks can be moved at will, so all that matters
//! is the tile's vertex and the number of blanks on each side. An orbit is a set of such situations that lead to each other.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::graph::{Graph, NONE, Vertex};

/// A maze with hundreds of blanks has too many situations to visit.
const MAX_TRANSITIONS: usize = 1 << 20;

/// By side: first that of the root, then each subtree that the vertex cuts off.
type Counts = [u16; 5];
type Situation = (Vertex, Counts);

pub(super) struct Orbits<'a> {
    graph: &'a Graph,
    /// The connected parts of the graph.
    pub(super) components: Vec<Vec<Vertex>>,
    /// Each vertex's turn in a depth-first search, and the turns of the subtrees that it cuts off.
    turns: Vec<Vertex>,
    subtrees: Vec<Vec<Range<Vertex>>>,
    sizes: Vec<Counts>,
    /// Each one's orbit.
    known: FxHashMap<Situation, usize>,
    transitions: usize,
}

impl<'a> Orbits<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let (turns, subtrees, sizes) =
            (vec![NONE; graph.len()], vec![Vec::new(); graph.len()], vec![[0; 5]; graph.len()]);
        let mut all =
            Self { graph, components: Vec::new(), turns, subtrees, sizes, known: FxHashMap::default(), transitions: 0 };
        for root in graph.vertices() {
            if all.turns[usize::from(root)] == NONE {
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

    /// Returns the earliest turn that the subtree touches (Hopcroft and Tarjan, 1973).
    fn visit(&mut self, vertex: Vertex, component: &mut Vec<Vertex>) -> Vertex {
        let (index, turn) = (usize::from(vertex), component.len() as Vertex);
        self.turns[index] = turn;
        component.push(vertex);
        let mut earliest = turn;
        for next in self.graph.neighbours(vertex) {
            let (first, mut touched) = (component.len() as Vertex, self.turns[usize::from(next)]);
            if touched == NONE {
                touched = self.visit(next, component);
                if touched >= turn {
                    self.subtrees[index].push(first..component.len() as Vertex);
                    self.sizes[index][self.subtrees[index].len()] = component.len() as u16 - first;
                }
            }
            earliest = earliest.min(touched);
        }
        earliest
    }

    /// How many parts the graph has that no one vertex can cut, with a corridor counted edge by edge.
    pub(super) fn blocks(&self) -> usize {
        self.components.len() + self.subtrees.iter().map(Vec::len).sum::<usize>()
    }

    fn side(&self, vertex: Vertex, other: Vertex) -> usize {
        let turn = self.turns[usize::from(other)];
        self.subtrees[usize::from(vertex)].iter().position(|turns| turns.contains(&turn)).map_or(0, |index| index + 1)
    }

    /// The orbit of the tile at `vertex`, where `blanks` are those of its component. `None` if that is too much work.
    pub(super) fn of(&mut self, vertex: Vertex, blanks: &[Vertex]) -> Option<usize> {
        let mut first = (vertex, [0; 5]);
        for &blank in blanks {
            first.1[self.side(vertex, blank)] += 1;
        }
        let (orbit, mut waiting) = (self.known.len(), vec![first]);
        while let Some(situation) = waiting.pop() {
            self.transitions += usize::from(situation != first);
            if self.transitions + waiting.len() > MAX_TRANSITIONS {
                return None;
            }
            if let std::collections::hash_map::Entry::Vacant(entry) = self.known.entry(situation) {
                entry.insert(orbit);
                self.graph.neighbours(situation.0).for_each(|next| self.moved(situation, next, &mut waiting));
            }
        }
        Some(self.known[&first])
    }

    /// Adds every situation that the tile can be in after it has moved to `next`.
    fn moved(&self, (vertex, counts): Situation, next: Vertex, found: &mut Vec<Situation>) {
        let (ahead, behind) = (self.side(vertex, next), self.side(next, vertex));
        // One blank ahead takes the tile. The rest are shared among the sides of `next`, as far as those lie ahead.
        let Some(spare) = counts[ahead].checked_sub(1) else { return };
        let mut room = self.sizes[usize::from(next)];
        room[behind] = 0;
        room[behind] = self.sizes[usize::from(vertex)][ahead] - 1 - room.iter().sum::<u16>();
        let mut base = [0; 5];
        base[behind] = counts.iter().sum::<u16>() - spare;
        share(spare, &room, (next, base), found);
    }
}

fn share(blanks: u16, room: &[u16], situation: Situation, found: &mut Vec<Situation>) {
    let Some((&last, rest)) = room.split_last().filter(|_| blanks > 0) else { return found.push(situation) };
    for count in blanks.saturating_sub(rest.iter().sum())..=blanks.min(last) {
        let mut next = situation;
        next.1[rest.len()] += count;
        if found.len() <= MAX_TRANSITIONS {
            share(blanks - count, rest, next, found);
        }
    }
}
