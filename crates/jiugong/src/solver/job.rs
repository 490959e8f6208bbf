//! One board, from its request to its outcome.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::checkpoint::{Checkpoint, Saved};
use super::upgrade::{Outfit, Outlook};
use super::{Cancel, Event, Limit, Outcome, Solution, SolveError, Solver, Stats, Stopped};
use crate::engine::{Search, Snapshot, Walker};
use crate::puzzle::{Board, Move, Unsolvable};

/// Boards of up to this many cells are always solved shortest; larger ones get `DEFAULT_TIME`.
pub(super) const ALWAYS_SHORTEST: usize = 16;
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// Slices of search double from the first. One thread's end at a count, so that its work is repeatable;
/// several threads' end at a time, since how many of them really run at once is not known.
const FIRST_SLICE: u64 = 1 << 10;
const LONGEST_SLICE: u64 = 1 << 20;
const SLICE_TIME: Duration = Duration::from_millis(40);
const REPORT_EVERY: Duration = Duration::from_millis(200);
const SNAPSHOT_EVERY: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) solver: &'a Solver,
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) threads: usize,
    pub(super) time_limit: Option<Duration>,
    /// Boards of the batch that come after this one.
    pub(super) boards_after: usize,
    pub(super) abandoned: Option<&'a Cancel>,
    /// With this board's place in it.
    pub(super) checkpoint: Option<(&'a Checkpoint<'a>, usize)>,
}

impl<'a> Job<'a> {
    pub(super) fn alone(solver: &'a Solver, start: &'a Board, goal: &'a Board) -> Self {
        let by_default = !solver.optimal && goal.size().cells() > ALWAYS_SHORTEST;
        let time_limit = solver.time_limit.or(by_default.then_some(DEFAULT_TIME));
        Self {
            solver,
            start,
            goal,
            time_limit,
            threads: solver.threads,
            boards_after: 0,
            abandoned: None,
            checkpoint: None,
        }
    }

    /// `exact` carries a table of true distances from one board to the next, which then takes no lock.
    pub(super) fn run(self, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        let (start, goal) = (self.start, self.goal);
        SolveError::check_sizes(start, goal)?;
        if let Some(unsolvable) = Unsolvable::between(start, goal) {
            return Ok(Outcome::Unsolvable(unsolvable));
        }
        let (snapshot, time) = match self.checkpoint.and_then(|(checkpoint, index)| checkpoint.saved(index)) {
            Some(Saved::Solved(solution)) => return Ok(Outcome::Solved(solution)),
            Some(Saved::Searching(snapshot, time)) => (snapshot, time),
            None => (Snapshot::default(), Duration::ZERO),
        };
        let outcome = match exact.as_ref().and_then(|walker| self.descend(walker)) {
            Some(outcome) => outcome,
            None => Run::new(self, time).solve(snapshot, exact)?,
        };
        if let Outcome::Solved(solution) = &outcome {
            self.save(|| Saved::Solved(solution.clone()));
        }
        Ok(outcome)
    }

    /// `None` unless the walker knows the true distances to this goal.
    fn descend(&self, walker: &Walker) -> Option<Outcome> {
        let began = Instant::now();
        let (moves, iteration) = walker.descend(self.start, self.goal)?;
        if self.solver.node_limit.is_some_and(|limit| iteration.expanded > limit) {
            return None;
        }
        Some(self.shortest(moves, Stats::new(vec![iteration], began.elapsed())))
    }

    fn shortest(&self, moves: Vec<Move>, stats: Stats) -> Outcome {
        let length = moves.len();
        Outcome::Solved(
            Solution::replayed(self.start, self.goal, moves, length, stats).expect("the search ends at the goal"),
        )
    }

    fn save(&self, saved: impl FnOnce() -> Saved) {
        if let Some((checkpoint, index)) = self.checkpoint {
            checkpoint.update(index, saved());
            self.flush();
        }
    }

    fn flush(&self) {
        if let Some(Err(error)) = self.checkpoint.map(|(checkpoint, _)| checkpoint.save_if_due()) {
            self.solver.tell(&Event::NotSaved { error: &error });
        }
    }
}

/// A job's search, with its clocks.
struct Run<'a> {
    job: Job<'a>,
    outfit: Outfit<'a>,
    budget: Budget<'a>,
    /// Spent searching, in earlier runs too.
    time: Duration,
    nodes_left: u64,
    /// The time and the expansions at the last report.
    reported: (Duration, u64),
    snapshot_at: Duration,
}

impl<'a> Run<'a> {
    fn new(job: Job<'a>, time: Duration) -> Self {
        let solver = job.solver;
        Self {
            job,
            outfit: Outfit::at_hand(solver, job.start, job.goal),
            budget: Budget { abandoned: job.abandoned, ..Budget::new(&solver.cancel, job.time_limit) },
            time,
            nodes_left: solver.node_limit.unwrap_or(u64::MAX),
            reported: (time, 0),
            snapshot_at: time,
        }
    }

    fn solve(mut self, snapshot: Snapshot, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        let orders = self.outfit.named_orders()?;
        let fetched = self.on_pooled_time(|outfit, budget| outfit.fetch(orders, budget));
        if snapshot.expanded() > 0 {
            self.reported.1 = snapshot.expanded();
            self.outfit.record_earlier(snapshot.tables(), snapshot.expanded());
            self.reconsider(0, 0);
        }
        *exact = self.outfit.equipment.forward.as_ref().and_then(Walker::new);
        if let Some(outcome) = exact.as_ref().and_then(|walker| self.job.descend(walker)) {
            return Ok(outcome);
        }
        let mut search = self.begin(snapshot);
        let result = fetched.and_then(|()| self.search(&mut search));
        self.outfit.record(0, 1);
        let stats = Stats::new(search.iterations().to_vec(), self.time);
        Ok(match result {
            Ok(moves) => self.job.shortest(moves, stats),
            Err(limit) => {
                // A run that got nowhere, perhaps without its tables, must not replace what was saved.
                if search.has_advanced() {
                    self.job.save(|| Saved::Searching(search.snapshot(), self.time));
                }
                Outcome::Stopped(Stopped { limit, lower_bound: search.lower_bound(), stats })
            }
        })
    }

    fn begin(&mut self, snapshot: Snapshot) -> Search<'a> {
        let began = Instant::now();
        let search = Search::new(self.job.start, self.job.goal, &self.outfit.equipment, snapshot);
        self.time += began.elapsed();
        search
    }

    fn search(&mut self, search: &mut Search<'a>) -> Result<Vec<Move>, Limit> {
        let mut slice = FIRST_SLICE;
        // A time limit of 0 still gets one slice, which answers the easiest boards.
        self.budget
            .check()
            .or_else(|limit| if limit == Limit::Time && search.expanded() == 0 { Ok(()) } else { Err(limit) })?;
        loop {
            let (began, before) = (Instant::now(), search.expanded());
            let found = search.advance(slice.min(self.nodes_left), self.job.threads);
            let took = began.elapsed();
            self.time += took;
            let expanded = search.expanded() - before;
            self.nodes_left -= expanded;
            self.outfit.record(expanded, 0);
            if let Some(moves) = found {
                return Ok(moves);
            }
            if self.nodes_left == 0 {
                return Err(Limit::Nodes);
            }
            self.budget.check()?;
            // The iteration may end at any point, and on average does so early.
            if self.reconsider(search.expected_rest().unwrap_or(0) / 4, search.lower_bound()) {
                *search = self.begin(search.snapshot());
            }
            self.report(search);
            slice = match self.job.threads {
                1 => (2 * slice).min(LONGEST_SLICE),
                _ if took < SLICE_TIME => 2 * slice,
                _ if took > 2 * SLICE_TIME => (slice / 2).max(FIRST_SLICE),
                _ => slice,
            };
            self.budget.check()?;
        }
    }

    fn reconsider(&mut self, expansions: u64, bound: usize) -> bool {
        let outlook = Outlook {
            expansions: expansions.min(self.nodes_left),
            boards: self.job.boards_after,
            threads: self.job.solver.threads,
            bound,
        };
        self.on_pooled_time(|outfit, budget| outfit.reconsider(outlook, budget))
    }

    /// In a batch, getting tables may use a share of the later boards' time, and is then off this board's clock.
    fn on_pooled_time<T>(&mut self, get: impl FnOnce(&mut Outfit, Budget) -> T) -> T {
        let share = |limit: Duration| limit.saturating_mul(self.job.boards_after.try_into().unwrap_or(u32::MAX)) / 8;
        let pool = self.job.time_limit.map_or(Duration::ZERO, share);
        let began = Instant::now();
        let result = get(&mut self.outfit, self.budget.extended(pool));
        self.budget = self.budget.extended(began.elapsed().min(pool));
        result
    }

    fn report(&mut self, search: &Search) {
        let (since, expanded) = (self.time.saturating_sub(self.reported.0), search.expanded());
        if since < REPORT_EVERY {
            return;
        }
        let rate = (expanded - self.reported.1) as f64 / since.as_secs_f64();
        let rest_of_iteration =
            search.expected_rest().and_then(|rest| Duration::try_from_secs_f64(rest as f64 / rate).ok());
        self.job.solver.tell(&Event::Searching { bound: search.lower_bound(), expanded, rate, rest_of_iteration });
        self.reported = (self.time, expanded);
        if self.time.saturating_sub(self.snapshot_at) >= SNAPSHOT_EVERY {
            self.snapshot_at = self.time;
            self.job.save(|| Saved::Searching(search.snapshot(), self.time));
        } else {
            self.job.flush();
        }
    }
}
