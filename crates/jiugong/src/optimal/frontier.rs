//! The interface of a pass, whatever its metric and its tables.

use serde::{Deserialize, Serialize};

use crate::limits::Counts;
use crate::puzzle::Move;

/// One board, searched in one direction under one heuristic.
pub(crate) trait Searcher: Send + Sync {
    /// No solution is shorter.
    fn estimate(&self) -> u32;

    /// A pass over the subtrees `units` that looks for solutions of exactly `bound` moves, which is not 0. No shorter
    /// one may exist. A `reserve` above 0 makes it a probe, which may miss solutions; see [`super::schedule`].
    fn open(&self, bound: u32, reserve: u32, units: &[Unit]) -> Box<dyn Frontier>;
}

/// The open nodes of a pass.
pub(crate) trait Frontier {
    /// Expands at most `expansions` nodes, and adds to the `counts`.
    fn advance(&mut self, expansions: u64, threads: usize, counts: &mut Counts) -> Slice;

    /// Subtrees that cover all that is left, with the next to be searched at the end. The default is the whole
    /// tree, so a pass that cannot list its subtrees starts again when it is resumed.
    fn units(&self) -> Vec<Unit> {
        vec![Unit::default()]
    }
}

/// How a slice of a pass ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Slice {
    Found(Vec<Move>),
    Exhausted,
    Unfinished,
}

/// The subtree below a sequence of moves from the root, written as its letters.
///
/// It does not depend on the tables or on the automaton's depth: under any of them, the alphabetically
/// first shortest solution is never pruned, so units left by one search can be finished by another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Unit(pub(crate) Vec<Move>);

impl From<Unit> for String {
    fn from(unit: Unit) -> Self {
        unit.0.iter().map(|step| step.letter()).collect()
    }
}

impl TryFrom<String> for Unit {
    type Error = &'static str;

    fn try_from(letters: String) -> Result<Self, Self::Error> {
        let moves: Option<Vec<Move>> = letters.chars().map(Move::from_letter).collect();
        moves.map(Self).ok_or("a letter is not a move")
    }
}
