//! The proof in single-tile moves: the engine, on the tables that pay.

use std::time::{Duration, Instant};

use super::Proof;
use crate::engine::{Iteration, Search, Snapshot, Walker};
use crate::puzzle::Move;
use crate::solver::job::Job;
use crate::solver::recipe::Order;
use crate::solver::upgrade::{Outfit, Outlook};
use crate::solver::{Budget, Limit, SolveError};

pub(in crate::solver) struct StepProof<'a> {
    job: Job<'a>,
    outfit: Outfit<'a>,
    named: Vec<Order>,
    /// It begins from `earlier` when first needed, so that it begins with its tables.
    search: Option<Search<'a>>,
    earlier: Snapshot,
    time: Duration,
}

impl<'a> StepProof<'a> {
    pub(in crate::solver) fn new(job: Job<'a>, earlier: Snapshot) -> Result<Self, SolveError> {
        let outfit = Outfit::at_hand(job.solver, job.start, job.goal);
        let (named, earlier) = (outfit.named_orders()?, earlier.with_floor(job.floor));
        Ok(Self { job, outfit, named, search: None, earlier, time: Duration::ZERO })
    }

    /// `None` unless the tables hold true distances.
    pub(in crate::solver) fn walker(&self) -> Option<Walker> {
        self.outfit.equipment.forward.as_ref().and_then(Walker::new)
    }

    fn search(&mut self) -> &mut Search<'a> {
        self.search.get_or_insert_with(|| {
            let began = Instant::now();
            let search =
                Search::new(self.job.start, self.job.goal, &self.outfit.equipment, std::mem::take(&mut self.earlier));
            self.time += began.elapsed();
            search
        })
    }
}

impl Proof for StepProof<'_> {
    fn equip(&mut self, budget: Budget) -> Result<(), Limit> {
        let fetched = self.outfit.fetch(std::mem::take(&mut self.named), budget);
        if self.earlier.expanded() > 0 {
            self.outfit.record_earlier(self.earlier.tables(), self.earlier.expanded());
            self.reconsider(0, budget);
        }
        fetched
    }

    fn reconsider(&mut self, expansions: u64, budget: Budget) {
        let bound = self.search.as_ref().map_or(0, Search::lower_bound);
        let outlook = Outlook { expansions, boards: self.job.boards_after, threads: self.job.solver.threads, bound };
        if self.outfit.reconsider(outlook, budget)
            && let Some(search) = self.search.take()
        {
            self.earlier = search.snapshot();
            self.search().resume_from(&search);
        }
    }

    fn advance(&mut self, expansions: u64) -> Option<Vec<Move>> {
        let (threads, before) = (self.job.threads, self.search().expanded());
        let began = Instant::now();
        let found = self.search().advance(expansions, threads);
        self.time += began.elapsed();
        let expanded = self.search().expanded() - before;
        self.outfit.record(expanded, 0);
        found
    }

    fn lower_bound(&mut self) -> usize {
        self.search().lower_bound()
    }

    fn iterations(&self) -> &[Iteration] {
        self.search.as_ref().map_or(self.earlier.iterations(), Search::iterations)
    }

    fn time(&self) -> Duration {
        self.time
    }

    fn expected(&self, length: usize) -> Option<u64> {
        self.search.as_ref()?.expected(length)
    }

    /// A run that got nowhere, perhaps without its tables, must not replace what was saved.
    fn snapshot(&self) -> Option<Snapshot> {
        self.search.as_ref().filter(|search| search.has_advanced()).map(Search::snapshot)
    }
}

impl Drop for StepProof<'_> {
    fn drop(&mut self) {
        self.outfit.record(0, 1);
    }
}
