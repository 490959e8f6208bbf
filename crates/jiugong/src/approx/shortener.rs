//! The best solution so far, and what to try next.

use std::sync::{Mutex, OnceLock};

use super::beam::{self, Reached};
use super::candidate::Candidate;
use super::drift::{self, Manner};
use super::extent::walked;
use super::instance::Instance;
use super::scatter::scatter;
use super::sweep;
use super::window::Window;
use crate::limits::{Budget, Counts, Limit};
use crate::puzzle::{Board, Metric, Move, extend_path, undone};
use crate::sys::{for_each_parallel, lock};

const FIRST_WIDTH: usize = 24;
const FIRST_DRIFT: Manner = Manner { depth: 3, tread: 0.7 };
/// Past this Manhattan distance, a first solution is only constructed, which is three times as quick.
const MOST_DRIFTED_AT_FIRST: usize = 1_000_000;
/// Construction takes at least this many steps for each of the Manhattan distance, so what will not fit is known at once.
const CONSTRUCTED_STEPS: usize = 3;
/// A step of a solution takes its move, its tile, and room for both to be copied or written.
const BYTES_PER_STEP: u64 = 8;
/// A drift's expansion takes this share of the time of a beam's, and counts as that share of a node.
const DRIFT_SHARE: u64 = 12;
const NANOS_PER_DRIFT_EXPANSION: f64 = 14.0;
/// On up to this many cells, a drift is not worth trying.
const SURE_CELLS: usize = 64;

pub(crate) struct Shortener<'a> {
    start: &'a Board,
    goal: &'a Board,
    /// Made when first needed: most boards are proven without it.
    instance: OnceLock<Instance>,
    metric: Metric,
    best: Candidate,
    /// How far the last drift looked.
    drift_depth: u32,
    /// Whether a search of the whole board has lost to a drift.
    beam_has_lost: bool,
    /// Counts attempts, so that no two are alike.
    attempts: u64,
    /// The work of the present call to `shorten`.
    counts: Mutex<Counts>,
}

impl<'a> Shortener<'a> {
    /// `start` can reach `goal`. No limit on time or nodes stops it; a solution of millions of moves can be
    /// cancelled, or be too long for the memory.
    pub(crate) fn first(start: &'a Board, goal: &'a Board, metric: Metric, budget: Budget) -> Result<Self, Limit> {
        let mut shortener = Self::from(start, goal, metric, Vec::new());
        let (instance, manhattan) = (shortener.instance(), shortener.instance().manhattan());
        let check = |steps: usize| match steps {
            ..=MOST_DRIFTED_AT_FIRST => Ok(()),
            _ if steps as u64 * BYTES_PER_STEP > budget.memory => Err(Limit::Memory),
            _ if budget.check() == Err(Limit::Cancelled) => Err(Limit::Cancelled),
            _ => Ok(()),
        };
        check(if manhattan > MOST_DRIFTED_AT_FIRST { CONSTRUCTED_STEPS * manhattan } else { 0 })?;
        let (cells, mut candidates) = (instance.size.cells(), Vec::new());
        if cells <= beam::MAX_CELLS && !instance.size.is_line() {
            let (reached, _) = beam::search_at_width(instance, metric, usize::MAX, FIRST_WIDTH, &|| true);
            candidates.push(Candidate::finished(instance, reached.into_moves(), false, check)?);
        }
        if cells > SURE_CELLS || candidates.is_empty() {
            let moves = if manhattan <= MOST_DRIFTED_AT_FIRST {
                drift::walk(instance, FIRST_DRIFT, |_| true).0
            } else {
                Vec::new()
            };
            candidates.push(Candidate::finished(instance, moves, true, check)?);
        }
        shortener.best = candidates
            .into_iter()
            .min_by_key(|candidate| metric.length(&candidate.moves))
            .expect("there is a candidate");
        shortener.drift_depth = FIRST_DRIFT.depth;
        Ok(shortener)
    }

    /// `moves` lead from `start` to `goal`.
    pub(crate) fn from(start: &'a Board, goal: &'a Board, metric: Metric, moves: Vec<Move>) -> Self {
        let best = Candidate { moves, drifted: 0, is_constructed: true };
        Self {
            start,
            goal,
            instance: OnceLock::new(),
            metric,
            best,
            drift_depth: 0,
            beam_has_lost: false,
            attempts: 0,
            counts: Mutex::default(),
        }
    }

    fn instance(&self) -> &Instance {
        self.instance.get_or_init(|| Instance::new(self.start, self.goal).cropped(&self.best.moves))
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.best.moves
    }

    pub(crate) fn into_moves(self) -> Vec<Move> {
        self.best.moves
    }

    pub(crate) fn length(&self) -> usize {
        self.metric.length(&self.best.moves)
    }

    /// Uses up the budget, unless the length comes down to `floor` first. `tell` hears of the best solution before
    /// and after each round.
    pub(crate) fn shorten(&mut self, floor: usize, budget: Budget, tell: &dyn Fn(usize, &[Move])) -> Counts {
        tell(self.length(), self.moves());
        for round in 0.. {
            let rest = budget.after(lock(&self.counts).expanded);
            if self.length() <= floor || !rest.has_time() || self.instance().size.is_line() {
                break;
            }
            match (round, self.instance().size.cells() <= beam::MAX_CELLS && !self.beam_has_lost) {
                (0, true) => {
                    // A search that may stall leaves more for the windows to do.
                    let whole = if self.best.is_constructed { 0.75 } else { 0.85 };
                    self.race(rest.part(whole), Self::solve_afresh);
                    self.beam_has_lost = self.best.drifted > 0;
                }
                (0, false) => self.drift_again(rest),
                (1, true) if self.best.is_constructed => self.sweep(rest.part(0.4)),
                (_, true) => {
                    let share = (0.3 * f64::from(round).sqrt()).min(1.0);
                    self.race(rest.part(share), Self::solve_window);
                }
                (_, false) => self.sweep(rest),
            }
            tell(self.length(), self.moves());
            if round > 0
                && budget.after(lock(&self.counts).expanded).nodes.saturating_add(self.length() as u64) > rest.nodes
            {
                break;
            }
        }
        std::mem::take(&mut lock(&self.counts))
    }

    /// Makes an attempt on each thread. A result as short as the best replaces it, which gives later windows
    /// something new to work on.
    fn race(&mut self, budget: Budget, attempt: impl Fn(&Self, u64, Budget) -> Option<Candidate> + Sync) {
        let (candidates, threads) = (Mutex::new(Vec::new()), budget.threads);
        for_each_parallel(threads, 0..threads, |thread| {
            let candidate = attempt(self, self.attempts + thread as u64, budget.for_one_thread());
            lock(&candidates).extend(candidate);
        });
        self.attempts += threads as u64;
        for candidate in lock(&candidates).drain(..) {
            if self.metric.length(&candidate.moves) <= self.length() {
                self.best = candidate;
            }
        }
    }

    fn beam(&self, instance: &Instance, most: usize, budget: Budget) -> Reached {
        let (reached, counts) = beam::search(instance, self.metric, most, budget);
        *lock(&self.counts) += counts;
        reached
    }

    /// From the start or from the goal in turn. With more than two threads, the others leave out a few first moves.
    fn solve_afresh(&self, attempt: u64, budget: Budget) -> Option<Candidate> {
        let is_backward = attempt % 2 == 1;
        let (instance, known) = if is_backward {
            (self.instance().reversed(), undone(&self.best.moves))
        } else {
            (self.instance().clone(), self.best.moves.clone())
        };
        let kept = (2 * ((attempt - self.attempts) / 2) as usize).min(known.len() / 2);
        let mut moves = known[..kept].to_vec();
        let reached = self.beam(&instance.after(&moves), self.metric.length(&known[kept..]), budget);
        if matches!(reached, Reached::Nothing) {
            return None;
        }
        extend_path(&mut moves, reached.into_moves());
        let candidate = Candidate::finished(&instance, moves, false, |_| Ok::<(), ()>(())).ok()?;
        Some(if is_backward { Candidate { moves: undone(&candidate.moves), ..candidate } } else { candidate })
    }

    /// Two thirds of the windows touch an end of the solution: a beam errs most where it begins, far from its goal.
    fn solve_window(&self, attempt: u64, budget: Budget) -> Option<Candidate> {
        let draw = |nth: u64| (scatter(4 * attempt + nth) >> 40) as f64 / f64::from(1 << 24);
        let (size, total) = (self.instance().size, self.best.moves.len());
        let steps = (total as f64 * (0.4 + 0.5 * draw(0))) as usize;
        let first = ((total - steps) as f64 * (3.0 * draw(1) - 1.0).clamp(0.0, 1.0)) as usize;
        let (blank, offered) = (
            walked(size.place(self.instance().blank), &self.best.moves[..first]),
            &self.best.moves[first..first + steps],
        );
        let window = Window::cut(size, blank, offered, beam::MAX_CELLS, draw(2) < 0.5)?;
        let reached = self.beam(&window.instance, self.metric.length(offered), budget);
        Some(Candidate { moves: window.spliced(&self.best.moves, first, window.replacement(reached)?), ..self.best })
    }

    /// Looks as far ahead as half of the budget pays for, with another tread on each thread.
    fn drift_again(&mut self, budget: Budget) {
        let (part, manhattan) = (budget.part(0.5).for_one_thread(), self.instance().manhattan());
        let affordable = part.time_left().map_or(f64::MAX, |left| left.as_nanos() as f64 / NANOS_PER_DRIFT_EXPANSION);
        let affordable = affordable.min(part.nodes as f64 * DRIFT_SHARE as f64);
        let fits = |&depth: &u32| Manner { depth, tread: 0.0 }.cost(manhattan) <= affordable;
        let Some(depth) = (self.drift_depth.max(1) + 1..=12).rfind(fits) else { return };
        self.drift_depth = depth;
        self.race(budget.part(0.8), |this, attempt, budget| {
            let tread = [0.35, 0.5, 0.28, 0.42, 0.6][attempt as usize % 5];
            let go_on = |expanded: u64| budget.has_time() && expanded / DRIFT_SHARE + drift::STRIDE < budget.nodes;
            let (moves, expanded) = drift::walk(this.instance(), Manner { depth, tread }, go_on);
            let counted = (expanded / DRIFT_SHARE).min(budget.nodes);
            *lock(&this.counts) += Counts { expanded: counted, generated: 3 * counted };
            let check = |steps| (steps <= this.best.moves.len() && budget.check().is_ok()).then_some(()).ok_or(());
            Candidate::finished(this.instance(), moves, true, check).ok()
        });
    }

    fn sweep(&mut self, budget: Budget) {
        let (Instance { size, blank, .. }, best) = (self.instance(), &self.best);
        let (swept, counts) = sweep::sweep(*size, *blank, &best.moves, best.drifted, self.metric, budget);
        *lock(&self.counts) += counts;
        if self.metric.length(&swept) <= self.length() {
            self.best.moves = swept;
        }
    }
}
