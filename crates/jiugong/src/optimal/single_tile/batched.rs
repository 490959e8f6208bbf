//! Passes that run on tables, through the kernel, on any number of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::kernel::{Kernel, Stack};
use super::masked::MaskedTree;
use super::ranked::RankedTree;
use super::tree::Node;
use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::pdb::{Additive, Catalogue, MAX_PARTS, MaskMemory, SearchTables};
use crate::puzzle::Board;
use crate::sys::for_each_parallel;
use crate::sys::lanes::Instructions;

/// A pass runs alone until it has expanded this many nodes: less would not pay for starting threads.
const SOLO_EXPANSIONS: u64 = 20_000;
/// A thread takes this much of the shared budget at a time. With less, threads would contend for its counter.
const EXPANSIONS_PER_CLAIM: u64 = 2048;
/// With fewer open nodes than this for each thread, one would run dry at once.
const MIN_NODES_PER_THREAD: usize = 8;

/// Uses the smallest node that holds the views. Each size of node is its own copy of the kernel.
pub(crate) fn ranked_searcher(tables: &Arc<SearchTables>, start: &Board, goal: &Board) -> Box<dyn Searcher> {
    match tables.heuristic().views.iter().map(Vec::len).max().unwrap_or(0) {
        ..=2 => Box::new(Arc::new(RankedTree::<2>::new(tables, start, goal))),
        3..=4 => Box::new(Arc::new(RankedTree::<4>::new(tables, start, goal))),
        _ => Box::new(Arc::new(RankedTree::<MAX_PARTS>::new(tables, start, goal))),
    }
}

/// Reads views that were chosen from the catalogue, unless the system has no memory for their masks.
pub(crate) fn masked_searcher(
    catalogue: &Catalogue,
    chosen: &Additive,
    ends: [&Board; 2],
    memory: MaskMemory,
) -> Box<dyn Searcher> {
    match MaskedTree::new(chosen, &catalogue.first_views, ends, memory.cache, memory.transpositions()) {
        Some(tree) => Box::new(Arc::new(tree)),
        None => ranked_searcher(&catalogue.first_views, ends[0], ends[1]),
    }
}

impl<T: Kernel> Searcher for Arc<T> {
    fn estimate(&self) -> u32 {
        T::estimate(self)
    }

    fn open(&self, bound: u32, reserve: u32, units: &[Unit]) -> Box<dyn Frontier> {
        Box::new(Stack::new(self, bound, reserve, units))
    }
}

/// The threads share nothing but the budget, and their nodes are pooled again as soon as one runs dry.
fn run_together<T: Kernel>(shares: &mut [Stack<T>], instructions: Instructions, expansions: u64) {
    let claimed = AtomicU64::new(0);
    let must_stop = AtomicBool::new(false);
    for_each_parallel(shares.len(), shares.iter_mut(), |share| {
        while !must_stop.load(Ordering::Relaxed) {
            let claimed_before = claimed.fetch_add(EXPANSIONS_PER_CLAIM, Ordering::Relaxed);
            let allowed = expansions.saturating_sub(claimed_before).min(EXPANSIONS_PER_CLAIM);
            share.run(instructions, allowed);
            if allowed == 0 || share.is_over() {
                must_stop.store(true, Ordering::Relaxed);
            }
        }
    });
}

impl<T: Kernel> Frontier for Stack<T> {
    fn advance(&mut self, expansions: u64, threads: usize, counts: &mut Counts) -> Slice {
        let before = self.counts();
        let instructions = T::instructions(before.expanded);
        let end = before.expanded.saturating_add(expansions);
        while !self.is_over() && self.counts().expanded < end {
            let left = end - self.counts().expanded;
            let useful_threads =
                threads.min(self.open().len() / MIN_NODES_PER_THREAD).min((left / EXPANSIONS_PER_CLAIM) as usize);
            if threads == 1 {
                self.run(instructions, left);
            } else if useful_threads < 2 || self.counts().expanded < SOLO_EXPANSIONS {
                self.run(instructions, left.min(EXPANSIONS_PER_CLAIM));
            } else {
                self.split(useful_threads, |shares| run_together(shares, instructions, left));
            }
        }
        *counts += self.counts() - before;
        match self.solution() {
            Some(moves) => Slice::Found(moves),
            None if self.is_over() => Slice::Exhausted,
            None => Slice::Unfinished,
        }
    }

    fn units(&self) -> Vec<Unit> {
        // Nodes that are deeper than they can remember may have the same path, which is listed once.
        let mut listed = FxHashSet::default();
        self.open().iter().map(|node| Unit(node.path())).filter(|unit| listed.insert(unit.clone())).collect()
    }
}
