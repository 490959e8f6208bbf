//! A whole search: how wide it is, and when it ends.

use super::model;
use super::search::{Beam, MAX_WIDTH};
use crate::approx::instance::Instance;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move, Size};
use crate::sys::Instant;

/// A cell's number fits a byte.
pub(crate) const MAX_CELLS: usize = 256;
/// A search that has come no nearer to the goal for this many moves is going in circles.
const PATIENCE: usize = 48;
const NARROW: usize = 32;
/// What an expansion is taken to cost until it has been timed, and for how many expansions the guess counts.
const NANOS_GUESSED: f64 = 200.0;
const GUESS_WEIGHT: f64 = 20_000.0;

/// Where a search ended.
pub(crate) enum Reached {
    Goal(Vec<Move>),
    /// It stalled or was stopped, and these moves had brought it nearest.
    Near(Vec<Move>),
    /// None of its boards could reach the goal in the moves allowed.
    Nothing,
}

impl Reached {
    pub(crate) fn into_moves(self) -> Vec<Move> {
        match self {
            Self::Goal(moves) | Self::Near(moves) => moves,
            Self::Nothing => Vec::new(),
        }
    }
}

/// The widest search of `depth` levels that fits in `bytes`.
pub(crate) fn widest(size: Size, metric: Metric, depth: usize, bytes: u64) -> usize {
    let children = if metric == Metric::SingleTile { 4 } else { size.width().max(size.height()) };
    let level = 2 * 3 * (size.width() + 1) * (size.height() + 2) + 16 * (children + 5);
    // A level may run a quarter over its width, and its vectors may have doubled.
    (bytes / (3 * level + 5 * depth) as u64).clamp(1, MAX_WIDTH as u64) as usize
}

/// Looks for a solution of at most `most` moves, with a beam as wide as will use up the budget by then.
pub(crate) fn search(instance: &Instance, metric: Metric, most: usize, budget: Budget) -> (Reached, Counts) {
    let began = Instant::now();
    let widest = widest(instance.size, metric, most, budget.memory);
    let affordable = |expanded: u64, levels: usize| {
        let nanos =
            (began.elapsed().as_nanos() as f64 + GUESS_WEIGHT * NANOS_GUESSED) / (expanded as f64 + GUESS_WEIGHT);
        let nodes = budget.time_left().map_or(f64::MAX, |left| left.as_nanos() as f64 / nanos);
        (nodes.min(budget.nodes.saturating_sub(expanded) as f64) / levels as f64).min(widest as f64) as usize
    };
    let first_width = affordable(0, most.max(1));
    let width = |depth: usize, expanded: u64| {
        // Behind time, a narrow beam still makes something of the work done.
        let width = affordable(expanded, most.saturating_sub(depth).max(4)).max(first_width.min(NARROW)).max(1);
        (budget.check().is_ok() && expanded + 2 * width as u64 <= budget.nodes).then_some(width)
    };
    let mut beam = Beam::new(&model::TRAINED, instance, metric, first_width);
    let nearest = run(&mut beam, instance, most, width, |_| {});
    (beam.reached(nearest), beam.counts)
}

/// A search of one width.
pub(crate) fn search_at_width(
    instance: &Instance,
    metric: Metric,
    most: usize,
    width: usize,
    go_on: &dyn Fn() -> bool,
) -> (Reached, Counts) {
    let mut beam = Beam::new(&model::TRAINED, instance, metric, width);
    let nearest = run(&mut beam, instance, most, |_, _| go_on().then_some(width), |_| {});
    (beam.reached(nearest), beam.counts)
}

impl Beam<'_> {
    fn reached(&self, nearest: Option<(usize, usize, usize)>) -> Reached {
        match nearest {
            Some((depth, place, 0)) => Reached::Goal(self.path(depth, place)),
            Some((depth, place, _)) => Reached::Near(self.path(depth, place)),
            None => Reached::Nothing,
        }
    }
}

/// Returns the depth, the place and the Manhattan distance of the node that came nearest. Before each level,
/// `width` is given the depth and the expansions so far, and says how many to keep, or `None` to stop.
pub(super) fn run(
    beam: &mut Beam,
    instance: &Instance,
    most: usize,
    mut width: impl FnMut(usize, u64) -> Option<usize>,
    mut watch: impl FnMut(&Beam),
) -> Option<(usize, usize, usize)> {
    let mut nearest = (0, 0, instance.manhattan());
    while nearest.2 > 0 && beam.depth() < nearest.0 + PATIENCE {
        let Some(width) = width(beam.depth(), beam.counts.expanded) else { break };
        let (place, manhattan) = beam.advance(width, most)?;
        watch(beam);
        if manhattan < nearest.2 {
            nearest = (beam.depth(), place, manhattan);
        }
    }
    Some(nearest)
}
