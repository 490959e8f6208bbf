//! The anytime search of an ordinary board: a proof raises the lower bound, and a known solution is shortened.

use std::time::Duration;

use super::{Candidate, Incumbent, Query};
use crate::approx::Shortener;
use crate::checkpoint::{Saved, SavedSearch};
use crate::limits::{Budget, Limit, Stats};
use crate::optimal::Proof;
use crate::puzzle::{Board, Move};
use crate::report::{Outcome, SolveError};
use crate::sys::Instant;

/// The proof runs in slices, between which the limits are looked at. The first has this many expansions, and they
/// double from there.
const FIRST_SLICE: u64 = 1 << 10;
/// One thread's slices stop growing at a count, so that its work is repeatable.
const MAX_SLICE: u64 = 1 << 20;
/// Several threads' slices stop growing at a time, since how many of them really run at once is not known.
const SLICE_TIME: Duration = Duration::from_millis(40);
const REPORT_EVERY: Duration = Duration::from_millis(200);
const SNAPSHOT_EVERY: Duration = Duration::from_secs(15);
/// The most of its own time that a board gives to getting tables, where the best solution found will do.
const TABLES_SHARE: f64 = 0.4;
/// In a batch, an early board may overrun to get tables that the later ones will use. It borrows at most their time
/// divided by this.
const BORROWING_DIVISOR: u32 = 8;
/// An iteration may find a solution at any point, so tables must pay within what is left of it divided by this.
const EARLY_END_DIVISOR: u64 = 4;
/// Shortening takes this much of its share. The rest is for putting the result together.
const SHORTENING_MARGIN: f64 = 0.99;
/// Checking a solution and writing it out is part of the time limit. With millions of steps, that is much of it.
const NANOS_TO_WRITE_A_STEP: u64 = 25;

pub(super) struct AnytimeSearch<'a> {
    pub(super) query: Query<'a>,
    start: &'a Board,
    goal: &'a Board,
    pub(super) proof: Proof<'a>,
    /// Its lower bound is the proof's, as of the last [`Self::update_bound`].
    pub(super) incumbent: Incumbent<'a, Shortener<'a>>,
    /// What earlier runs did, with this run's shortening added.
    progress: SavedSearch,
    /// What is left.
    pub(super) budget: Budget<'a>,
    /// This run's expansions in the proof.
    pub(super) proof_nodes: u64,
    /// The expansions of the next slice.
    slice: u64,
    /// The proof's time and expansions at the last report.
    reported_time: Duration,
    reported_nodes: u64,
    saved_at: Instant,
}

impl Candidate for Shortener<'_> {
    fn length(&self) -> usize {
        Shortener::length(self)
    }
}

impl<'a> AnytimeSearch<'a> {
    pub(super) fn new(
        query: Query<'a>,
        start: &'a Board,
        goal: &'a Board,
        known: Option<&[Move]>,
        mut progress: SavedSearch,
    ) -> Result<Self, SolveError> {
        let known = progress.best.take().or_else(|| known.map(<[Move]>::to_vec));
        let best = known.map(|moves| Shortener::with_solution(start, goal, query.metric, moves));
        let earlier = progress.search.clone().with_floor(query.floor);
        Ok(Self {
            query,
            start,
            goal,
            proof: Proof::new(start, goal, query.metric, query.table_policy(start, goal)?, earlier),
            incumbent: Incumbent::new(query, best),
            progress,
            budget: query.budget(),
            proof_nodes: 0,
            slice: FIRST_SLICE,
            reported_time: Duration::ZERO,
            reported_nodes: 0,
            saved_at: Instant::now(),
        })
    }

    pub(super) fn load_tables(&mut self) -> Result<(), Limit> {
        let outlook = self.query.outlook(0, self.budget);
        match self.on_borrowed_time(|proof, budget| proof.load_tables(outlook, budget)) {
            // Named tables that took too long: there is still time for a solution without them.
            Err(Limit::Time) if !self.query.needs_proof => Ok(()),
            loaded => loaded,
        }
    }

    /// The outcome, once the search has `ended`.
    pub(super) fn finish(mut self, mut ended: Result<(), Limit>, had_tables: bool) -> Outcome {
        // Once it has its tables, only a first solution can run out of memory, and it would do so again.
        if !had_tables || ended.is_err_and(|limit| limit != Limit::Memory) {
            ended = self.find_first().and(ended);
        }
        let limit = if self.is_proven() { None } else { ended.err() };
        if limit.is_some() || self.query.within > 1.0 {
            let has_settled = limit.is_some_and(|limit| self.incumbent.settles_at(limit));
            let had_all_its_time = has_settled && self.query.limits.nodes.is_none();
            self.progress.settled_after = if had_all_its_time { self.query.time_limit } else { None };
            self.save();
        }
        self.update_bound();
        let time = self.progress.time + self.proof.time();
        let stats = Stats::new(self.proof.iterations().to_vec(), self.progress.shortening, time);
        self.incumbent.into_outcome(limit, true, stats, |best, lower_bound, stats| {
            self.query.solution(self.start, self.goal, best.into_moves(), lower_bound, stats)
        })
    }

    fn update_bound(&mut self) {
        self.incumbent.lower_bound = self.proof.lower_bound();
    }

    pub(super) fn is_proven(&mut self) -> bool {
        // Asking for its bound sets the proof up, which is put off for as long as can be.
        if self.incumbent.best.is_none() {
            return false;
        }
        self.update_bound();
        self.incumbent.is_proven()
    }

    /// The expansions of the proof that what is left of the limits would pay for.
    pub(super) fn affordable(&self) -> f64 {
        let nodes = self.budget.nodes as f64;
        let Some(left) = self.budget.time_left() else { return nodes };
        let rate = self.proof_nodes as f64 / self.proof.time().as_secs_f64();
        nodes.min(rate * left.as_secs_f64())
    }

    /// Slices of proof, until it is done or `go_on` says no.
    pub(super) fn prove(&mut self, go_on: impl Fn(&Self) -> bool) -> Result<(), Limit> {
        while !self.is_proven() && go_on(self) {
            match self.budget.check() {
                // A time limit of 0 still gets one slice, which answers the easiest boards.
                Err(Limit::Time) if self.proof_nodes == 0 => {}
                checked => checked?,
            }
            let took = self.prove_one_slice();
            if self.is_proven() {
                break;
            }
            if self.budget.nodes == 0 {
                return Err(Limit::Nodes);
            }
            self.budget.check()?;
            let rest = self.rest_of_iteration().unwrap_or(0);
            self.upgrade_tables(rest / EARLY_END_DIVISOR);
            self.report();
            self.slice = match self.query.threads {
                1 => (2 * self.slice).min(MAX_SLICE),
                _ if took < SLICE_TIME => 2 * self.slice,
                _ if took > 2 * SLICE_TIME => (self.slice / 2).max(FIRST_SLICE),
                _ => self.slice,
            };
        }
        Ok(())
    }

    /// Returns how long it took.
    fn prove_one_slice(&mut self) -> Duration {
        let slice = self.slice.min((self.affordable() as u64).max(FIRST_SLICE)).min(self.budget.nodes);
        let before = self.proof.expanded();
        let began = Instant::now();
        let found = self.proof.advance(slice, self.query.threads);
        let took = began.elapsed();
        let expanded = self.proof.expanded() - before;
        self.budget = self.budget.after(expanded);
        self.proof_nodes += expanded;
        if let Some(shortest) = found {
            self.incumbent.best = Some(Shortener::with_solution(self.start, self.goal, self.query.metric, shortest));
        }
        took
    }

    fn rest_of_iteration(&mut self) -> Option<u64> {
        let next = self.proof.lower_bound() + 1;
        self.proof.expected(next)
    }

    /// With this board's threads, and its part of the memory that the tables and the proof leave.
    fn shortening_budget(&self) -> Budget<'a> {
        let mut budget = self.budget;
        let boards_at_once = (budget.threads / self.query.threads) as u64;
        let taken = self.query.store.bytes() + self.proof.bytes();
        budget.memory = budget.memory.saturating_sub(taken) / boards_at_once;
        budget.threads = self.query.threads;
        budget
    }

    /// No limit on time or nodes stands in the way of a first solution.
    fn find_first(&mut self) -> Result<(), Limit> {
        if self.incumbent.best.is_none() {
            let began = Instant::now();
            let first = Shortener::first(self.start, self.goal, self.query.metric, self.shortening_budget());
            self.progress.time += began.elapsed();
            let steps = self.incumbent.best.insert(first?).moves().len();
            self.budget = self.budget.reserving(Duration::from_nanos(NANOS_TO_WRITE_A_STEP * steps as u64));
        }
        Ok(())
    }

    /// Spends a `share` of what is left, and at most `nodes`, on a shorter solution.
    pub(super) fn shorten(&mut self, share: f64, nodes: u64) -> Result<(), Limit> {
        self.find_first()?;
        if self.is_proven() {
            return Ok(());
        }
        self.budget.check()?;
        let began = Instant::now();
        let mut budget = self.shortening_budget().part(SHORTENING_MARGIN * share);
        budget.nodes = nodes.min(self.budget.part(share).nodes);
        let mut best = self.incumbent.best.take().expect("a first solution was found");
        let tell = |length, moves: &[Move]| self.incumbent.tell_solution(length, moves);
        let counts = best.shorten(self.incumbent.target_length(), budget, &tell);
        self.incumbent.best = Some(best);
        self.budget = self.budget.after(counts.expanded);
        self.progress.shortening += counts;
        self.progress.time += began.elapsed();
        self.save_if_due();
        Ok(())
    }

    pub(super) fn upgrade_tables(&mut self, expansions: u64) {
        let outlook = self.query.outlook(expansions.min(self.budget.nodes), self.budget);
        self.on_borrowed_time(|proof, budget| proof.upgrade(outlook, budget));
    }

    /// Runs `get_tables`. As far as it uses time that is borrowed from later boards, it is off this board's clock.
    fn on_borrowed_time<T>(&mut self, get_tables: impl FnOnce(&mut Proof, Budget) -> T) -> T {
        let boards_after = u32::try_from(self.query.boards_after).unwrap_or(u32::MAX);
        let borrowed = self.query.time_limit.unwrap_or_default().saturating_mul(boards_after) / BORROWING_DIVISOR;
        let began = Instant::now();
        let own = if self.query.needs_proof { self.budget } else { self.budget.part(TABLES_SHARE).strict() };
        let result = get_tables(&mut self.proof, own.extended(borrowed));
        self.budget = self.budget.extended(began.elapsed().min(borrowed));
        result
    }

    fn report(&mut self) {
        let since = self.proof.time().saturating_sub(self.reported_time);
        if since < REPORT_EVERY {
            return;
        }
        let rate = (self.proof_nodes - self.reported_nodes) as f64 / since.as_secs_f64();
        let rest = self.rest_of_iteration().and_then(|nodes| Duration::try_from_secs_f64(nodes as f64 / rate).ok());
        self.update_bound();
        self.incumbent.tell_progress(self.proof.expanded(), rate, rest);
        self.reported_time = self.proof.time();
        self.reported_nodes = self.proof_nodes;
        self.save_if_due();
    }

    fn save_if_due(&mut self) {
        if self.saved_at.elapsed() >= SNAPSHOT_EVERY {
            self.saved_at = Instant::now();
            self.save();
        } else {
            self.query.flush();
        }
    }

    fn save(&self) {
        self.query.save(|| {
            Saved::Searching(SavedSearch {
                search: self.proof.snapshot().unwrap_or_else(|| self.progress.search.clone()),
                best: self.incumbent.best.as_ref().map(|best| best.moves().to_vec()),
                time: self.progress.time + self.proof.time(),
                ..self.progress
            })
        });
    }
}
