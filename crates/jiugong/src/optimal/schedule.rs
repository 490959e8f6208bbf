//! Which pass comes next. Only a full pass proves anything; the others make the full ones cheaper.
//!
//! - **Direction.** From start to goal and from goal to start, the trees often differ in size several
//!   times over. A *trial* repeats a cheap earlier pass in the other direction, and the smaller tree is searched.
//! - **Probes.** The last iteration is the largest, and its solution may lie anywhere in it. But nearly
//!   all of its nodes have spent their slack while still far from the goal, and a solution seldom has.
//!   A *probe* visits only nodes that keep a reserve of slack, shrinking as the goal nears. What it
//!   finds is as long as the proven bound, so it is shortest; if it finds nothing, little was lost.
//!
//! Choices depend on node counts alone, never on the clock, so one thread repeats them exactly.

use serde::{Deserialize, Serialize};

use crate::puzzle::{Move, undone};

/// A trial may cost the last full pass divided by this, so that a trial that changes nothing loses little.
const TRIAL_DIVISOR: u64 = 16;
/// A trial may always cost this many expansions. Otherwise a short search would never have one.
const MIN_TRIAL_ALLOWANCE: u64 = 300;
/// The probes at one bound may cost the last full pass divided by this, which is some 7% of the next.
const PROBE_DIVISOR: u64 = 2;
/// With fewer expansions to spend than this, probes are not worth setting up.
const MIN_PROBE_ALLOWANCE: u64 = 1500;
/// Reserves are percentages of the root's slack.
const WHOLE_RESERVE: u32 = 100;
/// Each round of probes keeps this much less in reserve.
const RESERVE_STEP: u32 = 10;
/// With fewer expansions to spend than this, steps are twice as long, since tiny passes mostly wait for memory.
const MIN_FINE_PROBE_ALLOWANCE: u64 = 30_000;
/// Within this many moves of the goal, the estimate is usually exact, so a solution needs no slack there.
const EXACT_MOVES: u32 = 22;

/// How many times larger a pass usually is than the one before. It stands in until the growth can be measured.
const USUAL_GROWTH: f64 = 7.0;
/// A pass of fewer expansions is too irregular to measure growth from.
const MIN_MEASURED_EXPANSIONS: u64 = 100;
/// One odd pair of passes must not make a guess absurd, so the growth is kept between these two.
const MIN_GROWTH: f64 = 1.5;
const MAX_GROWTH: f64 = 10.0;
/// Growth slows as the bound rises. The next pass is guessed to grow by this share of the measured growth.
const FIRST_SLOWING: f64 = 0.92;
/// Each pass after that is guessed to grow by this share of the growth before it.
const LATER_SLOWING: f64 = 0.95;
/// A guess looks no farther ahead, since so many passes are already out of reach.
const MAX_GUESSED_PASSES: usize = 60;

/// Whether a pass goes from the start to the goal, or from the goal to the start.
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
        match self {
            Self::Forward => found,
            Self::Backward => undone(&found),
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// One depth-first search: a full pass, a trial or a probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pass {
    pub(super) direction: Direction,
    pub(super) bound: u32,
    /// Above 0 for a probe; see [`reserves`].
    pub(super) reserve: u32,
    /// A probe or a trial is given up after this many expansions.
    pub(super) cap: Option<u64>,
    pub(super) expanded: u64,
}

impl Pass {
    pub(super) fn full(direction: Direction, bound: u32) -> Self {
        Self { direction, bound, reserve: 0, cap: None, expanded: 0 }
    }

    /// Only a full pass raises the bound.
    pub(super) fn is_full(&self) -> bool {
        self.cap.is_none()
    }

    fn is_probe(&self) -> bool {
        self.reserve > 0
    }

    fn is_trial(&self) -> bool {
        !self.is_full() && !self.is_probe()
    }

    pub(super) fn has_reached_cap(&self) -> bool {
        self.cap.is_some_and(|cap| self.expanded >= cap)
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

    /// The latest comes first.
    fn full_passes(&self) -> impl Iterator<Item = &Pass> {
        self.0.iter().rev().filter(|pass| pass.is_full())
    }

    /// The expansions of the full pass or the trial at this bound, if there was one.
    fn cost(&self, direction: Direction, bound: u32) -> Option<u64> {
        let pass = self.0.iter().find(|pass| !pass.is_probe() && pass.direction == direction && pass.bound == bound)?;
        Some(pass.expanded)
    }

    /// A guess at the expansions of the next `passes` full passes, from the growth of the last ones. Their bounds
    /// are `stride` apart.
    pub(super) fn expected(&self, passes: usize, stride: u32) -> Option<u64> {
        let last = self.full_passes().next()?;
        let mut expanded = last.expanded as f64;
        let mut growth = match self.cost(last.direction, last.bound.saturating_sub(stride)) {
            Some(before) if before >= MIN_MEASURED_EXPANSIONS => {
                (FIRST_SLOWING * expanded / before as f64).clamp(MIN_GROWTH, MAX_GROWTH)
            }
            _ => USUAL_GROWTH,
        };
        let mut total = 0.0;
        for _ in 0..passes.min(MAX_GUESSED_PASSES) {
            expanded *= growth;
            total += expanded;
            growth = (LATER_SLOWING * growth).max(MIN_GROWTH);
        }
        Some(total as u64)
    }

    /// A trial if one is wanted, else a probe if one is affordable, else the full pass at `bound`.
    pub(super) fn next(&self, bound: u32, only_direction: Option<Direction>, may_probe: bool) -> Pass {
        let Some(last) = self.full_passes().next() else {
            return Pass::full(only_direction.unwrap_or_default(), bound);
        };
        let is_two_way = only_direction.is_none();
        if is_two_way && let Some(trial) = self.next_trial(last) {
            return trial;
        }
        let direction = only_direction.or_else(|| self.cheaper_direction()).unwrap_or_default();
        if may_probe && let Some(probe) = self.next_probe(bound, last, direction, is_two_way) {
            return probe;
        }
        Pass::full(direction, bound)
    }

    /// Repeats the latest full pass that is cheap beside the `last`, unless the other direction has had its bound.
    fn next_trial(&self, last: &Pass) -> Option<Pass> {
        let allowance = (last.expanded / TRIAL_DIVISOR).max(MIN_TRIAL_ALLOWANCE);
        let repeated = self.full_passes().find(|pass| pass.expanded <= allowance)?;
        let direction = repeated.direction.opposite();
        if self.cost(direction, repeated.bound).is_some() {
            return None;
        }
        // One expansion more than the pass that it repeats shows that this direction is the dearer.
        Some(Pass { direction, bound: repeated.bound, reserve: 0, cap: Some(repeated.expanded + 1), expanded: 0 })
    }

    /// The direction with the smaller tree at the highest bound that both have tried. `None` before any trial.
    fn cheaper_direction(&self) -> Option<Direction> {
        let trial = self.0.iter().filter(|pass| pass.is_trial()).max_by_key(|trial| trial.bound)?;
        if trial.has_reached_cap() { Some(trial.direction.opposite()) } else { Some(trial.direction) }
    }

    /// The cheaper direction or, where there were no trials, that of the last full pass.
    pub(super) fn likely_best(&self) -> Direction {
        if let Some(direction) = self.cheaper_direction() {
            return direction;
        }
        match self.full_passes().next() {
            Some(last) => last.direction,
            None => Direction::Forward,
        }
    }

    /// Probes keep ever less in reserve, until they have spent their allowance. Each reserve is tried in the
    /// `preferred` direction first.
    fn next_probe(&self, bound: u32, last: &Pass, preferred: Direction, is_two_way: bool) -> Option<Pass> {
        let allowance = last.expanded / PROBE_DIVISOR;
        if allowance < MIN_PROBE_ALLOWANCE {
            return None;
        }
        let probes = || self.0.iter().filter(|pass| pass.is_probe() && pass.bound == bound);
        let spent: u64 = probes().map(|probe| probe.expanded).sum();
        if spent >= allowance {
            return None;
        }
        let step = if allowance < MIN_FINE_PROBE_ALLOWANCE { 2 * RESERVE_STEP } else { RESERVE_STEP };
        let (direction, reserve) = match probes().next_back() {
            None => (preferred, WHOLE_RESERVE - step),
            Some(previous) if is_two_way && previous.direction == preferred => (preferred.opposite(), previous.reserve),
            Some(previous) => (preferred, previous.reserve.saturating_sub(step)),
        };
        if reserve == 0 {
            return None;
        }
        Some(Pass { direction, bound, reserve, cap: Some(allowance - spent), expanded: 0 })
    }
}

/// By depth, the slack that a node must have. It falls in a straight line from `reserve` percent of the root's to
/// none, which it reaches `EXACT_MOVES` before the end, or half way if that is later.
pub(super) fn reserves(bound: u32, reserve: u32, root_slack: u32) -> Vec<u16> {
    let span = bound.saturating_sub(EXACT_MOVES).max(bound / 2).max(1);
    let at_depth = |depth: u32| root_slack * reserve * span.saturating_sub(depth) / (WHOLE_RESERVE * span);
    (0..=bound).map(|depth| at_depth(depth) as u16).collect()
}
