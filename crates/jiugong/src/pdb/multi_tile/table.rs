//! For each class of coloured boards, the fewest slides from any of its boards into a class that holds the goal.
//!
//! Neighbouring classes differ by one at most, so an entry is its value modulo 3, in two bits. The first
//! frame's entries come first, and a frame's are by the blank's row and then by rank.

use super::colouring::Colouring;
use super::frame::Frame;
use super::ranks::Ranks;
use crate::sys::{Buffer, prefetch};

pub(crate) struct SlideTable {
    pub(crate) colouring: Colouring,
    pub(crate) frames: Box<[Frame; 2]>,
    pub(super) ranks: Ranks,
    /// The entries that one row of the blank takes.
    pub(super) stride: usize,
    pub(super) bits: Buffer,
}

impl SlideTable {
    /// `None` if `bits` has the wrong length.
    pub(crate) fn new(colouring: Colouring, bits: Buffer) -> Option<Self> {
        if bits.len() != colouring.table_bytes() {
            return None;
        }
        let ranks = Ranks::new(colouring.goal_order(0), colouring.size.cells() - 1);
        let stride = colouring.stride();
        debug_assert_eq!(ranks.count.next_multiple_of(64), stride);
        Some(Self { colouring, frames: Frame::both(colouring.size), ranks, stride, bits })
    }

    pub(crate) fn bits(&self) -> &[u8] {
        &self.bits
    }

    #[inline]
    pub(crate) fn index(&self, frame: usize, order: u32, row: usize) -> usize {
        (frame * self.frames[0].height + row) * self.stride + self.ranks.of(order)
    }

    /// Starts to fetch an entry.
    #[inline]
    pub(crate) fn anticipate(&self, index: usize) {
        prefetch(self.bits.as_ptr().wrapping_add(index / 4));
    }

    /// An entry's value modulo 3.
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
        let goal_rows = self.colouring.goal_rows();
        let goal_orders = [0, 1].map(|frame| self.colouring.goal_order(frame));
        let mut value = 0;
        while order != goal_orders[frame] || row != goal_rows[frame] {
            let lower = (self.residue(self.index(frame, order, row)) + 2) % 3;
            // The blank's column in this frame is its row in the other.
            let turned = |column| self.frames[frame].turned(order, row, column);
            let is_lower = |&column: &usize| self.residue(self.index(1 - frame, turned(column), column)) == lower;
            let column = (0..self.frames[frame].width).find(is_lower).expect("only the goal has no lower neighbour");
            order = turned(column);
            row = column;
            frame = 1 - frame;
            value += 1;
        }
        value
    }
}
