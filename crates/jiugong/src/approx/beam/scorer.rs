//! The beam's boards, and what one move does to their score.

use super::features::{self, AROUND, BLANK, WALL};
use super::model::{Model, PairTable, Pairs, STEP};
use crate::approx::instance::Instance;
use crate::approx::scatter::scatter;
use crate::puzzle::{Move, Size};

/// A board is three arrays of bytes: each cell's home, then each cell's symbol, then each home's symbol.
/// The last two have a wall around them, which the end of one row shares with the start of the next.
pub(super) struct Scorer<'a> {
    model: &'a Model,
    size: Size,
    blank_home: usize,
    stride: usize,
    /// Of one walled array.
    walled: usize,
    cells: [Cell; 256],
    /// By home and cell.
    placements: Vec<Placement>,
    blank_scores: [i32; 256],
    pairs: Pairs<'a>,
    pub(super) phase: usize,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Where the three rows around it begin in the cells' symbols.
    corner: u16,
    /// A bit for each legal move of the blank.
    exits: u8,
    /// By move.
    beside: [u8; 4],
}

#[derive(Clone, Copy, Default)]
struct Placement {
    score: i16,
    symbol: u8,
    distance: u8,
    key: u32,
}

/// What is known of a board besides its bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Head {
    pub(super) score: i32,
    pub(super) hash: u32,
    pub(super) manhattan: u16,
    pub(super) blank: u8,
}

#[inline]
fn ring(board: &[u8], corner: usize, stride: usize) -> [u8; AROUND.len()] {
    let row = |row: usize| &board[corner + row * stride..][..3];
    let (above, level, below) = (row(0), row(1), row(2));
    [below[1], level[0], level[2], above[1], below[2], below[0], above[2], above[0]]
}

#[inline]
fn beside(table: &PairTable, symbol: u8, ring: [u8; AROUND.len()]) -> i32 {
    let rows = &table[usize::from(symbol) % 64];
    rows.iter().zip(ring).map(|(row, other)| i32::from(row[usize::from(other) % 64])).sum()
}

impl<'a> Scorer<'a> {
    pub(super) fn new(model: &'a Model, instance: &Instance) -> Self {
        let (size, count, stride) = (instance.size, instance.size.cells(), instance.size.width() + 1);
        let mut cells = [Cell::default(); 256];
        for (index, cell) in cells[..count].iter_mut().enumerate() {
            let (row, column) = size.row_and_column(index);
            cell.corner = (count + row * stride + column) as u16;
            for step in Move::ALL {
                let next = size.neighbour(index, step);
                cell.exits |= u8::from(next.is_some()) << step as u8;
                cell.beside[step as usize] = next.unwrap_or(0) as u8;
            }
        }
        let placement = |index: usize| {
            let (home, cell) = (index / count, index % count);
            let (symbol, distance) = (features::symbol(size, cell, home), size.distance(cell, home) as u8);
            Placement { score: 0, symbol, distance, key: scatter(index as u64) as u32 }
        };
        let phase = features::phase(instance.manhattan(), count);
        let mut scorer = Self {
            model,
            size,
            blank_home: instance.blank_home(),
            stride,
            walled: (size.height() + 2) * stride + 1,
            cells,
            placements: (0..count * count).map(placement).collect(),
            blank_scores: [0; 256],
            pairs: model.pairs(phase),
            phase,
        };
        scorer.enter(phase);
        scorer
    }

    /// Scores from before this are not to be mixed with later ones.
    pub(super) fn enter(&mut self, phase: usize) {
        let (size, count, weights) = (self.size, self.size.cells(), self.model.weights(phase));
        for (home, placements) in self.placements.chunks_mut(count).enumerate() {
            self.blank_scores[home] = weights[features::of_blank(size, home, self.blank_home)].into();
            for (cell, placement) in placements.iter_mut().enumerate() {
                let features = features::of_tile(size, cell, home, self.blank_home);
                let score: i32 = features.into_iter().map(|feature| i32::from(weights[feature])).sum();
                placement.score = (score + STEP * i32::from(placement.distance)) as i16;
            }
        }
        (self.phase, self.pairs) = (phase, self.model.pairs(phase));
    }

    pub(super) fn board_bytes(&self) -> usize {
        self.size.cells() + 2 * self.walled
    }

    pub(super) fn root(&self, instance: &Instance) -> (Head, Vec<u8>) {
        let mut board = vec![WALL; self.board_bytes()];
        let mut head = Head { blank: instance.blank as u8, ..Head::default() };
        self.put(&mut board, instance.blank as u8, self.blank_home as u8, BLANK);
        for (cell, home) in instance.tiles() {
            let placement = self.placement(home as u8, cell as u8);
            self.put(&mut board, cell as u8, home as u8, placement.symbol);
            head.manhattan += u16::from(placement.distance);
            head.hash ^= placement.key;
        }
        (Head { score: self.score(&board, head.blank), ..head }, board)
    }

    #[inline]
    fn placement(&self, home: u8, cell: u8) -> Placement {
        self.placements[usize::from(home) * self.size.cells() + usize::from(cell)]
    }

    #[inline]
    fn corner(&self, cell: u8) -> usize {
        self.cells[usize::from(cell)].corner.into()
    }

    #[inline]
    fn put(&self, board: &mut [u8], cell: u8, home: u8, symbol: u8) {
        board[usize::from(cell)] = home;
        board[self.corner(cell) + self.stride + 1] = symbol;
        board[self.corner(home) + self.stride + 1 + self.walled] = symbol;
    }

    /// Calls `visit` for each of a board's features, with 2 where it counts whole and 1 where it is met from both sides.
    #[cfg(any(test, feature = "training"))]
    pub(super) fn visit_features(&self, board: &[u8], blank: u8, mut visit: impl FnMut(usize, i32)) {
        for (cell, &home) in board[..self.size.cells()].iter().enumerate() {
            if cell == usize::from(blank) {
                visit(features::of_blank(self.size, cell, self.blank_home), 2);
            } else {
                for feature in features::of_tile(self.size, cell, home.into(), self.blank_home) {
                    visit(feature, 2);
                }
            }
            for kind in [features::Neighbours::Now, features::Neighbours::InGoal] {
                let corner = self.corner(cell as u8) + kind as usize * self.walled;
                for (direction, other) in ring(board, corner, self.stride).into_iter().enumerate() {
                    let feature = features::of_pair(kind, board[corner + self.stride + 1], direction, other);
                    visit(feature, 1 + i32::from(other == WALL));
                }
            }
        }
    }

    /// A board's score, worked out afresh.
    pub(super) fn score(&self, board: &[u8], blank: u8) -> i32 {
        let mut doubled = 2 * self.blank_scores[usize::from(blank)];
        for (cell, &home) in (0..=u8::MAX).zip(&board[..self.size.cells()]) {
            doubled += if cell == blank { 0 } else { 2 * i32::from(self.placement(home, cell).score) };
            for (table, corner) in
                self.pairs.doubled.into_iter().zip([self.corner(cell), self.corner(cell) + self.walled])
            {
                doubled += beside(table, board[corner + self.stride + 1], ring(board, corner, self.stride));
            }
        }
        doubled / 2
    }

    /// A bit for each legal move.
    #[inline]
    pub(super) fn exits(&self, blank: u8) -> u8 {
        self.cells[usize::from(blank)].exits
    }

    /// The head of the board that a legal move leads to.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "the blank's ring is then read once for all of a board's moves")]
    pub(super) fn child(&self, board: &[u8], head: Head, step: usize) -> Head {
        let (to, from) = (head.blank, self.cells[usize::from(head.blank)].beside[step % 4]);
        let home = board[usize::from(from)];
        let (old, new) = (self.placement(home, from), self.placement(home, to));
        let [now, in_goal] = self.pairs.over_blank;
        let ring_at = |corner| ring(board, corner, self.stride);
        let at_home = ring_at(self.corner(home) + self.walled);
        // The ring around `to` still has the tile itself at `from`, where the blank will be.
        let behind = &now[usize::from(new.symbol) % 64][step % 4];
        let change = i32::from(new.score) - i32::from(old.score)
            + (self.blank_scores[usize::from(from)] - self.blank_scores[usize::from(to)])
            + (beside(now, new.symbol, ring_at(self.corner(to))) - beside(now, old.symbol, ring_at(self.corner(from))))
            + (i32::from(behind[usize::from(BLANK)]) - i32::from(behind[usize::from(old.symbol) % 64]))
            + (beside(in_goal, new.symbol, at_home) - beside(in_goal, old.symbol, at_home));
        Head {
            score: head.score + change,
            hash: head.hash ^ old.key ^ new.key,
            manhattan: head.manhattan + u16::from(new.distance) - u16::from(old.distance),
            blank: from,
        }
    }

    /// Makes a legal move on a board's bytes, and returns the blank's new cell.
    #[inline]
    pub(super) fn slide(&self, board: &mut [u8], blank: u8, step: usize) -> u8 {
        let from = self.cells[usize::from(blank)].beside[step % 4];
        let home = board[usize::from(from)];
        self.put(board, blank, home, self.placement(home, blank).symbol);
        board[self.corner(from) + self.stride + 1] = BLANK;
        from
    }
}
