//! How wide a search can be, and on how many threads, to end just as its budget does.

use super::geometry::Layout;
use super::shard::Child;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Size};
use crate::sys::Instant;

const MAX_WIDTH: usize = 1 << 21;
/// Where the budget does not pay for this width, the search does a part of the board and a construction the rest.
const MIN_WIDTH: usize = 8;
/// `t` threads need a width of `t * t` times this. In a narrower beam, starting them takes more than they save.
const WIDTH_PER_THREADS_SQUARED: usize = 100;
/// A round on `t` threads has about `t * t` times this many expansions. Shorter rounds would start them too often.
const EXPANSIONS_PER_THREADS_SQUARED: usize = 4096;

/// The threads' cursors may have this part of the memory.
const CURSOR_MEMORY_DIVISOR: u64 = 4;
/// Besides the threads' cursors there is one to copy, and the construction's board takes up to two more.
const EXTRA_CURSORS: u64 = 3;
/// A level is held in three shards and the candidates, in vectors that may have doubled. That makes about so many copies.
const LEVEL_COPIES: usize = 6;

/// What an expansion is taken to cost until it has been timed.
const NANOS_PER_EXPANSION: f64 = 200.0;
/// That guess counts as this many timed expansions, so that a slow first round does not narrow the beam.
const GUESSED_EXPANSIONS: f64 = 10_000.0;
/// The time that is kept for a construction, for each step of Manhattan distance that is left.
const CONSTRUCTION_NANOS: f64 = 800.0;

/// About how many single-tile levels a search takes for each step of Manhattan distance.
const FREE_LEVELS_PER_STEP: f64 = 2.0;
const GUIDED_LEVELS_PER_STEP: f64 = 3.0;
/// A multi-tile search takes about this share of those levels.
const MULTI_TILE_SHARE: f64 = 0.4;
/// The guess at the levels counts as this many measured steps, so that an easy beginning does not widen the beam.
const GUESSED_STEPS: f64 = 300.0;
/// The last few tiles take about this many levels more than their distance says.
const ENDGAME_LEVELS: f64 = 24.0;
/// However few moves are left, the budget is shared among at least this many levels.
const MIN_LEVELS_LEFT: usize = 12;

/// A sweep or a construction makes this many moves in the time of one expansion.
pub(crate) const MOVES_PER_EXPANSION: u64 = 4;

/// The expansions that a budget pays for on one thread.
pub(crate) fn affordable(budget: Budget) -> f64 {
    (nanos_left(budget) / NANOS_PER_EXPANSION).min(budget.nodes as f64)
}

fn nanos_left(budget: Budget) -> f64 {
    match budget.time_left() {
        Some(left) => left.as_nanos() as f64,
        None => f64::INFINITY,
    }
}

/// The next round.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) width: usize,
    pub(super) levels: usize,
    pub(super) threads: usize,
}

pub(super) struct Pace<'a> {
    budget: Budget<'a>,
    metric: Metric,
    max_width: usize,
    began: Instant,
    levels_searched: usize,
    first_manhattan: usize,
    /// The steps that a construction has made at stalls. They use up the budget, though they are no nodes.
    pub(super) constructed: u64,
}

impl<'a> Pace<'a> {
    /// `None` if the budget does not pay for setting the board up, which takes about an expansion a cell.
    pub(super) fn new(
        size: Size,
        metric: Metric,
        manhattan: usize,
        max_width: usize,
        mut budget: Budget<'a>,
    ) -> Option<Self> {
        let layout = Layout::of(size);
        let max_threads = budget.memory / CURSOR_MEMORY_DIVISOR / layout.cursor_bytes();
        budget.threads = budget.threads.min(max_threads.max(1) as usize);
        let cursors = budget.threads as u64 + EXTRA_CURSORS;
        let bytes_left = budget.memory.checked_sub(layout.geometry_bytes() + cursors * layout.cursor_bytes())?;

        let children = match metric {
            Metric::SingleTile => 3,
            Metric::MultiTile => size.width().max(size.height()).clamp(3, 2 * Child::MAX_TILES),
        };
        // A node with its steps takes about as much as two more children.
        let bytes_per_node = LEVEL_COPIES * size_of::<Child>() * (children + 2);
        let max_width = max_width.min(MAX_WIDTH).min((bytes_left / bytes_per_node as u64) as usize);
        if max_width == 0 || affordable(budget) < size.cells() as f64 || i32::try_from(manhattan).is_err() {
            return None;
        }
        let began = Instant::now();
        Some(Self { budget, metric, max_width, began, levels_searched: 0, first_manhattan: manhattan, constructed: 0 })
    }

    /// A round of at most `max_levels`, or `None` to stop.
    pub(super) fn next(
        &mut self,
        counts: Counts,
        manhattan: usize,
        moves_left: usize,
        is_guided: bool,
        max_levels: usize,
    ) -> Option<Plan> {
        let budget = self.budget.after(counts.expanded + self.constructed / MOVES_PER_EXPANSION);
        let nanos_spent = self.began.elapsed().as_nanos() as f64;
        let nanos_per_expansion =
            (nanos_spent + GUESSED_EXPANSIONS * NANOS_PER_EXPANSION) / (counts.expanded as f64 + GUESSED_EXPANSIONS);
        let nanos_to_search = nanos_left(budget) - CONSTRUCTION_NANOS * manhattan as f64;
        let expansions = (nanos_to_search / nanos_per_expansion).min(budget.nodes as f64);
        let levels_left = self.levels_left(manhattan, is_guided).min(moves_left.max(MIN_LEVELS_LEFT) as f64);

        let width = ((expansions / levels_left) as usize).max(MIN_WIDTH).min(self.max_width);
        let threads = (width / WIDTH_PER_THREADS_SQUARED).isqrt().clamp(1, budget.threads);
        let levels = (EXPANSIONS_PER_THREADS_SQUARED * threads * threads / width).clamp(1, max_levels);
        self.levels_searched += levels;

        // A small board is worth finishing late, while the deadline allows.
        let has_time = budget.check().is_ok() && (nanos_to_search > 0.0 || !is_guided);
        // A worker may keep a quarter more than its share of the width, and rounds that up.
        let has_nodes = (levels * (width + width / 4 + 3 * threads)) as u64 <= budget.nodes;
        if has_time && has_nodes { Some(Plan { width, levels, threads }) } else { None }
    }

    /// A free search slows down as it goes, so only a guided one can tell from its past.
    fn levels_left(&self, manhattan: usize, is_guided: bool) -> f64 {
        let share = if self.metric == Metric::SingleTile { 1.0 } else { MULTI_TILE_SHARE };
        let levels_per_step = if is_guided {
            let guess = share * GUIDED_LEVELS_PER_STEP;
            let steps_made = self.first_manhattan.saturating_sub(manhattan);
            (self.levels_searched as f64 + GUESSED_STEPS * guess) / (steps_made as f64 + GUESSED_STEPS)
        } else {
            share * FREE_LEVELS_PER_STEP
        };
        manhattan as f64 * levels_per_step + ENDGAME_LEVELS
    }
}
