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

/// A pass is first cut into this many subtrees for each worker, so that their hands come out alike.
const PATHS_PER_WORKER: usize = 64;
/// A unit takes this share of a worker's time on the pass, so that little is lost at its end, within these limits.
const TIME_SHARE: f64 = 1.0 / 32.0;
const SHORTEST_UNIT: Duration = Duration::from_secs(1);
const LONGEST_UNIT: Duration = Duration::from_secs(30);
/// A shorter solution is looked for at each bound, with this fraction of the pass's expansions.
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
        ledger.close_pass_if_done();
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

    /// `None` while all that is left of the pass is out.
    pub(super) fn split(&mut self, start: &Board, goal: &Board, workers: usize) -> Option<WorkUnit> {
        let (search, unit) =
            (&self.progress.search, |task| WorkUnit { start: start.clone(), goal: goal.clone(), task });
        let (bound, direction, expected) = (search.lower_bound() as u32, search.direction(), search.size_of_pass());
        if std::mem::replace(&mut self.shortened_at, bound as usize) < bound as usize && expected > SHORTENING_DIVISOR {
            let (best, nodes) =
                (self.progress.best.clone().map(Unit), MAX_SHORTENING.min(expected / SHORTENING_DIVISOR));
            return Some(unit(Task::Shorten { best, bound, nodes }));
        }
        let mut paths = self.waiting.pop_front()?;
        if self.waiting.is_empty() && self.out.is_empty() {
            let root = if direction == Direction::Forward { start } else { goal };
            paths = subdivided(root, paths, PATHS_PER_WORKER * workers, bound as usize);
        }
        // What comes back unfinished is dealt out again, as far as that keeps a unit waiting for each worker.
        let hands = (workers + 1).saturating_sub(self.waiting.len()).clamp(1, paths.len());
        paths.sort_by_key(|path| path.0.len());
        let hand = |seat| paths.iter().skip(seat).step_by(hands).cloned().collect::<Vec<_>>();
        self.waiting.extend((1..hands).map(hand));
        let (paths, share) = (hand(0), expected / workers as u64);
        let rate = Iteration::total(search.iterations()).expanded as f64 / self.progress.time.as_secs_f64();
        let time = Duration::try_from_secs_f64(TIME_SHARE * share as f64 / rate).unwrap_or_default();
        let (time, tables) = (time.clamp(SHORTEST_UNIT, LONGEST_UNIT), search.tables().to_owned());
        let unit = unit(Task::Prove(Subtrees { direction, bound, paths: paths.clone(), time, share, tables }));
        self.out.insert(unit.id(), paths);
        Some(unit)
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
        self.close_pass_if_done();
    }

    fn close_pass_if_done(&mut self) {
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
