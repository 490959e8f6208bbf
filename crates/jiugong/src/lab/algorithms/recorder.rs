//! Making a trace, from what a search tells its meter.

use rustc_hash::FxHashMap;

use super::Algorithm;
use super::space::Note;
use super::trace::{Fate, Trace, TraceNode, TraceStep};
use super::weight::{Weight, order};
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Board, Move, undone};
use crate::report::Outcome;

/// The places of the first roots among the nodes. Only a two-way search has the goal's.
const START_ROOT: usize = 0;
const GOAL_ROOT: usize = 1;

/// The nodes at one depth of one tree.
#[derive(Clone, Copy, PartialEq)]
struct Layer {
    root: usize,
    depth: u32,
}

/// Follows a search through what it tells the meter, and keeps lists of its own.
pub(super) struct Recorder {
    algorithm: Algorithm,
    weight: Weight,
    max_steps: usize,
    nodes: Vec<TraceNode>,
    steps: Vec<TraceStep>,
    /// Whether the search has gone on past the last recorded step.
    pub(super) is_full: bool,
    /// In a two-way search, the moves from the start to where the trees meet.
    pub(super) meeting_depth: usize,
    /// The root of the latest tree from the start.
    root: usize,
    bound: Option<f64>,
    /// From the algorithm's ids to places in `nodes`.
    places: FxHashMap<u32, usize>,
}

impl Recorder {
    /// `roots` holds the start and, for a two-way search, the goal, each with its estimate.
    pub(super) fn new(algorithm: Algorithm, weight: Weight, max_steps: usize, roots: &[(&Board, f64)]) -> Self {
        let places = (0..).zip(0..roots.len()).collect();
        let mut recorder = Self {
            algorithm,
            weight,
            max_steps,
            nodes: Vec::new(),
            steps: Vec::new(),
            is_full: false,
            meeting_depth: 0,
            root: START_ROOT,
            bound: None,
            places,
        };
        for &(board, h) in roots {
            recorder.add(board.clone(), None, h, Fate::Opened);
        }
        recorder
    }

    fn add(&mut self, board: Board, parent: Option<(usize, Move)>, h: f64, fate: Fate) -> usize {
        let g = match parent {
            Some((parent, _)) => self.nodes[parent].g + 1,
            None => 0,
        };
        let f = if self.algorithm == Algorithm::Greedy { h } else { self.weight.f(g, h) };
        self.nodes.push(TraceNode { board, parent, g, h, f, fate });
        self.nodes.len() - 1
    }

    fn moved(&self, parent: usize, step: Move) -> Board {
        let mut board = self.nodes[parent].board.clone();
        board.slide(step).expect("the search has made this move");
        board
    }

    pub(super) fn start_over(&mut self, bound: f64) {
        if self.steps.len() < self.max_steps && self.steps.iter().any(|step| step.node == self.root) {
            self.root = self.add(self.nodes[START_ROOT].board.clone(), None, self.nodes[START_ROOT].h, Fate::Opened);
            self.places.insert(0, self.root);
        }
        self.bound = Some(bound);
    }

    pub(super) fn expand(&mut self, id: u32) {
        self.is_full = self.steps.len() == self.max_steps;
        if self.is_full {
            return;
        }
        let node = self.places[&id];
        let mut open = Vec::new();
        let mut closed = Vec::new();
        match self.steps.last() {
            None => open.extend(0..self.nodes.len()),
            Some(last) if last.bound == self.bound => {
                open.clone_from(&last.open);
                closed.clone_from(&last.closed);
            }
            // A new iteration begins with empty lists.
            Some(_) => {}
        }
        open.retain(|&other| other != node);
        // An iterative search keeps only the current path.
        if self.bound.is_some() {
            closed.truncate(self.nodes[node].g as usize);
        }
        closed.push(node);
        self.steps.push(TraceStep { node, bound: self.bound, children: Vec::new(), open, closed });
    }

    pub(super) fn generate(&mut self, note: Note, id: Option<u32>, otherwise: Fate) {
        if self.is_full {
            return;
        }
        let Some(step) = note.step else { return };
        let Some(mut current) = self.steps.pop() else { return };
        let board = self.moved(current.node, step);
        let fate = if id.is_some() { Fate::Opened } else { otherwise };
        let child = self.add(board, Some((current.node, step)), note.h, fate);
        if let Some(id) = id {
            self.places.insert(id, child);
            self.open(&mut current, child);
        }
        current.children.push(child);
        self.steps.push(current);
    }

    /// Puts a child on the open list, where the algorithm would take it from.
    fn open(&mut self, current: &mut TraceStep, child: usize) {
        let nodes = &self.nodes;
        if matches!(self.algorithm, Algorithm::AStar | Algorithm::Dfs) {
            let listed = current.open.len() + current.closed.len();
            for list in [&mut current.open, &mut current.closed] {
                list.retain(|&other| nodes[other].board != nodes[child].board);
            }
            if current.open.len() + current.closed.len() < listed {
                self.nodes[child].fate = Fate::Improved;
            }
        }
        let nodes = &self.nodes;
        let place = match self.algorithm {
            Algorithm::Bfs | Algorithm::Bidirectional => current.open.len(),
            Algorithm::Dfs | Algorithm::Iddfs | Algorithm::IdaStar => {
                let is_kept = |sibling: &&usize| matches!(nodes[**sibling].fate, Fate::Opened | Fate::Improved);
                current.children.iter().filter(is_kept).count()
            }
            Algorithm::Greedy | Algorithm::AStar => {
                let priority = |node: usize| (order(nodes[node].f), order(nodes[node].h));
                current.open.partition_point(|&other| priority(other) < priority(child))
            }
        };
        current.open.insert(place, child);
    }

    /// A two-way search finishes the layer that it has begun, and then takes up the smaller of the two that wait.
    fn order_by_layers(&mut self) {
        let mut layers: Vec<Layer> = Vec::new();
        for (place, node) in self.nodes.iter().enumerate() {
            let root = match node.parent {
                Some((parent, _)) => layers[parent].root,
                None => place,
            };
            layers.push(Layer { root, depth: node.g });
        }
        for TraceStep { node, open, .. } in &mut self.steps {
            let current = layers[*node];
            if open.iter().any(|&other| layers[other] == current) {
                // The rest of this layer, then the other tree's, then this tree's next.
                open.sort_by_key(|&other| (layers[other] != current, layers[other].root == current.root));
            } else {
                let waiting = |root| open.iter().filter(|&&other| layers[other].root == root).count();
                let smaller = if waiting(GOAL_ROOT) < waiting(START_ROOT) { GOAL_ROOT } else { START_ROOT };
                open.sort_by_key(|&other| layers[other].root != smaller);
            }
        }
    }

    /// `root` and the nodes below it along `moves`. Those that lie past the recorded steps are added.
    fn follow(&mut self, root: usize, moves: &[Move], heuristic: &(impl Heuristic + ?Sized)) -> Vec<usize> {
        let mut children = FxHashMap::default();
        for (place, node) in self.nodes.iter().enumerate() {
            if let Some(parent_and_step) = node.parent {
                children.insert(parent_and_step, place);
            }
        }
        let mut path = vec![root];
        let mut parent = root;
        for &step in moves {
            if let Some(&child) = children.get(&(parent, step)) {
                parent = child;
            } else {
                let board = self.moved(parent, step);
                let h = heuristic.value(board.tiles());
                parent = self.add(board, Some((parent, step)), h, Fate::Unrecorded);
            }
            path.push(parent);
        }
        path
    }

    pub(super) fn finish(mut self, outcome: Outcome, heuristic: &(impl Heuristic + ?Sized)) -> Trace {
        let is_two_way = self.algorithm == Algorithm::Bidirectional;
        if is_two_way {
            self.order_by_layers();
        }
        let mut solution = Vec::new();
        let mut meeting = None;
        if let Some(found) = outcome.solution() {
            if is_two_way {
                let (first_half, second_half) = found.moves().split_at(self.meeting_depth);
                solution = self.follow(START_ROOT, first_half, heuristic);
                let back = self.follow(GOAL_ROOT, &undone(second_half), heuristic);
                meeting = Some([solution[solution.len() - 1], back[back.len() - 1]]);
                solution.extend(back.iter().rev().skip(1));
            } else {
                solution = self.follow(self.root, found.moves(), heuristic);
            }
        }
        Trace { nodes: self.nodes, steps: self.steps, solution, meeting, outcome }
    }
}
