//! One beam of the general search: breadth first, keeping only the best states of each layer.
//!
//! It also proves. A solution that it misses goes through a state that it dropped, so none is shorter than the least
//! depth plus bound among those. A beam that is wide enough drops nothing, and is then breadth-first heuristic
//! search (Zhou and Hansen, 2006).

use std::sync::atomic::{AtomicUsize, Ordering};

use super::heuristic::{Estimate, Estimator, HOPELESS, Sums};
use super::seen::Seen;
use super::space::{Space, Successor};
use crate::limits::{Budget, Counts, Limit};
use crate::pebble::{Edge, Vertex};
use crate::puzzle::Slide;

/// The states with the blank at any one vertex get at most this many equal shares of a layer. Otherwise the beam would
/// crowd where moves come easily, and drop those that set out for another part of the board.
const SHARES_PER_VERTEX: usize = 4;
/// The budget is checked after this many expansions on a small board, and after this many children are selected from.
const NODES_PER_CHECK: u64 = 64;
const CHILDREN_PER_CHECK: usize = 1 << 16;
/// A child's entry among the seen is fetched this many children before it is read.
const PREFETCH_AHEAD: usize = 12;
/// A beam that has dropped states gives up after this many layers without a better score, for each doubling of its
/// width.
const PATIENCE: u32 = 16;
/// A node's number must fit in 32 bits, and so must that of an entry among the seen, which are up to four times as
/// many.
const MAX_NODES: usize = 1 << 30;
/// The floor of a beam that has dropped no state.
const NOTHING_DROPPED: usize = usize::MAX;

pub(super) struct BeamResult {
    pub(super) solution: Option<Vec<Slide>>,
    /// Any solution within the ceiling has at least this length. It is `usize::MAX` if nothing was dropped.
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

/// A node's parent, and the move from there.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    edge: Edge,
}

/// What a node hands on to its children, besides its state.
#[derive(Clone, Copy)]
struct Node {
    hash: u32,
    sums: Sums,
}

/// The nodes at one depth.
#[derive(Default)]
struct Layer {
    /// The number of its first node.
    first: usize,
    /// One state after the other.
    states: Vec<Vertex>,
    nodes: Vec<Node>,
}

impl Layer {
    /// The state of the node with this number, where states have so many `slots`.
    #[inline]
    fn state(&self, node: usize, slots: usize) -> &[Vertex] {
        &self.states[(node - self.first) * slots..][..slots]
    }
}

pub(super) struct Beam<'a> {
    space: &'a Space,
    estimator: &'a mut Estimator,
    width: usize,
    /// The length of the longest solution that is wanted. Other threads may lower it.
    ceiling: &'a AtomicUsize,
    budget: Budget<'a>,
    nodes_per_check: u64,
    /// By node. The start is node 0.
    tree: Vec<Link>,
    /// Every move can be taken back, so while nothing is dropped, a child can only repeat a state of the last three
    /// layers.
    layers: [Layer; 3],
    children: Vec<Child>,
    seen: Seen,
    result: BeamResult,
}

impl<'a> Beam<'a> {
    pub(super) fn new(
        space: &'a Space,
        estimator: &'a mut Estimator,
        width: usize,
        ceiling: &'a AtomicUsize,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            space,
            estimator,
            width,
            ceiling,
            budget,
            nodes_per_check: NODES_PER_CHECK / space.slowdown(),
            tree: Vec::new(),
            layers: Default::default(),
            children: Vec::new(),
            seen: Seen::new(),
            result: BeamResult { solution: None, floor: NOTHING_DROPPED, counts: Counts::default(), limit: None },
        }
    }

    pub(super) fn run(mut self, start: &[Vertex]) -> BeamResult {
        if self.space.is_goal(start) {
            return BeamResult { solution: Some(Vec::new()), floor: 0, ..self.result };
        }
        let estimate = self.estimator.of(self.space, start);
        self.tree.push(Link::default());
        self.layers[1] = Layer { first: 0, states: start.to_vec(), nodes: vec![Node { hash: 0, sums: estimate.sums }] };
        self.seen.insert(0, 0, |_| false);
        let mut best_score = u32::MAX;
        let mut best_depth = 0;
        // The least depth plus bound in the last layer.
        let mut least = estimate.bound;
        for depth in 1.. {
            match self.expand(depth) {
                Ok(None) if self.children.is_empty() => return self.result,
                Ok(None) => {}
                Ok(Some(goal)) => {
                    self.result.solution = Some(self.path(goal));
                    least = depth;
                    break;
                }
                Err(limit) => {
                    self.result.limit = Some(limit);
                    break;
                }
            }
            least = depth + self.children.iter().map(|child| child.estimate.bound).min().unwrap_or(0);
            match self.select(depth) {
                Ok(score) if score < best_score => {
                    best_score = score;
                    best_depth = depth;
                }
                Ok(_) => {}
                Err(limit) => {
                    self.result.limit = Some(limit);
                    break;
                }
            }
            if self.result.floor != NOTHING_DROPPED && depth > best_depth + PATIENCE * self.width.ilog2() {
                break;
            }
        }
        BeamResult { floor: self.result.floor.min(least as usize), ..self.result }
    }

    /// Makes the children of the middle layer, which are at this depth. Returns one that is a goal.
    fn expand(&mut self, depth: u32) -> Result<Option<Child>, Limit> {
        let space = self.space;
        let ceiling = self.ceiling.load(Ordering::Relaxed).min(HOPELESS as usize) as u32;
        let mut scratch = vec![0; space.slots()];
        let mut goal = None;
        let nodes_per_check = self.nodes_per_check;
        let mut stopped = Ok(());
        self.children.clear();
        for index in 0..self.layers[1].nodes.len() {
            if self.result.counts.expanded >= self.budget.nodes {
                return Err(Limit::Nodes);
            }
            if self.result.counts.expanded.is_multiple_of(nodes_per_check.max(1)) {
                self.check(0)?;
            }
            self.result.counts.expanded += 1;
            let layer = &self.layers[1];
            let parent = layer.first + index;
            let state = layer.state(parent, space.slots());
            let Node { hash, sums } = layer.nodes[index];
            let back = self.tree[parent].edge.reversed();
            space.for_each_child(state, back, &mut scratch, |next, Successor { edge, shifted, hash_change }| {
                // Where one expansion is long, so that its limit may come within it.
                if nodes_per_check == 0 {
                    stopped = self.budget.check();
                    if stopped.is_err() {
                        return;
                    }
                }
                self.result.counts.generated += 1;
                let estimate = self.estimator.of_child(space, state, sums, next, shifted);
                if depth + estimate.bound <= ceiling {
                    let child = Child { estimate, hash: hash ^ hash_change, parent: parent as u32, edge };
                    if estimate.bound == 0 && goal.is_none() && space.is_goal(next) {
                        goal = Some(child);
                    }
                    self.children.push(child);
                }
            });
            if goal.is_some() {
                break;
            }
            stopped?;
        }
        Ok(goal)
    }

    /// Checks the budget, where `more` nodes are about to be added.
    fn check(&self, more: usize) -> Result<(), Limit> {
        let nodes = self.tree.len() + more;
        let vertices: usize = self.layers.iter().map(|layer| layer.states.capacity()).sum();
        // A list may take twice its length. A vertex counts for three bytes, to leave room for a list that is moved.
        let tree = 2 * size_of::<Link>() * nodes;
        let children = 2 * size_of_val(&self.children[..]);
        let states = 3 * (vertices + more * self.space.slots());
        let layers = self.layers.len() * size_of::<Node>() * more;
        let bytes = (tree + children + states + layers) as u64 + Seen::bytes_for(nodes);
        if bytes > self.budget.memory || nodes >= MAX_NODES {
            return Err(Limit::Memory);
        }
        self.budget.check()
    }

    /// Makes the next layer of the best children that are new, and returns the best score.
    fn select(&mut self, depth: u32) -> Result<u32, Limit> {
        let slots = self.space.slots();
        let max_nodes = self.width.min(self.children.len());
        self.check(max_nodes)?;
        self.seen.make_room(self.tree.len() + max_nodes);
        let is_full = self.children.len() > self.width;
        if is_full {
            self.children.sort_unstable_by_key(|child| child.estimate.score);
        }
        let vertices = self.space.graph.len();
        let quota = if is_full { (SHARES_PER_VERTEX * self.width).div_ceil(vertices) } else { usize::MAX };
        // By vertex: how many more states may have the blank there.
        let mut room = vec![quota; vertices];

        let [before, current, next] = &mut self.layers;
        next.first = self.tree.len();
        next.states.clear();
        next.nodes.clear();
        next.states.reserve_exact((max_nodes + 1) * slots);
        let mut best_score = u32::MAX;
        for (index, child) in self.children.iter().enumerate() {
            let min_length = (depth + child.estimate.bound) as usize;
            if next.nodes.len() == max_nodes || room[usize::from(child.edge.from)] == 0 {
                self.result.floor = self.result.floor.min(min_length);
                continue;
            }
            if index % CHILDREN_PER_CHECK == CHILDREN_PER_CHECK / 2 {
                self.budget.check()?;
            }
            if let Some(later) = self.children.get(index + PREFETCH_AHEAD) {
                self.seen.prefetch(later.hash);
            }
            let end = next.states.len();
            next.states.extend_from_slice(current.state(child.parent as usize, slots));
            self.space.apply(&mut next.states[end..], child.edge);
            let is_same = |node: u32| {
                let holds_node = |layer: &&Layer| layer.first <= node as usize && !layer.nodes.is_empty();
                match [&*next, current, before].into_iter().find(holds_node) {
                    Some(layer) => *layer.state(node as usize, slots) == next.states[end..],
                    None if self.result.floor == NOTHING_DROPPED => false,
                    // An older state is no longer at hand. It is most likely the same, but only dropping it is sure.
                    None => {
                        self.result.floor = self.result.floor.min(min_length);
                        true
                    }
                }
            };
            if self.seen.insert(child.hash, self.tree.len() as u32, is_same) {
                room[usize::from(child.edge.from)] -= 1;
                self.tree.push(Link { parent: child.parent, edge: child.edge });
                next.nodes.push(Node { hash: child.hash, sums: child.estimate.sums });
                best_score = best_score.min(child.estimate.score);
            } else {
                next.states.truncate(end);
            }
        }
        self.layers.rotate_left(1);
        Ok(best_score)
    }

    fn path(&self, last: Child) -> Vec<Slide> {
        let mut edges = vec![last.edge];
        let mut node = last.parent;
        while node > 0 {
            let link = self.tree[node as usize];
            edges.push(link.edge);
            node = link.parent;
        }
        edges.into_iter().rev().flat_map(|edge| self.space.slides(edge)).collect()
    }
}
