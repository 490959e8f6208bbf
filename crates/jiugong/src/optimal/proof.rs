//! One board's search, on the tables that pay.

use std::sync::Arc;
use std::time::Duration;

use super::search::Search;
use super::snapshot::Snapshot;
use crate::limits::{Budget, Iteration, Limit};
use crate::pdb::Walker;
use crate::puzzle::{Board, Metric, Move};
use crate::store::{Outlook, TablePolicy, TableSet};
use crate::sys::Instant;

pub(crate) struct Proof<'a> {
    start: &'a Board,
    goal: &'a Board,
    metric: Metric,
    tables: TablePolicy<'a>,
    /// It is made only when first needed, by which time its tables are loaded.
    search: Option<Search>,
    /// What the search will begin from, while there is none.
    earlier: Snapshot,
    /// Whether this run has searched at all.
    has_advanced: bool,
    time: Duration,
}

impl<'a> Proof<'a> {
    /// `start` can reach `goal`, and `earlier` is empty or from a search of the same pair.
    pub(crate) fn new(
        start: &'a Board,
        goal: &'a Board,
        metric: Metric,
        tables: TablePolicy<'a>,
        earlier: Snapshot,
    ) -> Self {
        Self { start, goal, metric, tables, search: None, earlier, has_advanced: false, time: Duration::ZERO }
    }

    fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| {
            let began = Instant::now();
            let earlier = std::mem::take(&mut self.earlier);
            let search = Search::new(self.start, self.goal, self.metric, self.tables.in_use(), earlier);
            self.time += began.elapsed();
            search
        })
    }

    /// Whether a long pass has just ended, and the next will have new searchers.
    pub(crate) fn is_outgrown(&self) -> bool {
        self.search.as_ref().is_some_and(Search::is_outgrown)
    }

    /// Frees the searchers' memory, until the search next advances.
    pub(crate) fn pause(&mut self) {
        if let Some(search) = self.search.take() {
            self.earlier = search.snapshot();
        }
    }

    /// Goes on with new searchers. The old ones go first, to make room.
    fn restart(&mut self) {
        if self.search.is_some() {
            self.pause();
            self.search();
        }
    }

    /// Gets the tables that the caller has named, or those that an earlier run had come to.
    pub(crate) fn load_tables(&mut self, outlook: Outlook, budget: Budget) -> Result<(), Limit> {
        let loaded = self.tables.load_named(budget);
        let expanded = Iteration::total(self.earlier.iterations()).expanded;
        if expanded > 0 {
            // So that a resumed search goes straight back to its tables.
            self.tables.record(self.tables.equivalent(self.earlier.tables(), expanded), 0);
            self.upgrade(outlook, budget);
        }
        loaded
    }

    /// Gets larger tables, if they would pay.
    pub(crate) fn upgrade(&mut self, outlook: Outlook, budget: Budget) {
        let bound = match &self.search {
            Some(search) => search.lower_bound(),
            None => 0,
        };
        if self.tables.upgrade(Outlook { bound, ..outlook }, budget) {
            self.restart();
        }
    }

    /// What the search takes besides its tables.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.search {
            Some(search) => search.memory().bytes(),
            None => 0,
        }
    }

    /// `None` unless the tables hold true distances.
    pub(crate) fn walker(&self) -> Option<Arc<Walker>> {
        let Some(TableSet::SingleTile(tables)) = &self.tables.in_use().forward else { return None };
        tables.walker().cloned()
    }

    /// Expands at most `expansions` nodes, and returns a shortest solution if it finds one.
    pub(crate) fn advance(&mut self, expansions: u64, threads: usize) -> Option<Vec<Move>> {
        if self.start == self.goal {
            return Some(Vec::new());
        }
        if self.search().is_outgrown() {
            self.restart();
        }
        let expanded_before = self.expanded();
        let began = Instant::now();
        let found = self.search().advance(expansions, threads);
        self.time += began.elapsed();
        self.has_advanced |= expansions > 0;
        self.tables.record(self.expanded() - expanded_before, 0);
        found
    }

    pub(crate) fn lower_bound(&mut self) -> usize {
        // A paused search is not woken for this, which would take its memory back.
        if self.has_advanced && self.search.is_none() {
            return self.earlier.lower_bound();
        }
        self.search().lower_bound()
    }

    pub(crate) fn iterations(&self) -> &[Iteration] {
        match &self.search {
            Some(search) => search.iterations(),
            None => self.earlier.iterations(),
        }
    }

    pub(crate) fn expanded(&self) -> u64 {
        Iteration::total(self.iterations()).expanded
    }

    /// Spent searching in this run, without getting tables.
    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    /// A guess at the expansions that it will take from here to raise the bound to at least `length`.
    pub(crate) fn expected(&self, length: usize) -> Option<u64> {
        self.search.as_ref()?.expected(length)
    }

    /// `None` after a run that got nowhere, perhaps without its tables: that must not replace what was saved.
    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        if !self.has_advanced {
            return None;
        }
        match &self.search {
            Some(search) => Some(search.snapshot()),
            None => Some(self.earlier.clone()),
        }
    }
}

impl Drop for Proof<'_> {
    fn drop(&mut self) {
        // The store counts finished boards, to judge what the rest of a batch will need.
        self.tables.record(0, 1);
    }
}
