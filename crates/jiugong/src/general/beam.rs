//! One pass of the general search: breadth first, keeping only the best states of each layer.
//!
//! It also proves. A solution that it misses goes through a state that it dropped, so none is shorter than the least
//! depth plus bound among those. A pass that is wide enough drops nothing, and is then breadth-first heuristic
//! search (Zhou and Hansen, 2006).

use std::sync::atomic::{AtomicUsize, Ordering};

use super::graph::Vertex;
use super::heuristic::{Estimate, HOPELESS, Heuristic, Sums};
use super::seen::Seen;
use super::space::{Edge, Space};
use crate::limits::{Budget, Counts, Limit};
use crate::puzzle::Slide;

/// The states with the blank at any one vertex get at most this many equal shares of a layer. Otherwise the beam would
/// crowd where moves come easily, and drop those that set out for another part of the board.
const SHARES_PER_VERTEX: usize = 4;
const NODES_PER_CHECK: u64 = 64;
const LOOK_AHEAD: usize = 12;
/// A pass that has dropped states gives up after this many layers without a better score, for each doubling of its width.
const PATIENCE: u32 = 16;

#[derive(Default)]
pub(super) struct Pass {
    pub(super) solution: Option<Vec<Slide>>,
    /// No solution is shorter, unless it is longer than was wanted. It is `usize::MAX` if nothing was dropped.
    pub(super) floor: usize,
    pub(super) counts: Counts,
    pub(super) limit: Option<Limit>,
}

#[derive(Clone, Copy)]
struct Child {
    estimate: Estimate,
    hash: u32,
    parent: u32,
    edge: Edge,
}

#[derive(Default)]
struct Layer {
    /// The number of its first node.
    first: usize,
    states: Vec<Vertex>,
    /// For each node, its hash and its sums.
    nodes: Vec<(u32, Sums)>,
}

pub(super) struct Beam<'a> {
    space: &'a Space,
    heuristic: &'a mut Heuristic,
    width: usize,
    /// The length of the longest solution that is wanted. Other threads may lower it.
    ceiling: &'a AtomicUsize,
    budget: Budget<'a>,
    /// Each node's parent, and the move from there.
    tree: Vec<(u32, Edge)>,
    /// Every move can be taken back, so while nothing is dropped, a child can only repeat a state of the last three layers.
    layers: [Layer; 3],
    children: Vec<Child>,
    seen: Seen,
    pass: Pass,
}

impl<'a> Beam<'a> {
    pub(super) fn new(
        space: &'a Space,
        heuristic: &'a mut Heuristic,
        width: usize,
        ceiling: &'a AtomicUsize,
        budget: Budget<'a>,
    ) -> Self {
        let pass = Pass { floor: usize::MAX, ..Pass::default() };
        let (tree, layers, children) = Default::default();
        Self { space, heuristic, width, ceiling, budget, tree, layers, children, seen: Seen::new(), pass }
    }

    pub(super) fn run(mut self, start: &[Vertex]) -> Pass {
        if self.space.is_goal(start) {
            return Pass { solution: Some(Vec::new()), floor: 0, ..self.pass };
        }
        let estimate = self.heuristic.of(self.space, start);
        self.tree.push((0, Edge::default()));
        self.layers[1] = Layer { first: 0, states: start.to_vec(), nodes: vec![(0, estimate.sums)] };
        self.seen.insert(0, 0, |_| false);
        let (mut best_score, mut best_depth) = (u32::MAX, 0);
        // The least depth plus bound in the layer.
        let mut least = estimate.bound;
        for depth in 1.. {
            match self.expand(depth) {
                Ok(None) if self.children.is_empty() => return self.pass,
                Ok(None) => {}
                Ok(Some(last)) => {
                    (self.pass.solution, least) = (Some(self.path(last)), depth);
                    break;
                }
                Err(limit) => {
                    self.pass.limit = Some(limit);
                    break;
                }
            }
            least = depth + self.children.iter().map(|child| child.estimate.bound).min().unwrap_or(0);
            match self.select(depth) {
                Err(limit) => self.pass.limit = Some(limit),
                Ok(score) if score < best_score => (best_score, best_depth) = (score, depth),
                Ok(_) => {}
            }
            let has_stalled = self.pass.floor != usize::MAX && depth > best_depth + PATIENCE * self.width.ilog2();
            if self.pass.limit.is_some() || has_stalled {
                break;
            }
        }
        Pass { floor: self.pass.floor.min(least as usize), ..self.pass }
    }

    /// Makes the children of the middle layer, which are at this depth. Returns one that is a goal.
    fn expand(&mut self, depth: u32) -> Result<Option<Child>, Limit> {
        let (space, mut scratch, mut goal) = (self.space, vec![0; self.space.slots()], None);
        let ceiling = self.ceiling.load(Ordering::Relaxed).min(HOPELESS as usize) as u32;
        self.children.clear();
        for index in 0..self.layers[1].nodes.len() {
            if self.pass.counts.expanded >= self.budget.nodes {
                return Err(Limit::Nodes);
            } else if self.pass.counts.expanded.is_multiple_of(NODES_PER_CHECK) {
                self.check(0)?;
            }
            let layer = &self.layers[1];
            let (state, parent) = (&layer.states[index * space.slots()..][..space.slots()], layer.first + index);
            let Edge { from, to } = self.tree[parent].1;
            self.pass.counts.expanded += 1;
            let (hash, sums) = layer.nodes[index];
            space.for_each_child(state, Edge { from: to, to: from }, &mut scratch, |next, edge, shifted, change| {
                self.pass.counts.generated += 1;
                let estimate = self.heuristic.of_child(space, (state, sums), next, shifted);
                if depth + estimate.bound <= ceiling {
                    let child = Child { estimate, hash: hash ^ change, parent: parent as u32, edge };
                    goal = goal.or((estimate.bound == 0 && space.is_goal(next)).then_some(child));
                    self.children.push(child);
                }
            });
            if goal.is_some() {
                break;
            }
        }
        Ok(goal)
    }

    /// `more` nodes are about to be added. Lists take up to twice their length.
    fn check(&self, more: usize) -> Result<(), Limit> {
        let (nodes, states) = (self.tree.len() + more, self.layers.iter().map(|layer| layer.states.capacity()));
        let lists = 16 * nodes
            + 3 * states.sum::<usize>()
            + 48 * more
            + 3 * more * self.space.slots()
            + 2 * size_of_val(&self.children[..]);
        let fits = lists as u64 + Seen::bytes_for(nodes) <= self.budget.memory && nodes < 1 << 30;
        if fits { self.budget.check() } else { Err(Limit::Memory) }
    }

    /// Makes the next layer of the best children that are new, and returns the best score.
    fn select(&mut self, depth: u32) -> Result<u32, Limit> {
        let (slots, most) = (self.space.slots(), self.width.min(self.children.len()));
        self.check(most)?;
        self.seen.make_room(self.tree.len() + most);
        if self.children.len() > self.width {
            self.children.sort_unstable_by_key(|child| child.estimate.score);
        }
        let [before, current, next] = &mut self.layers;
        next.first = self.tree.len();
        next.states.clear();
        next.nodes.clear();
        next.states.reserve_exact((most + 1) * slots);
        let (mut best, vertices) = (u32::MAX, self.space.graph.len());
        let is_full = self.children.len() > self.width;
        let mut room =
            vec![if is_full { (SHARES_PER_VERTEX * self.width).div_ceil(vertices) } else { usize::MAX }; vertices];
        for (index, child) in self.children.iter().enumerate() {
            let total = (depth + child.estimate.bound) as usize;
            if next.nodes.len() == most || room[usize::from(child.edge.from)] == 0 {
                self.pass.floor = self.pass.floor.min(total);
                continue;
            } else if index % (1 << 16) == 1 << 15 {
                self.budget.check()?;
            }
            self.children.get(index + LOOK_AHEAD).inspect(|later| self.seen.prefetch(later.hash));
            let end = next.states.len();
            next.states.extend_from_slice(&current.states[(child.parent as usize - current.first) * slots..][..slots]);
            self.space.apply(&mut next.states[end..], child.edge);
            let is_same = |node: u32| {
                let layer =
                    [&*next, current, before].into_iter().find(|it| it.first <= node as usize && !it.nodes.is_empty());
                match layer.map(|layer| &layer.states[(node as usize - layer.first) * slots..][..slots]) {
                    Some(state) => *state == next.states[end..],
                    None if self.pass.floor == usize::MAX => false,
                    // An older state is no longer at hand. It is most likely the same, but only dropping it is sure.
                    None => {
                        self.pass.floor = self.pass.floor.min(total);
                        true
                    }
                }
            };
            if self.seen.insert(child.hash, self.tree.len() as u32, is_same) {
                room[usize::from(child.edge.from)] -= 1;
                self.tree.push((child.parent, child.edge));
                next.nodes.push((child.hash, child.estimate.sums));
                best = best.min(child.estimate.score);
            } else {
                next.states.truncate(end);
            }
        }
        self.layers.rotate_left(1);
        Ok(best)
    }

    fn path(&self, last: Child) -> Vec<Slide> {
        let above = |&(node, _): &(u32, Edge)| (node > 0).then(|| self.tree[node as usize]);
        let edges: Vec<_> = std::iter::successors(Some((last.parent, last.edge)), above).collect();
        edges.into_iter().rev().flat_map(|(_, edge)| self.space.slides(edge)).collect()
    }
}
