//! Which pass comes next. Only a full pass proves anything; the others make the full ones cheaper.
//!
//! - **Direction.** From start to goal and from goal to start, the trees often differ in size several
//!   times over. A *trial* repeats a cheap earlier pass in the other direction, and the smaller tree leads.
//! - **Probes.** The last iteration is the largest, and its solution may lie anywhere in it. But nearly
//!   all of its nodes have spent their slack while still far from the goal, and a solution seldom has.
//!   A *probe* visits only nodes that keep a reserve of slack, shrinking as the goal nears. What it
//!   finds is as long as the proven bound, so it is shortest; if it finds nothing, little was lost.
//!
//! Choices depend on node counts alone, never on the clock, so one thread repeats them exactly.

use serde::{Deserialize, Serialize};

use crate::puzzle::{Move, undone};

/// A trial may cost this fraction of the last proof, or this many expansions, whichever is more.
const TRIAL_DIVISOR: u64 = 16;
const FREE_TRIAL: u64 = 300;
/// The probes at one bound may cost this fraction of the last proof, which is some 7% of the next.
const PROBE_DIVISOR: u64 = 2;
/// With fewer expansions to spend than this, probes are not worth setting up.
const MIN_PROBING: u64 = 1500;
/// Reserves are percentages, and each round of probes keeps this much less.
const RESERVE_STEP: u32 = 10;
/// With fewer expansions to spend than this, steps are twice as long: tiny passes wait on memory.
const FINE_PROBING: u64 = 30_000;
/// Within this many moves of the goal, the estimate is usually exact.
const EXACT_MOVES: u32 = 22;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    /// The moves from the start, given those that a pass found.
    pub(crate) fn solution(self, found: Vec<Move>) -> Vec<Move> {
        if self == Self::Forward { found } else { undone(&found) }
    }

    pub(crate) fn opposite(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pass {
    pub(super) direction: Direction,
    pub(super) bound: u32,
    /// 0 for a full pass; see [`reserves`].
    pub(super) reserve: u32,
    /// A probe or a trial is given up after this many expansions.
    pub(super) cap: Option<u64>,
    pub(super) expanded: u64,
}

impl Pass {
    pub(super) fn full(direction: Direction, bound: u32) -> Self {
        Self { direction, bound, reserve: 0, cap: None, expanded: 0 }
    }
}

/// The passes made so far with the present tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Schedule(Vec<Pass>);

impl Schedule {
    pub(super) fn record(&mut self, pass: Pass) {
        self.0.push(pass);
    }

    fn full(&self) -> impl DoubleEndedIterator<Item = &Pass> {
        self.0.iter().filter(|pass| pass.reserve == 0)
    }

    fn cost(&self, direction: Direction, bound: u32) -> Option<u64> {
        self.full().find(|pass| (pass.direction, pass.bound) == (direction, bound)).map(|pass| pass.expanded)
    }

    /// The passes that raised the bound, latest first.
    fn proofs(&self) -> impl Iterator<Item = &Pass> {
        self.full().rev().filter(|pass| pass.cap.is_none())
    }

    /// A guess at the expansions of the next `passes` full passes, from the growth of the last ones. Their bounds
    /// are `stride` apart.
    pub(super) fn expected(&self, passes: usize, stride: u32) -> Option<u64> {
        let last = self.proofs().next()?;
        let before = self.cost(last.direction, last.bound.saturating_sub(stride)).filter(|&cost| cost >= 100);
        // Growth slows as the bound rises.
        let growth = before.map_or(7.0, |before| (0.92 * last.expanded as f64 / before as f64).clamp(1.5, 10.0));
        let later = (0..passes.min(60)).scan((last.expanded as f64, growth), |(expanded, growth), _| {
            (*expanded, *growth) = (*expanded * *growth, (0.95 * *growth).max(1.5));
            Some(*expanded)
        });
        Some(later.sum::<f64>() as u64)
    }

    /// Passes go in either direction, unless there is `only` one.
    pub(super) fn next(&self, bound: u32, only: Option<Direction>, probing: bool) -> Pass {
        let full = |direction| Pass::full(direction, bound);
        let Some(last) = self.proofs().next() else { return full(only.unwrap_or_default()) };
        if let Some(trial) = self.trial(last).filter(|_| only.is_none()) {
            return trial;
        }
        let leader = only.unwrap_or_else(|| self.leader());
        self.probe(bound, last, leader, only.is_none()).filter(|_| probing).unwrap_or_else(|| full(leader))
    }

    /// The dearest proof that is cheap beside the last one, if the other direction has not tried its bound.
    fn trial(&self, last: &Pass) -> Option<Pass> {
        let affordable = (last.expanded / TRIAL_DIVISOR).max(FREE_TRIAL);
        let proof = self.proofs().find(|proof| proof.expanded <= affordable)?;
        let direction = proof.direction.opposite();
        let trial = Pass { direction, bound: proof.bound, reserve: 0, cap: Some(proof.expanded + 1), expanded: 0 };
        self.cost(direction, proof.bound).is_none().then_some(trial)
    }

    /// The direction with the smaller tree at the highest bound that both have tried.
    fn leader(&self) -> Direction {
        let trials = self.full().filter(|pass| pass.cap.is_some());
        trials.max_by_key(|trial| trial.bound).map_or(Direction::Forward, |trial| {
            if Some(trial.expanded) < trial.cap { trial.direction } else { trial.direction.opposite() }
        })
    }

    /// The leader or, where there were no trials, the direction of the last proof.
    pub(super) fn likely_best(&self) -> Direction {
        let has_trials = self.full().any(|pass| pass.cap.is_some());
        self.proofs().next().filter(|_| !has_trials).map_or_else(|| self.leader(), |last| last.direction)
    }

    /// Ever wider probes, until they have cost a share of what the full pass will.
    fn probe(&self, bound: u32, last: &Pass, leader: Direction, two_way: bool) -> Option<Pass> {
        let allowance = last.expanded / PROBE_DIVISOR;
        if allowance < MIN_PROBING {
            return None;
        }
        let probes = || self.0.iter().filter(|pass| pass.bound == bound && pass.reserve > 0);
        let left = allowance.checked_sub(probes().map(|probe| probe.expanded).sum()).filter(|&left| left > 0)?;
        let step = if allowance < FINE_PROBING { 2 * RESERVE_STEP } else { RESERVE_STEP };
        let (direction, reserve) = match probes().next_back() {
            None => (leader, 100 - step),
            Some(previous) if two_way && previous.direction == leader => (leader.opposite(), previous.reserve),
            Some(previous) => (leader, previous.reserve.saturating_sub(step)),
        };
        (reserve > 0).then_some(Pass { direction, bound, reserve, cap: Some(left), expanded: 0 })
    }
}

/// By depth, the slack that a node must have. It falls in a straight line from
/// `reserve` percent of the root's to none, which it reaches `EXACT_MOVES` before the end.
pub(super) fn reserves(bound: u32, reserve: u32, root_slack: u32) -> Vec<u16> {
    let span = bound.saturating_sub(EXACT_MOVES).max(bound / 2).max(1);
    (0..=bound).map(|depth| (root_slack * reserve * span.saturating_sub(depth) / (100 * span)) as u16).collect()
}
