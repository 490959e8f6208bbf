//! Making a trace, from what a search tells its meter.

use rustc_hash::FxHashMap;

use super::Algorithm;
use super::trace::{Fate, Trace, TraceNode, TraceStep};
use super::weight::{UNIT, Weight};
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Board, Move, undone};
use crate::report::Outcome;

/// Follows a search through what it tells the meter, and keeps lists of its own.
pub(super) struct Recorder {
    algorithm: Algorithm,
    weight: Weight,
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
    pub(super) fn new(algorithm: Algorithm, weight: Weight, most_steps: usize, roots: &[(&Board, u32)]) -> Self {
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
            Algorithm::AStar => self.weight.f(g, h) as f64 / UNIT as f64,
            _ => (self.weight.f(g, h) / UNIT) as f64,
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
            Algorithm::Greedy | Algorithm::AStar => current
                .open
                .partition_point(|&other| (nodes[other].f, nodes[other].h) < (nodes[child].f, nodes[child].h)),
        };
        current.open.insert(place, child);
    }

    /// A two-way search finishes the layer that it has begun, and then takes up the smaller of the two that wait.
    fn order_by_layers(&mut self) {
        let mut layers: Vec<(usize, u32)> = Vec::new();
        for (place, node) in self.nodes.iter().enumerate() {
            layers.push((node.parent.map_or(place, |(parent, _)| layers[parent].0), node.g));
        }
        for TraceStep { node, open, .. } in &mut self.steps {
            let waiting = |side| open.iter().filter(|&&other| layers[other].0 == side).count();
            let smaller = usize::from(waiting(1) < waiting(0));
            let begun = open.iter().any(|&other| layers[other] == layers[*node]);
            open.sort_by_key(|&other| match layers[other] {
                layer if begun && layer == layers[*node] => 0,
                (side, _) if begun => 1 + usize::from(side == layers[*node].0),
                (side, _) => usize::from(side != smaller),
            });
        }
    }

    /// `root` and the nodes below it along `moves`, as far as they were recorded.
    fn follow(&self, root: usize, moves: &[Move]) -> Vec<usize> {
        let children: FxHashMap<_, _> =
            self.nodes.iter().zip(0..).filter_map(|(node, place)| Some((node.parent?, place))).collect();
        let below = moves.iter().scan(root, |node, &step| {
            *node = *children.get(&(*node, step))?;
            Some(*node)
        });
        [root].into_iter().chain(below).collect()
    }

    pub(super) fn finish(mut self, outcome: Outcome, heuristic: &(impl Heuristic + ?Sized)) -> Trace {
        let is_two_way = self.algorithm == Algorithm::Bidirectional;
        if is_two_way {
            self.order_by_layers();
        }
        let (mut solution, mut meeting) = (Vec::new(), None);
        if let Some(moves) = outcome.solution().map(crate::report::Solution::moves) {
            solution = self.follow(self.root, moves);
            if is_two_way && !self.is_full {
                let back = self.follow(1, &undone(&moves[solution.len() - 1..]));
                meeting = Some([solution[solution.len() - 1], back[back.len() - 1]]);
                solution.extend(back.iter().rev().skip(1));
            }
            for &step in &moves[solution.len() - 1..] {
                let parent = solution[solution.len() - 1];
                let board = self.moved(parent, step);
                let h = heuristic.estimate(board.tiles());
                solution.push(self.add(board, Some((parent, step)), h, Fate::Unrecorded));
            }
        }
        Trace { nodes: self.nodes, steps: self.steps, solution, meeting, outcome }
    }
}
