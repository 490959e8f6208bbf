//! A pass that finds every solution, in alphabetical order.
//!
//! The kernel's automaton keeps one of several ways of equal length, so it would lose solutions. This is a
//! plain depth-first search that only refuses to take a move back.

use std::sync::Arc;

use super::ranked::{RankedNode, RankedTree};
use super::tree::{Node, Tree};
use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Slice};
use crate::pdb::{Automaton, MAX_PARTS, SearchTables};
use crate::puzzle::{Board, Move};

/// An automaton of this depth knows only one kind of duplicate: a move that is taken back.
const REVERSAL_DEPTH: usize = 2;

pub(crate) struct InOrder {
    tree: RankedTree<MAX_PARTS>,
    length: usize,
    open: Vec<RankedNode<MAX_PARTS>>,
    /// To the node that was taken last.
    path: Vec<Move>,
}

impl InOrder {
    /// `None` if there is no memory.
    pub(crate) fn new(tables: &SearchTables, start: &Board, goal: &Board, length: usize) -> Option<Self> {
        let learnt = Automaton::learn(start.size(), REVERSAL_DEPTH, || true)?;
        let reversals = Automaton::from_bytes(start.size(), &learnt)?;
        let tables = Arc::new(SearchTables::new(tables.heuristic().clone(), Arc::new(reversals))?);
        let tree = RankedTree::new(&tables, start, goal);
        let open = match tree.root(length as u32) {
            Some(root) => vec![root],
            None => Vec::new(),
        };
        Some(Self { tree, length, open, path: Vec::new() })
    }
}

impl Frontier for InOrder {
    fn advance(&mut self, expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        for _ in 0..expansions {
            let Some(node) = self.open.pop() else { return Slice::Exhausted };
            if let Some(above) = node.depth().checked_sub(1) {
                self.path.truncate(above);
                self.path.push(node.link.step());
            }
            if node.depth() == self.length {
                return Slice::Found(self.path.clone());
            }
            counts.expanded += 1;
            // In reverse, so that the alphabetically first child is on top.
            self.open.extend(Move::ALL.into_iter().rev().filter_map(|step| self.tree.child(&node, step)));
        }
        Slice::Unfinished
    }
}
