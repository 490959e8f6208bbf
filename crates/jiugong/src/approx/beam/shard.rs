//! One thread's part of a level: nodes, and their children.
//!
//! A node is only a path. The nodes are in the order of a walk around their tree, and each holds just the steps in
//! which it differs from the one before. The first holds all of its steps after the trunk, which all nodes share.

use super::scorer::Evaluation;
use crate::puzzle::Move;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) evaluation: Evaluation,
    /// How many steps it shares with the node before.
    shared: u32,
    /// How many more it has.
    own: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) evaluation: Evaluation,
    /// Less is better.
    pub(super) rank: i32,
    /// From the high bits to the low: its parent, how many tiles slid (4 bits), and which way (2 bits).
    link: u32,
}

impl Child {
    pub(super) const MAX_TILES: usize = 15;

    #[inline]
    pub(super) fn new(evaluation: Evaluation, rank: i32, parent: usize, tiles: usize, step: Move) -> Self {
        Self { evaluation, rank, link: (parent << 6 | tiles << 2 | step as usize) as u32 }
    }

    fn parent(self) -> usize {
        self.link as usize >> 6
    }

    fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(Move::ALL[self.link as usize & 3], self.link as usize >> 2 & Self::MAX_TILES)
    }
}

/// How many steps two paths begin with in common.
pub(super) fn common_prefix(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

/// A node, as the walk meets it.
pub(super) struct Stop<'a> {
    pub(super) evaluation: Evaluation,
    /// How many steps it shares with the node before.
    pub(super) shared: usize,
    /// Its further steps.
    pub(super) steps: &'a [Move],
}

#[derive(Default)]
pub(super) struct Shard {
    pub(super) nodes: Vec<Node>,
    /// The own steps of each node in turn.
    steps: Vec<Move>,
    /// In their parents' order.
    pub(super) children: Vec<Child>,
}

impl Shard {
    /// Its one child is the end of the trunk.
    pub(super) fn root(evaluation: Evaluation) -> Self {
        let children = vec![Child::new(evaluation, 0, 0, 0, Move::Down)];
        Self { nodes: vec![Node { evaluation, shared: 0, own: 0 }], steps: Vec::new(), children }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.steps.clear();
        self.children.clear();
    }

    #[inline]
    pub(super) fn walk(&self) -> impl Iterator<Item = Stop<'_>> {
        self.nodes.iter().scan(&self.steps[..], |rest, node| {
            let steps = rest.split_off(..node.own as usize)?;
            Some(Stop { evaluation: node.evaluation, shared: node.shared as usize, steps })
        })
    }

    /// The steps that all of its nodes begin with, if it has any nodes.
    pub(super) fn stem(&self) -> Option<&[Move]> {
        let (first, others) = self.nodes.split_first()?;
        let mut length = first.own;
        for node in others {
            length = length.min(node.shared);
        }
        Some(&self.steps[..length as usize])
    }

    pub(super) fn path(&self, child: Child) -> Vec<Move> {
        let mut path = Vec::new();
        for Stop { shared, steps, .. } in self.walk().take(child.parent() + 1) {
            path.truncate(shared);
            path.extend_from_slice(steps);
        }
        path.extend(child.steps());
        path
    }

    /// Adds `chosen`, which are children in `source`, as nodes. The trunk has taken over their first `grown` steps.
    /// `path` is that of the last node's parent, before and after.
    pub(super) fn adopt(&mut self, source: &Self, chosen: &[Child], grown: usize, path: &mut Vec<Move>) {
        let mut parents = source.walk();
        let mut walked = 0;
        // How many steps the next node shares with the last.
        let mut shared = if self.nodes.is_empty() {
            grown
        } else {
            common_prefix(path, &source.steps[..source.nodes[0].own as usize])
        };
        for &child in chosen {
            for parent in parents.by_ref().take(child.parent() + 1 - walked) {
                if walked > 0 {
                    shared = shared.min(parent.shared);
                }
                walked += 1;
                path.truncate(parent.shared);
                path.extend_from_slice(parent.steps);
            }
            let before = self.steps.len();
            self.steps.extend_from_slice(&path[shared..]);
            self.steps.extend(child.steps());
            let own = (self.steps.len() - before) as u32;
            self.nodes.push(Node { evaluation: child.evaluation, shared: (shared - grown) as u32, own });
            shared = path.len();
        }
    }
}
