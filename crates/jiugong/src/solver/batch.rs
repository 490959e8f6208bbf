//! Many boards: shared among threads, and answered in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::limits::Cancel;
use crate::optimal::Walker;
use crate::report::{Outcome, SolveError};
use crate::sys::with_helpers;

type Answer = Result<Outcome, SolveError>;

/// Boards of up to this many cells take a microsecond each, so a thread takes many at a time.
const MAX_TINY_CELLS: usize = 9;
const TINY_BOARDS_AT_ONCE: usize = 256;
/// Larger boards differ so much in difficulty that it is better for all threads to work on each in turn.
const MAX_CELLS_ALONE: usize = 16;
/// With fewer chunks than this for each thread, some threads would be idle for much of the batch.
const MIN_CHUNKS_PER_THREAD: usize = 4;

pub(super) struct Batch {
    pub(super) count: usize,
    pub(super) threads: usize,
    /// The cells of the largest board. `None` for general boards, which are solved one after another.
    pub(super) max_cells: Option<usize>,
}

/// One board's place in a batch.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) index: usize,
    /// The threads that this board may use.
    pub(super) threads: usize,
    pub(super) boards_after: usize,
    /// Set when the caller wants no more results.
    pub(super) abandoned: &'a Cancel,
}

impl Batch {
    /// Hands `each` the answers in order, until it breaks. Each thread lends `solve` a walker to keep between boards.
    pub(super) fn run(
        &self,
        solve: impl Fn(Turn, &mut Option<Walker>) -> Answer + Sync,
        mut each: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let count = self.count;
        let abandoned = &Cancel::new();
        let turn = |index, threads| Turn { index, threads, boards_after: count - 1 - index, abandoned };
        let mut walker = None;
        let Some(chunk_size) = self.chunk_size() else {
            return (0..count).try_for_each(|index| each(solve(turn(index, self.threads), &mut walker)));
        };

        let next = AtomicUsize::new(0);
        let take_chunk = || {
            let first = next.fetch_add(chunk_size, Ordering::Relaxed);
            (first < count && !abandoned.is_cancelled()).then(|| first..count.min(first + chunk_size))
        };
        let solve_chunk = |chunk: Range<usize>, walker: &mut _| -> Vec<Answer> {
            chunk.map(|index| solve(turn(index, 1), walker)).collect()
        };
        let (sender, receiver) = mpsc::channel();
        let helper = || {
            let mut walker = None;
            while let Some(chunk) = take_chunk() {
                if sender.send((chunk.start, solve_chunk(chunk, &mut walker))).is_err() {
                    break;
                }
            }
        };
        // While this thread solves, finished answers wait. So it takes only tiny boards, or all if it is alone.
        let are_tiny = chunk_size == TINY_BOARDS_AT_ONCE;
        with_helpers(self.threads - usize::from(are_tiny), helper, |helpers| {
            // Solved chunks that wait for their turn, by their first index.
            let mut finished = BTreeMap::new();
            let mut handed_over = 0;
            while handed_over < count {
                finished.extend(receiver.try_iter());
                if let Some(answers) = finished.remove(&handed_over) {
                    handed_over += chunk_size;
                    if answers.into_iter().try_for_each(&mut each).is_break() {
                        return abandoned.cancel();
                    }
                } else if (are_tiny || helpers == 0)
                    && let Some(chunk) = take_chunk()
                {
                    finished.insert(chunk.start, solve_chunk(chunk, &mut walker));
                } else if let Ok((first, answers)) = receiver.recv() {
                    finished.insert(first, answers);
                }
            }
        });
        if abandoned.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many boards a thread takes at a time. `None` if all threads are to work on each board in turn.
    fn chunk_size(&self) -> Option<usize> {
        let cells = self.max_cells?;
        let chunk_size = if cells <= MAX_TINY_CELLS { TINY_BOARDS_AT_ONCE } else { 1 };
        let is_worth_sharing = self.count >= MIN_CHUNKS_PER_THREAD * self.threads * chunk_size;
        if self.threads > 1 && cells <= MAX_CELLS_ALONE && is_worth_sharing { Some(chunk_size) } else { None }
    }
}
