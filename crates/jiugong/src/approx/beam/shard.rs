//! One thread's part of a level: nodes, and their children.
//!
//! A node is only a path. The nodes are in the order of a walk around their tree, and each holds just the steps in
//! which it differs from the one before. The first holds all of its steps after the trunk, which all nodes share.

use std::ops::Range;

use super::scorer::Evaluation;
use super::steps::Steps;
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

    fn tiles(self) -> usize {
        self.link as usize >> 2 & Self::MAX_TILES
    }

    fn step(self) -> Move {
        Move::ALL[self.link as usize & 3]
    }
}

/// A child that may become a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    /// Among its shard's children.
    pub(super) place: u32,
    pub(super) hash: u32,
}

/// How many steps two paths begin with in common.
pub(super) fn common_prefix(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

/// A node, as the walk meets it.
pub(super) struct Stop {
    pub(super) evaluation: Evaluation,
    /// How many steps it shares with the node before.
    pub(super) shared: usize,
    /// Its further steps, among the shard's.
    pub(super) own: Range<usize>,
}

#[derive(Default)]
pub(super) struct Shard {
    pub(super) nodes: Vec<Node>,
    /// The own steps of each node in turn.
    pub(super) steps: Steps,
    /// In their parents' order.
    pub(super) children: Vec<Child>,
}

impl Shard {
    /// Its one child is the end of the trunk.
    pub(super) fn root(evaluation: Evaluation) -> Self {
        let children = vec![Child::new(evaluation, 0, 0, 0, Move::Down)];
        Self { nodes: vec![Node { evaluation, shared: 0, own: 0 }], steps: Steps::default(), children }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.steps.truncate(0);
        self.children.clear();
    }

    #[inline]
    pub(super) fn walk(&self) -> impl Iterator<Item = Stop> {
        let mut end = 0;
        self.nodes.iter().map(move |node| {
            let start = end;
            end += node.own as usize;
            Stop { evaluation: node.evaluation, shared: node.shared as usize, own: start..end }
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
        let mut path = self.path_to_node(child.parent());
        path.extend(std::iter::repeat_n(child.step(), child.tiles()));
        path
    }

    /// It is put together from its end, since most nodes before this one have no part in it.
    fn path_to_node(&self, index: usize) -> Vec<Move> {
        let nodes = &self.nodes[..=index];
        let mut start: usize = nodes.iter().map(|node| node.own as usize).sum();
        let mut missing = (nodes[index].shared + nodes[index].own) as usize;
        let mut path = vec![Move::Down; missing];
        for node in nodes.iter().rev() {
            let shared = node.shared as usize;
            start -= node.own as usize;
            if shared < missing {
                path[shared..missing].copy_from_slice(&self.steps[start..][..missing - shared]);
                missing = shared;
            }
        }
        path
    }

    /// Makes nodes of the `chosen` children of `source`. The trunk has taken over their first `grown` steps.
    pub(super) fn adopt(&mut self, source: &Self, chosen: &[Candidate], grown: usize) {
        // The source's first node holds its whole path. It shares this much of that with our last.
        let mut shared = grown;
        if let Some(last) = self.nodes.len().checked_sub(1) {
            shared += common_prefix(&self.path_to_node(last), &source.steps[grown..source.nodes[0].own as usize]);
        }
        // The next node's own steps are gathered from here on. They begin after its first `shared`.
        let mut first_own = self.steps.len();
        let mut walked_steps = source.nodes[0].own as usize;
        self.steps.replace_tail(first_own, &source.steps, shared..walked_steps);
        let mut parent = 0;
        for candidate in chosen {
            let child = source.children[candidate.place as usize];
            for node in &source.nodes[..=child.parent()][parent + 1..] {
                let own = walked_steps..walked_steps + node.own as usize;
                walked_steps = own.end;
                shared = shared.min(node.shared as usize);
                self.steps.replace_tail(first_own + node.shared as usize - shared, &source.steps, own);
            }
            parent = child.parent();
            self.steps.repeat(child.step(), child.tiles());
            let parent_steps = (source.nodes[parent].shared + source.nodes[parent].own) as usize;
            let own = parent_steps - shared + child.tiles();
            self.nodes.push(Node { evaluation: child.evaluation, shared: (shared - grown) as u32, own: own as u32 });
            first_own += own;
            shared = parent_steps;
        }
    }
}
