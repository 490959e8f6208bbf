//! Boards small enough for one table to hold every tile need no search, only a walk downhill.
//!
//! Walks merge on their way to the goal. So the rest of the way is remembered for each board that one passes, and in a
//! batch most walks soon end after a step or none.

use std::sync::atomic::{AtomicU64, Ordering};

use super::order::{self, SplitRank};
use super::{Additive, Cells, GROUP, MAX_TILES, Part, Reorderings};
use crate::limits::Counts;
use crate::puzzle::{Board, Move, Size};
use crate::sys::prefetch;

/// The cells of the largest board whose tiles all fit in one table.
const MAX_EXACT_CELLS: usize = MAX_TILES + 1;
/// No such board needs more moves. A 2x4 takes up to 36.
const MAX_MOVES: usize = 40;

/// The moves from a board to the goal, two bits each and the first lowest, under a leading 1. So 0 is no way at all.
type Way = u64;
const AT_THE_GOAL: Way = 1;

/// One move from one cell of the blank, worked out ahead: with all other cells full, only the order changes.
#[derive(Clone, Copy, Default)]
struct Transition {
    /// The blank's new cell.
    blank: usize,
    reordering: usize,
    /// Where the block for the new cell of the blank begins.
    block_start: usize,
}

impl Transition {
    /// `None` if the move is illegal.
    fn new(part: &Part, size: Size, blank: usize, step: Move) -> Option<Self> {
        let next_blank = size.neighbour(blank, step)?;
        // The tile's cells, as the table sees them.
        let from = part.frame[next_blank].into();
        let to = part.frame[blank].into();
        let before = Cells::all(size).without(to);
        let after = Cells::all(size).without(from);
        let layout = part.table.layout();
        Some(Self {
            blank: next_blank,
            reordering: Reorderings::id(before.count_before(from), after.count_before(to)),
            block_start: layout.block(after, from) * layout.block_bytes,
        })
    }
}

/// The moves from one cell of the blank.
#[derive(Clone, Copy, Default)]
struct Exits {
    /// By move. An illegal one has the default, which is harmless to read.
    transitions: [Transition; 4],
    /// A bit for each legal move.
    legal: u32,
    legal_count: u64,
    /// Where the block for this cell of the blank begins.
    block_start: usize,
}

pub(crate) struct Walker {
    size: Size,
    blank_home: usize,
    part: Part,
    /// By home: the table's number for the tile.
    tiles: [u8; MAX_EXACT_CELLS],
    /// By the blank's cell: the other cells, in the table's order.
    cells: [[u8; MAX_TILES]; MAX_EXACT_CELLS],
    /// By the blank's cell.
    exits: [Exits; MAX_EXACT_CELLS],
    /// By [`Self::index`]. Threads that find the same one write the same bits.
    ways: Box<[AtomicU64]>,
}

impl Walker {
    /// What it takes besides its table, if it has met every board.
    pub(super) fn bytes(size: Size) -> u64 {
        (Self::boards(size) * size_of::<Way>()) as u64
    }

    fn boards(size: Size) -> usize {
        size.cells() * order::count(size.cells() - 1).div_ceil(2)
    }

    /// `None` unless the tables hold true distances, or if there is no memory.
    pub(super) fn new(heuristic: &Additive) -> Option<Self> {
        let part = heuristic.exact()?.clone();
        let Additive { size, blank_home, .. } = *heuristic;
        let layout = part.table.layout();
        let mut exits = [Exits::default(); MAX_EXACT_CELLS];
        let mut cells = [[0; MAX_TILES]; MAX_EXACT_CELLS];
        let mut tiles = [0; MAX_EXACT_CELLS];
        for blank in 0..size.cells() {
            let exits = &mut exits[blank];
            for step in Move::ALL {
                if let Some(transition) = Transition::new(&part, size, blank, step) {
                    exits.transitions[step as usize] = transition;
                    exits.legal |= 1 << step as u32;
                    exits.legal_count += 1;
                }
            }
            let turned_blank = part.frame[blank].into();
            let occupied = Cells::all(size).without(turned_blank);
            exits.block_start = layout.block(occupied, turned_blank) * layout.block_bytes;
            for cell in (0..size.cells()).filter(|&cell| cell != blank) {
                cells[blank][occupied.count_before(part.frame[cell].into())] = cell as u8;
            }
        }
        for home in (0..size.cells()).filter(|&home| home != blank_home) {
            tiles[home] = part.tile(home) as u8;
        }
        let ways = bytemuck::try_zeroed_slice_box(Self::boards(size)).ok()?;
        let walker = Self { size, blank_home, part, tiles, cells, exits, ways };
        // The table's goal has every tile in order.
        walker.ways[walker.index(blank_home, 0)].store(AT_THE_GOAL, Ordering::Relaxed);
        Some(walker)
    }

    /// Two ranks that differ only in their lowest bit have two tiles swapped, so only one of them is solvable.
    fn index(&self, blank: usize, rank: usize) -> usize {
        rank / 2 * self.size.cells() + blank
    }

    /// `None` if the table is for another goal.
    fn rank(&self, start: &Board, goal: &Board) -> Option<usize> {
        if self.size != goal.size() || self.size != start.size() || self.blank_home != goal.blank() {
            return None;
        }
        let mut order = [0; MAX_TILES];
        start.with_homes_in(goal, |homes| {
            for (tile, &cell) in order.iter_mut().zip(&self.cells[start.blank()]) {
                *tile = self.tiles[homes[usize::from(cell)] as usize];
            }
        });
        Some(order::rank(&order[..self.size.cells() - 1]))
    }

    /// Readies a later [`Self::descend`], which would spend most of its time waiting for memory.
    pub(crate) fn prefetch(&self, start: &Board, goal: &Board) {
        if let Some(rank) = self.rank(start, goal) {
            prefetch(&raw const self.ways[self.index(start.blank(), rank)]);
        }
    }

    /// The alphabetically first shortest solution of a solvable board. `None` if the table is for another goal.
    pub(crate) fn descend(&self, start: &Board, goal: &Board) -> Option<(Vec<Move>, Counts)> {
        let rank = self.rank(start, goal)?;
        let mut moves = [Move::Down; MAX_MOVES];
        let (mut length, mut way) = self.walk(start.blank(), rank, &mut moves);
        let mut blank = start.blank();
        let mut generated = 0;
        let offsets = Move::ALL.map(|step| self.size.offset(step));
        let mut count = |step: Move| {
            generated += self.exits[blank].legal_count;
            blank = blank.wrapping_add_signed(offsets[step as usize]);
        };
        moves[..length].iter().copied().for_each(&mut count);
        while way > AT_THE_GOAL {
            let step = Move::ALL[way as usize % 4];
            moves[length] = step;
            count(step);
            length += 1;
            way >>= 2;
        }
        Some((moves[..length].to_vec(), Counts { expanded: length as u64, generated }))
    }

    /// Walks down to a board whose way is known. Returns a way, and how many of `moves` come before it.
    fn walk(&self, mut blank: usize, rank: usize, moves: &mut [Move; MAX_MOVES]) -> (usize, Way) {
        let mut index = self.index(blank, rank);
        let mut way = self.ways[index].load(Ordering::Relaxed);
        if way != 0 {
            return (0, way);
        }
        let mut rank = (rank / GROUP, rank % GROUP);
        // The value is only right modulo 4, which is enough to tell down from up.
        let is_odd = self.size.distance(blank, self.blank_home) as u32 % 2;
        let mut value = self.bit(self.exits[blank].block_start, rank) << 1 | is_odd;
        let mut passed = [0; MAX_MOVES];
        let mut length = 0;
        while way == 0 {
            value = value.wrapping_sub(1);
            let (step, next_rank) = self.step_down(blank, rank, value);
            moves[length] = step;
            passed[length] = index as u32;
            length += 1;
            blank = self.exits[blank].transitions[step as usize].blank;
            rank = next_rank;
            index = self.index(blank, rank.0 * GROUP + rank.1);
            way = self.ways[index].load(Ordering::Relaxed);
        }
        while length > 0 && way.leading_zeros() >= 2 {
            length -= 1;
            way = way << 2 | moves[length] as u64;
            self.ways[passed[length] as usize].store(way, Ordering::Relaxed);
        }
        (length, way)
    }

    /// The first move to a board of this `value`, and that board's rank.
    fn step_down(&self, blank: usize, rank: SplitRank, value: u32) -> (Move, SplitRank) {
        let exits = &self.exits[blank];
        let reorderings = &self.part.table.layout().reorderings;
        // All four are read, since a branch on each would be guessed wrong half the time.
        let mut ranks = [(0, 0); 4];
        let mut neighbour_bits = 0;
        for (step, transition) in exits.transitions.iter().enumerate() {
            ranks[step] = reorderings.apply_one(transition.reordering, rank);
            neighbour_bits |= self.bit(transition.block_start, ranks[step]) << step;
        }
        let ones_if_bit_is_clear = ((value >> 1) & 1).wrapping_sub(1);
        let step = ((neighbour_bits ^ ones_if_bit_is_clear) & exits.legal).trailing_zeros() as usize;
        (Move::ALL[step], ranks[step])
    }

    /// A table keeps bit 1 of each value.
    fn bit(&self, block_start: usize, (group, entry): SplitRank) -> u32 {
        u32::from(self.part.table.bits()[block_start + group * (GROUP / 8) + entry / 8]) >> (entry % 8) & 1
    }
}
