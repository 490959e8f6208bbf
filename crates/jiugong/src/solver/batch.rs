//! Many boards: shared among threads, and answered in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::job::Job;
use super::{Cancel, Checkpoint, Outcome, SolveError, Solver};
use crate::puzzle::Board;
use crate::sys::side_by_side;

type Answer = Result<Outcome, SolveError>;

/// Boards of up to 9 cells take a microsecond, so threads take this many at a time.
const TINY_BOARDS_AT_ONCE: usize = 256;
/// Larger boards differ so much in difficulty that it is better for all threads to work on each in turn.
const MOST_CELLS_ALONE: usize = 16;

pub(super) fn run(
    solver: &Solver,
    pairs: &[(&Board, &Board)],
    checkpoint: Option<&Checkpoint>,
    mut each: impl FnMut(Answer) -> ControlFlow<()>,
) {
    let abandoned = Cancel::new();
    let job = |index: usize, threads| Job {
        threads,
        boards_after: pairs.len() - 1 - index,
        abandoned: Some(&abandoned),
        checkpoint: checkpoint.map(|checkpoint| (checkpoint, index)),
        ..Job::alone(solver, pairs[index].0, pairs[index].1)
    };
    let cells = pairs.iter().map(|(start, _)| start.size().cells()).max().unwrap_or(0);
    let at_once = if cells <= 9 { TINY_BOARDS_AT_ONCE } else { 1 };
    let mut exact = None;
    if solver.threads == 1 || cells > MOST_CELLS_ALONE || pairs.len() < 4 * solver.threads * at_once {
        let _ = (0..pairs.len()).try_for_each(|index| each(job(index, solver.threads).run(&mut exact)));
        return;
    }

    let next = AtomicUsize::new(0);
    let take = || {
        let first = next.fetch_add(at_once, Ordering::Relaxed);
        (first < pairs.len() && !abandoned.is_cancelled()).then(|| first..pairs.len().min(first + at_once))
    };
    let solve = |indices: Range<usize>, exact: &mut _| -> (usize, Vec<Answer>) {
        (indices.start, indices.map(|index| job(index, 1).run(exact)).collect())
    };
    let (sender, receiver) = mpsc::channel();
    let helper = || {
        let mut exact = None;
        while take().is_some_and(|indices| sender.send(solve(indices, &mut exact)).is_ok()) {}
    };
    side_by_side(solver.threads - 1, helper, || {
        let (mut finished, mut due) = (BTreeMap::new(), 0);
        while due < pairs.len() {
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
