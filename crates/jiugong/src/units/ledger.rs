//! One hard board's accounts: which subtrees of the present bound are waiting, and which are out with workers.
//!
//! Every subtree that has not been searched is in exactly one of the two, and leaves only when its result is merged.
//! The bound rises when both are empty.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::message::{Searched, Subtrees, Task, WorkUnit};
use crate::checkpoint::SavedSearch;
use crate::limits::{Counts, Iteration};
use crate::optimal::{Direction, Unit};
use crate::puzzle::{Board, Move};

/// An iteration is first cut into this many subtrees for each worker, so that their shares come out alike.
const PATHS_PER_WORKER: usize = 64;
/// A unit takes this share of a worker's time on the iteration, so that little is lost at its end, within these limits.
const TIME_SHARE: f64 = 1.0 / 32.0;
const MIN_UNIT_TIME: Duration = Duration::from_secs(1);
const MAX_UNIT_TIME: Duration = Duration::from_secs(30);
/// A shorter solution is looked for at each bound, with this fraction of the iteration's expansions.
const SHORTENING_DIVISOR: u64 = 512;
const MAX_SHORTENING: u64 = 1 << 26;

pub(super) struct Ledger {
    /// Its open subtrees are those below.
    progress: SavedSearch,
    waiting: VecDeque<Vec<Unit>>,
    /// By their units' ids.
    out: BTreeMap<String, Vec<Unit>>,
    /// The bound at which a shorter solution was last looked for.
    shortened_at: usize,
    /// For the next bound.
    direction: Direction,
}

impl Ledger {
    pub(super) fn new(mut progress: SavedSearch) -> Self {
        let direction = progress.search.direction();
        let waiting = [progress.search.take_proof(direction)].into();
        let mut ledger = Self { progress, waiting, out: BTreeMap::new(), shortened_at: 0, direction };
        ledger.close_iteration_if_done();
        ledger
    }

    pub(super) fn is_proven(&self) -> bool {
        self.progress.best.as_ref().is_some_and(|best| best.len() <= self.progress.search.lower_bound())
    }

    /// Without its open subtrees.
    pub(super) fn progress(&self) -> &SavedSearch {
        &self.progress
    }

    /// As an ordinary search would have saved it.
    pub(super) fn saved(&self) -> SavedSearch {
        let mut open: Vec<Unit> = self.waiting.iter().chain(self.out.values()).flatten().cloned().collect();
        open.sort_by_key(|path| path.0.len());
        SavedSearch { search: self.progress.search.with_open(open), best: self.progress.best.clone(), ..self.progress }
    }

    /// `None` while all that is left of the iteration is out.
    pub(super) fn split(&mut self, start: &Board, goal: &Board, workers: usize) -> Option<WorkUnit> {
        let unit = |task| WorkUnit { start: start.clone(), goal: goal.clone(), task };
        if let Some(task) = self.shortening_task() {
            return Some(unit(task));
        }
        let search = &self.progress.search;
        let bound = search.lower_bound();
        let direction = search.direction();
        let share = search.size_of_pass() / workers as u64;
        let tables = search.tables().to_owned();

        let mut paths = self.waiting.pop_front()?;
        if self.waiting.is_empty() && self.out.is_empty() {
            let root = if direction == Direction::Forward { start } else { goal };
            paths = subdivided(root, paths, PATHS_PER_WORKER * workers, bound);
        }
        let paths = self.deal(paths, workers);
        let time = self.unit_time(share);
        let subtrees = Subtrees { direction, bound: bound as u32, paths: paths.clone(), time, share, tables };
        let unit = unit(Task::Prove(subtrees));
        self.out.insert(unit.id(), paths);
        Some(unit)
    }

    /// The search for a shorter solution, once at each bound.
    fn shortening_task(&mut self) -> Option<Task> {
        let bound = self.progress.search.lower_bound();
        let expected = self.progress.search.size_of_pass();
        let is_new_bound = self.shortened_at < bound;
        self.shortened_at = bound;
        if !is_new_bound || expected <= SHORTENING_DIVISOR {
            return None;
        }
        let nodes = MAX_SHORTENING.min(expected / SHORTENING_DIVISOR);
        Some(Task::Shorten { best: self.progress.best.clone().map(Unit), bound: bound as u32, nodes })
    }

    /// Deals `paths` into as many lists as keep one waiting for each worker, and returns the first. The others wait.
    fn deal(&mut self, mut paths: Vec<Unit>, workers: usize) -> Vec<Unit> {
        let lists = (workers + 1).saturating_sub(self.waiting.len()).clamp(1, paths.len());
        paths.sort_by_key(|path| path.0.len());
        let list = |first| paths.iter().skip(first).step_by(lists).cloned().collect::<Vec<_>>();
        self.waiting.extend((1..lists).map(list));
        list(0)
    }

    /// How long a unit may take, where each worker has about `share` expansions to make in this iteration.
    fn unit_time(&self, share: u64) -> Duration {
        let expanded = Iteration::total(self.progress.search.iterations()).expanded;
        let rate = expanded as f64 / self.progress.time.as_secs_f64();
        let time = Duration::try_from_secs_f64(TIME_SHARE * share as f64 / rate).unwrap_or_default();
        time.clamp(MIN_UNIT_TIME, MAX_UNIT_TIME)
    }

    /// A solution in it has been replayed.
    pub(super) fn merge(&mut self, id: &str, searched: &Searched) {
        if self.out.remove(id).is_none() {
            return;
        }
        let search = &mut self.progress.search;
        search.count(searched.counts, &searched.tables);
        self.progress.time += searched.time;
        if searched.should_turn {
            self.direction = search.direction().opposite();
        }
        if let Some(solution) = &searched.solution {
            return self.offer(&solution.0, Counts::default(), Duration::ZERO);
        }
        self.waiting.push_back(searched.rest.clone());
        self.close_iteration_if_done();
    }

    fn close_iteration_if_done(&mut self) {
        self.waiting.retain(|paths| !paths.is_empty());
        if self.waiting.is_empty() && self.out.is_empty() && !self.is_proven() {
            self.progress.search.close_proof();
            self.waiting.push_back(self.progress.search.take_proof(self.direction));
        }
    }

    /// `moves` lead from the start to the goal.
    pub(super) fn offer(&mut self, moves: &[Move], counts: Counts, time: Duration) {
        if self.progress.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            self.progress.best = Some(moves.to_vec());
        }
        self.progress.shortening += counts;
        self.progress.time += time;
    }
}

/// The same subtrees, as at least `wanted` paths if the bound leaves room. That takes no tables: a worker finds that a
/// path is a duplicate or past the bound, and skips it.
fn subdivided(root: &Board, mut paths: Vec<Unit>, wanted: usize, bound: usize) -> Vec<Unit> {
    paths.sort_by_key(|path| path.0.len());
    let mut paths = VecDeque::from(paths);
    while paths.len() < wanted && paths[0].0.len() + 1 < bound {
        let Unit(path) = &paths[0];
        let onward = Move::ALL.into_iter().filter(|step| path.last() != Some(&step.opposite()));
        let children = onward.map(|step| Unit([path.as_slice(), &[step]].concat()));
        let children: Vec<Unit> = children.filter(|child| root.after(&child.0).is_ok()).collect();
        if children.is_empty() {
            break;
        }
        paths.pop_front();
        paths.extend(children);
    }
    paths.into()
}
