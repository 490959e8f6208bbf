//! One general problem's way to its outcome. Several lines of work raise the lower bound and shorten the best solution,
//! until the two meet or a limit comes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::heuristic::HOPELESS;
use super::peel::peel;
use super::search::{KeptTables, Search};
use super::solvability::{Verdict, decide};
use crate::limits::{Budget, Cancel, Counts, Limit, Limits, Stats};
use crate::puzzle::{Cell, Metric, Move, Problem, Slide};
use crate::report::{Barrier, Event, Listener, Outcome, Solution, Stopped};
use crate::sys::{Instant, lock, side_by_side};

const FIRST_WIDTH: usize = 8;
/// Most problems are settled within this many nodes, before any thread is started.
const OPENING_NODES: u64 = 20_000;
/// A search of the whole problem stalls on more tiles than this, and only peeling gets anywhere.
const MAX_SLOTS: usize = 64;
/// However short the time limit, a first solution may take this long.
const GRACE: Duration = Duration::from_secs(3);
const MAX_EFFORT: u32 = 10;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) metric: Metric,
    pub(crate) limits: &'a Limits,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) needs_proof: bool,
    /// A solution counts as proven if it is at most this many times as long as the lower bound.
    pub(crate) within: f64,
    /// What the caller knows already: a solution, and a length that none is below.
    pub(crate) known: Option<&'a [Slide]>,
    pub(crate) floor: usize,
    pub(crate) tables: &'a KeptTables,
    pub(crate) listener: &'a Listener,
}

enum Work<'a> {
    Forward(Search<'a>),
    /// From the goal to the start.
    Backward(Search<'a>),
    /// With its effort.
    Peel(u32),
}

#[derive(Default)]
struct Known {
    best: Option<(usize, Vec<Slide>)>,
    floor: usize,
    counts: Counts,
    limit: Option<Limit>,
    /// Peeling is of no more use once a search of the whole has done better.
    is_peeling_beaten: bool,
}

struct Race<'a> {
    request: Request<'a>,
    /// Where the goal says where every blank ends, all solutions are even or all are odd.
    parity: Option<usize>,
    began: Instant,
    known: Mutex<Known>,
    ceiling: AtomicUsize,
    is_over: Cancel,
    /// Each with the time that it has had.
    waiting: Mutex<Vec<(Duration, Work<'a>)>>,
}

impl Request<'_> {
    pub(crate) fn solve(self) -> Outcome {
        let (began, mut budget, problem) = (Instant::now(), self.limits.budget(self.time_limit), self.problem);
        let is_solvable = match decide(problem) {
            Verdict::Barred(barrier) => return Outcome::Barred(barrier),
            verdict => matches!(verdict, Verdict::Solvable(_)),
        };
        // Threads would make the nodes that a limit allows differ from run to run.
        budget.threads = if self.limits.nodes.is_some() { 1 } else { budget.threads.min(2) };
        let (known, waiting) = Default::default();
        let race = Race {
            request: self,
            parity: self.parity(),
            began,
            known,
            ceiling: usize::MAX.into(),
            is_over: Cancel::new(),
            waiting,
        };
        let budget = budget.or_cancelled_by(Some(&race.is_over));
        let mut forward = Search::new(problem, self.metric, FIRST_WIDTH, Some(self.tables), budget.memory);
        race.offer(self.known.map(<[_]>::to_vec), forward.bound().max(self.floor), Counts::default());

        let is_small = forward.space.slots() <= MAX_SLOTS;
        let mut forward = (is_small || self.needs_proof).then_some(Work::Forward(forward));
        while is_small
            && lock(&race.known).counts.expanded < OPENING_NODES
            && !race.is_over.is_cancelled()
            && forward.is_some()
        {
            forward = forward.and_then(|work| race.advance(work, budget));
        }
        let mut peeling = Some(Work::Peel(0));
        if lock(&race.known).best.is_none() && !race.is_over.is_cancelled() {
            let mut grace = self.limits.budget(budget.time_left().max(Some(GRACE)));
            grace.nodes = u64::MAX;
            peeling = peeling.and_then(|work| race.advance(work, grace));
        }
        if !race.is_over.is_cancelled() {
            let can_reverse = is_small && budget.threads > 1 && problem.goal.holding(Cell::Free).next().is_none();
            let reversed = can_reverse.then(|| Problem { start: problem.goal.clone(), goal: problem.start.clone() });
            let backward =
                reversed.map(|it| Work::Backward(Search::new(&it, self.metric, FIRST_WIDTH, None, budget.memory)));
            let all =
                [forward, backward, peeling.filter(|_| !lock(&race.known).is_peeling_beaten)].into_iter().flatten();
            lock(&race.waiting).extend(all.map(|work| (Duration::ZERO, work)));
            let helpers = budget.threads.min(lock(&race.waiting).len()).saturating_sub(1);
            let work = || race.work(if helpers > 0 { budget.for_one_thread() } else { budget });
            side_by_side(helpers, work, work);
        }
        race.outcome(is_solvable)
    }

    fn parity(&self) -> Option<usize> {
        let Problem { start, goal } = self.problem;
        let [from, to] = [start, goal]
            .map(|grid| grid.holding(Cell::Blank).map(|cell| grid.size().distance(0, cell)).collect::<Vec<_>>());
        (self.metric == Metric::SingleTile && from.len() == to.len()).then(|| from.iter().chain(&to).sum::<usize>() % 2)
    }
}

impl<'a> Race<'a> {
    /// Takes up whichever work has had the least time, until none is left.
    fn work(&self, budget: Budget) {
        while !self.is_over.is_cancelled() {
            let mut waiting = lock(&self.waiting);
            let Some(index) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) else { return };
            let ((spent, work), began) = (waiting.remove(index), Instant::now());
            drop(waiting);
            let work = self.advance(work, budget);
            lock(&self.waiting).extend(work.map(|work| (spent + began.elapsed(), work)));
        }
    }

    /// Does the next round of some work, and hands it back unless it has ended.
    fn advance(&self, mut work: Work<'a>, budget: Budget) -> Option<Work<'a>> {
        let (budget, is_backward) =
            (budget.after(lock(&self.known).counts.expanded), matches!(work, Work::Backward(_)));
        let limit = match &mut work {
            Work::Forward(search) | Work::Backward(search) => {
                let pass = search.pass(
                    &self.ceiling,
                    !self.request.needs_proof && lock(&self.known).best.is_some(),
                    budget,
                )?;
                let forward = |slides: Vec<Slide>| {
                    if is_backward { slides.iter().rev().map(|it| it.undone()).collect() } else { slides }
                };
                lock(&self.known).is_peeling_beaten |= pass.solution.is_some();
                self.offer(pass.solution.map(forward), pass.floor, pass.counts);
                pass.limit
            }
            Work::Peel(effort) if *effort > MAX_EFFORT || lock(&self.known).is_peeling_beaten => return None,
            Work::Peel(effort) => {
                let mut counts = Counts::default();
                let peeled = peel(self.request.problem, *effort, budget, &mut counts);
                *effort += 1;
                self.offer(peeled.clone().ok().flatten(), 0, counts);
                peeled.err()
            }
        };
        // What ended the search of the whole says most about why there is no proof.
        let mut known = lock(&self.known);
        known.limit = if matches!(work, Work::Peel(_)) { known.limit.or(limit) } else { limit.or(known.limit) };
        limit.is_none().then_some(work)
    }

    fn offer(&self, slides: Option<Vec<Slide>>, floor: usize, counts: Counts) {
        let Request { problem, metric, within, listener, .. } = self.request;
        let mut known = lock(&self.known);
        let found = slides.map(|slides| (metric.moves(&slides).count(), slides));
        let found = found.filter(|(length, _)| known.best.as_ref().is_none_or(|(best, _)| length < best));
        let is_shorter = found.is_some();
        known.best = found.or(known.best.take());
        let length = known.best.as_ref().map_or(usize::MAX, |(length, _)| *length);
        known.floor =
            known.floor.max(floor.saturating_add(self.parity.map_or(0, |parity| (floor % 2) ^ parity))).min(length);
        known.counts += counts;
        self.ceiling.store(length.saturating_sub(1 + usize::from(self.parity.is_some())), Ordering::Relaxed);
        let bound = known.floor;
        match &known.best {
            None if bound >= HOPELESS as usize => self.is_over.cancel(),
            Some(_) if length as f64 <= within * bound as f64 => self.is_over.cancel(),
            Some((_, slides)) if is_shorter && problem.start.only_blank().is_some() => {
                let moves: Vec<Move> = slides.iter().map(|slide| slide.step(problem.start.size())).collect();
                listener.tell(&Event::Shortening { length, moves: &moves, bound });
            }
            _ if known.counts.expanded > OPENING_NODES => {
                let (expanded, seconds) = (known.counts.expanded, self.began.elapsed().as_secs_f64());
                listener.tell(&Event::Searching {
                    bound,
                    expanded,
                    rate: expanded as f64 / seconds,
                    rest_of_iteration: None,
                });
            }
            _ => {}
        }
    }

    fn outcome(&self, is_solvable: bool) -> Outcome {
        let Request { problem, metric, limits, needs_proof, .. } = self.request;
        let Known { best, floor, counts, limit, .. } = std::mem::take(&mut *lock(&self.known));
        let stats = Stats::new(Vec::new(), counts, self.began.elapsed());
        let best = best.map(|(_, slides)| {
            Solution::slid(problem, metric, slides, floor, stats.clone()).expect("the search ends at the goal")
        });
        let limit = if limits.cancel.is_cancelled() { Limit::Cancelled } else { limit.unwrap_or(Limit::Time) };
        match best {
            None if self.is_over.is_cancelled() => Outcome::Barred(Barrier::Exhausted),
            Some(best) if self.is_over.is_cancelled() || !needs_proof && limit != Limit::Cancelled => {
                Outcome::Solved(best)
            }
            best => Outcome::Stopped(Stopped {
                limit,
                lower_bound: floor,
                is_solvable: is_solvable || best.is_some(),
                best: best.map(Box::new),
                stats,
            }),
        }
    }
}
