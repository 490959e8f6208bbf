//! One board's search, from its first pass to its solution.

use super::frontier::{Frontier, Slice, Unit};
use super::schedule::{Pass, Schedule};
use super::searchers::Searchers;
use super::snapshot::{SINGLE_TILE_STRIDE, Snapshot};
use crate::limits::{Counts, Iteration};
use crate::pdb::MaskMemory;
use crate::puzzle::{Board, Metric, Move};
use crate::store::{TableSet, TablesInUse};

pub(super) struct Search {
    searchers: Searchers,
    /// Whether a new search from this one's snapshot would do better.
    is_outgrown: bool,
    /// What a finished pass adds to the bound.
    stride: u32,
    may_probe: bool,
    /// Its `open` is only brought up to date when the frontier is put away.
    state: Snapshot,
    frontier: Option<Box<dyn Frontier>>,
}

impl Search {
    /// `start` can reach `goal`, and `state` is empty or from a search of the same pair.
    pub(super) fn new(start: &Board, goal: &Board, metric: Metric, tables: &TablesInUse, mut state: Snapshot) -> Self {
        let under_way = state.full_pass().map(|pass| pass.direction);
        let searchers = Searchers::new([start, goal], metric, tables, state.bound, under_way);
        let estimate = searchers.estimate();
        let same_tables = state.tables == tables.name;
        if !same_tables {
            tables.name.clone_into(&mut state.tables);
            state.passes = Schedule::default();
        }
        if let Some(pass) = state.current {
            let has_searcher = searchers.get(pass.direction).is_some();
            // What is left of a full pass holds under any tables, but says nothing of a higher bound.
            let still_holds = (same_tables || pass.is_full()) && estimate <= state.bound;
            if !has_searcher || !still_holds {
                state.current = None;
            }
        }
        state.bound = state.bound.max(estimate);
        let stride = if metric == Metric::SingleTile { SINGLE_TILE_STRIDE } else { 1 };
        let may_probe = tables.forward.as_ref().and_then(TableSet::fixed_views).is_some();
        Self { searchers, is_outgrown: false, stride, may_probe, state, frontier: None }
    }

    pub(super) fn is_outgrown(&self) -> bool {
        self.is_outgrown
    }

    pub(super) fn memory(&self) -> MaskMemory {
        self.searchers.memory
    }

    pub(super) fn lower_bound(&self) -> usize {
        self.state.bound as usize
    }

    pub(super) fn iterations(&self) -> &[Iteration] {
        &self.state.iterations
    }

    /// A guess at the expansions that it will take from here to raise the bound to at least `length`.
    pub(super) fn expected(&self, length: usize) -> Option<u64> {
        let done = self.state.expanded_in_full_pass();
        let passes = length.saturating_sub(self.lower_bound()).div_ceil(self.stride as usize);
        self.state.passes.expected(passes, self.stride)?.checked_sub(done)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.state.clone();
        if let Some(frontier) = &self.frontier {
            snapshot.open = frontier.units();
        }
        snapshot
    }

    /// Expands at most `expansions` nodes, and returns a shortest solution if it finds one. The start is not the goal.
    pub(super) fn advance(&mut self, mut expansions: u64, threads: usize) -> Option<Vec<Move>> {
        while expansions > 0 {
            let mut pass = self.current_pass();
            let searcher = self.searchers.get(pass.direction).expect("passes go only where there is a searcher");
            let open = std::mem::take(&mut self.state.open);
            let frontier = self.frontier.get_or_insert_with(|| searcher.open(pass.bound, pass.reserve, &open));
            let allowed = match pass.cap {
                Some(cap) => expansions.min(cap.saturating_sub(pass.expanded)),
                None => expansions,
            };
            let mut counts = Counts::default();
            let slice = frontier.advance(allowed, threads, &mut counts);
            Iteration::count(&mut self.state.iterations, self.state.bound as usize, counts);
            expansions = expansions.saturating_sub(counts.expanded);
            pass.expanded += counts.expanded;
            self.state.current = Some(pass);
            match slice {
                Slice::Found(moves) => return Some(pass.direction.solution(moves)),
                Slice::Unfinished if !pass.has_reached_cap() => {}
                Slice::Unfinished | Slice::Exhausted => self.finish(pass),
            }
            if self.is_outgrown {
                break;
            }
        }
        None
    }

    /// The pass under way, or else a new one over the whole tree.
    fn current_pass(&mut self) -> Pass {
        if let Some(pass) = self.state.current {
            return pass;
        }
        self.state.open = vec![Unit::default()];
        self.state.passes.next(self.state.bound, self.searchers.only_direction(), self.may_probe)
    }

    fn finish(&mut self, pass: Pass) {
        if pass.is_full() {
            self.state.bound += self.stride;
            self.is_outgrown |= self.searchers.are_outgrown_after(pass.expanded);
        }
        self.state.passes.record(pass);
        self.state.current = None;
        self.frontier = None;
    }
}
