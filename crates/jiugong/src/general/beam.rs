//! One beam of the general search: breadth first, keeping only the best states of each layer.
//!
//! A layer has the states that were reached at one cost, which without costs is one depth.
//!
//! It also proves. A solution that it misses goes through a state that it dropped, so none costs less than the least
//! cost plus bound among those. A beam that is wide enough drops nothing, and is then breadth-first heuristic
//! search (Zhou and Hansen, 2006). Where the memory allows no such width, an *exhaustive* beam searches depth first below
//! each state that it has no room for. Those are its worst, which have the least below them.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::depth_first::{Branch, DepthFirst, Ending, Subtree};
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
/// A beam that has dropped states gives up after this many of the dearest moves without a better score, for each doubling of its
/// width.
const PATIENCE: u32 = 16;
/// A node's number must fit in 32 bits, and so must that of an entry among the seen, which are up to four times as
/// many.
const MAX_NODES: usize = 1 << 30;
/// What the children that wait at one cost take at least.
const BYTES_PER_COST: usize = 200;
/// The floor of a beam that has dropped no state.
const NOTHING_DROPPED: usize = usize::MAX;

pub(super) struct BeamResult {
    pub(super) solution: Option<Vec<Slide>>,
    /// Any solution within the ceiling costs at least this much. It is `usize::MAX` if nothing was dropped.
    pub(super) floor: usize,
    pub(super) counts: Counts,
    pub(super) limit: Option<Limit>,
}

#[derive(Clone, Copy)]
struct Child {
    estimate: Estimate,
    /// From the start.
    cost: u32,
    hash: u32,
    parent: u32,
    edge: Edge,
}

impl Child {
    /// No solution through it costs less.
    fn least(&self) -> usize {
        (self.cost + self.estimate.bound) as usize
    }
}

/// A node's parent, and the move from there.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    edge: Edge,
}

/// A solution: the way to a node, and on from there.
struct Found {
    node: u32,
    ending: Ending,
}

/// What a node hands on to its children, besides its state.
#[derive(Clone, Copy)]
struct Node {
    hash: u32,
    sums: Sums,
}

/// The nodes of the latest layers. Every move can be taken back, so while nothing is dropped, a child can only repeat a
/// state that is at most two of the dearest moves cheaper.
#[derive(Default)]
struct Recent {
    /// The number of the first node that is held.
    first: usize,
    /// One state after the other.
    states: Vec<Vertex>,
    nodes: Vec<Node>,
    /// The cost of each layer that is still needed, with the number of its first node.
    layers: VecDeque<(u32, usize)>,
}

impl Recent {
    /// The state of the node with this number, where states have so many `slots`.
    #[inline]
    fn range(&self, node: usize, slots: usize) -> Range<usize> {
        let start = (node - self.first) * slots;
        start..start + slots
    }

    /// Makes room for up to so many `more` nodes at this cost.
    fn begin_layer(&mut self, cost: u32, more: usize, space: &Space) {
        self.layers.push_back((cost, self.first + self.nodes.len()));
        while self.layers[0].0 + 2 * space.dearest_move < cost {
            self.layers.pop_front();
        }
        // Moving the rest down pays only for a good part of the whole.
        let needless = self.layers[0].1 - self.first;
        if 8 * needless > self.nodes.len() {
            self.states.drain(..needless * space.slots());
            self.nodes.drain(..needless);
            self.first += needless;
        }
        if self.nodes.len() + more >= self.nodes.capacity() {
            let room = more + 1 + self.nodes.len() / 8;
            self.states.reserve_exact(room * space.slots());
            self.nodes.reserve_exact(room);
        }
    }
}

pub(super) struct Beam<'a> {
    space: &'a Space,
    estimator: &'a mut Estimator,
    width: usize,
    /// The most that a solution may cost to be wanted. Other threads may lower it.
    ceiling: &'a AtomicUsize,
    budget: Budget<'a>,
    nodes_per_check: u64,
    /// By node. The start is node 0.
    tree: Vec<Link>,
    recent: Recent,
    /// Those of the layer that has just been expanded, and then those that the next is selected from.
    children: Vec<Child>,
    /// With costs: the children whose turn has not come, by their cost, and how many they are.
    waiting: BTreeMap<u32, Vec<Child>>,
    waiting_count: usize,
    /// The cheapest so far.
    found: Option<Found>,
    /// In an exhaustive beam: the children that the last layer had no room for.
    overflow: Option<Vec<Child>>,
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
            recent: Recent::default(),
            children: Vec::new(),
            waiting: BTreeMap::new(),
            waiting_count: 0,
            found: None,
            overflow: None,
            seen: Seen::new(),
            result: BeamResult { solution: None, floor: NOTHING_DROPPED, counts: Counts::default(), limit: None },
        }
    }

    pub(super) fn exhaustive(self) -> Self {
        Self { overflow: Some(Vec::new()), ..self }
    }

    pub(super) fn run(mut self, start: &[Vertex]) -> BeamResult {
        if self.space.is_goal(start) {
            return BeamResult { solution: Some(Vec::new()), floor: 0, ..self.result };
        }
        let estimate = self.estimator.of(self.space, start);
        self.tree.push(Link::default());
        self.recent.begin_layer(0, 1, self.space);
        self.recent.states.extend(start);
        self.recent.nodes.push(Node { hash: 0, sums: estimate.sums });
        self.seen.insert(0, 0, |_| false);
        let mut least = estimate.bound as usize;
        if let Err(limit) = self.search(&mut least) {
            self.result.limit = Some(limit);
        }
        let waiting = self.waiting.values().flatten().map(Child::least);
        let found = self.found.iter().map(|found| found.ending.cost as usize);
        let floor = waiting.chain(found).fold(least.min(self.result.floor), usize::min);
        BeamResult { solution: self.found.as_ref().map(|found| self.path(found)), floor, ..self.result }
    }

    /// Keeps `least` at the least cost plus bound in the layer that is under way.
    fn search(&mut self, least: &mut usize) -> Result<(), Limit> {
        let mut best_score = u32::MAX;
        let mut cost_at_best = 0;
        let mut cost = 0;
        loop {
            self.expand(cost)?;
            let Some(next) = self.take_cheapest_children() else {
                *least = NOTHING_DROPPED;
                return Ok(());
            };
            cost = next;
            *least = self.children.iter().map(Child::least).min().unwrap_or(NOTHING_DROPPED);
            let score = self.select(cost)?;
            self.search_overflow()?;
            if score < best_score {
                best_score = score;
                cost_at_best = cost;
            }
            let patience = PATIENCE * self.width.ilog2() * self.space.dearest_move;
            if self.result.floor != NOTHING_DROPPED && cost > cost_at_best + patience || cost >= HOPELESS / 2 {
                return Ok(());
            }
        }
    }

    /// The most that a solution may cost to be of use.
    fn ceiling(&self) -> u32 {
        let own = self.found.as_ref().map_or(HOPELESS, |found| found.ending.cost - 1);
        self.ceiling.load(Ordering::Relaxed).min(own as usize) as u32
    }

    /// Leaves only those in `children` whose turn is next, and returns their cost. `None` if there are none.
    fn take_cheapest_children(&mut self) -> Option<u32> {
        if !self.space.has_costs {
            return self.children.first().map(|child| child.cost).filter(|&cost| cost <= self.ceiling());
        }
        self.waiting_count += self.children.len();
        for child in self.children.drain(..) {
            self.waiting.entry(child.cost).or_default().push(child);
        }
        let ceiling = self.ceiling() as usize;
        let (cost, children) = self.waiting.pop_first()?;
        self.waiting_count -= children.len();
        self.children.extend(children.into_iter().filter(|child| child.least() <= ceiling));
        Some(cost)
    }

    /// Makes the children of the last layer, which has this cost.
    fn expand(&mut self, cost: u32) -> Result<(), Limit> {
        let space = self.space;
        let mut ceiling = self.ceiling();
        let mut scratch = vec![0; space.slots()];
        let nodes_per_check = self.nodes_per_check;
        let mut stopped = Ok(());
        self.children.clear();
        for parent in self.recent.layers[self.recent.layers.len() - 1].1..self.tree.len() {
            if ceiling <= cost {
                break;
            }
            if self.result.counts.expanded >= self.budget.nodes {
                return Err(Limit::Nodes);
            }
            if self.result.counts.expanded.is_multiple_of(nodes_per_check.max(1)) {
                self.check(0)?;
            }
            self.result.counts.expanded += 1;
            let state = &self.recent.states[self.recent.range(parent, space.slots())];
            let Node { hash, sums } = self.recent.nodes[parent - self.recent.first];
            let back = self.tree[parent].edge.reversed();
            space.for_each_child(state, back, &mut scratch, |next, successor| {
                // Where one expansion is long, so that its limit may come within it.
                if nodes_per_check == 0 {
                    stopped = self.budget.check();
                    if stopped.is_err() {
                        return;
                    }
                }
                let Successor { edge, shifted, hash_change, .. } = successor;
                let cost = cost + successor.cost;
                self.result.counts.generated += 1;
                let estimate = self.estimator.of_child(space, state, sums, next, shifted);
                if cost + estimate.bound > ceiling {
                    return;
                }
                if estimate.bound == 0 && space.is_goal(next) {
                    self.found = Some(Found { node: parent as u32, ending: Ending { edges: vec![edge], cost } });
                    ceiling = cost - 1;
                } else {
                    self.children.push(Child { estimate, cost, hash: hash ^ hash_change, parent: parent as u32, edge });
                }
            });
            stopped?;
        }
        Ok(())
    }

    fn search_overflow(&mut self) -> Result<(), Limit> {
        let mut depth_first = DepthFirst::default();
        while let Some(child) = self.overflow.as_mut().and_then(Vec::pop) {
            let subtree = Subtree {
                space: self.space,
                ceiling: self.ceiling(),
                estimator: self.estimator,
                parent: &self.recent.states[self.recent.range(child.parent as usize, self.space.slots())],
                first: Branch { edge: child.edge, cost: child.cost, sums: child.estimate.sums },
            };
            if let Some(ending) = depth_first.search(subtree, &self.budget, &mut self.result.counts)? {
                self.found = Some(Found { node: child.parent, ending });
            }
        }
        Ok(())
    }

    /// Checks the budget, where `more` nodes are about to be added.
    fn check(&self, more: usize) -> Result<(), Limit> {
        let nodes = self.tree.len() + more;
        // A list may take twice its length. The recent nodes count half as much again, for a list that is moved.
        let tree = 2 * size_of::<Link>() * nodes;
        let children = 2 * size_of::<Child>() * (self.children.len() + self.waiting_count);
        let per_recent = size_of::<Node>() + size_of::<Vertex>() * self.space.slots();
        let recent = self.recent.nodes.capacity().max(self.recent.nodes.len() + more) * per_recent * 3 / 2;
        let bytes = (tree + children + recent + BYTES_PER_COST * self.waiting.len()) as u64 + Seen::bytes_for(nodes);
        if bytes > self.budget.memory || nodes >= MAX_NODES {
            return Err(Limit::Memory);
        }
        self.budget.check()
    }

    /// Makes the next layer of the best children that are new, and returns the best score.
    fn select(&mut self, cost: u32) -> Result<u32, Limit> {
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

        let recent = &mut self.recent;
        recent.begin_layer(cost, max_nodes, self.space);
        let end_of_layer = self.tree.len() + max_nodes;
        let mut best_score = u32::MAX;
        for (index, child) in self.children.iter().enumerate() {
            if self.tree.len() == end_of_layer || room[usize::from(child.edge.from)] == 0 {
                match &mut self.overflow {
                    Some(overflow) => overflow.push(*child),
                    None => self.result.floor = self.result.floor.min(child.least()),
                }
                continue;
            }
            if index % CHILDREN_PER_CHECK == CHILDREN_PER_CHECK / 2 {
                self.budget.check()?;
            }
            if let Some(later) = self.children.get(index + PREFETCH_AHEAD) {
                self.seen.prefetch(later.hash);
            }
            let end = recent.states.len();
            recent.states.extend_from_within(recent.range(child.parent as usize, slots));
            self.space.apply(&mut recent.states[end..], child.edge);
            let is_same = |node: u32| {
                if node as usize >= recent.first {
                    return recent.states[recent.range(node as usize, slots)] == recent.states[end..];
                }
                if self.result.floor == NOTHING_DROPPED {
                    return false;
                }
                // An older state is no longer at hand. It is most likely the same, but only dropping it is sure.
                self.result.floor = self.result.floor.min(child.least());
                true
            };
            if self.seen.insert(child.hash, self.tree.len() as u32, is_same) {
                room[usize::from(child.edge.from)] -= 1;
                self.tree.push(Link { parent: child.parent, edge: child.edge });
                recent.nodes.push(Node { hash: child.hash, sums: child.estimate.sums });
                best_score = best_score.min(child.estimate.score);
            } else {
                recent.states.truncate(end);
            }
        }
        Ok(best_score)
    }

    fn path(&self, found: &Found) -> Vec<Slide> {
        let mut edges = Vec::new();
        let mut node = found.node;
        while node > 0 {
            let link = self.tree[node as usize];
            edges.push(link.edge);
            node = link.parent;
        }
        edges.iter().rev().chain(&found.ending.edges).flat_map(|&edge| self.space.slides(edge)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;
    use crate::puzzle::{Grid, Metric, Problem, Rules};

    #[test]
    fn a_narrow_exhaustive_beam_finds_what_a_beam_that_drops_nothing_finds() {
        for (start, goal, costs) in [
            ("8 6 7/2 5 4/3 0 1", "1 2 3/4 5 6/7 8 0", None),
            ("7 1 3/4 0 6/2 5 8", "1 2 3/4 5 6/7 8 0", Some("tile")),
            ("3 2 1/3 2 1/2 1 0", "1 1 1/2 2 2/3 3 0", Some("2=5,U=2")),
            ("0 4 2 1/7 3 5 =", "1 2 3 4/5 7 0 =", None),
        ] {
            let rules = Rules { costs: costs.map(|costs| costs.parse().unwrap()), ..Rules::default() };
            let start = start.parse::<Grid>().unwrap().with_rules(rules);
            let problem = Problem::new(start, goal.parse::<Grid>().unwrap()).unwrap();
            let (space, state) = Space::new(&problem, Metric::SingleTile);
            let limits = Limits::default();
            let run = |width, ceiling| {
                let estimator = &mut Estimator::new(&space, &[], 1 << 20);
                let ceiling = AtomicUsize::new(ceiling);
                let beam = Beam::new(&space, estimator, width, &ceiling, limits.budget(None));
                let result = if width < usize::MAX / 8 { beam.exhaustive() } else { beam }.run(&state);
                (result.solution.map(|slides| problem.start.total(Metric::SingleTile, &slides)), result.floor)
            };
            let (cheapest, floor) = run(usize::MAX / 8, usize::MAX);
            for width in [2, 5, 40] {
                let ceiling = cheapest.unwrap_or(20);
                assert_eq!(run(width, ceiling + 4), (cheapest, floor), "{goal}");
                assert_eq!(run(width, ceiling - 1), (None, NOTHING_DROPPED), "{goal}");
            }
        }
    }
}
