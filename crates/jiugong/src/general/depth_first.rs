//! Depth-first branch and bound below one state. It takes the states that a proving beam has no room for.

use super::heuristic::{Estimator, Sums};
use super::space::{Space, Successor};
use crate::limits::{Budget, Counts, Limit};
use crate::pebble::{Edge, Vertex};

/// The budget is checked after this many expansions.
const NODES_PER_CHECK: u64 = 1 << 10;
/// A search that goes deeper than this is lost among cheap moves, and will never end.
const MAX_DEPTH: usize = 10_000;

/// A move that is still to be made.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) edge: Edge,
    /// From the start, with this move.
    pub(super) cost: u32,
    /// Those of the state that it leads to.
    pub(super) sums: Sums,
}

/// The way from the state where the search began to a goal.
pub(super) struct Ending {
    pub(super) edges: Vec<Edge>,
    /// From the start.
    pub(super) cost: u32,
}

/// Only its lists are kept from one search to the next.
#[derive(Default)]
pub(super) struct DepthFirst {
    state: Vec<Vertex>,
    scratch: Vec<Vertex>,
    path: Vec<Edge>,
    /// Each with the length of the path before it.
    stack: Vec<(usize, Branch)>,
}

/// What one search works with.
pub(super) struct Subtree<'a> {
    pub(super) space: &'a Space,
    pub(super) estimator: &'a mut Estimator,
    pub(super) parent: &'a [Vertex],
    pub(super) first: Branch,
    /// The most that a solution may cost to be of use.
    pub(super) ceiling: u32,
}

impl DepthFirst {
    /// The cheapest ending within the ceiling, if there is any.
    pub(super) fn search(
        &mut self,
        Subtree { space, estimator, parent, first, mut ceiling }: Subtree,
        budget: &Budget,
        counts: &mut Counts,
    ) -> Result<Option<Ending>, Limit> {
        let Self { state, scratch, path, stack } = self;
        parent.clone_into(state);
        parent.clone_into(scratch);
        path.clear();
        stack.clear();
        stack.push((0, first));
        let mut best = None;
        while let Some((depth, branch)) = stack.pop() {
            if counts.expanded >= budget.nodes {
                return Err(Limit::Nodes);
            }
            if depth > MAX_DEPTH {
                return Err(Limit::Memory);
            }
            if counts.expanded.is_multiple_of(NODES_PER_CHECK) {
                budget.check()?;
            }
            counts.expanded += 1;
            for edge in path.drain(depth..).rev() {
                space.apply(state, edge.reversed());
            }
            space.apply(state, branch.edge);
            path.push(branch.edge);
            space.for_each_child(state, branch.edge.reversed(), scratch, |next, successor| {
                let Successor { edge, shifted, .. } = successor;
                let cost = branch.cost + successor.cost;
                counts.generated += 1;
                let estimate = estimator.of_child(space, state, branch.sums, next, shifted);
                if cost + estimate.bound > ceiling {
                    return;
                }
                if estimate.bound == 0 && space.is_goal(next) {
                    best = Some(Ending { edges: [&path[..], &[edge]].concat(), cost });
                    ceiling = cost - 1;
                } else {
                    stack.push((path.len(), Branch { edge, cost, sums: estimate.sums }));
                }
            });
        }
        Ok(best)
    }
}
