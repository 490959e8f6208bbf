//! Many boards: shared among threads, and answered in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock, mpsc};

use rustc_hash::FxHashMap;

use crate::limits::{Cancel, Limit};
use crate::pdb::Walker;
use crate::puzzle::{Grid, Problem};
use crate::report::{Outcome, SolveError};
use crate::sys::with_helpers;

type Answer = Result<Outcome, SolveError>;

/// Boards of up to this many cells take a microsecond each, so a thread takes many at a time.
const MAX_TINY_CELLS: usize = 9;
const TINY_BOARDS_AT_ONCE: usize = 256;
/// Larger boards differ so much in difficulty that it is better for all threads to work on each in turn.
const MAX_CELLS_ALONE: usize = 16;
/// A proof of such a board that is general can use only this many, one from each end.
const THREADS_PER_GENERAL_BOARD: usize = 2;
/// With fewer chunks than this for each thread, some threads would be idle for much of the batch.
const MIN_CHUNKS_PER_THREAD: usize = 4;

pub(super) struct Batch {
    pub(super) count: usize,
    pub(super) threads: usize,
    /// The cells of the largest board.
    pub(super) max_cells: usize,
    pub(super) is_general: bool,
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
        solve: impl Fn(Turn, &mut Option<Arc<Walker>>) -> Answer + Sync,
        mut each: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let count = self.count;
        let abandoned = &Cancel::new();
        let turn = |index, threads| Turn { index, threads, boards_after: count - 1 - index, abandoned };
        let mut walker = None;
        let Some(Sharing { chunk_size, threads_each }) = self.sharing() else {
            return (0..count).try_for_each(|index| each(solve(turn(index, self.threads), &mut walker)));
        };

        let next = AtomicUsize::new(0);
        let take_chunk = || {
            let first = next.fetch_add(chunk_size, Ordering::Relaxed);
            (first < count && !abandoned.is_cancelled()).then(|| first..count.min(first + chunk_size))
        };
        // A general proof holds its nodes. One that outgrows its share of the memory waits until it can have all.
        let memory = RwLock::new(());
        let solve_general = |index, walker: &mut _| {
            let share = memory.read();
            let answer = solve(turn(index, threads_each), walker);
            drop(share);
            if matches!(&answer, Ok(Outcome::Stopped(stopped)) if stopped.limit == Limit::Memory) {
                let _all = memory.write();
                return solve(turn(index, self.threads), walker);
            }
            answer
        };
        let solve_chunk = |chunk: Range<usize>, walker: &mut _| -> Vec<Answer> {
            if self.is_general {
                return chunk.map(|index| solve_general(index, walker)).collect();
            }
            chunk.map(|index| solve(turn(index, threads_each), walker)).collect()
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
        with_helpers(self.threads / threads_each - usize::from(are_tiny), helper, |helpers| {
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

    /// `None` if all threads are to work on each board in turn.
    fn sharing(&self) -> Option<Sharing> {
        let is_tiny = self.max_cells <= MAX_TINY_CELLS && !self.is_general;
        let chunk_size = if is_tiny { TINY_BOARDS_AT_ONCE } else { 1 };
        let threads_each = match self.max_cells {
            ..=MAX_CELLS_ALONE => 1,
            _ if self.is_general => THREADS_PER_GENERAL_BOARD,
            _ => self.threads,
        };
        let boards_at_once = self.threads / threads_each;
        let is_worth_it = boards_at_once > 1 && self.count >= MIN_CHUNKS_PER_THREAD * boards_at_once * chunk_size;
        is_worth_it.then_some(Sharing { chunk_size, threads_each })
    }
}

struct Sharing {
    /// The boards that are taken at a time.
    chunk_size: usize,
    threads_each: usize,
}

/// For each problem, how many later ones have its goal.
pub(super) fn later_with_same_goal(problems: &[&Problem]) -> Vec<usize> {
    let mut seen = FxHashMap::<&Grid, usize>::default();
    let mut counts = vec![0; problems.len()];
    for (count, problem) in counts.iter_mut().zip(problems).rev() {
        let later = seen.entry(problem.goal()).or_default();
        *count = *later;
        *later += 1;
    }
    counts
}
