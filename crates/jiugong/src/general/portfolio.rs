//! A general problem's way to its outcome. A portfolio of searches takes turns to raise the lower bound and to shorten
//! the best solution, until the two meet or a limit comes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::heuristic::HOPELESS;
use super::peel::peel;
use super::search::Search;
use super::short::Planner;
use crate::anytime::{Candidate, Incumbent, Query};
use crate::limits::{Budget, Cancel, Counts, Limit, Stats};
use crate::pebble::{Graph, Verdict, decide};
use crate::puzzle::{Cell, Grid, Metric, Move, Obstacle, Problem, Slide, Unsolvable};
use crate::report::{Listener, Outcome, Solution};
use crate::store::Store;
use crate::sys::{Instant, lock, side_by_side};

/// The width of a search's first beam.
const FIRST_WIDTH: usize = 8;
/// Most problems are settled within this many nodes, before any thread is started.
const OPENING_NODES: u64 = 20_000;
/// The opening's last beam is cut off at this many times that.
const OPENING_OVERRUN: u64 = 4;
/// A search of the whole problem stalls on more tiles than this, unless they are nearly home.
const MAX_SLOTS: usize = 64;
/// They are, if the best solution is at most this much above the lower bound.
const MAX_GAP: usize = 24;
/// In rooms of so many cells, nothing else comes near the learnt beam. In smaller ones it takes turns with the rest.
const MIN_ROOMY_CELLS: usize = 36;
/// Where it takes turns, the learnt beam has this many nodes, and then so many times more at each turn.
const FIRST_LEARNT_NODES: u64 = 1 << 17;
const LEARNT_GROWTH: u64 = 4;
/// The beams of peeling are millions wide at this effort.
const MAX_EFFORT: u32 = 10;
/// One for each direction.
const MAX_THREADS: usize = 2;

/// A member of the portfolio.
enum Member<'a> {
    Forward(Search<'a>),
    /// From the goal to the start.
    Backward(Search<'a>),
    Peel {
        effort: u32,
    },
    Learnt {
        planner: &'a Planner<'a>,
        nodes: u64,
    },
}

/// A member that waits for its turn.
struct Waiting<'a> {
    member: Member<'a>,
    time_had: Duration,
}

struct Path {
    slides: Vec<Slide>,
    /// Under costs, this is its cost. So are all lengths and bounds here.
    length: usize,
}

impl Candidate for Path {
    fn length(&self) -> usize {
        self.length
    }
}

/// What the members have found between them.
struct Findings<'a> {
    incumbent: Incumbent<'a, Path>,
    counts: Counts,
    limit: Option<Limit>,
    /// Peeling is of no more use once a search of the whole has done better.
    is_peeling_beaten: bool,
}

struct Portfolio<'a> {
    query: Query<'a>,
    problem: &'a Problem,
    /// Where the goal says where every blank ends, all solutions are even (0) or all are odd (1).
    parity: Option<usize>,
    began: Instant,
    findings: Mutex<Findings<'a>>,
    /// The longest solution that is still of use. Searches read it while they run.
    ceiling: AtomicUsize,
    /// Set once the best solution is proven, or it is proven that there is none.
    is_over: Cancel,
    waiting: Mutex<Vec<Waiting<'a>>>,
}

/// `known` is a solution that the caller has already.
pub(crate) fn solve(query: Query, problem: &Problem, known: Option<Vec<Slide>>) -> Outcome {
    let began = Instant::now();
    let mut budget = query.budget();
    let (ends, is_solvable) = match decide(problem) {
        Verdict::Unsolvable(obstacle) => return Outcome::Unsolvable(Unsolvable::because(obstacle)),
        Verdict::Solvable(ends) => (ends, true),
        Verdict::Unknown(ends) => (ends, false),
    };
    // Threads would make the nodes that a limit allows differ from run to run.
    budget.threads = if query.limits.nodes.is_some() { 1 } else { query.threads };
    // No other board has this start for its goal, so the tables of the search from the goal are neither kept nor announced.
    let backward_store = Store::default();
    let backward_query = Query { store: &backward_store, listener: &Listener::default(), boards_after: 0, ..query };
    let planner;
    let portfolio = Portfolio::new(query, problem, began);
    let mut forward = Search::new(query, problem, FIRST_WIDTH);
    portfolio.record(known, forward.bound().max(query.floor), Counts::default());
    portfolio.open(&mut forward);
    if !portfolio.is_over() {
        planner = Planner::new(query, problem, &ends);
        portfolio.run(forward, backward_query, &planner, budget.or_cancelled_by(Some(&portfolio.is_over)));
    }
    portfolio.into_outcome(is_solvable)
}

fn parity(problem: &Problem, metric: Metric) -> Option<usize> {
    let count = |grid: &Grid| grid.holding(Cell::Blank).count();
    let is_alternating =
        metric == Metric::SingleTile && !problem.start.rules().has_costs() && Graph::new(&problem.start).is_chequered();
    if !is_alternating || count(&problem.start) != count(&problem.goal) {
        return None;
    }
    // Every move takes one blank to the other colour of a chessboard.
    let steps = |grid: &Grid| grid.holding(Cell::Blank).map(|cell| grid.size().distance(0, cell)).sum::<usize>();
    Some((steps(&problem.start) + steps(&problem.goal)) % 2)
}

impl<'a> Portfolio<'a> {
    fn new(query: Query<'a>, problem: &'a Problem, began: Instant) -> Self {
        let incumbent = Incumbent::new(query, None);
        Self {
            query,
            problem,
            parity: parity(problem, query.metric),
            began,
            findings: Mutex::new(Findings {
                incumbent,
                counts: Counts::default(),
                limit: None,
                is_peeling_beaten: false,
            }),
            ceiling: AtomicUsize::new(usize::MAX),
            is_over: Cancel::new(),
            waiting: Mutex::new(Vec::new()),
        }
    }

    fn is_over(&self) -> bool {
        self.is_over.is_cancelled()
    }

    fn expanded(&self) -> u64 {
        lock(&self.findings).counts.expanded
    }

    fn has_solution(&self) -> bool {
        lock(&self.findings).incumbent.best.is_some()
    }

    fn is_peeling_beaten(&self) -> bool {
        lock(&self.findings).is_peeling_beaten
    }

    /// The forward search opens alone. Most problems end here, before any thread is started and whatever the time limit.
    fn open(&self, forward: &mut Search) {
        let nodes = OPENING_NODES / forward.space.slowdown();
        let mut budget = self.query.limits.budget(None).or_cancelled_by(self.query.abandoned);
        budget.nodes = budget.nodes.min(OPENING_OVERRUN * nodes);
        budget.threads = 1;
        while self.expanded() < nodes && !self.is_over() {
            let Some(beam) = forward.next_beam(&self.ceiling, self.pacing(), budget.after(self.expanded())) else {
                return;
            };
            lock(&self.findings).is_peeling_beaten |= beam.solution.is_some();
            self.record(beam.solution, beam.floor, beam.counts);
            if beam.limit.is_some() {
                return;
            }
        }
    }

    /// Whether beams are to be fitted to the budget.
    fn pacing(&self) -> bool {
        !self.query.needs_proof && self.has_solution()
    }

    /// The planner makes sure of a first solution. Then the members that suit the problem take turns.
    fn run(&self, forward: Search<'a>, backward_query: Query<'a>, planner: &'a Planner<'a>, mut budget: Budget) {
        let has_rooms = planner.cells_in_rooms() > 0;
        let is_roomy = planner.cells_in_rooms() >= MIN_ROOMY_CELLS;
        if !self.has_solution() || has_rooms {
            match planner.first(budget) {
                Ok(slides) => self.record(slides, 0, Counts::default()),
                Err(limit) => lock(&self.findings).limit = Some(limit),
            }
        }
        let is_near = self.gap() <= MAX_GAP;
        let is_small = forward.space.slots() <= MAX_SLOTS;
        let mut members = Vec::new();
        if is_roomy && !is_near && !self.query.needs_proof {
            // One beam on all threads, as wide as can be, does better than several.
            self.advance(Member::Learnt { planner, nodes: u64::MAX }, budget);
        } else if has_rooms {
            members.push(Member::Learnt { planner, nodes: FIRST_LEARNT_NODES });
        }
        if self.is_over() {
            return;
        }

        budget.threads = budget.threads.min(MAX_THREADS);
        if is_small || is_near || self.query.needs_proof || !self.has_solution() {
            members.push(Member::Forward(forward));
            // A goal with free cells cannot serve as a start.
            if budget.threads > 1 && self.problem.goal.holding(Cell::Free).next().is_none() {
                let reversed = self.problem.reversed();
                members.push(Member::Backward(Search::new(backward_query, &reversed, FIRST_WIDTH)));
            }
        }
        if !is_roomy && !self.problem.start.has_twists() && !self.is_peeling_beaten() {
            members.push(Member::Peel { effort: 0 });
        }
        let helpers = budget.threads.min(members.len()).saturating_sub(1);
        *lock(&self.waiting) = members.into_iter().map(|member| Waiting { member, time_had: Duration::ZERO }).collect();
        let take_turns = || self.take_turns(if helpers > 0 { budget.for_one_thread() } else { budget });
        side_by_side(helpers, take_turns, take_turns);
    }

    /// How far the best solution is above the lower bound.
    fn gap(&self) -> usize {
        let incumbent = &lock(&self.findings).incumbent;
        incumbent.length().unwrap_or(usize::MAX) - incumbent.lower_bound
    }

    /// Advances whichever member has had the least time, until none is left.
    fn take_turns(&self, budget: Budget) {
        while !self.is_over() {
            let mut waiting = lock(&self.waiting);
            let Some(index) = (0..waiting.len()).min_by_key(|&index| waiting[index].time_had) else { return };
            let Waiting { member, time_had } = waiting.remove(index);
            drop(waiting);
            let began = Instant::now();
            if let Some(member) = self.advance(member, budget) {
                lock(&self.waiting).push(Waiting { member, time_had: time_had + began.elapsed() });
            }
        }
    }

    /// Gives a member one turn, and hands it back unless it has ended.
    fn advance(&self, mut member: Member<'a>, budget: Budget) -> Option<Member<'a>> {
        let budget = budget.after(self.expanded());
        let is_backward = matches!(member, Member::Backward(_));
        match &mut member {
            Member::Forward(search) | Member::Backward(search) => {
                let mut beam = search.next_beam(&self.ceiling, self.pacing(), budget)?;
                if let Some(slides) = &mut beam.solution {
                    lock(&self.findings).is_peeling_beaten = true;
                    if is_backward {
                        *slides = slides.iter().rev().map(|slide| slide.undone()).collect();
                    }
                }
                self.record(beam.solution, beam.floor, beam.counts);
                if beam.limit.is_some() {
                    lock(&self.findings).limit = beam.limit;
                    return None;
                }
            }
            Member::Peel { effort } => {
                if *effort > MAX_EFFORT || self.is_peeling_beaten() {
                    return None;
                }
                let mut counts = Counts::default();
                match peel(self.query, self.problem, *effort, budget, &mut counts) {
                    Ok(slides) => self.record(slides, 0, counts),
                    Err(limit) => {
                        self.record(None, 0, counts);
                        // What ended a search of the whole says more about why there is no proof, so it stays.
                        lock(&self.findings).limit.get_or_insert(limit);
                        return None;
                    }
                }
                *effort += 1;
            }
            Member::Learnt { planner, nodes } => {
                // It proves nothing, so it must not go on alone once the proof has met a limit.
                if self.query.needs_proof && lock(&self.findings).limit.is_some() {
                    return None;
                }
                let mut turn = budget;
                turn.nodes = budget.nodes.min(*nodes);
                let mut counts = Counts::default();
                let slides = if budget.has_time() { planner.search(turn, &mut counts).ok()? } else { None };
                self.record(slides, 0, counts);
                // Once it has had all that was left, or has used little of what it had, another turn would add nothing.
                if turn.nodes == budget.nodes || counts.expanded < *nodes / LEARNT_GROWTH {
                    return None;
                }
                *nodes = nodes.saturating_mul(LEARNT_GROWTH);
            }
        }
        Some(member)
    }

    /// Takes in what a turn has found: perhaps a solution, and a length that none is below.
    fn record(&self, slides: Option<Vec<Slide>>, mut lower_bound: usize, counts: Counts) {
        let mut findings = lock(&self.findings);
        findings.counts += counts;
        let expanded = findings.counts.expanded;
        let incumbent = &mut findings.incumbent;
        let mut is_shorter = false;
        if let Some(slides) = slides {
            is_shorter = incumbent.offer(Path { length: self.problem.start.total(self.query.metric, &slides), slides });
        }
        if self.parity.is_some_and(|parity| lower_bound % 2 != parity) {
            lower_bound = lower_bound.saturating_add(1);
        }
        let length = incumbent.length().unwrap_or(usize::MAX);
        incumbent.lower_bound = incumbent.lower_bound.max(lower_bound).min(length);
        let least_gain = if self.parity.is_some() { 2 } else { 1 };
        self.ceiling.store(length.saturating_sub(least_gain), Ordering::Relaxed);

        let is_exhausted = incumbent.best.is_none() && incumbent.lower_bound >= HOPELESS as usize;
        if is_exhausted || incumbent.is_proven() {
            self.is_over.cancel();
        } else if is_shorter
            && self.problem.start.only_blank().is_some()
            && !self.problem.start.has_twists()
            && let Some(best) = &incumbent.best
        {
            let moves: Vec<Move> = best.slides.iter().map(|slide| slide.step(self.problem.start.size())).collect();
            incumbent.tell_solution(length, &moves);
        } else if expanded > OPENING_NODES {
            incumbent.tell_progress(expanded, expanded as f64 / self.began.elapsed().as_secs_f64(), None);
        }
    }

    fn into_outcome(self, is_solvable: bool) -> Outcome {
        let has_solution = self.has_solution();
        if self.is_over() && !has_solution {
            return Outcome::Unsolvable(Unsolvable::because(Obstacle::Exhausted));
        }
        let findings = self.findings.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let limit = match findings.limit {
            _ if self.query.limits.cancel.is_cancelled() => Some(Limit::Cancelled),
            // Beams grow until they fill the memory, so without a proof to make, that is as good an end as any.
            Some(Limit::Memory) if has_solution && !self.query.needs_proof => None,
            Some(limit) => Some(limit),
            None => Some(Limit::Time),
        };
        let stats = Stats::new(Vec::new(), findings.counts, self.began.elapsed());
        findings.incumbent.into_outcome(limit, is_solvable, stats, |best, lower_bound, stats| {
            Solution::from_slides(self.problem, self.query.metric, best.slides, lower_bound, stats)
                .expect("the search ends at the goal")
        })
    }
}
