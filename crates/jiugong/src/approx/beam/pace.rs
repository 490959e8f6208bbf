//! How wide a search can be, and on how many threads, to end just as its budget does.

use super::brood::Child;
use super::cursor::Grid;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Size};
use crate::sys::Instant;

const MAX_WIDTH: usize = 1 << 21;
/// Where the budget does not pay for this width, the search does a part of the board and a construction the rest.
const NARROW: usize = 8;
/// Starting threads for each round takes time. So t threads need a width of t² times the first of these, and their
/// round has t² times the second in expansions.
const NODES_PER_SQUARE: usize = 100;
const EXPANSIONS_PER_SQUARE: usize = 2048;
/// What an expansion is taken to cost until it has been timed, and for how many expansions the guess counts.
const NANOS_PER_EXPANSION: f64 = 200.0;
const GUESS_WEIGHT: f64 = 10_000.0;
/// The time that is kept for a construction, for each step of Manhattan distance that is left.
const CONSTRUCTION_NANOS: f64 = 800.0;

/// A sweep or a construction makes this many moves in the time of one expansion.
pub(crate) const MOVES_PER_EXPANSION: u64 = 4;

/// The expansions that a budget pays for on one thread.
pub(crate) fn affordable(budget: Budget) -> f64 {
    let in_time = budget.time_left().map_or(f64::MAX, |left| left.as_nanos() as f64 / NANOS_PER_EXPANSION);
    in_time.min(budget.nodes as f64)
}

/// The next round.
pub(super) struct Plan {
    pub(super) width: usize,
    pub(super) levels: usize,
    pub(super) threads: usize,
}

pub(super) struct Pace<'a> {
    budget: Budget<'a>,
    metric: Metric,
    widest: usize,
    began: Instant,
    /// The levels searched so far, and the Manhattan distance before them.
    levels: usize,
    manhattan: usize,
    /// The steps that a construction has made at stalls. They use up the budget, though they are no nodes.
    pub(super) constructed: u64,
    pub(super) counts: Counts,
}

impl<'a> Pace<'a> {
    /// `None` if the budget does not pay for setting the board up, which takes about an expansion a cell.
    pub(super) fn new(
        size: Size,
        metric: Metric,
        manhattan: usize,
        widest: usize,
        mut budget: Budget<'a>,
    ) -> Option<Self> {
        let [grid, cursor] = Grid::bytes(size);
        budget.threads = budget.threads.min((budget.memory / 4 / cursor).max(1) as usize);
        // Besides the threads' cursors there is one to copy, and the construction's board takes up to two more.
        let bytes = budget.memory.checked_sub(grid + cursor * (budget.threads as u64 + 3))?;
        let slides = size.width().max(size.height()).min(2 * Child::MAX_TILES);
        let children = if metric == Metric::SingleTile { 3 } else { slides.max(3) };
        // Three broods and the chosen, in vectors that may have doubled.
        let widest = widest.min(MAX_WIDTH).min((bytes / (6 * size_of::<Child>() * (children + 2)) as u64) as usize);
        let (began, counts) = (Instant::now(), Counts::default());
        let fits = widest > 0 && affordable(budget) >= size.cells() as f64 && i32::try_from(manhattan).is_ok();
        fits.then_some(Self { budget, metric, widest, began, levels: 0, manhattan, constructed: 0, counts })
    }

    /// A round of at most `levels`, or `None` to stop.
    pub(super) fn next(
        &mut self,
        counts: Counts,
        manhattan: usize,
        moves_left: usize,
        is_led: bool,
        levels: usize,
    ) -> Option<Plan> {
        let (budget, spent) = (
            self.budget.after(counts.expanded + self.constructed / MOVES_PER_EXPANSION),
            self.began.elapsed().as_nanos() as f64,
        );
        let nanos = (spent + GUESS_WEIGHT * NANOS_PER_EXPANSION) / (counts.expanded as f64 + GUESS_WEIGHT);
        let time =
            budget.time_left().map_or(f64::MAX, |left| left.as_nanos() as f64 - CONSTRUCTION_NANOS * manhattan as f64);
        let affordable = (time / nanos).min(budget.nodes as f64);
        let width = (affordable / self.levels_left(manhattan, is_led).min(moves_left.max(12) as f64)) as usize;
        let width = width.max(NARROW).min(self.widest);
        let threads = (width / NODES_PER_SQUARE).isqrt().clamp(1, budget.threads);
        let levels = (EXPANSIONS_PER_SQUARE * threads * threads.max(2) / width).clamp(1, levels);
        self.levels += levels;
        // A small board is worth finishing late, while the deadline allows.
        let has_time = budget.check().is_ok() && (time > 0.0 || !is_led);
        let has_nodes = (levels * (width + width / 4 + 3 * threads)) as u64 <= budget.nodes;
        (has_time && has_nodes).then_some(Plan { width, levels, threads })
    }

    /// A free search slows down as it goes, so only a led one can tell from its past.
    fn levels_left(&self, manhattan: usize, is_led: bool) -> f64 {
        let moves_per_step = if self.metric == Metric::SingleTile { 1.0 } else { 0.4 };
        let guess = moves_per_step * if is_led { 3.0 } else { 2.0 };
        let measured = (self.levels as f64 + 300.0 * guess) / (self.manhattan.saturating_sub(manhattan) as f64 + 300.0);
        manhattan as f64 * if is_led { measured } else { guess } + 24.0
    }
}
