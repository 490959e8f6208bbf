//! One beam across all threads, a round at a time.

use super::cursor::Cursor;
use super::cut::Cut;
use super::model::Model;
use super::pace::Plan;
use super::scorer::{Aim, Evaluation, Scorer};
use super::shard::{Child, Shard, common_prefix};
use super::worker::{Round, Worker};
use crate::approx::scatter::scatter;
use crate::limits::Counts;
use crate::puzzle::{Metric, Move, Size};
use crate::sys::for_each_parallel;

pub(super) struct Beam<'a> {
    model: &'a Model,
    metric: Metric,
    pub(super) longest_slide: usize,
    pub(super) aim: Aim,
    /// Whether the last level's scores are for another aim.
    is_stale: bool,
    /// The steps that every path begins with.
    pub(super) trunk: Vec<Move>,
    /// How much of the trunk the shards' paths still hold.
    grown: usize,
    /// Their children are the beam's last level.
    shards: Vec<Shard>,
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
            aim,
            is_stale: false,
            trunk: Vec::new(),
            grown: 0,
            shards: Vec::new(),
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
        self.shards = vec![Shard::root(Evaluation { hash, manhattan: manhattan as u32, ..Evaluation::default() })];
        self.grown = 0;
        self.depth = depth;
    }

    pub(super) fn aim_at(&mut self, aim: Aim) {
        if aim != self.aim {
            self.aim = aim;
            self.is_stale = true;
        }
    }

    /// Each node of the last level, and the shard that has its path.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn level(&self) -> impl Iterator<Item = (&Shard, Child)> {
        self.shards.iter().flat_map(|shard| shard.children.iter().map(move |&child| (shard, child)))
    }

    /// The first node of the last level that has the least `key`, and the shard that has its path.
    pub(super) fn best_by<K: Ord + Copy>(&self, key: impl Fn(&Child) -> K) -> Option<(&Shard, Child)> {
        // Two plain passes are quicker than one that keeps track of the place.
        let least = self.shards.iter().filter_map(|shard| shard.children.iter().map(&key).min()).min()?;
        self.shards.iter().find_map(|shard| Some((shard, *shard.children.iter().find(|child| key(child) == least)?)))
    }

    /// The steps after the trunk.
    pub(super) fn path(&self, (shard, child): (&Shard, Child)) -> Vec<Move> {
        shard.path(child).split_off(self.grown)
    }

    /// Moves the steps that all nodes share with `path` to the trunk. `path` begins where the trunk ends.
    pub(super) fn grow_trunk(&mut self, path: &mut Vec<Move>) {
        let stems = self.shards.iter().filter_map(Shard::stem);
        let shared = stems.map(|stem| common_prefix(&stem[self.grown..], path)).min().unwrap_or(0);
        self.trunk.extend(path.drain(..shared));
        self.grown += shared;
    }

    /// Searches one round, among the nodes that could reach the goal in `max_length` moves in all. If one does, this
    /// returns its steps after the trunk.
    pub(super) fn advance(&mut self, plan: Plan, max_length: usize) -> Option<Vec<Move>> {
        let Plan { width, levels, threads } = plan;
        let Cut { max_rank, ranges } = Cut::new(&self.shards, width, threads);
        if self.workers.len() < ranges.len() {
            self.workers
                .resize_with(ranges.len(), || Worker::new(self.start.clone(), Scorer::new(self.model, self.aim, 1)));
        }
        let round = Round {
            model: self.model,
            aim: self.aim,
            is_stale: std::mem::take(&mut self.is_stale),
            metric: self.metric,
            trunk: &self.trunk,
            grown: std::mem::take(&mut self.grown),
            levels,
            width: width.div_ceil(ranges.len()),
            moves_left: max_length.saturating_sub(self.depth),
            longest_slide: self.longest_slide,
        };
        let workers = &mut self.workers[..ranges.len()];
        for_each_parallel(threads, workers.iter_mut().zip(ranges), |(worker, range)| {
            worker.search(&round, &self.shards, max_rank, range);
        });
        let solvers = workers.iter().filter(|worker| worker.solved_at.is_some());
        if let Some(Worker { shard, .. }) = solvers.min_by_key(|worker| worker.solved_at) {
            let goal = shard.children.iter().find(|child| child.evaluation.manhattan == 0)?;
            return Some(shard.path(*goal));
        }
        self.shards.resize_with(workers.len(), Shard::default);
        for (worker, shard) in workers.iter_mut().zip(&mut self.shards) {
            std::mem::swap(&mut worker.shard, shard);
        }
        self.depth += levels;
        None
    }

    pub(super) fn counts(&self) -> Counts {
        let mut counts = Counts::default();
        for worker in &self.workers {
            counts += worker.counts;
        }
        counts
    }
}
