//! A depth-first search's stack of nodes, which only the inner loop changes.

use std::sync::Arc;

use super::expansion::{Expansion, Kernel};
use crate::limits::Counts;
use crate::optimal::frontier::Unit;
use crate::optimal::schedule;
use crate::optimal::single_tile::tree::Node;
use crate::puzzle::Move;
use crate::sys::lanes::Instructions;

/// Enough that the stack of a small pass seldom has to grow.
const INITIAL_NODES: usize = 512;

/// The inner loop checks no bounds, and relies on every node in `open` being a real board of `tree`, less deep
/// than the bound. So the fields are private, and nodes come only from the root by checked moves.
/// Each thread has its own, on cache lines of its own.
#[repr(align(128))]
pub(crate) struct Stack<T: Kernel> {
    tree: Arc<T>,
    reserves: Arc<[u16]>,
    root: Option<T::Node>,
    open: Vec<T::Node>,
    goal: Option<T::Node>,
    counts: Counts,
}

impl<T: Kernel> Stack<T> {
    /// Searches the subtrees `units`. One whose moves are illegal or pass the bound is empty.
    pub(crate) fn new(tree: &Arc<T>, bound: u32, reserve: u32, units: &[Unit]) -> Self {
        let root = tree.root(bound);
        let mut open = Vec::with_capacity(INITIAL_NODES);
        let mut root_slack = 0;
        if let Some(root) = root {
            open.extend(units.iter().filter_map(|unit| tree.descendant(root, &unit.0)));
            root_slack = root.slack();
        }
        let goal = open.iter().find(|node| node.depth() >= bound as usize).copied();
        let reserves = schedule::reserves(bound, reserve, root_slack).into();
        Self { tree: Arc::clone(tree), reserves, root, open, goal, counts: Counts::default() }
    }

    pub(crate) fn open(&self) -> &[T::Node] {
        &self.open
    }

    pub(crate) fn counts(&self) -> Counts {
        self.counts
    }

    pub(crate) fn is_over(&self) -> bool {
        self.goal.is_some() || self.open.is_empty()
    }

    /// Expands up to `expansions` nodes off the top, unless the goal turns up first.
    pub(crate) fn run(&mut self, instructions: Instructions, expansions: u64) {
        if !self.is_over() {
            let Self { tree, reserves, open, counts, .. } = self;
            self.goal = T::expand(Expansion { tree, reserves, open, expansions, counts }, instructions);
        }
    }

    fn with_open(&self, open: Vec<T::Node>) -> Self {
        let tree = Arc::clone(&self.tree);
        let reserves = Arc::clone(&self.reserves);
        Self { tree, reserves, root: self.root, open, goal: None, counts: Counts::default() }
    }

    /// Splits the open nodes into `count` shares, lets `work` search them, and pools what they leave. Each share
    /// takes every `count`th node, so that it gets deep and shallow ones alike.
    pub(crate) fn split(&mut self, count: usize, work: impl FnOnce(&mut [Self])) {
        let share = |first| self.with_open(self.open.iter().skip(first).step_by(count).copied().collect());
        let mut shares: Vec<_> = (0..count).map(share).collect();
        work(&mut shares);
        self.open.clear();
        for share in shares {
            assert!(Arc::ptr_eq(&share.reserves, &self.reserves), "this share is from another search");
            self.open.extend(share.open);
            self.goal = self.goal.or(share.goal);
            self.counts += share.counts;
        }
        // With the deepest on top again, the stack stays as small as a depth-first search's.
        self.open.sort_by_cached_key(Node::depth);
    }

    /// The moves to the goal. Those that it does not remember are found again from the last one that it does.
    pub(crate) fn solution(&self) -> Option<Vec<Move>> {
        let root = self.root?;
        let goal = self.goal?;
        let mut moves = goal.path();
        if goal.depth() > moves.len() {
            let root = self.tree.descendant(root, &moves).expect("the search came this way").as_root();
            let mut rest =
                Self { root: Some(root), reserves: self.reserves[moves.len()..].into(), ..self.with_open(vec![root]) };
            rest.run(Instructions::likely_fastest(), u64::MAX);
            moves.extend(rest.solution().expect("the goal lies below"));
        }
        Some(moves)
    }
}
