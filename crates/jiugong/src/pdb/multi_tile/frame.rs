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
        Box::new([size, size.transposed()].map(|size| {
            let (width, height) = (size.width(), size.height());
            let moved = |byte: usize, colours: usize| {
                let cells = (4 * byte..4 * byte + 4).filter(|&cell| cell < size.cells());
                cells
                    .map(|cell| (colours as u32 >> (cell % 4 * 2) & 3) << (2 * (cell % width * height + cell / width)))
                    .sum()
            };
            Self {
                width,
                height,
                transposed: std::array::from_fn(|byte| std::array::from_fn(|colours| moved(byte, colours))),
            }
        }))
    }

    /// The order in the other frame, once the blank has slid along `row` to `column`.
    #[inline]
    pub(crate) fn turned(&self, order: u32, row: usize, column: usize) -> u32 {
        let before = |cell: usize| (1 << (2 * cell)) - 1;
        let (here, there) = (before(row * self.width + column), before(column * self.height + row));
        let board = (order & here | (order & !here) << 2).to_le_bytes();
        let board = board.iter().zip(&self.transposed).fold(0, |all, (&byte, table)| all | table[usize::from(byte)]);
        board & there | board >> 2 & !there
    }
}

pub(crate) fn order_of(colours: impl DoubleEndedIterator<Item = usize>) -> u32 {
    colours.rev().fold(0, |order, colour| order << 2 | colour as u32)
}

/// Numbers the orders that have a given count of each colour, from the two halves of each.
pub(crate) struct Ranks {
    low_bits: usize,
    /// By high half: the rank of the first order that has it.
    starts: Vec<u32>,
    /// By low half: its place among the low halves of the same colours.
    offsets: Vec<u16>,
    /// Each high half that is possible, with its place in `lows`.
    highs: Vec<(u32, usize)>,
    /// The low halves, grouped by their colours.
    lows: Vec<Vec<u32>>,
    pub(crate) count: usize,
}

impl Ranks {
    /// For the colours of `order`, which has this many tiles.
    pub(crate) fn new(order: u32, tiles: usize) -> Self {
        // A hexadecimal digit for each colour's count.
        let census =
            |order: u32, tiles: usize| (0..tiles).map(|tile| 1 << (4 * (order >> (2 * tile) & 3))).sum::<usize>();
        let (low_tiles, all) = (tiles.div_ceil(2), census(order, tiles));
        let (mut groups, mut lows) = (rustc_hash::FxHashMap::default(), Vec::<Vec<u32>>::new());
        let offset = |low: u32| {
            let group = *groups.entry(census(low, low_tiles)).or_insert(lows.len());
            lows.resize_with(lows.len().max(group + 1), Vec::new);
            lows[group].push(low);
            lows[group].len() as u16 - 1
        };
        let offsets = (0..1 << (2 * low_tiles)).map(offset).collect();
        let (mut starts, mut highs, mut count) = (Vec::new(), Vec::new(), 0);
        for high in 0..1 << (2 * (tiles - low_tiles)) {
            starts.push(count as u32);
            // A count that is too high borrows from the next digit, and then the digits' sum fits no low half.
            if let Some(&group) = all.checked_sub(census(high, tiles - low_tiles)).and_then(|rest| groups.get(&rest)) {
                highs.push((high, group));
                count += lows[group].len();
            }
        }
        Self { low_bits: 2 * low_tiles, starts, offsets, highs, lows, count }
    }

    #[inline]
    pub(crate) fn of(&self, order: u32) -> usize {
        self.starts[order as usize >> self.low_bits] as usize
            + usize::from(self.offsets[order as usize % (1 << self.low_bits)])
    }

    /// The orders in runs, lowest rank first: the first one's rank, their shared high bits, and their low bits.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, u32, &[u32])> {
        self.highs
            .iter()
            .map(|&(high, group)| (self.starts[high as usize] as usize, high << self.low_bits, &self.lows[group][..]))
    }
}
