//! Many boards: shared among threads, and answered in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::anytime::Query;
use crate::limits::Cancel;
use crate::report::{Outcome, SolveError};
use crate::sys::side_by_side;

type Answer = Result<Outcome, SolveError>;

/// Boards of up to 9 cells take a microsecond, so threads take this many at a time.
const TINY_BOARDS_AT_ONCE: usize = 256;
/// Larger boards differ so much in difficulty that it is better for all threads to work on each in turn.
const MAX_CELLS_ALONE: usize = 16;

/// Answers `count` boards. `nth` gives the query that each would have alone.
pub(super) fn run<'a>(
    count: usize,
    nth: impl Fn(usize) -> Query<'a> + Sync,
    mut each: impl FnMut(Answer) -> ControlFlow<()>,
) {
    let Some(cells) = (0..count).map(|index| nth(index).start.size().cells()).max() else { return };
    let (abandoned, threads) = (Cancel::new(), nth(0).threads);
    let query =
        |index, threads| Query { threads, boards_after: count - 1 - index, abandoned: Some(&abandoned), ..nth(index) };
    let at_once = if cells <= 9 { TINY_BOARDS_AT_ONCE } else { 1 };
    let mut exact = None;
    if threads == 1 || cells > MAX_CELLS_ALONE || count < 4 * threads * at_once {
        let _ = (0..count).try_for_each(|index| each(query(index, threads).run(&mut exact)));
        return;
    }

    let next = AtomicUsize::new(0);
    let take = || {
        let first = next.fetch_add(at_once, Ordering::Relaxed);
        (first < count && !abandoned.is_cancelled()).then(|| first..count.min(first + at_once))
    };
    let solve = |indices: Range<usize>, exact: &mut _| -> (usize, Vec<Answer>) {
        (indices.start, indices.map(|index| query(index, 1).run(exact)).collect())
    };
    let (sender, receiver) = mpsc::channel();
    let helper = || {
        let mut exact = None;
        while take().is_some_and(|indices| sender.send(solve(indices, &mut exact)).is_ok()) {}
    };
    side_by_side(threads - 1, helper, || {
        let (mut finished, mut due) = (BTreeMap::new(), 0);
        while due < count {
            finished.extend(receiver.try_iter());
            if let Some(answers) = finished.remove(&due) {
                due += at_once;
                if answers.into_iter().try_for_each(&mut each).is_break() {
                    return abandoned.cancel();
                }
            } else {
                finished.extend(take().map(|indices| solve(indices, &mut exact)).or_else(|| receiver.recv().ok()));
            }
        }
    });
}
