//! One board's search: a proof from below and a shortening from above, which share its limits until they meet.

mod strategy;

use std::time::{Duration, Instant};

use super::checkpoint::{Progress, Saved};
use super::job::Job;
use super::proof::Proof;
use super::{Budget, Event, Limit, Outcome, Stats, Stopped};
use crate::approx::{Allowance, GaveUp, Shortener, Tally};
use crate::puzzle::Move;

/// Slices of proof double from the first. One thread's end at a count, so that its work is repeatable;
/// several threads' end at a time, since how many of them really run at once is not known.
const FIRST_SLICE: u64 = 1 << 10;
const LONGEST_SLICE: u64 = 1 << 20;
const SLICE_TIME: Duration = Duration::from_millis(40);
const REPORT_EVERY: Duration = Duration::from_millis(200);
const SNAPSHOT_EVERY: Duration = Duration::from_secs(15);
/// The most of its own time that a board gives to getting tables, where the best solution found will do.
const TABLES_SHARE: f64 = 0.4;

pub(super) struct Pursuit<'a, P> {
    job: Job<'a>,
    pub(super) proof: P,
    equipped: Result<(), Limit>,
    best: Option<Shortener<'a>>,
    /// What earlier runs did, with this run's shortening added.
    progress: Progress,
    budget: Budget<'a>,
    nodes_left: u64,
    /// This run's expansions in the proof.
    proved: u64,
    slice: u64,
    /// The proof's time and expansions at the last report.
    reported: (Duration, u64),
    saved_at: Instant,
}

impl<'a, P: Proof> Pursuit<'a, P> {
    pub(super) fn new(job: Job<'a>, proof: P, mut progress: Progress) -> Self {
        let known = progress.best.take().or_else(|| job.known.map(<[Move]>::to_vec));
        Self {
            job,
            proof,
            equipped: Ok(()),
            best: known.map(|moves| Shortener::from(job.start, job.goal, job.metric, moves)),
            progress,
            budget: Budget { abandoned: job.abandoned, ..Budget::new(&job.solver.cancel, job.time_limit) },
            nodes_left: job.solver.node_limit.unwrap_or(u64::MAX),
            proved: 0,
            slice: FIRST_SLICE,
            reported: (Duration::ZERO, 0),
            saved_at: Instant::now(),
        }
    }

    pub(super) fn equip(&mut self) {
        self.equipped = match self.on_pooled_time(P::equip) {
            // Named tables that took too long: there is still time for a solution without them.
            Err(Limit::Time) if !self.job.insists => Ok(()),
            equipped => equipped,
        };
    }

    pub(super) fn finish(mut self) -> Outcome {
        let ended = self.equipped.and_then(|()| if self.job.insists { self.insist() } else { self.do_the_best() });
        // Once it has its tables, only a first solution can run out of memory, and it would do so again.
        let may_find = self.equipped.is_err() || ended.is_err_and(|limit| limit != Limit::Memory);
        let ended = if may_find { self.find_first().and(ended) } else { ended };
        let limit = ended.err().filter(|_| !self.is_proven());
        let settles = !self.job.insists && self.best.is_some() && matches!(limit, Some(Limit::Time | Limit::Nodes));
        if limit.is_some() {
            self.progress.settled_after =
                self.job.time_limit.filter(|_| settles && self.job.solver.node_limit.is_none());
            self.save();
        }
        let lower_bound = self.proof.lower_bound();
        let stats = Stats::new(
            self.proof.iterations().to_vec(),
            self.progress.shortening,
            self.progress.time + self.proof.time(),
        );
        let solution = |best: Shortener, stats| self.job.solution(best.into_moves(), lower_bound, stats);
        match (limit.filter(|_| !settles), self.best.take()) {
            (None, Some(best)) => Outcome::Solved(solution(best, stats)),
            (limit, best) => {
                let best = best.map(|best| Box::new(solution(best, stats.clone())));
                Outcome::Stopped(Stopped { limit: limit.unwrap_or(Limit::Time), lower_bound, best, stats })
            }
        }
    }

    fn is_proven(&mut self) -> bool {
        self.best.as_ref().is_some_and(|best| best.length() <= self.proof.lower_bound())
    }

    /// The expansions of the proof that what is left of the limits would pay for.
    fn affordable(&self) -> f64 {
        let rate = self.proved as f64 / self.proof.time().as_secs_f64();
        self.budget.time_left().map_or(f64::MAX, |left| rate * left.as_secs_f64()).min(self.nodes_left as f64)
    }

    /// Slices of proof, until it is done or `go_on` says no.
    fn prove(&mut self, go_on: impl Fn(&Self) -> bool) -> Result<(), Limit> {
        while !self.is_proven() && go_on(self) {
            // A time limit of 0 still gets one slice, which answers the easiest boards.
            self.budget
                .check()
                .or_else(|limit| if limit == Limit::Time && self.proved == 0 { Ok(()) } else { Err(limit) })?;
            let expanded = |proof: &P| proof.iterations().iter().map(|iteration| iteration.expanded).sum::<u64>();
            let (before, began) = (expanded(&self.proof), Instant::now());
            let found =
                self.proof.advance(self.slice.min((self.affordable() as u64).max(FIRST_SLICE)).min(self.nodes_left));
            let (expanded, took) = (expanded(&self.proof) - before, began.elapsed());
            (self.nodes_left, self.proved) = (self.nodes_left - expanded, self.proved + expanded);
            if let Some(moves) = found {
                self.best = Some(Shortener::from(self.job.start, self.job.goal, self.job.metric, moves));
            }
            if self.is_proven() {
                break;
            }
            if self.nodes_left == 0 {
                return Err(Limit::Nodes);
            }
            self.budget.check()?;
            // The iteration may end at any point, and on average does so early.
            let rest = self.rest_of_iteration();
            self.reconsider(rest.unwrap_or(0) / 4);
            self.report();
            self.slice = match self.job.threads {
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

    /// What the tables leave, as this job's part of it.
    fn memory(&self) -> u64 {
        let solver = self.job.solver;
        solver.memory.saturating_sub(solver.shelf.lock().held_bytes()) / (solver.threads / self.job.threads) as u64
    }

    /// No limit on time or nodes stands in the way of a first solution.
    fn find_first(&mut self) -> Result<(), Limit> {
        if self.best.is_none() {
            let (began, job) = (Instant::now(), self.job);
            let go_on = || self.budget.check() != Err(Limit::Cancelled);
            let first = Shortener::first(job.start, job.goal, job.metric, self.memory(), &go_on);
            self.progress.time += began.elapsed();
            self.best =
                Some(first.map_err(|cause| if cause == GaveUp::TooLong { Limit::Memory } else { Limit::Cancelled })?);
        }
        Ok(())
    }

    /// Spends a `share` of what is left, and at most `nodes`, on a shorter solution.
    fn shorten(&mut self, share: f64, nodes: u64) -> Result<(), Limit> {
        self.find_first()?;
        if self.is_proven() {
            return Ok(());
        }
        self.budget.check()?;
        let (began, tally, budget, floor) = (Instant::now(), Tally::default(), self.budget, self.proof.lower_bound());
        let allowance = Allowance {
            until: budget.time_left().map(|left| began + left.mul_f64(0.99 * share)),
            nodes: nodes.min((self.nodes_left as f64 * share) as u64).min(self.nodes_left),
            memory: self.memory(),
            threads: self.job.threads,
            go_on: &|| budget.check().is_ok(),
            tally: &tally,
        };
        if let Some(best) = &mut self.best {
            let tell = |length| self.job.solver.tell(&Event::Shortening { length, bound: floor });
            best.shorten(floor, &allowance, &tell);
        }
        self.nodes_left = self.nodes_left.saturating_sub(tally.counts()[0]);
        self.progress.shortening = [0, 1].map(|kind| self.progress.shortening[kind] + tally.counts()[kind]);
        self.progress.time += began.elapsed();
        self.save_if_due();
        Ok(())
    }

    fn reconsider(&mut self, expansions: u64) {
        let expansions = expansions.min(self.nodes_left);
        self.on_pooled_time(|proof, budget| proof.reconsider(expansions, budget));
    }

    /// In a batch, getting tables may use a share of the later boards' time, and is then off this board's clock.
    fn on_pooled_time<T>(&mut self, get: impl FnOnce(&mut P, Budget) -> T) -> T {
        let share = |limit: Duration| limit.saturating_mul(self.job.boards_after.try_into().unwrap_or(u32::MAX)) / 8;
        let pool = self.job.time_limit.map_or(Duration::ZERO, share);
        let began = Instant::now();
        let own = if self.job.insists { self.budget } else { self.budget.shortened(TABLES_SHARE) };
        let result = get(&mut self.proof, own.extended(pool));
        self.budget = self.budget.extended(began.elapsed().min(pool));
        result
    }

    fn report(&mut self) {
        let since = self.proof.time().saturating_sub(self.reported.0);
        if since < REPORT_EVERY {
            return;
        }
        let rate = (self.proved - self.reported.1) as f64 / since.as_secs_f64();
        let rest_of_iteration =
            self.rest_of_iteration().and_then(|rest| Duration::try_from_secs_f64(rest as f64 / rate).ok());
        let expanded = self.proof.iterations().iter().map(|iteration| iteration.expanded).sum();
        self.job.solver.tell(&Event::Searching { bound: self.proof.lower_bound(), expanded, rate, rest_of_iteration });
        self.reported = (self.proof.time(), self.proved);
        self.save_if_due();
    }

    fn save_if_due(&mut self) {
        if self.saved_at.elapsed() >= SNAPSHOT_EVERY {
            self.saved_at = Instant::now();
            self.save();
        } else {
            self.job.flush();
        }
    }

    fn save(&self) {
        self.job.save(|| {
            Saved::Searching(Progress {
                search: self.proof.snapshot().unwrap_or_else(|| self.progress.search.clone()),
                best: self.best.as_ref().map(|best| best.moves().to_vec()),
                time: self.progress.time + self.proof.time(),
                ..self.progress
            })
        });
    }
}
