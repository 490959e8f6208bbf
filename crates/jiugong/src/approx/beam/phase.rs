//! Which weights serve when. Each kind of board, at each stage of its solution, is a *phase* with weights of its own.

use std::ops::Range;

use crate::approx::instance::Instance;
use crate::puzzle::Size;

/// On a longer side than this, a free search would leave stray tiles all over.
const MAX_FREE_SIDE: usize = 11;
/// So it would in the corners that walls make, unless there are this many cells for each wall.
const MIN_FREE_CELLS_PER_WALL: usize = 30;
/// A guided search has other weights on a board with a side this short.
const MAX_THIN_SIDE: usize = 3;
/// The boards that start free are small, middling or large, by their cells.
const MAX_SMALL_CELLS: usize = 30;
const MAX_MIDDLING_CELLS: usize = 64;
/// A free search enters its next phase when the mean tile comes within one of these hundredths of a step from home.
const BOUNDS: [usize; 7] = [45, 90, 150, 230, 350, 500, 700];

/// The phases of a free search, the nearest to the goal first.
pub(super) const FREE_SMALL: Range<usize> = 0..5;
pub(super) const FREE_MIDDLING: Range<usize> = 5..11;
pub(super) const FREE_LARGE: Range<usize> = 11..19;
/// The phases of a search that is guided along the lines.
pub(super) const GUIDED: usize = 19;
pub(super) const GUIDED_THIN: usize = 20;
pub(super) const GUIDED_WALLED: usize = 21;
pub(super) const PHASES: usize = 22;

pub(crate) fn starts_free(instance: &Instance) -> bool {
    let size = instance.size;
    size.width().max(size.height()) <= MAX_FREE_SIDE && instance.walls * MIN_FREE_CELLS_PER_WALL <= size.cells()
}

pub(super) fn free(size: Size, manhattan: usize) -> usize {
    let phases = match size.cells() {
        cells if cells <= MAX_SMALL_CELLS => FREE_SMALL,
        cells if cells <= MAX_MIDDLING_CELLS => FREE_MIDDLING,
        _ => FREE_LARGE,
    };
    let bounds_exceeded = BOUNDS.partition_point(|&bound| bound * size.cells() < manhattan.saturating_mul(100));
    (phases.start + bounds_exceeded).min(phases.end - 1)
}

pub(super) fn guided(instance: &Instance) -> usize {
    if instance.walls > 0 {
        GUIDED_WALLED
    } else if instance.size.width().min(instance.size.height()) <= MAX_THIN_SIDE {
        GUIDED_THIN
    } else {
        GUIDED
    }
}
