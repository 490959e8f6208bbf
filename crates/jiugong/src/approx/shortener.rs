//! The best solution so far, and what to try next.

use std::sync::OnceLock;

use super::attempt::{Attempt, Found};
use super::beam::{self, MOVES_PER_EXPANSION, affordable};
use super::instance::Instance;
use super::local;
use super::scatter::scatter;
use crate::limits::{Budget, Counts, Limit, Limits};
use crate::puzzle::{Board, Metric, Move, extend_path, undone};

/// What a first solution may spend on its beam, whatever the limits are.
const FIRST_WIDTH: usize = 24;
const FIRST_NODES: u64 = 300_000;
const MIN_FIRST_MEMORY: u64 = 1 << 20;
/// A node of the multi-tile metric has about this many times the children.
const MULTI_TILE_NODE_COST: u64 = 4;
/// A first solution of up to this many steps is made whatever the memory limit is, and cannot be cancelled.
const SHORT: usize = 1_000_000;
/// A step of a solution takes its move, its tile, and room for both to be copied or written.
const BYTES_PER_STEP: u64 = 8;
/// The old solution and the new are held beside the beam, the new in a vector that may have doubled.
const BYTES_HELD_PER_STEP: u64 = 3;
/// A new sweep can suit a wider beam, but must take little of the budget. It is made only if that pays for this many
/// expansions for each step of the solution.
const MIN_EXPANSIONS_PER_STEP: f64 = 20.0;
/// So many steps can be replayed in the time that it takes to make one.
const REPLAYS_PER_MOVE: usize = 8;

pub(crate) struct Shortener<'a> {
    /// Made when first needed: most ordinary boards are proven without it.
    instance: OnceLock<Instance>,
    /// The start and the goal that it is then made from.
    boards: Option<[&'a Board; 2]>,
    metric: Metric,
    best: Found,
    /// Counts attempts, so that those that keep a part of the solution differ.
    attempts: u64,
}

impl<'a> Shortener<'a> {
    /// `start` can reach `goal`. No limit on time or nodes stops it; a solution of millions of moves can be
    /// cancelled, or be too long for the memory.
    pub(crate) fn first(start: &'a Board, goal: &'a Board, metric: Metric, budget: Budget) -> Result<Self, Limit> {
        Self::first_of(Instance::new(start, goal).cropped(&[]), metric, budget)
    }

    pub(crate) fn first_of(instance: Instance, metric: Metric, budget: Budget) -> Result<Self, Limit> {
        let go_on = |steps: usize| match budget.check() {
            Err(Limit::Cancelled) if steps > SHORT => Err(Limit::Cancelled),
            _ => fits(steps, budget),
        };
        go_on(instance.manhattan())?;
        let nodes = if metric == Metric::SingleTile { FIRST_NODES } else { FIRST_NODES / MULTI_TILE_NODE_COST };
        let limits = Limits { nodes: Some(nodes), memory: budget.memory.max(MIN_FIRST_MEMORY), ..Limits::default() };
        let local = local::solve(&instance, &go_on)?.map(|moves| Found { moves, swept: 0 });
        let max_length = match &local {
            Some(local) => metric.length(&local.moves),
            None => usize::MAX,
        };
        let attempt = Attempt { metric, max_length, max_width: FIRST_WIDTH, budget: limits.budget(None) };
        let best = attempt.solve(&instance, &mut Counts::default(), go_on)?.or(local).expect("no solution is too long");
        Ok(Self { instance: instance.into(), boards: None, metric, best, attempts: 0 })
    }

    /// `moves` lead from `start` to `goal`.
    pub(crate) fn with_solution(start: &'a Board, goal: &'a Board, metric: Metric, moves: Vec<Move>) -> Self {
        Self {
            instance: OnceLock::new(),
            boards: Some([start, goal]),
            metric,
            best: Found { moves, swept: 0 },
            attempts: 0,
        }
    }

    fn instance(&self) -> &Instance {
        self.instance.get_or_init(|| {
            let [start, goal] = self.boards.expect("it has the one or the other");
            Instance::new(start, goal).cropped(&self.best.moves)
        })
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

    /// Uses up the budget, unless the length comes down to `floor` or no further attempt is worth making. `tell` hears
    /// of the best solution before and after each attempt.
    pub(crate) fn shorten(&mut self, floor: usize, budget: Budget, tell: &dyn Fn(usize, &[Move])) -> Counts {
        let mut counts = Counts::default();
        tell(self.length(), self.moves());
        for nth in 0.. {
            let expanded_before = counts.expanded;
            let rest = budget.after(expanded_before);
            if self.length() <= floor || !rest.has_time() || self.instance().size.is_line() {
                break;
            }
            let kept = self.steps_to_keep(nth, rest);
            if !self.can_afford(kept, rest) {
                break;
            }
            // The better of two beams, one from each end, beats a single one of twice the width.
            let share = if nth == 0 && beam::starts_free(self.instance()) { 0.5 } else { 1.0 };
            let is_backward = nth % 2 == 1;
            self.attempt(kept, is_backward, rest.part(share), &mut counts);
            tell(self.length(), self.moves());
            // A search that has died out at once would do so again.
            if nth > 0 && counts.expanded - expanded_before < self.length() as u64 {
                break;
            }
        }
        counts
    }

    /// How many steps of the best solution the `nth` attempt within one budget keeps.
    fn steps_to_keep(&self, nth: usize, budget: Budget) -> usize {
        let steps = self.moves().len();
        match nth {
            0 | 1 if beam::starts_free(self.instance()) => 0,
            0 if affordable(budget) > MIN_EXPANSIONS_PER_STEP * steps as f64 => 0,
            0 => self.best.swept,
            // From one fifth to three fifths, at random.
            _ => steps / 5 + (scatter(self.attempts) % (steps as u64 * 2 / 5 + 1)) as usize,
        }
    }

    /// Even without a beam, an attempt must set the board up, replay the `kept` steps, and construct the rest.
    fn can_afford(&self, kept: usize, budget: Budget) -> bool {
        let moves = 2 * (self.instance().size.cells() + self.moves().len() - kept) + kept / REPLAYS_PER_MOVE;
        affordable(budget) >= moves as f64 / MOVES_PER_EXPANSION as f64
    }

    /// Keeps the first `kept` steps of the best solution, or its last ones, and solves the rest again from there.
    fn attempt(&mut self, kept: usize, is_backward: bool, budget: Budget, counts: &mut Counts) {
        let best = self.moves();
        let mut moves = if is_backward { undone(&best[best.len() - kept..]) } else { best[..kept].to_vec() };
        let instance = if is_backward { self.instance().reversed() } else { self.instance().clone() };
        let max_length = self.length().saturating_sub(self.metric.length(&moves) + 1);
        let mut beam_budget = budget;
        beam_budget.memory = budget.memory.saturating_sub(BYTES_HELD_PER_STEP * best.len() as u64);
        let attempt = Attempt { metric: self.metric, max_length, max_width: usize::MAX, budget: beam_budget };
        let go_on = |steps: usize| {
            fits(kept + steps, budget)?;
            budget.check()
        };
        self.attempts += 1;
        let Ok(Some(rest)) = attempt.solve(&instance.after(&moves), counts, go_on) else { return };
        extend_path(&mut moves, rest.moves);
        if self.metric.length(&moves) >= self.length() {
            return;
        }
        if is_backward {
            self.best = Found { moves: undone(&moves), swept: 0 };
        } else {
            let swept = if kept <= self.best.swept { kept + rest.swept } else { self.best.swept };
            self.best = Found { swept: swept.min(moves.len()), moves };
        }
    }
}

/// Whether a solution of so many steps fits the memory.
fn fits(steps: usize, budget: Budget) -> Result<(), Limit> {
    if steps > SHORT && steps as u64 * BYTES_PER_STEP > budget.memory { Err(Limit::Memory) } else { Ok(()) }
}
