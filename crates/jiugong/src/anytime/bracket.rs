//! The shortest length, bracketed: a proof raises a bound from below, and a known solution is shortened from above.

use std::time::Duration;

use super::Query;
use crate::approx::Shortener;
use crate::checkpoint::{Saved, SavedSearch};
use crate::limits::{Budget, Limit, Stats};
use crate::optimal::Proof;
use crate::puzzle::Move;
use crate::report::{Event, Outcome, SolveError, Stopped};
use crate::sys::Instant;

/// Slices of proof double from the first. One thread's end at a count, so that its work is repeatable;
/// several threads' end at a time, since how many of them really run at once is not known.
const FIRST_SLICE: u64 = 1 << 10;
const LONGEST_SLICE: u64 = 1 << 20;
const SLICE_TIME: Duration = Duration::from_millis(40);
const REPORT_EVERY: Duration = Duration::from_millis(200);
const SNAPSHOT_EVERY: Duration = Duration::from_secs(15);
/// The most of its own time that a board gives to getting tables, where the best solution found will do.
const TABLES_SHARE: f64 = 0.4;
/// Checking a solution and writing it out is part of the time limit. With millions of steps, that is much of it.
const NANOS_TO_WRITE_A_STEP: u64 = 25;

pub(super) struct Bracket<'a> {
    pub(super) query: Query<'a>,
    pub(super) proof: Proof<'a>,
    pub(super) best: Option<Shortener<'a>>,
    /// What earlier runs did, with this run's shortening added.
    progress: SavedSearch,
    /// What is left.
    pub(super) budget: Budget<'a>,
    /// This run's expansions in the proof.
    pub(super) proof_nodes: u64,
    slice: u64,
    /// The proof's time and expansions at the last report.
    reported: (Duration, u64),
    saved_at: Instant,
}

impl<'a> Bracket<'a> {
    pub(super) fn new(query: Query<'a>, mut progress: SavedSearch) -> Result<Self, SolveError> {
        let Query { start, goal, metric, .. } = query;
        let known = progress.best.take().or_else(|| query.known.map(<[Move]>::to_vec));
        Ok(Self {
            query,
            proof: Proof::new(
                start,
                goal,
                metric,
                query.table_policy()?,
                progress.search.clone().with_floor(query.floor),
            ),
            best: known.map(|moves| Shortener::from(start, goal, metric, moves)),
            progress,
            budget: query.budget(),
            proof_nodes: 0,
            slice: FIRST_SLICE,
            reported: (Duration::ZERO, 0),
            saved_at: Instant::now(),
        })
    }

    pub(super) fn load_tables(&mut self) -> Result<(), Limit> {
        let outlook = self.query.outlook(0, self.budget);
        match self.on_pooled_time(|proof, budget| proof.load_tables(outlook, budget)) {
            // Named tables that took too long: there is still time for a solution without them.
            Err(Limit::Time) if !self.query.needs_proof => Ok(()),
            loaded => loaded,
        }
    }

    /// The outcome, once the search has `ended`.
    pub(super) fn finish(mut self, ended: Result<(), Limit>, had_tables: bool) -> Outcome {
        // Once it has its tables, only a first solution can run out of memory, and it would do so again.
        let may_find = !had_tables || ended.is_err_and(|limit| limit != Limit::Memory);
        let ended = if may_find { self.find_first().and(ended) } else { ended };
        let limit = ended.err().filter(|_| !self.is_proven());
        let settles =
            !self.query.needs_proof && self.best.is_some() && matches!(limit, Some(Limit::Time | Limit::Nodes));
        if limit.is_some() || self.query.within > 1.0 {
            self.progress.settled_after =
                self.query.time_limit.filter(|_| settles && self.query.limits.nodes.is_none());
            self.save();
        }
        let lower_bound = self.proof.lower_bound();
        let stats = Stats::new(
            self.proof.iterations().to_vec(),
            self.progress.shortening,
            self.progress.time + self.proof.time(),
        );
        let solution = |best: Shortener, stats| self.query.solution(best.into_moves(), lower_bound, stats);
        match (limit.filter(|_| !settles), self.best.take()) {
            (None, Some(best)) => Outcome::Solved(solution(best, stats)),
            (limit, best) => {
                let best = best.map(|best| Box::new(solution(best, stats.clone())));
                Outcome::Stopped(Stopped {
                    limit: limit.unwrap_or(Limit::Time),
                    lower_bound,
                    is_solvable: true,
                    best,
                    stats,
                })
            }
        }
    }

    /// The longest solution that would do, as the lower bound stands.
    fn enough(&mut self) -> usize {
        (self.proof.lower_bound() as f64 * self.query.within) as usize
    }

    pub(super) fn is_proven(&mut self) -> bool {
        self.best.as_ref().map(Shortener::length).is_some_and(|length| length <= self.enough())
    }

    /// The expansions of the proof that what is left of the limits would pay for.
    pub(super) fn affordable(&self) -> f64 {
        let rate = self.proof_nodes as f64 / self.proof.time().as_secs_f64();
        self.budget.time_left().map_or(f64::MAX, |left| rate * left.as_secs_f64()).min(self.budget.nodes as f64)
    }

    /// Slices of proof, until it is done or `go_on` says no.
    pub(super) fn prove(&mut self, go_on: impl Fn(&Self) -> bool) -> Result<(), Limit> {
        while !self.is_proven() && go_on(self) {
            // A time limit of 0 still gets one slice, which answers the easiest boards.
            self.budget
                .check()
                .or_else(|limit| if limit == Limit::Time && self.proof_nodes == 0 { Ok(()) } else { Err(limit) })?;
            let slice = self.slice.min((self.affordable() as u64).max(FIRST_SLICE)).min(self.budget.nodes);
            let (before, began) = (self.proof.expanded(), Instant::now());
            let found = self.proof.advance(slice, self.query.threads);
            let (expanded, took) = (self.proof.expanded() - before, began.elapsed());
            (self.budget, self.proof_nodes) = (self.budget.after(expanded), self.proof_nodes + expanded);
            if let Some(moves) = found {
                self.best = Some(Shortener::from(self.query.start, self.query.goal, self.query.metric, moves));
            }
            if self.is_proven() {
                break;
            }
            if self.budget.nodes == 0 {
                return Err(Limit::Nodes);
            }
            self.budget.check()?;
            // The iteration may end at any point, and on average does so early.
            let rest = self.rest_of_iteration();
            self.upgrade_tables(rest.unwrap_or(0) / 4);
            self.report();
            self.slice = match self.query.threads {
                1 => (2 * self.slice).min(LONGEST_SLICE),
                _ if took < SLICE_TIME => 2 * self.slice,
                _ if took > 2 * SLICE_TIME => (self.slice / 2).max(FIRST_SLICE),
                _ => self.slice,
            };
        }
        Ok(())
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
        (budget.memory, budget.threads) = (budget.memory.saturating_sub(taken) / boards_at_once, self.query.threads);
        budget
    }

    /// No limit on time or nodes stands in the way of a first solution.
    fn find_first(&mut self) -> Result<(), Limit> {
        if self.best.is_none() {
            let (began, Query { start, goal, metric, .. }) = (Instant::now(), self.query);
            let first = Shortener::first(start, goal, metric, self.shortening_budget());
            self.progress.time += began.elapsed();
            let steps = self.best.insert(first?).moves().len();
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
        // A little time is kept for putting the result together.
        let (began, bound, mut budget) =
            (Instant::now(), self.proof.lower_bound(), self.shortening_budget().part(0.99 * share));
        budget.nodes = nodes.min(self.budget.part(share).nodes);
        let enough = self.enough();
        if let Some(best) = &mut self.best {
            let tell = |length, moves: &[Move]| self.query.listener.tell(&Event::Shortening { length, moves, bound });
            let counts = best.shorten(enough, budget, &tell);
            self.budget = self.budget.after(counts.expanded);
            self.progress.shortening += counts;
        }
        self.progress.time += began.elapsed();
        self.save_if_due();
        Ok(())
    }

    pub(super) fn upgrade_tables(&mut self, expansions: u64) {
        let outlook = self.query.outlook(expansions.min(self.budget.nodes), self.budget);
        self.on_pooled_time(|proof, budget| proof.upgrade(outlook, budget));
    }

    /// In a batch, getting tables may use a share of the later boards' time, and is then off this board's clock.
    fn on_pooled_time<T>(&mut self, get: impl FnOnce(&mut Proof, Budget) -> T) -> T {
        let share = |limit: Duration| limit.saturating_mul(self.query.boards_after.try_into().unwrap_or(u32::MAX)) / 8;
        let pool = self.query.time_limit.map_or(Duration::ZERO, share);
        let began = Instant::now();
        let own = if self.query.needs_proof { self.budget } else { self.budget.part(TABLES_SHARE).strict() };
        let result = get(&mut self.proof, own.extended(pool));
        self.budget = self.budget.extended(began.elapsed().min(pool));
        result
    }

    fn report(&mut self) {
        let since = self.proof.time().saturating_sub(self.reported.0);
        if since < REPORT_EVERY {
            return;
        }
        let rate = (self.proof_nodes - self.reported.1) as f64 / since.as_secs_f64();
        let rest_of_iteration =
            self.rest_of_iteration().and_then(|rest| Duration::try_from_secs_f64(rest as f64 / rate).ok());
        let expanded = self.proof.expanded();
        self.query.listener.tell(&Event::Searching {
            bound: self.proof.lower_bound(),
            expanded,
            rate,
            rest_of_iteration,
        });
        self.reported = (self.proof.time(), self.proof_nodes);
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
                best: self.best.as_ref().map(|best| best.moves().to_vec()),
                time: self.progress.time + self.proof.time(),
                ..self.progress
            })
        });
    }
}
