//! Making a trace, from what a search tells its meter.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Algorithm;
use super::exits::Exits;
use super::space::Note;
use super::ties::Ties;
use super::trace::{Fate, Trace, TraceNode, TraceStep};
use super::weight::{Weight, order};
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Grid, Slide};
use crate::report::Outcome;

/// The place of the start among the nodes. In a two-way search, the goal's roots follow it.
const START_ROOT: usize = 0;

/// The nodes at one depth of one tree.
#[derive(Clone, Copy, PartialEq)]
struct Layer {
    is_from_goal: bool,
    depth: u32,
}

/// Follows a search through what it tells the meter, and keeps lists of its own.
pub(super) struct Recorder {
    algorithm: Algorithm,
    weight: Weight,
    ties: Ties,
    exits: Arc<Exits>,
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
    places: FxHashMap<u64, usize>,
}

impl Recorder {
    pub(super) fn new(algorithm: Algorithm, weight: Weight, ties: Ties, exits: Arc<Exits>, max_steps: usize) -> Self {
        Self {
            algorithm,
            weight,
            ties,
            exits,
            max_steps,
            nodes: Vec::new(),
            steps: Vec::new(),
            is_full: false,
            meeting_depth: 0,
            root: START_ROOT,
            bound: None,
            places: FxHashMap::default(),
        }
    }

    /// The start comes first, and then the goal's boards in a two-way search. That knows those by odd ids.
    pub(super) fn add_root(&mut self, board: &Grid, h: f64) {
        let place = self.add(board.clone(), None, h, Fate::Opened);
        self.places.insert((2 * place).saturating_sub(1) as u64, place);
    }

    fn add(&mut self, board: Grid, parent: Option<(usize, Slide)>, h: f64, fate: Fate) -> usize {
        let (depth, g) = match parent {
            Some((parent, slide)) => {
                let TraceNode { board, depth, g, .. } = &self.nodes[parent];
                (depth + 1, g.saturating_add(if self.algorithm.is_informed() { board.cost(slide) } else { 1 }))
            }
            None => (0, 0),
        };
        let f = if self.algorithm == Algorithm::Greedy { h } else { self.weight.f(g, h) };
        self.nodes.push(TraceNode { board, parent, depth, g, h, f, fate });
        self.nodes.len() - 1
    }

    fn moved(&self, parent: usize, step: Slide) -> Grid {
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

    pub(super) fn expand(&mut self, id: u64) {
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
            closed.truncate(self.nodes[node].depth as usize);
        }
        closed.push(node);
        self.steps.push(TraceStep { node, bound: self.bound, children: Vec::new(), open, closed });
    }

    pub(super) fn generate(&mut self, note: Note, id: Option<u64>, otherwise: Fate) {
        if self.is_full {
            return;
        }
        let Some(step) = self.exits.get(note.exit).slide() else { return };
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
                let priority = |node: usize| (order(nodes[node].f), self.ties.key(nodes[node].h, node));
                current.open.partition_point(|&other| priority(other) < priority(child))
            }
        };
        current.open.insert(place, child);
    }

    /// A two-way search finishes the layer that it has begun, and then takes up the smaller of the two that wait.
    fn order_by_layers(&mut self) {
        let mut layers: Vec<Layer> = Vec::new();
        for (place, node) in self.nodes.iter().enumerate() {
            let is_from_goal = match node.parent {
                Some((parent, _)) => layers[parent].is_from_goal,
                None => place != START_ROOT,
            };
            layers.push(Layer { is_from_goal, depth: node.depth });
        }
        for TraceStep { node, open, .. } in &mut self.steps {
            let current = layers[*node];
            if open.iter().any(|&other| layers[other] == current) {
                // The rest of this layer, then the other tree's, then this tree's next.
                open.sort_by_key(|&other| {
                    (layers[other] != current, layers[other].is_from_goal == current.is_from_goal)
                });
            } else {
                let from_goal = open.iter().filter(|&&other| layers[other].is_from_goal).count();
                let is_goals_smaller = 2 * from_goal < open.len();
                open.sort_by_key(|&other| layers[other].is_from_goal != is_goals_smaller);
            }
        }
    }

    /// `root` and the nodes below it along `moves`. Those that lie past the recorded steps are added.
    fn follow(&mut self, root: usize, moves: &[Slide], heuristic: &(impl Heuristic + ?Sized)) -> Vec<usize> {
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
                let h = heuristic.value(board.codes());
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
            let start = self.nodes[START_ROOT].board.clone();
            let slides = found.slides(&start);
            if is_two_way {
                let (first_half, second_half) = slides.split_at(self.meeting_depth);
                solution = self.follow(START_ROOT, first_half, heuristic);
                let end = start.after(&slides).expect("a solution has been replayed");
                let goal_root =
                    self.nodes[1..].iter().position(|node| node.board == end).map_or(START_ROOT, |nth| nth + 1);
                let way_back: Vec<Slide> = second_half.iter().rev().map(|slide| slide.undone()).collect();
                let back = self.follow(goal_root, &way_back, heuristic);
                meeting = Some([solution[solution.len() - 1], back[back.len() - 1]]);
                solution.extend(back.iter().rev().skip(1));
            } else {
                solution = self.follow(self.root, &slides, heuristic);
            }
        }
        Trace { nodes: self.nodes, steps: self.steps, solution, meeting, outcome }
    }
}
