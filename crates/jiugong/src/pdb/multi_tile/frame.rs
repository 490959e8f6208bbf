//! A coloured board as the search holds it.
//!
//! Every slide is made along a row, and then the board is transposed, which makes the next slide a row's too.
//! So there are two *frames*: the board as it is, and transposed. Slides along the blank's row keep the tiles'
//! reading order. That order, at two bits a colour, with the blank's row, is a *class* of boards.

use crate::puzzle::Size;

pub(crate) struct Frame {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// For each byte of a board, where its four cells go in the other frame.
    transposed: [[u32; 256]; 4],
}

impl Frame {
    /// A board's own frame, and the transposed one.
    pub(crate) fn both(size: Size) -> Box<[Self; 2]> {
        Box::new([Self::new(size), Self::new(size.transposed())])
    }

    fn new(size: Size) -> Self {
        let width = size.width();
        let height = size.height();
        let mut transposed = [[0; 256]; 4];
        for cell in 0..size.cells() {
            let target = cell % width * height + cell / width;
            for (byte, moved) in (0_u32..).zip(&mut transposed[cell / 4]) {
                let colour = byte >> (cell % 4 * 2) & 3;
                *moved |= colour << (2 * target);
            }
        }
        Self { width, height, transposed }
    }

    /// The order in the other frame, once the blank has slid along `row` to `column`.
    #[inline]
    pub(crate) fn turned(&self, order: u32, row: usize, column: usize) -> u32 {
        let before = |cell: usize| (1 << (2 * cell)) - 1;
        let here = before(row * self.width + column);
        let there = before(column * self.height + row);
        // Open a gap for the blank, transpose the board, and close the gap again.
        let board = order & here | (order & !here) << 2;
        let mut transposed = 0;
        for (byte, table) in board.to_le_bytes().into_iter().zip(&self.transposed) {
            transposed |= table[usize::from(byte)];
        }
        transposed & there | transposed >> 2 & !there
    }
}
