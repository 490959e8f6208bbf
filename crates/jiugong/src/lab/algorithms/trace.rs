//! A search, step by step.

use crate::puzzle::{Grid, Slide};
use crate::report::Outcome;

/// The first steps of a search, and how it ended. Nodes are named by their places in `nodes`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// Every node of the recorded steps, in the order in which they were made, and then the rest of the solution's.
    pub nodes: Vec<TraceNode>,
    /// One for each expansion, up to the number asked for.
    pub steps: Vec<TraceStep>,
    /// The nodes from the start to the goal, if that was reached.
    pub solution: Vec<usize>,
    /// In a two-way search, the nodes at which the start's tree and the goal's meet. Both hold one board. The
    /// `solution` has the first, and goes on with the parent of the second.
    pub meeting: Option<[usize; 2]>,
    /// The result of the whole search, which goes on past the last recorded step.
    pub outcome: Outcome,
}

/// One node of the search tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceNode {
    /// Its board.
    pub board: Grid,
    /// Its parent, and the move from there. `None` for a root.
    pub parent: Option<(usize, Slide)>,
    /// The moves from its root.
    pub depth: u32,
    /// The same, or their cost in a search that heeds costs.
    pub g: u32,
    /// The estimate; 0 where the algorithm uses none.
    pub h: f64,
    /// What the algorithm orders or bounds it by.
    pub f: f64,
    /// What became of it when it was made.
    pub fate: Fate,
}

/// What became of a node when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It went on the open list.
    Opened,
    /// It went on the open list in place of a longer way to the same board, open or closed.
    Improved,
    /// It was dropped, since its board had been seen.
    Duplicate,
    /// It was not expanded: in IDA* its f is past the bound, and in the other depth-first searches it is at the depth
    /// limit and was found not to be the goal.
    CutOff,
    /// It is on the solution, and was not reached from its parent within the recorded steps.
    Unrecorded,
}

/// One expansion, and the lists after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceStep {
    /// The node expanded.
    pub node: usize,
    /// The iteration's bound, in iterative deepening and IDA*.
    pub bound: Option<f64>,
    /// The children made.
    pub children: Vec<usize>,
    /// The nodes that wait, the next one first.
    pub open: Vec<usize>,
    /// The nodes expanded, oldest first; in those two searches, only those on the current path.
    pub closed: Vec<usize>,
}
