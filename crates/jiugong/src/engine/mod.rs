//! The tuned search for shortest solutions: IDA* (Korf, 1985).
//!
//! A [`Search`] raises a proven lower bound by *passes* over the tree. The [`schedule`] picks each
//! pass, a [`Side`] (a direction with its heuristic) opens it, and its [`Frontier`] is advanced a
//! slice at a time. Limits, progress and checkpoints all happen between slices, outside this module.

mod automaton;
mod batched;
mod exact;
mod kernel;
mod learn;
mod listing;
mod machine;
mod manhattan;
mod node;
mod race;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod unit;

pub(crate) use automaton::Automaton;
pub(crate) use exact::Walker;
pub(crate) use listing::Listing;
pub(crate) use machine::Machine;
pub use search::Iteration;
pub(crate) use search::{Equipment, Search, Snapshot};
pub(crate) use unit::Unit;

use crate::puzzle::Move;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Counts {
    /// Nodes whose children were made.
    expanded: u64,
    /// Children made, whether or not the bound then cut them off.
    generated: u64,
}

impl std::ops::AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
    }
}

/// How a slice of a pass ended.
#[derive(Debug, PartialEq, Eq)]
enum Slice {
    Found(Vec<Move>),
    Exhausted,
    Unfinished,
}

/// One board, searched in one direction under one heuristic.
trait Side {
    fn estimate(&self) -> u32;

    /// A pass over the subtrees `units` that looks for a solution of exactly `bound` moves. No shorter
    /// one may exist. A `reserve` above 0 makes it a probe, which may miss solutions; see [`schedule`].
    fn open(&self, bound: u32, reserve: u32, units: &[Unit]) -> Box<dyn Frontier>;
}

/// The open nodes of a pass.
trait Frontier {
    /// Expands at most `expansions` nodes.
    fn advance(&mut self, expansions: u64, threads: usize, counts: &mut Counts) -> Slice;

    /// Subtrees that cover all that is left, the one due next last.
    fn units(&self) -> Vec<Unit>;
}
