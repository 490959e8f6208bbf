//! Passes that run on tables, through the kernel, on any number of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::kernel::Kernel;
use super::node::Root;
use super::race;
use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::pdb::{MAX_PARTS, SearchTables};
use crate::puzzle::Board;
use crate::sys::for_each_parallel;

/// A pass runs alone until it has expanded this many nodes: less would not pay for starting threads.
const SOLO_EXPANSIONS: u64 = 20_000;
/// How often threads look at the shared budget.
const STRIDE: u64 = 2048;
/// With fewer open nodes than this for each thread, one would run dry at once.
const NODES_PER_THREAD: usize = 8;

/// Uses the smallest node that holds the views. Each size of node is its own copy of the kernel.
pub(crate) fn batched(tables: &Arc<SearchTables>, start: &Board, goal: &Board) -> Box<dyn Searcher> {
    match tables.heuristic().views.iter().map(Vec::len).max().unwrap_or(0) {
        ..=2 => Box::new(Root::<2>::new(tables, start, goal)),
        3..=4 => Box::new(Root::<4>::new(tables, start, goal)),
        _ => Box::new(Root::<MAX_PARTS>::new(tables, start, goal)),
    }
}

impl<const PARTS: usize> Searcher for Root<PARTS> {
    fn estimate(&self) -> u32 {
        self.highest_estimate()
    }

    fn open(&self, bound: u32, reserve: u32, units: &[Unit]) -> Box<dyn Frontier> {
        Box::new(Kernel::new(self, bound, reserve, units))
    }
}

/// The threads share nothing but the budget, and their nodes are pooled again as soon as one runs dry.
fn run_together<const PARTS: usize>(hands: &mut [Kernel<PARTS>], expansions: u64) {
    let (claimed, over) = (AtomicU64::new(0), AtomicBool::new(false));
    for_each_parallel(hands.len(), hands.iter_mut(), |hand| {
        while !over.load(Ordering::Relaxed) {
            let stride = expansions.saturating_sub(claimed.fetch_add(STRIDE, Ordering::Relaxed)).min(STRIDE);
            hand.run(race::fastest(), stride);
            if stride == 0 || hand.is_over() {
                over.store(true, Ordering::Relaxed);
            }
        }
    });
}

impl<const PARTS: usize> Frontier for Kernel<PARTS> {
    fn advance(&mut self, expansions: u64, threads: usize, counts: &mut Counts) -> Slice {
        let before = self.counts();
        if race::is_due(before.expanded) {
            // On a copy, which leaves this search's counts alone.
            let mut copy = self.clone();
            race::hold(|instructions, expansions| {
                copy.run(instructions, expansions);
                !copy.is_over()
            });
        }
        let end = before.expanded.saturating_add(expansions);
        while !self.is_over() && self.counts().expanded < end {
            let left = end - self.counts().expanded;
            let useful = threads.min(self.open().len() / NODES_PER_THREAD).min((left / STRIDE) as usize);
            if threads == 1 {
                self.run(race::fastest(), left);
            } else if useful < 2 || self.counts().expanded < SOLO_EXPANSIONS {
                self.run(race::fastest(), left.min(STRIDE));
            } else {
                self.deal(useful, |hands| run_together(hands, left));
            }
        }
        *counts += self.counts() - before;
        self.solution().map_or(if self.is_over() { Slice::Exhausted } else { Slice::Unfinished }, Slice::Found)
    }

    fn units(&self) -> Vec<Unit> {
        // Nodes deeper than their paths share a unit.
        let mut listed = FxHashSet::default();
        self.open().iter().map(|node| Unit(node.path())).filter(|unit| listed.insert(unit.clone())).collect()
    }
}
