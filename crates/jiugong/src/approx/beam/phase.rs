//! Which weights serve when. Each kind of board, at each stage of its solution, is a *phase* with weights of its own.

use std::ops::Range;

use crate::puzzle::Size;

/// A free search enters its next phase when the mean tile comes within one of these hundredths of a step from home.
const BOUNDS: [usize; 7] = [45, 90, 150, 230, 350, 500, 700];
/// For the small, middling and large boards that start free: the most cells, and the phases of a free search.
pub(super) const FREE: [(usize, Range<usize>); 3] = [(30, 0..5), (64, 5..11), (usize::MAX, 11..19)];
/// The phases of a search that is led along the lines.
pub(super) const LED: usize = 19;
pub(super) const LED_THIN: usize = 20;
pub(super) const PHASES: usize = 21;

pub(super) fn free(size: Size, manhattan: usize) -> usize {
    let phases = &FREE[FREE.partition_point(|class| class.0 < size.cells())].1;
    (phases.start + BOUNDS.partition_point(|&bound| bound * size.cells() < manhattan.saturating_mul(100)))
        .min(phases.end - 1)
}

pub(super) fn led(size: Size) -> usize {
    if size.width().min(size.height()) <= 3 { LED_THIN } else { LED }
}
