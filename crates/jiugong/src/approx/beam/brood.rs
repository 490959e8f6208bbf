//! One thread's part of a level: nodes, and their children.
//!
//! A node is only a path. The nodes are in the order of a walk around their tree, and each holds just the steps in
//! which it differs from the one before. The first holds all of its steps after the trunk, which all nodes share.

use std::ops::Range;

use super::scorer::Head;
use crate::puzzle::Move;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) head: Head,
    /// How many steps it shares with the node before.
    shared: u32,
    /// How many more it has.
    own: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) head: Head,
    /// Less is better.
    pub(super) rank: i32,
    /// Its parent, how many tiles slid, and which way.
    link: u32,
}

impl Child {
    pub(super) const MAX_TILES: usize = 15;

    #[inline]
    pub(super) fn new(head: Head, rank: i32, parent: usize, tiles: usize, step: Move) -> Self {
        Self { head, rank, link: (parent << 6 | tiles << 2 | step as usize) as u32 }
    }

    fn parent(self) -> usize {
        self.link as usize >> 6
    }

    fn steps(self) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(Move::ALL[self.link as usize & 3], self.link as usize >> 2 & Self::MAX_TILES)
    }
}

/// How many steps two paths begin with in common.
pub(super) fn shared_by(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

#[derive(Default)]
pub(super) struct Brood {
    pub(super) nodes: Vec<Node>,
    steps: Vec<Move>,
    /// In their parents' order.
    pub(super) children: Vec<Child>,
}

impl Brood {
    /// Its one child is the end of the trunk.
    pub(super) fn root(head: Head) -> Self {
        let children = vec![Child::new(head, 0, 0, 0, Move::Down)];
        Self { nodes: vec![Node { head, shared: 0, own: 0 }], steps: Vec::new(), children }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.steps.clear();
        self.children.clear();
    }

    /// Each node's head, how many steps it shares with the one before, and its further steps.
    #[inline]
    pub(super) fn walk(&self) -> impl Iterator<Item = (Head, usize, &[Move])> {
        self.nodes.iter().scan(&self.steps[..], |steps, node| {
            Some((node.head, node.shared as usize, steps.split_off(..node.own as usize)?))
        })
    }

    /// The steps that all of its nodes begin with, if it has any nodes.
    pub(super) fn stem(&self) -> Option<&[Move]> {
        let (first, others) = self.nodes.split_first()?;
        Some(&self.steps[..others.iter().map(|node| node.shared).fold(first.own, u32::min) as usize])
    }

    pub(super) fn path(&self, child: Child) -> Vec<Move> {
        let mut path = Vec::new();
        for (_, shared, steps) in self.walk().take(child.parent() + 1) {
            path.truncate(shared);
            path.extend_from_slice(steps);
        }
        path.extend(child.steps());
        path
    }

    /// Adds `chosen`, which are children in `source`, as nodes. The trunk has taken over their first `grown` steps.
    /// `path` is that of the last node's parent, before and after.
    pub(super) fn adopt(&mut self, source: &Self, chosen: &[Child], grown: usize, path: &mut Vec<Move>) {
        let (mut parents, mut walked) = (source.walk(), 0);
        let mut shared =
            if self.nodes.is_empty() { grown } else { shared_by(path, &source.steps[..source.nodes[0].own as usize]) };
        for &child in chosen {
            for (_, kept, steps) in parents.by_ref().take(child.parent() + 1 - walked) {
                shared = if walked == 0 { shared } else { shared.min(kept) };
                walked += 1;
                path.truncate(kept);
                path.extend_from_slice(steps);
            }
            let before = self.steps.len();
            self.steps.extend_from_slice(&path[shared..]);
            self.steps.extend(child.steps());
            let own = (self.steps.len() - before) as u32;
            self.nodes.push(Node { head: child.head, shared: (shared - grown) as u32, own });
            shared = path.len();
        }
    }
}

/// The children that go on, and each thread's range of them.
pub(super) struct Cut {
    /// The worst rank that is kept.
    pub(super) rank: i32,
    /// Among the children of all broods, one brood after the other.
    pub(super) ranges: Vec<Range<usize>>,
}

impl Cut {
    /// It is read from a sample of about this many children.
    const SAMPLE: usize = 1024;

    /// Keeps about `width` children, in `parts` of about equal size.
    pub(super) fn new(broods: &[Brood], width: usize, parts: usize) -> Self {
        let count: usize = broods.iter().map(|brood| brood.children.len()).sum();
        let stride = (count / Self::SAMPLE) | 1;
        let sample = || broods.iter().flat_map(|brood| &brood.children).step_by(stride).map(|child| child.rank);
        let mut ranks: Vec<i32> = sample().collect();
        let kept = (width.div_ceil(stride)).min(ranks.len());
        let rank = if count <= width { i32::MAX } else { *ranks.select_nth_unstable(kept - 1).1 };
        let mut starts = vec![0];
        if parts > 1 {
            let places = sample().enumerate().filter(|&(_, each)| each <= rank).map(|(nth, _)| nth * stride);
            starts.extend(places.step_by(kept.div_ceil(parts).max(1)).take(parts).skip(1));
        }
        let ends = starts.iter().copied().skip(1).chain([count]);
        Self { rank, ranges: starts.iter().zip(ends).map(|(&start, end)| start..end).collect() }
    }
}
