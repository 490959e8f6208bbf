//! Passes that run on tables, through the kernel, on any number of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxHashSet;

use super::kernel::Kernel;
use super::node::{Node, PATH_MOVES, Root};
use super::{Counts, Frontier, Machine, Side, Slice, Unit, race, schedule};
use crate::heuristic::MAX_PARTS;
use crate::puzzle::Move;
use crate::sys::for_each_parallel;
use crate::sys::lanes::Instructions;

/// A pass runs alone until it has expanded this many nodes: less would not pay for starting threads.
const SOLO_EXPANSIONS: u64 = 20_000;
/// How often threads look at the shared budget.
const STRIDE: u64 = 2048;
/// With fewer open nodes than this for each thread, one would run dry at once.
const NODES_PER_THREAD: usize = 8;

/// Uses the smallest node that holds the machine's views. Each size of node is its own copy of the kernel.
pub(super) fn side(machine: &Arc<Machine>, homes: &[u32], blank: usize) -> Box<dyn Side> {
    match machine.heuristic.views.iter().map(Vec::len).max().unwrap_or(0) {
        ..=2 => Box::new(Batched::<2>::new(machine, homes, blank)),
        3..=4 => Box::new(Batched::<4>::new(machine, homes, blank)),
        _ => Box::new(Batched::<MAX_PARTS>::new(machine, homes, blank)),
    }
}

struct Batched<const PARTS: usize> {
    machine: Arc<Machine>,
    root: Root<PARTS>,
}

impl<const PARTS: usize> Batched<PARTS> {
    fn new(machine: &Arc<Machine>, homes: &[u32], blank: usize) -> Self {
        Self { machine: Arc::clone(machine), root: Root::new(machine, homes, blank) }
    }
}

impl<const PARTS: usize> Side for Batched<PARTS> {
    fn estimate(&self) -> u32 {
        self.root.estimate()
    }

    fn open(&self, bound: u32, reserve: u32, units: &[Unit]) -> Box<dyn Frontier> {
        let root = self.root.within(bound);
        let mut open = Vec::with_capacity(512);
        open.extend(units.iter().filter_map(|unit| root?.descendant(&self.machine, &unit.0)));
        let goal = open.iter().find(|node| node.depth() == bound as usize).copied();
        let reserves = schedule::reserves(bound, reserve, root.map_or(0, |root| root.standing.total_slack()));
        let stack = Stack { open, goal, counts: Counts::default() };
        Box::new(Pass { machine: Arc::clone(&self.machine), root, reserves, stack })
    }
}

struct Pass<const PARTS: usize> {
    machine: Arc<Machine>,
    root: Option<Node<PARTS>>,
    reserves: Vec<u16>,
    stack: Stack<PARTS>,
}

/// A depth-first search's state. Each thread has its own, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Stack<const PARTS: usize> {
    open: Vec<Node<PARTS>>,
    goal: Option<Node<PARTS>>,
    counts: Counts,
}

impl<const PARTS: usize> Stack<PARTS> {
    fn is_over(&self) -> bool {
        self.goal.is_some() || self.open.is_empty()
    }

    fn run(&mut self, instructions: Instructions, machine: &Machine, reserves: &[u16], expansions: u64) {
        let kernel = Kernel { machine, reserves, open: &mut self.open, expansions, counts: &mut self.counts };
        self.goal = instructions.run(kernel);
    }
}

impl<const PARTS: usize> Pass<PARTS> {
    fn run_alone(&mut self, expansions: u64) {
        self.stack.run(race::fastest(), &self.machine, &self.reserves, expansions);
    }

    /// Deals the open nodes out like cards, so that each thread gets deep and shallow ones alike, and
    /// pools them again as soon as one runs dry. In between the threads share nothing but the budget.
    fn run_together(&mut self, expansions: u64, threads: usize) {
        let hand = |seat| self.stack.open.iter().skip(seat).step_by(threads).copied().collect();
        let mut hands: Vec<_> = (0..threads).map(|seat| Stack { open: hand(seat), ..Stack::default() }).collect();
        let (claimed, over) = (AtomicU64::new(0), AtomicBool::new(false));
        for_each_parallel(threads, hands.iter_mut(), |hand| {
            while !over.load(Ordering::Relaxed) {
                let stride = expansions.saturating_sub(claimed.fetch_add(STRIDE, Ordering::Relaxed)).min(STRIDE);
                hand.run(race::fastest(), &self.machine, &self.reserves, stride);
                if stride == 0 || hand.is_over() {
                    over.store(true, Ordering::Relaxed);
                }
            }
        });
        self.stack.open.clear();
        for hand in hands {
            self.stack.open.extend(hand.open);
            self.stack.goal = self.stack.goal.or(hand.goal);
            self.stack.counts += hand.counts;
        }
        // With the deepest on top again, the stack stays as small as a depth-first search's.
        self.stack.open.sort_by_cached_key(Node::depth);
    }

    /// Times the instruction sets on copies of this search, which leaves its counts alone.
    fn hold_race(&self) {
        let mut copy = Stack { open: self.stack.open.clone(), ..Stack::default() };
        race::hold(|instructions, expansions| {
            copy.run(instructions, &self.machine, &self.reserves, expansions);
            !copy.is_over()
        });
    }

    /// The moves to `goal`. Those that it does not remember are found again from the last one that it does.
    fn moves_to(&self, root: Node<PARTS>, reserves: &[u16], goal: &Node<PARTS>) -> Vec<Move> {
        let mut moves = goal.path();
        if goal.depth() > PATH_MOVES {
            let root = root.descendant(&self.machine, &moves).expect("the search came this way").as_root();
            let mut rest = Stack { open: vec![root], ..Stack::default() };
            rest.run(race::fastest(), &self.machine, &reserves[PATH_MOVES..], u64::MAX);
            moves.extend(self.moves_to(root, &reserves[PATH_MOVES..], &rest.goal.expect("the goal lies below")));
        }
        moves
    }
}

impl<const PARTS: usize> Frontier for Pass<PARTS> {
    fn advance(&mut self, expansions: u64, threads: usize, counts: &mut Counts) -> Slice {
        let before = self.stack.counts;
        if race::is_due(before.expanded) {
            self.hold_race();
        }
        let end = before.expanded.saturating_add(expansions);
        while !self.stack.is_over() && self.stack.counts.expanded < end {
            let left = end - self.stack.counts.expanded;
            let useful = threads.min(self.stack.open.len() / NODES_PER_THREAD).min((left / STRIDE) as usize);
            if threads == 1 {
                self.run_alone(left);
            } else if useful < 2 || self.stack.counts.expanded < SOLO_EXPANSIONS {
                self.run_alone(left.min(STRIDE));
            } else {
                self.run_together(left, useful);
            }
        }
        counts.expanded += self.stack.counts.expanded - before.expanded;
        counts.generated += self.stack.counts.generated - before.generated;
        match self.root.zip(self.stack.goal) {
            Some((root, goal)) => Slice::Found(self.moves_to(root, &self.reserves, &goal)),
            None if self.stack.open.is_empty() => Slice::Exhausted,
            None => Slice::Unfinished,
        }
    }

    fn units(&self) -> Vec<Unit> {
        // Nodes deeper than their paths share a unit.
        let mut listed = FxHashSet::default();
        self.stack.open.iter().map(|node| Unit(node.path())).filter(|unit| listed.insert(unit.clone())).collect()
    }
}
