//! One board's search, from its first pass to its solution.

use serde::{Deserialize, Serialize};

use super::frontier::{Frontier, Searcher, Slice, Unit};
use super::schedule::{Direction, Pass, Schedule};
use super::{multi_tile, single_tile};
use crate::limits::{Counts, Iteration};
use crate::puzzle::{Board, Metric, Move, undone};
use crate::store::{TableSet, TablesInUse};

/// `start` can reach `goal`, and the tables are for this goal and metric.
pub(super) fn searcher(start: &Board, goal: &Board, metric: Metric, tables: Option<&TableSet>) -> Box<dyn Searcher> {
    match (tables, metric) {
        (Some(TableSet::SingleTile(tables)), _) => single_tile::batched(tables, start, goal),
        (Some(TableSet::MultiTile(tables)), _) => Box::new(multi_tile::Tabled::new(start, goal, tables.clone())),
        (None, Metric::SingleTile) => Box::new(single_tile::Manhattan::new(start, goal)),
        (None, Metric::MultiTile) => Box::new(multi_tile::Plain::new(start, goal)),
    }
}

/// All that a search knows, as plain data. This is part of the checkpoint format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// No solution is shorter.
    bound: u32,
    iterations: Vec<Iteration>,
    /// Names the tables that `passes` were made with.
    tables: String,
    passes: Schedule,
    current: Option<Pass>,
    /// What is left of `current`.
    open: Vec<Unit>,
}

pub(super) struct Search {
    forward: Box<dyn Searcher>,
    backward: Option<Box<dyn Searcher>>,
    /// What a finished pass adds to the bound.
    stride: u32,
    may_probe: bool,
    /// Its `open` is only brought up to date when the frontier is put away.
    state: Snapshot,
    frontier: Option<Box<dyn Frontier>>,
}

impl Snapshot {
    pub(crate) fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    pub(crate) fn lower_bound(&self) -> usize {
        self.bound as usize
    }

    /// For a search that has not begun. No solution is shorter than `floor`, which has a solution's parity or is 0.
    pub(crate) fn with_floor(self, floor: usize) -> Self {
        Self { bound: self.bound.max(floor as u32), ..self }
    }

    pub(crate) fn tables(&self) -> &str {
        &self.tables
    }
}

impl Search {
    /// `start` can reach `goal`, and `state` is empty or from a search of the same pair.
    pub(crate) fn new(start: &Board, goal: &Board, metric: Metric, tables: &TablesInUse, mut state: Snapshot) -> Self {
        let forward = searcher(start, goal, metric, tables.forward.as_ref());
        // A backward proof that is resumed before there are tables must not be thrown away.
        let resumes_backward =
            tables.forward.is_none() && state.current.is_some_and(|pass| pass.direction == Direction::Backward);
        let backward = (tables.backward.is_some() || resumes_backward)
            .then(|| searcher(goal, start, metric, tables.backward.as_ref()));
        let estimate = forward.estimate().max(backward.as_ref().map_or(0, |backward| backward.estimate()));
        let same_tables = state.tables == tables.name;
        if !same_tables {
            (state.tables, state.passes) = (tables.name.to_owned(), Schedule::default());
        }
        // What is left of a proof holds under any tables, but says nothing of a higher bound.
        state.current = state.current.filter(|pass| {
            (pass.direction == Direction::Forward || backward.is_some())
                && (same_tables || pass.cap.is_none())
                && estimate <= state.bound
        });
        state.bound = state.bound.max(estimate);
        // Every single-tile move changes the colour of the blank's cell, so all solutions have one parity.
        let stride = if metric == Metric::SingleTile { 2 } else { 1 };
        let may_probe = matches!(tables.forward, Some(TableSet::SingleTile(_)));
        Self { forward, backward, stride, may_probe, state, frontier: None }
    }

    pub(crate) fn lower_bound(&self) -> usize {
        self.state.bound as usize
    }

    pub(crate) fn iterations(&self) -> &[Iteration] {
        &self.state.iterations
    }

    /// A guess at the expansions that it will take from here to raise the bound to at least `length`.
    pub(crate) fn expected(&self, length: usize) -> Option<u64> {
        let done = self.state.current.filter(|pass| pass.cap.is_none()).map_or(0, |pass| pass.expanded);
        let passes = length.saturating_sub(self.lower_bound()).div_ceil(self.stride as usize);
        self.state.passes.expected(passes, self.stride)?.checked_sub(done)
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.state.clone();
        if let Some(frontier) = &self.frontier {
            snapshot.open = frontier.units();
        }
        snapshot
    }

    /// Expands at most `expansions` nodes, and returns a shortest solution if it finds one. The start is not the goal.
    pub(crate) fn advance(&mut self, mut expansions: u64, threads: usize) -> Option<Vec<Move>> {
        while expansions > 0 {
            let mut pass = self.current_pass();
            let searcher = match (pass.direction, &self.backward) {
                (Direction::Backward, Some(backward)) => backward,
                _ => &self.forward,
            };
            let open = std::mem::take(&mut self.state.open);
            let frontier = self.frontier.get_or_insert_with(|| searcher.open(pass.bound, pass.reserve, &open));
            let allowed = pass.cap.map_or(expansions, |cap| expansions.min(cap.saturating_sub(pass.expanded)));
            let mut counts = Counts::default();
            let slice = frontier.advance(allowed, threads, &mut counts);
            Iteration::count(&mut self.state.iterations, self.state.bound as usize, counts);
            expansions = expansions.saturating_sub(counts.expanded);
            pass.expanded += counts.expanded;
            self.state.current = Some(pass);
            match slice {
                Slice::Found(moves) if pass.direction == Direction::Forward => return Some(moves),
                Slice::Found(moves) => return Some(undone(&moves)),
                Slice::Unfinished if pass.cap.is_none_or(|cap| pass.expanded < cap) => {}
                Slice::Unfinished | Slice::Exhausted => self.finish(pass),
            }
        }
        None
    }

    fn current_pass(&mut self) -> Pass {
        self.state.current.unwrap_or_else(|| {
            self.state.open = vec![Unit::default()];
            self.state.passes.next(self.state.bound, self.backward.is_some(), self.may_probe)
        })
    }

    fn finish(&mut self, pass: Pass) {
        if pass.cap.is_none() {
            self.state.bound += self.stride;
        }
        self.state.passes.record(pass);
        (self.state.current, self.frontier) = (None, None);
    }
}
