//! For each class of coloured boards, the fewest slides from any of its boards into a class that holds the goal.
//!
//! Neighbouring classes differ by one at most, so an entry is its value modulo 3, in two bits. The first
//! frame's entries come first, and a frame's are by the blank's row and then by rank.

use std::fmt;

use super::frame::{Frame, Ranks, order_of};
use crate::pdb::{Abandoned, Watcher};
use crate::puzzle::Size;
use crate::sys::{Buffer, for_each_parallel, prefetch};

/// Tiles are coloured by their homes, in equal stretches of the reading order: on 4x4 with 4 colours, by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colouring {
    pub(crate) size: Size,
    pub(crate) blank_home: usize,
    colours: usize,
}

impl Colouring {
    pub(crate) const COLOURS: std::ops::RangeInclusive<usize> = 2..=4;

    /// A board must fit 32 bits, and on a line there is nothing to search.
    pub(crate) fn serves(size: Size) -> bool {
        size.cells() <= 16 && !size.is_line()
    }

    /// One along the rows and one along the columns, for a goal that has been flipped so that its blank lies in
    /// the last quarter. On a square with the blank on the diagonal they are the same table.
    pub(crate) fn pair(size: Size, blank_home: usize, colours: usize) -> [Self; 2] {
        let (row, column) = size.row_and_column(blank_home);
        let (row, column) = (row.max(size.height() - 1 - row), column.max(size.width() - 1 - column));
        [
            Self { size, blank_home: row * size.width() + column, colours },
            Self { size: size.transposed(), blank_home: column * size.height() + row, colours },
        ]
    }

    fn colour(self, home: usize) -> usize {
        home * self.colours / self.size.cells()
    }

    /// The order of a board, given as each cell's home, when it is read in `frame`.
    pub(crate) fn order(self, homes: &[usize], frame: usize) -> u32 {
        let (width, height) = (self.size.width(), self.size.height());
        let read =
            (0..homes.len()).map(|cell| homes[if frame == 0 { cell } else { cell % height * width + cell / height }]);
        order_of(read.filter(|&home| home != self.blank_home).map(|home| self.colour(home)))
    }

    fn goal_order(self, frame: usize) -> u32 {
        self.order(&(0..self.size.cells()).collect::<Vec<_>>(), frame)
    }

    /// The entries that one row of the blank takes, rounded up to whole words.
    fn stride(self) -> usize {
        let (mut counts, mut orders) = ([0; 4], 1);
        for (placed, home) in (0..self.size.cells()).filter(|&home| home != self.blank_home).enumerate() {
            counts[self.colour(home)] += 1;
            orders = orders * (placed + 1) / counts[self.colour(home)];
        }
        orders.next_multiple_of(64)
    }

    pub(crate) fn entries(self) -> usize {
        self.stride() * (self.size.width() + self.size.height())
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-slides-{}-blank-{}", self.size, self.colours, self.blank_home)
    }
}

pub(crate) struct SlideTable {
    pub(crate) colouring: Colouring,
    pub(crate) frames: Box<[Frame; 2]>,
    ranks: Ranks,
    stride: usize,
    bits: Buffer,
}

/// Marks wait this long between being asked for and being made.
const PIPELINE: usize = 32;

/// One frame's part of a breadth-first search, a bit a class.
struct Layers {
    frontier: Buffer,
    next: Buffer,
    reached: Buffer,
}

fn words(buffer: &mut Buffer) -> &mut [u64] {
    bytemuck::cast_slice_mut(buffer)
}

impl SlideTable {
    /// `None` if `bits` has the wrong length.
    pub(crate) fn new(colouring: Colouring, bits: Buffer) -> Option<Self> {
        let (frames, ranks) =
            (Frame::both(colouring.size), Ranks::new(colouring.goal_order(0), colouring.size.cells() - 1));
        debug_assert_eq!(ranks.count.next_multiple_of(64), colouring.stride());
        (bits.len() == colouring.entries() / 4).then(|| Self {
            colouring,
            frames,
            ranks,
            stride: colouring.stride(),
            bits,
        })
    }

    pub(crate) fn bits(&self) -> &[u8] {
        &self.bits
    }

    #[inline]
    pub(crate) fn index(&self, frame: usize, order: u32, row: usize) -> usize {
        (frame * self.frames[0].height + row) * self.stride + self.ranks.of(order)
    }

    #[inline]
    pub(crate) fn anticipate(&self, index: usize) {
        prefetch(self.bits.as_ptr().wrapping_add(index / 4));
    }

    #[inline]
    fn residue(&self, index: usize) -> u8 {
        self.bits[index / 4] >> (index % 4 * 2) & 3
    }

    /// The value of a class next to one whose value is `beside`.
    #[inline]
    pub(crate) fn value_beside(&self, index: usize, beside: u8) -> u8 {
        beside + (self.residue(index) + 4 - beside % 3) % 3 - 1
    }

    /// A class's value, by walking downhill.
    pub(crate) fn value(&self, mut frame: usize, mut order: u32, mut row: usize) -> u8 {
        let goal_rows = <[usize; 2]>::from(self.colouring.size.row_and_column(self.colouring.blank_home));
        let goal_orders = [0, 1].map(|frame| self.colouring.goal_order(frame));
        let mut value = 0;
        while (order, row) != (goal_orders[frame], goal_rows[frame]) {
            let lower = (self.residue(self.index(frame, order, row)) + 2) % 3;
            let mut beside =
                (0..self.frames[frame].width).map(|column| (self.frames[frame].turned(order, row, column), column));
            (order, row) = beside
                .find(|&(order, row)| self.residue(self.index(1 - frame, order, row)) == lower)
                .expect("every class but the goal's has a lower neighbour");
            (frame, value) = (1 - frame, value + 1);
        }
        value
    }

    /// Breadth first. Each frame's frontier only marks the other frame, so two threads share nothing.
    pub(crate) fn build(colouring: Colouring, threads: usize, watch: Watcher) -> Result<Self, Abandoned> {
        let zeroed = |bytes| Buffer::zeroed(bytes).map_err(|_| Abandoned::OutOfMemory);
        let mut table = Self::new(colouring, zeroed(colouring.entries() / 4)?).expect("the length is right");
        let goal_rows = <[usize; 2]>::from(colouring.size.row_and_column(colouring.blank_home));
        let layers = |frame: usize| {
            let bytes = table.frames[frame].height * table.stride / 8;
            let mut layers = Layers { frontier: zeroed(bytes)?, next: zeroed(bytes)?, reached: zeroed(bytes)? };
            let goal = table.index(0, colouring.goal_order(frame), goal_rows[frame]);
            words(&mut layers.next)[goal / 64] = 1 << (goal % 64);
            Ok(layers)
        };
        let [mut first, mut second] = [layers(0)?, layers(1)?];
        let threads = if table.stride > 1 << 16 { threads } else { 1 };
        let mut done = 0;
        for residue in (0..3).cycle() {
            let (first_bits, second_bits) = table.bits.split_at_mut(2 * first.next.len());
            let found = first.settle(first_bits, residue) + second.settle(second_bits, residue);
            if found == 0 {
                break;
            }
            let progress = |share: f64| watch((done as f64 + share * found as f64) / colouring.entries() as f64);
            let spreads = [(0, &first.frontier, &mut second.next), (1, &second.frontier, &mut first.next)];
            for_each_parallel(threads, spreads.into_iter(), |(frame, frontier, next)| {
                table.spread(frame, bytemuck::cast_slice(frontier), words(next), &progress);
            });
            if !progress(1.0) {
                return Err(Abandoned::Stopped);
            }
            done += found;
        }
        Ok(table)
    }

    /// Marks in `next` every neighbour of the `frontier`, unless `go_on` says no. Once it has, it must do so for good.
    fn spread(&self, frame: usize, frontier: &[u64], next: &mut [u64], go_on: &(dyn Fn(f64) -> bool + Sync)) {
        let (geometry, mut waiting, mut count) = (&self.frames[frame], [usize::MAX; PIPELINE], 0);
        let mut mark = |index: usize| {
            prefetch(next.as_ptr().wrapping_add(index / 64));
            let due = std::mem::replace(&mut waiting[count % PIPELINE], index);
            count += 1;
            if let Some(word) = next.get_mut(due / 64) {
                *word |= 1 << (due % 64);
            }
        };
        for (row, frontier) in frontier.chunks(self.stride / 64).enumerate() {
            if !go_on(row as f64 / geometry.height as f64) {
                return;
            }
            let mut runs = self.ranks.runs();
            let mut run = (0, 0, &[][..]);
            for (place, mut word) in frontier.iter().copied().enumerate() {
                while word != 0 {
                    let rank = 64 * place + word.trailing_zeros() as usize;
                    word &= word - 1;
                    while rank >= run.0 + run.2.len() {
                        run = runs.next().expect("only ranks are marked");
                    }
                    let order = run.1 | run.2[rank - run.0];
                    (0..geometry.width)
                        .for_each(|column| mark(self.index(0, geometry.turned(order, row, column), column)));
                }
            }
        }
        (0..PIPELINE).for_each(|_| mark(usize::MAX));
    }
}

impl Layers {
    /// Makes the newly marked classes the frontier, enters them in `entries`, and counts them.
    fn settle(&mut self, entries: &mut [u8], residue: u8) -> usize {
        let sets = words(&mut self.frontier).iter_mut().zip(words(&mut self.next)).zip(words(&mut self.reached));
        let mut found = 0;
        for (((frontier, next), reached), entries) in sets.zip(entries.as_chunks_mut::<16>().0) {
            *frontier = *next & !*reached;
            *reached |= *next;
            let mut fresh = *frontier;
            while fresh != 0 {
                let class = fresh.trailing_zeros() as usize;
                entries[class / 4] |= residue << (class % 4 * 2);
                (fresh, found) = (fresh & (fresh - 1), found + 1);
            }
        }
        found
    }
}
