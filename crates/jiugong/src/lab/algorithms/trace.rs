//! A search, step by step.

use rustc_hash::FxHashMap;

use super::Algorithm;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Board, Move};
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
    /// The result of the whole search, which goes on past the last recorded step.
    pub outcome: Outcome,
}

/// One node of the search tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceNode {
    /// Its board.
    pub board: Board,
    /// Its parent, and the blank's move from there. `None` for a root.
    pub parent: Option<(usize, Move)>,
    /// The moves from its root.
    pub g: u32,
    /// The estimate; 0 where the algorithm uses none.
    pub h: u32,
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
    /// It was dropped, since it is past the iteration's bound.
    CutOff,
    /// It is on the solution, and was not reached from its parent within the recorded steps.
    Unrecorded,
}

/// One expansion, and the lists after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceStep {
    /// The node expanded.
    pub node: usize,
    /// The iteration's bound, in a depth-first search.
    pub bound: Option<u64>,
    /// The children made.
    pub children: Vec<usize>,
    /// The nodes that wait, the next one first.
    pub open: Vec<usize>,
    /// The nodes expanded, oldest first; in a depth-first search, only those on the current path.
    pub closed: Vec<usize>,
}

/// Follows a search through what it tells the meter, and keeps lists of its own.
pub(super) struct Recorder {
    algorithm: Algorithm,
    weight: f64,
    most_steps: usize,
    nodes: Vec<TraceNode>,
    steps: Vec<TraceStep>,
    pub(super) is_full: bool,
    /// The root of the latest tree from the start.
    root: usize,
    bound: Option<u64>,
    /// From the algorithm's ids to places in `nodes`.
    places: FxHashMap<u32, usize>,
}

impl Recorder {
    /// `roots` holds the start and, for a two-way search, the goal, each with its estimate.
    pub(super) fn new(algorithm: Algorithm, weight: f64, most_steps: usize, roots: &[(&Board, u32)]) -> Self {
        let places = (0..).zip(0..roots.len()).collect();
        let mut recorder = Self {
            algorithm,
            weight,
            most_steps,
            nodes: Vec::new(),
            steps: Vec::new(),
            is_full: false,
            root: 0,
            bound: None,
            places,
        };
        for &(board, h) in roots {
            recorder.add(board.clone(), None, h, Fate::Opened);
        }
        recorder
    }

    fn add(&mut self, board: Board, parent: Option<(usize, Move)>, h: u32, fate: Fate) -> usize {
        let g = parent.map_or(0, |(parent, _)| self.nodes[parent].g + 1);
        let f = match self.algorithm {
            Algorithm::Greedy => h.into(),
            Algorithm::AStar => (1000.0 * (f64::from(g) + self.weight * f64::from(h))).round() / 1000.0,
            _ => f64::from(g) + f64::from(h),
        };
        self.nodes.push(TraceNode { board, parent, g, h, f, fate });
        self.nodes.len() - 1
    }

    fn moved(&self, parent: usize, step: Move) -> Board {
        let mut board = self.nodes[parent].board.clone();
        board.slide(step).expect("the search has made this move");
        board
    }

    pub(super) fn start_over(&mut self, bound: u64) {
        if self.steps.len() < self.most_steps && self.steps.iter().any(|step| step.node == self.root) {
            self.root = self.add(self.nodes[0].board.clone(), None, self.nodes[0].h, Fate::Opened);
            self.places.insert(0, self.root);
        }
        self.bound = Some(bound);
    }

    pub(super) fn expand(&mut self, id: u32) {
        self.is_full = self.steps.len() == self.most_steps;
        if self.is_full {
            return;
        }
        let node = self.places[&id];
        let (mut open, mut closed) = match self.steps.last() {
            Some(last) if last.bound == self.bound => (last.open.clone(), last.closed.clone()),
            Some(_) => Default::default(),
            None => ((0..self.nodes.len()).collect(), Vec::new()),
        };
        open.retain(|&other| other != node);
        if self.bound.is_some() {
            closed.truncate(self.nodes[node].g as usize);
        }
        closed.push(node);
        self.steps.push(TraceStep { node, bound: self.bound, children: Vec::new(), open, closed });
    }

    pub(super) fn generate(&mut self, step: Option<Move>, h: u32, id: Option<u32>, otherwise: Fate) {
        let Some((step, mut current)) = step.filter(|_| !self.is_full).and_then(|step| Some((step, self.steps.pop()?)))
        else {
            return;
        };
        let child = self.add(
            self.moved(current.node, step),
            Some((current.node, step)),
            h,
            id.map_or(otherwise, |_| Fate::Opened),
        );
        if let Some(id) = id {
            self.places.insert(id, child);
            self.open(&mut current, child);
        }
        current.children.push(child);
        self.steps.push(current);
    }

    fn open(&mut self, current: &mut TraceStep, child: usize) {
        let nodes = &self.nodes;
        let place = match self.algorithm {
            Algorithm::Bfs | Algorithm::Bidirectional => current.open.len(),
            Algorithm::Iddfs | Algorithm::IdaStar => {
                current.children.iter().filter(|&&sibling| nodes[sibling].fate == Fate::Opened).count()
            }
            Algorithm::Greedy | Algorithm::AStar => {
                let listed = current.open.len() + current.closed.len();
                for list in [&mut current.open, &mut current.closed] {
                    list.retain(|&other| nodes[other].board != nodes[child].board);
                }
                let place = current
                    .open
                    .partition_point(|&other| (nodes[other].f, nodes[other].h) < (nodes[child].f, nodes[child].h));
                if current.open.len() + current.closed.len() < listed {
                    self.nodes[child].fate = Fate::Improved;
                }
                place
            }
        };
        current.open.insert(place, child);
    }

    pub(super) fn finish(mut self, outcome: Outcome, heuristic: &(impl Heuristic + ?Sized)) -> Trace {
        let mut solution = Vec::new();
        if let Some(found) = outcome.solution() {
            let mut children: FxHashMap<_, _> =
                self.nodes.iter().zip(0..).filter_map(|(node, place)| Some((node.parent?, place))).collect();
            solution.push(self.root);
            for &step in found.moves() {
                let parent = solution[solution.len() - 1];
                solution.push(children.remove(&(parent, step)).unwrap_or_else(|| {
                    let board = self.moved(parent, step);
                    let h = heuristic.estimate(board.tiles());
                    self.add(board, Some((parent, step)), h, Fate::Unrecorded)
                }));
            }
        }
        Trace { nodes: self.nodes, steps: self.steps, solution, outcome }
    }
}
