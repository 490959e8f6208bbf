//! The best solution so far, and what to try next.

use std::sync::OnceLock;

use super::attempt::{Attempt, Found};
use super::beam::{self, MOVES_PER_EXPANSION, affordable};
use super::instance::Instance;
use super::scatter::scatter;
use crate::limits::{Budget, Counts, Limit, Limits};
use crate::puzzle::{Board, Metric, Move, extend_path, undone};

/// What a first solution may spend on its search, whatever the limits are.
const FIRST_WIDTH: usize = 24;
const FIRST_NODES: u64 = 300_000;
/// A first solution of up to this many steps is made whatever the memory limit is, and cannot be cancelled.
const SHORT: usize = 1_000_000;
/// A step of a solution takes its move, its tile, and room for both to be copied or written.
const BYTES_PER_STEP: u64 = 8;

pub(crate) struct Shortener<'a> {
    start: &'a Board,
    goal: &'a Board,
    /// Made when first needed: most boards are proven without it.
    instance: OnceLock<Instance>,
    metric: Metric,
    best: Found,
    /// Counts attempts, so that those that keep a part of the solution differ.
    attempts: u64,
}

impl<'a> Shortener<'a> {
    /// `start` can reach `goal`. No limit on time or nodes stops it; a solution of millions of moves can be
    /// cancelled, or be too long for the memory.
    pub(crate) fn first(start: &'a Board, goal: &'a Board, metric: Metric, budget: Budget) -> Result<Self, Limit> {
        let mut shortener = Self::from(start, goal, metric, Vec::new());
        let go_on = |steps: usize| match budget.check() {
            Err(Limit::Cancelled) if steps > SHORT => Err(Limit::Cancelled),
            _ => fits(steps, budget),
        };
        go_on(shortener.instance().manhattan())?;
        // A node of the other metric has some four times the children.
        let nodes = Some(if metric == Metric::SingleTile { FIRST_NODES } else { FIRST_NODES / 4 });
        let limits = Limits { nodes, memory: budget.memory.max(1 << 20), ..Limits::default() };
        let attempt = Attempt { metric, most: usize::MAX, widest: FIRST_WIDTH, budget: limits.budget(None) };
        let found = attempt.solve(shortener.instance(), &mut Counts::default(), go_on)?;
        shortener.best = found.expect("no solution is too long");
        Ok(shortener)
    }

    /// `moves` lead from `start` to `goal`.
    pub(crate) fn from(start: &'a Board, goal: &'a Board, metric: Metric, moves: Vec<Move>) -> Self {
        Self { start, goal, instance: OnceLock::new(), metric, best: Found { moves, swept: 0 }, attempts: 0 }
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

    /// Uses up the budget, unless the length comes down to `floor` or no further attempt is worth making. `tell` hears of
    /// the best solution before and after each attempt.
    pub(crate) fn shorten(&mut self, floor: usize, budget: Budget, tell: &dyn Fn(usize, &[Move])) -> Counts {
        let mut counts = Counts::default();
        tell(self.length(), self.moves());
        for nth in 0.. {
            let (rest, before) = (budget.after(counts.expanded), counts.expanded);
            if self.length() <= floor || !rest.has_time() || self.instance().size.is_line() {
                break;
            }
            let steps = self.moves().len();
            let (kept, share) = match (nth, beam::starts_free(self.instance().size)) {
                // The better of two searches, one from each end, beats a single one of twice the width.
                (0, true) => (0, 0.5),
                (1, true) => (0, 1.0),
                // A new sweep can suit a wider search, but is only worth making if it takes little of the budget.
                (0, false) => (if affordable(rest) > 20.0 * steps as f64 { 0 } else { self.best.swept }, 1.0),
                _ => (steps / 5 + (scatter(self.attempts) % (steps as u64 * 2 / 5 + 1)) as usize, 1.0),
            };
            // Even without a search, an attempt must set the board up, replay what it keeps, and construct the rest.
            let least = 2 * (self.instance().size.cells() + steps - kept) + kept / 8;
            if affordable(rest) < least as f64 / MOVES_PER_EXPANSION as f64 {
                break;
            }
            self.attempt(kept, nth % 2 == 1, rest.part(share), &mut counts);
            tell(self.length(), self.moves());
            // A search that has died out at once would do so again.
            if nth > 0 && counts.expanded - before < self.length() as u64 {
                break;
            }
        }
        counts
    }

    /// Keeps the first `kept` steps of the best solution, or its last ones, and solves the rest again from there.
    fn attempt(&mut self, kept: usize, is_backward: bool, budget: Budget, counts: &mut Counts) {
        let best = self.moves();
        let (mut moves, instance) = if is_backward {
            (undone(&best[best.len() - kept..]), self.instance().reversed())
        } else {
            (best[..kept].to_vec(), self.instance().clone())
        };
        let most = self.length().saturating_sub(self.metric.length(&moves) + 1);
        // The old solution and the new are held beside the search, the new in a vector that may have doubled.
        let mut search = budget;
        search.memory = budget.memory.saturating_sub(3 * best.len() as u64);
        let attempt = Attempt { metric: self.metric, most, widest: usize::MAX, budget: search };
        let go_on = |steps: usize| fits(kept + steps, budget).and_then(|()| budget.check());
        self.attempts += 1;
        let Ok(Some(rest)) = attempt.solve(&instance.after(&moves), counts, go_on) else { return };
        extend_path(&mut moves, rest.moves);
        if self.metric.length(&moves) < self.length() {
            let swept = if kept <= self.best.swept { kept + rest.swept } else { self.best.swept }.min(moves.len());
            self.best = if is_backward { Found { moves: undone(&moves), swept: 0 } } else { Found { moves, swept } };
        }
    }
}

fn fits(steps: usize, budget: Budget) -> Result<(), Limit> {
    if steps > SHORT && steps as u64 * BYTES_PER_STEP > budget.memory { Err(Limit::Memory) } else { Ok(()) }
}
