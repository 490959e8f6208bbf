//! One beam across all threads, a round at a time.

use super::brood::{Brood, Child, Cut, shared_by};
use super::cursor::Cursor;
use super::model::Model;
use super::scorer::{Aim, Head, Scorer};
use super::worker::{Round, Worker};
use crate::approx::scatter::scatter;
use crate::limits::Counts;
use crate::puzzle::{Metric, Move, Size};
use crate::sys::for_each_parallel;

pub(super) struct Beam<'a> {
    model: &'a Model,
    metric: Metric,
    pub(super) longest_slide: usize,
    pub(super) scorer: Scorer<'a>,
    is_stale: bool,
    /// The steps that every path begins with.
    pub(super) trunk: Vec<Move>,
    /// How much of the trunk the broods' paths still hold.
    grown: usize,
    /// Their children are the beam's last level.
    broods: Vec<Brood>,
    /// The moves to that level.
    pub(super) depth: usize,
    workers: Vec<Worker<'a>>,
    /// The board that a new worker begins with.
    start: Cursor<'a>,
}

impl<'a> Beam<'a> {
    pub(super) fn new(model: &'a Model, start: Cursor<'a>, size: Size, metric: Metric, aim: Aim) -> Self {
        let longest = if metric == Metric::SingleTile { 1 } else { size.width().max(size.height()) - 1 };
        Self {
            model,
            metric,
            longest_slide: longest.min(Child::MAX_TILES),
            scorer: Scorer::new(model, aim),
            is_stale: false,
            trunk: Vec::new(),
            grown: 0,
            broods: Vec::new(),
            depth: 0,
            workers: Vec::new(),
            start,
        }
    }

    /// Drops all nodes, and goes on from `steps` after the trunk. That is `depth` moves from the start.
    pub(super) fn restart(&mut self, steps: &[Move], depth: usize, manhattan: usize) {
        self.trunk.extend_from_slice(steps);
        // With a new hash, nothing that was seen before stands in the way.
        let hash = scatter(self.trunk.len() as u64) as u32;
        self.broods = vec![Brood::root(Head { hash, manhattan: manhattan as u32, ..Head::default() })];
        (self.grown, self.depth) = (0, depth);
    }

    pub(super) fn aim_at(&mut self, aim: Aim) {
        if aim != self.scorer.aim {
            (self.scorer, self.is_stale) = (Scorer::new(self.model, aim), true);
        }
    }

    /// Each node of the last level, and the brood that has its path.
    pub(super) fn level(&self) -> impl Iterator<Item = (&Brood, Child)> {
        self.broods.iter().flat_map(|brood| brood.children.iter().map(move |&child| (brood, child)))
    }

    /// The steps after the trunk.
    pub(super) fn path(&self, (brood, child): (&Brood, Child)) -> Vec<Move> {
        brood.path(child).split_off(self.grown)
    }

    /// Moves the steps that all nodes share with `path` to the trunk. `path` begins where the trunk ends.
    pub(super) fn grow_trunk(&mut self, path: &mut Vec<Move>) {
        let stems = self.broods.iter().filter_map(Brood::stem);
        let shared = stems.map(|stem| shared_by(&stem[self.grown..], path)).min().unwrap_or(0);
        self.trunk.extend(path.drain(..shared));
        self.grown += shared;
    }

    /// Goes `levels` deeper, among the nodes that could reach the goal in `most` moves in all. If one does, this
    /// returns its steps after the trunk.
    pub(super) fn advance(&mut self, width: usize, levels: usize, threads: usize, most: usize) -> Option<Vec<Move>> {
        let Cut { rank, ranges } = Cut::new(&self.broods, width, threads);
        if self.workers.len() < ranges.len() {
            self.workers.resize_with(ranges.len(), || Worker::new(self.start.clone()));
        }
        let round = Round {
            scorer: self.scorer,
            is_stale: std::mem::take(&mut self.is_stale),
            metric: self.metric,
            trunk: &self.trunk,
            grown: std::mem::take(&mut self.grown),
            levels,
            width: width.div_ceil(ranges.len()),
            moves_left: most.saturating_sub(self.depth),
            longest_slide: self.longest_slide,
        };
        let workers = &mut self.workers[..ranges.len()];
        for_each_parallel(threads, workers.iter_mut().zip(ranges), |(worker, range)| {
            worker.search(&round, &self.broods, rank, range);
        });
        if let Some((_, brood)) =
            workers.iter().filter_map(|worker| Some((worker.solved_at?, &worker.brood))).min_by_key(|&(level, _)| level)
        {
            return brood.children.iter().find(|child| child.head.manhattan == 0).map(|&child| brood.path(child));
        }
        self.broods.resize_with(workers.len(), Brood::default);
        workers.iter_mut().zip(&mut self.broods).for_each(|(worker, brood)| std::mem::swap(&mut worker.brood, brood));
        self.depth += levels;
        None
    }

    pub(super) fn counts(&self) -> Counts {
        self.workers.iter().fold(Counts::default(), |sum, worker| sum + worker.counts)
    }
}
