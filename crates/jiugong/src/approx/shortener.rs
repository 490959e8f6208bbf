//! The best solution so far, and what to try next.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::beam::{self, Reached};
use super::draft::Draft;
use super::drift::{self, Manner};
use super::extent::walked;
use super::task::Task;
use super::window::Window;
use super::{Allowance, scatter, sweep};
use crate::puzzle::{Board, Metric, Move, extend_path, undone};
use crate::sys::for_each_parallel;

const FIRST_WIDTH: usize = 24;
const FIRST_DRIFT: Manner = Manner { depth: 3, tread: 0.7 };
/// Past this Manhattan distance, a first solution is only constructed, which is three times as quick.
const MOST_DRIFTED_AT_FIRST: usize = 1_000_000;
/// A step of a solution takes its move, its tile, and room for both to be copied or written.
const BYTES_PER_STEP: u64 = 8;
/// A drift's expansion takes this share of the time of a beam's, and counts as that share of a node.
const DRIFT_SHARE: u64 = 12;
const NANOS_PER_DRIFT_EXPANSION: f64 = 14.0;
/// On up to this many cells, a drift is not worth trying.
const SURE_CELLS: usize = 64;

/// Why there is no first solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GaveUp {
    TooLong,
    Stopped,
}

pub(crate) struct Shortener<'a> {
    start: &'a Board,
    goal: &'a Board,
    /// Made when first needed: most boards are proven without it.
    task: OnceLock<Task>,
    metric: Metric,
    best: Draft,
    /// How far the last drift looked.
    drift_depth: u32,
    /// Whether a search of the whole board has lost to a drift.
    beam_has_lost: bool,
    /// Counts attempts, so that no two are alike.
    attempts: u64,
}

impl<'a> Shortener<'a> {
    /// `start` can reach `goal`. Only a solution of millions of moves takes long enough to ask `go_on`.
    pub(crate) fn first(
        start: &'a Board,
        goal: &'a Board,
        metric: Metric,
        memory: u64,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Self, GaveUp> {
        let mut shortener = Self::from(start, goal, metric, Vec::new());
        let (task, manhattan) = (shortener.task(), shortener.task().manhattan());
        let check = |steps: usize| match steps {
            ..=MOST_DRIFTED_AT_FIRST => Ok(()),
            _ if steps as u64 * BYTES_PER_STEP > memory => Err(GaveUp::TooLong),
            _ => go_on().then_some(()).ok_or(GaveUp::Stopped),
        };
        check(manhattan)?;
        let (cells, mut drafts) = (task.size.cells(), Vec::new());
        if cells <= beam::MAX_CELLS && !task.size.is_line() {
            let (reached, _) = beam::search_at_width(task, metric, usize::MAX, FIRST_WIDTH, &|| true);
            drafts.push(Draft::finished(task, reached.into_moves(), false, check)?);
        }
        if cells > SURE_CELLS || drafts.is_empty() {
            let moves = if manhattan <= MOST_DRIFTED_AT_FIRST {
                drift::walk(task, FIRST_DRIFT, |_| true).0
            } else {
                Vec::new()
            };
            drafts.push(Draft::finished(task, moves, true, check)?);
        }
        shortener.best = drafts.into_iter().min_by_key(|draft| metric.length(&draft.moves)).expect("there is a draft");
        shortener.drift_depth = FIRST_DRIFT.depth;
        Ok(shortener)
    }

    /// `moves` lead from `start` to `goal`.
    pub(crate) fn from(start: &'a Board, goal: &'a Board, metric: Metric, moves: Vec<Move>) -> Self {
        let best = Draft { moves, drifted: 0, is_constructed: true };
        Self { start, goal, task: OnceLock::new(), metric, best, drift_depth: 0, beam_has_lost: false, attempts: 0 }
    }

    fn task(&self) -> &Task {
        self.task.get_or_init(|| Task::new(self.start, self.goal).cropped(&self.best.moves))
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

    /// Uses up the allowance, unless the length comes down to `floor` first. `tell` hears the length before each round.
    pub(crate) fn shorten(&mut self, floor: usize, allowance: &Allowance, tell: &dyn Fn(usize)) {
        for round in 0.. {
            let rest = allowance.rest();
            if self.length() <= floor || !rest.has_time() || self.task().size.is_line() {
                return;
            }
            tell(self.length());
            match (round, self.task().size.cells() <= beam::MAX_CELLS && !self.beam_has_lost) {
                (0, true) => {
                    // A search that may stall leaves more for the windows to do.
                    let whole = if self.best.is_constructed { 0.75 } else { 0.85 };
                    self.race(&rest.for_thread(whole), rest.threads, Self::solve_afresh);
                    self.beam_has_lost = self.best.drifted > 0;
                }
                (0, false) => self.drift_again(&rest),
                (1, true) if self.best.is_constructed => self.sweep(&rest.part(0.4)),
                (_, true) => {
                    let share = (0.3 * f64::from(round).sqrt()).min(1.0);
                    self.race(&rest.for_thread(share), rest.threads, Self::solve_window);
                }
                (_, false) => self.sweep(&rest),
            }
            if round > 0 && allowance.rest().nodes + self.length() as u64 > rest.nodes {
                return;
            }
        }
    }

    /// Makes an attempt on each thread. A result as short as the best replaces it, which gives later windows
    /// something new to work on.
    fn race(
        &mut self,
        allowance: &Allowance,
        threads: usize,
        attempt: impl Fn(&Self, u64, &Allowance) -> Option<Draft> + Sync,
    ) {
        let drafts = Mutex::new(Vec::new());
        for_each_parallel(threads, 0..threads, |thread| {
            let draft = attempt(self, self.attempts + thread as u64, allowance);
            drafts.lock().unwrap_or_else(PoisonError::into_inner).extend(draft);
        });
        self.attempts += threads as u64;
        for draft in drafts.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if self.metric.length(&draft.moves) <= self.length() {
                self.best = draft;
            }
        }
    }

    /// From the start or from the goal in turn. With more than two threads, the others leave out a few first moves.
    fn solve_afresh(&self, attempt: u64, allowance: &Allowance) -> Option<Draft> {
        let is_backward = attempt % 2 == 1;
        let (task, known) = if is_backward {
            (self.task().reversed(), undone(&self.best.moves))
        } else {
            (self.task().clone(), self.best.moves.clone())
        };
        let kept = (2 * ((attempt - self.attempts) / 2) as usize).min(known.len() / 2);
        let mut moves = known[..kept].to_vec();
        let reached = beam::search(&task.after(&moves), self.metric, self.metric.length(&known[kept..]), allowance);
        if matches!(reached, Reached::Nothing) {
            return None;
        }
        extend_path(&mut moves, reached.into_moves());
        let draft = Draft::finished(&task, moves, false, |_| Ok::<(), ()>(())).ok()?;
        Some(if is_backward { Draft { moves: undone(&draft.moves), ..draft } } else { draft })
    }

    /// Two thirds of the windows touch an end of the solution: a beam errs most where it begins, far from its goal.
    fn solve_window(&self, attempt: u64, allowance: &Allowance) -> Option<Draft> {
        let draw = |nth: u64| (scatter(4 * attempt + nth) >> 40) as f64 / f64::from(1 << 24);
        let (size, total) = (self.task().size, self.best.moves.len());
        let steps = (total as f64 * (0.4 + 0.5 * draw(0))) as usize;
        let first = ((total - steps) as f64 * (3.0 * draw(1) - 1.0).clamp(0.0, 1.0)) as usize;
        let (blank, offered) =
            (walked(size.place(self.task().blank), &self.best.moves[..first]), &self.best.moves[first..first + steps]);
        let window = Window::cut(size, blank, offered, beam::MAX_CELLS, draw(2) < 0.5)?;
        let reached = beam::search(&window.task, self.metric, self.metric.length(offered), allowance);
        Some(Draft { moves: window.spliced(&self.best.moves, first, window.replacement(reached)?), ..self.best })
    }

    /// Looks as far ahead as half of the allowance pays for, with another tread on each thread.
    fn drift_again(&mut self, allowance: &Allowance) {
        let (part, manhattan) = (allowance.for_thread(0.5), self.task().manhattan());
        let affordable = part.time_left().map_or(f64::MAX, |left| left.as_nanos() as f64 / NANOS_PER_DRIFT_EXPANSION);
        let affordable = affordable.min(part.nodes as f64 * DRIFT_SHARE as f64);
        let fits = |&depth: &u32| Manner { depth, tread: 0.0 }.cost(manhattan) <= affordable;
        let Some(depth) = (self.drift_depth.max(1) + 1..=12).rfind(fits) else { return };
        self.drift_depth = depth;
        self.race(&allowance.for_thread(0.8), allowance.threads, |this, attempt, allowance| {
            let tread = [0.35, 0.5, 0.28, 0.42, 0.6][attempt as usize % 5];
            let go_on =
                |expanded: u64| allowance.has_time() && expanded / DRIFT_SHARE + drift::STRIDE < allowance.nodes;
            let (moves, expanded) = drift::walk(this.task(), Manner { depth, tread }, go_on);
            let counted = (expanded / DRIFT_SHARE).min(allowance.nodes);
            allowance.tally.add([counted, 3 * counted]);
            let check = |steps| (steps <= this.best.moves.len() && allowance.may_go_on()).then_some(()).ok_or(());
            Draft::finished(this.task(), moves, true, check).ok()
        });
    }

    fn sweep(&mut self, allowance: &Allowance) {
        let swept = sweep::sweep(
            self.task().size,
            self.task().blank,
            &self.best.moves,
            self.best.drifted,
            self.metric,
            allowance,
        );
        if self.metric.length(&swept) <= self.length() {
            self.best.moves = swept;
        }
    }
}
