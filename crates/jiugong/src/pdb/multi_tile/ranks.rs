//! Numbering the orders of coloured tiles. An order has two bits a tile, the first tile lowest.

use rustc_hash::FxHashMap;

/// Numbers the orders that have a given count of each colour, from the two halves of each.
pub(super) struct Ranks {
    low_bits: usize,
    /// By high half: the rank of the first order that has it.
    starts: Vec<u32>,
    /// By low half: its place among the low halves of the same colours.
    offsets: Vec<u16>,
    /// Each high half that is possible, with its place in `lows`.
    highs: Vec<(u32, usize)>,
    /// The low halves, grouped by their colours.
    lows: Vec<Vec<u32>>,
    pub(super) count: usize,
}

/// Orders that share their high half, and so have ranks in a row.
#[derive(Default)]
pub(super) struct Run<'a> {
    pub(super) first_rank: usize,
    /// The high half, shifted into its place.
    pub(super) high: u32,
    pub(super) lows: &'a [u32],
}

/// How many of the first `tiles` have each colour, as a hexadecimal digit for each.
fn colour_counts(order: u32, tiles: usize) -> usize {
    (0..tiles).map(|tile| 1 << (4 * (order >> (2 * tile) & 3))).sum()
}

impl Ranks {
    /// For the colours of `order`, which has this many tiles.
    pub(super) fn new(order: u32, tiles: usize) -> Self {
        let low_tiles = tiles.div_ceil(2);
        let high_tiles = tiles - low_tiles;

        let mut groups = FxHashMap::default();
        let mut lows: Vec<Vec<u32>> = Vec::new();
        let mut offsets = Vec::new();
        for low in 0..1 << (2 * low_tiles) {
            let group = *groups.entry(colour_counts(low, low_tiles)).or_insert(lows.len());
            if group == lows.len() {
                lows.push(Vec::new());
            }
            offsets.push(lows[group].len() as u16);
            lows[group].push(low);
        }

        let all = colour_counts(order, tiles);
        let mut starts = Vec::new();
        let mut highs = Vec::new();
        let mut count = 0;
        for high in 0..1 << (2 * high_tiles) {
            starts.push(count as u32);
            // A count that is too high borrows from the next digit, and then the digits' sum fits no low half.
            let Some(rest) = all.checked_sub(colour_counts(high, high_tiles)) else { continue };
            if let Some(&group) = groups.get(&rest) {
                highs.push((high, group));
                count += lows[group].len();
            }
        }
        Self { low_bits: 2 * low_tiles, starts, offsets, highs, lows, count }
    }

    #[inline]
    pub(super) fn of(&self, order: u32) -> usize {
        self.starts[order as usize >> self.low_bits] as usize
            + usize::from(self.offsets[order as usize % (1 << self.low_bits)])
    }

    /// Every order, lowest rank first.
    pub(super) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.highs.iter().map(|&(high, group)| Run {
            first_rank: self.starts[high as usize] as usize,
            high: high << self.low_bits,
            lows: &self.lows[group],
        })
    }
}
