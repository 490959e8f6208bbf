//! The Cantor rank (康托展开): a board's place in the alphabetical list of all arrangements.
//!
//! For each cell, count the smaller tiles that come after it. Read as a number whose digits are worth
//! `(n-1)!`, `(n-2)!`, ..., `0!`, those counts are the rank. So it is a perfect hash onto `0..n!`.

use super::{Board, Size};

impl Board {
    /// The Cantor rank, with the blank counted as 0: from 0 for `0 1 2 ...` up to `cells! - 1`.
    /// `None` past 34 cells, where ranks outgrow 128 bits.
    ///
    /// ```
    /// let board: jiugong::Board = "123456780".parse()?;
    /// assert_eq!(board.rank(), Some(46_233));
    /// assert_eq!(jiugong::Board::unrank(board.size(), 46_233), Some(board));
    /// # Ok::<(), jiugong::ParseError>(())
    /// ```
    pub fn rank(&self) -> Option<u128> {
        let cells = self.size().cells();
        if cells > MAX_RANKED {
            return None;
        }
        let mut rank = 0;
        for (cell, digit) in smaller_after(self.tiles(), cells).into_iter().enumerate() {
            rank = rank * (cells - cell) as u128 + u128::from(digit);
        }
        Some(rank)
    }

    /// The board with this [`rank`](Self::rank). `None` if the rank is `cells!` or more, or past 34 cells.
    pub fn unrank(size: Size, mut rank: u128) -> Option<Self> {
        let cells = size.cells();
        if cells > MAX_RANKED {
            return None;
        }
        let mut digits = Vec::new();
        for base in 1..=cells as u128 {
            digits.push((rank % base) as usize);
            rank /= base;
        }
        if rank > 0 {
            return None;
        }
        let mut unused: Vec<u32> = (0..cells as u32).collect();
        Some(Self::from_permutation(size, digits.iter().rev().map(|&digit| unused.remove(digit)).collect()))
    }

    /// For each tile in reading order, without the blank: how many smaller tiles come after it. Their sum
    /// is the board's inversion count.
    pub fn inversions(&self) -> Vec<u32> {
        let tiles: Vec<u32> = self.tiles().iter().copied().filter(|&tile| tile != 0).collect();
        smaller_after(&tiles, self.size().cells())
    }
}

/// 35! does not fit in 128 bits.
const MAX_RANKED: usize = 34;

/// For each of some different numbers below `limit`, how many smaller ones come after it.
pub(crate) fn smaller_after(numbers: &[u32], limit: usize) -> Vec<u32> {
    // A Fenwick tree of the numbers passed so far, from the end.
    let mut tree = vec![0; limit + 1];
    let mut counts = vec![0; numbers.len()];
    for (count, &number) in counts.iter_mut().zip(numbers).rev() {
        let mut below = number as usize;
        while below > 0 {
            *count += tree[below];
            below &= below - 1;
        }
        let mut above = number as usize + 1;
        while above <= limit {
            tree[above] += 1;
            above += above & above.wrapping_neg();
        }
    }
    counts
}

/// Up to 16 numbers below 16, four bits each from the low end.
pub(crate) fn pack(numbers: &[u32]) -> u64 {
    numbers.iter().rev().fold(0, |packed, &number| packed << 4 | u64::from(number))
}

/// The rank of `0..count` in some order, as [`pack`] gives it.
#[inline]
pub(crate) fn rank_packed(mut packed: u64, count: usize) -> usize {
    // Nibble `n` says how many unused numbers are below `n`.
    let mut unused_below = 0xFEDC_BA98_7654_3210_u64;
    let mut rank = 0;
    for base in (2..=count).rev() {
        let shift = (packed & 15) * 4;
        rank = rank * base + (unused_below >> shift & 15) as usize;
        unused_below -= 0x1111_1111_1111_1110 << shift;
        packed >>= 4;
    }
    rank
}

/// The reverse of [`rank_packed`], for up to 12 numbers.
#[inline]
pub(crate) fn unrank_packed(mut rank: u32, count: usize) -> u64 {
    let mut digits = [0; 12];
    // A loop of fixed length, so that each division is by a constant.
    for (base, digit) in (1..).zip(&mut digits) {
        *digit = rank % base;
        rank /= base;
    }
    let mut unused = 0xBA98_7654_3210_u64;
    let mut packed = 0;
    for (place, digit) in digits[..count].iter().rev().enumerate() {
        packed |= (unused >> (4 * digit) & 15) << (4 * place);
        unused = without_nibble(unused, *digit as usize);
    }
    packed
}

/// Takes one nibble out, and closes the gap.
#[inline]
pub(crate) fn without_nibble(packed: u64, place: usize) -> u64 {
    let below = (1 << (4 * place)) - 1;
    packed & below | packed >> 4 & !below
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_arrangements_in_alphabetical_order() {
        let size = Size::new(4, 2).unwrap();
        let boards: Vec<Board> = (0..).map_while(|rank| Board::unrank(size, rank)).collect();
        assert_eq!(boards.len(), 40_320);
        assert!(boards.is_sorted_by(|a, b| a.tiles() < b.tiles()));
        for (rank, board) in boards.iter().enumerate() {
            let packed = pack(board.tiles());
            assert_eq!(
                (board.rank(), rank_packed(packed, 8), unrank_packed(rank as u32, 8)),
                (Some(rank as u128), rank, packed)
            );
        }
    }

    #[test]
    fn ranks_end_at_34_cells() {
        let reversed = |width: u32| {
            Board::new(Size::new(width as usize, 1).unwrap(), (0..width).rev().collect::<Vec<_>>()).unwrap()
        };
        assert_eq!(reversed(34).rank(), Some((1..=34).product::<u128>() - 1));
        assert_eq!(reversed(35).rank(), None);
    }
}
