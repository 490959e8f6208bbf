//! Building a table, breadth first from the goal.
//!
//! Each frame's frontier only marks classes of the other frame, so two threads can work without sharing anything.

use super::colouring::Colouring;
use super::ranks::Run;
use super::table::SlideTable;
use crate::pdb::{Abandoned, Watcher};
use crate::sys::{Buffer, for_each_parallel, prefetch};

/// A mark is made this many marks after its cache line was asked for, by which time the line has come.
const PIPELINE: usize = 32;
/// An index past every table's end. It fills the pipeline at first, and flushes it at last.
const NO_MARK: usize = usize::MAX;
/// Up to this stride, a level is too quick to be worth a second thread.
const MAX_STRIDE_FOR_ONE_THREAD: usize = 1 << 16;

impl SlideTable {
    pub(crate) fn build(colouring: Colouring, threads: usize, watch: Watcher) -> Result<Self, Abandoned> {
        let mut table = Self::new(colouring, zeroed(colouring.table_bytes())?).expect("the length is right");
        let mut first = Layers::new(&table, 0)?;
        let mut second = Layers::new(&table, 1)?;
        let threads = if table.stride > MAX_STRIDE_FOR_ONE_THREAD { threads } else { 1 };
        let mut done = 0;
        for residue in (0..3).cycle() {
            let (first_bits, second_bits) = table.bits.split_at_mut(2 * first.next.len());
            let found = first.settle(first_bits, residue) + second.settle(second_bits, residue);
            if found == 0 {
                break;
            }
            let progress = |share: f64| watch((done as f64 + share * found as f64) / colouring.entries() as f64);
            let by_frame = [(&first.frontier, &mut second.next), (&second.frontier, &mut first.next)];
            for_each_parallel(threads, by_frame.into_iter().enumerate(), |(frame, (frontier, next))| {
                table.expand(frame, bytemuck::cast_slice(frontier), words(next), &progress);
            });
            if !progress(1.0) {
                return Err(Abandoned::Stopped);
            }
            done += found;
        }
        Ok(table)
    }

    /// Marks in `next` every neighbour of the `frontier`, unless `go_on` says no. Once it has, it must do so for good.
    fn expand(&self, frame: usize, frontier: &[u64], next: &mut [u64], go_on: Watcher) {
        let frame = &self.frames[frame];
        let mut waiting = [NO_MARK; PIPELINE];
        let mut count = 0;
        let mut mark = |index: usize| {
            prefetch(next.as_ptr().wrapping_add(index / 64));
            let oldest = std::mem::replace(&mut waiting[count % PIPELINE], index);
            count += 1;
            if let Some(word) = next.get_mut(oldest / 64) {
                *word |= 1 << (oldest % 64);
            }
        };
        for (row, frontier) in frontier.chunks(self.stride / 64).enumerate() {
            if !go_on(row as f64 / frame.height as f64) {
                return;
            }
            let mut runs = self.ranks.runs();
            let mut run = Run::default();
            for (place, mut word) in frontier.iter().copied().enumerate() {
                while word != 0 {
                    let rank = 64 * place + word.trailing_zeros() as usize;
                    word &= word - 1;
                    while rank >= run.first_rank + run.lows.len() {
                        run = runs.next().expect("only ranks are marked");
                    }
                    let order = run.high | run.lows[rank - run.first_rank];
                    for column in 0..frame.width {
                        mark(self.index(0, frame.turned(order, row, column), column));
                    }
                }
            }
        }
        for _ in 0..PIPELINE {
            mark(NO_MARK);
        }
    }
}

/// One frame's part of the search, a bit a class.
struct Layers {
    frontier: Buffer,
    next: Buffer,
    reached: Buffer,
}

impl Layers {
    /// With only the goal's class marked.
    fn new(table: &SlideTable, frame: usize) -> Result<Self, Abandoned> {
        let bytes = table.frames[frame].height * table.stride / 8;
        let mut layers = Self { frontier: zeroed(bytes)?, next: zeroed(bytes)?, reached: zeroed(bytes)? };
        let goal = table.index(0, table.colouring.goal_order(frame), table.colouring.goal_rows()[frame]);
        words(&mut layers.next)[goal / 64] = 1 << (goal % 64);
        Ok(layers)
    }

    /// Makes the newly marked classes the frontier, enters them in `entries`, and counts them.
    fn settle(&mut self, entries: &mut [u8], residue: u8) -> usize {
        let sets = words(&mut self.frontier).iter_mut().zip(words(&mut self.next)).zip(words(&mut self.reached));
        let mut found = 0;
        // The 64 classes of a word have 16 bytes of entries.
        for (((frontier, next), reached), entries) in sets.zip(entries.as_chunks_mut::<16>().0) {
            *frontier = *next & !*reached;
            *reached |= *next;
            let mut fresh = *frontier;
            while fresh != 0 {
                let class = fresh.trailing_zeros() as usize;
                entries[class / 4] |= residue << (class % 4 * 2);
                fresh &= fresh - 1;
                found += 1;
            }
        }
        found
    }
}

fn zeroed(bytes: usize) -> Result<Buffer, Abandoned> {
    Buffer::zeroed(bytes).map_err(|_| Abandoned::OutOfMemory)
}

fn words(buffer: &mut Buffer) -> &mut [u64] {
    bytemuck::cast_slice_mut(buffer)
}
