//! Boards small enough for one table to hold every tile need no search, only a walk downhill.

use std::sync::Arc;

use crate::limits::Iteration;
use crate::pdb::{Cells, GROUP, MAX_TILES, Reorderings, SearchTables};
use crate::puzzle::{Board, Move};

/// One move from one cell of the blank, worked out ahead: with all other cells full, only the order changes.
#[derive(Clone, Copy, Default)]
struct Slide {
    blank: usize,
    reordering: usize,
    /// Where the block for the new cell of the blank begins.
    block_start: usize,
}

pub(crate) struct Walker {
    tables: Arc<SearchTables>,
    /// By the blank's cell and the move.
    slides: [[Slide; 4]; MAX_TILES + 1],
    /// By the blank's cell: a bit for each legal move, and their number.
    legal: [(u32, u64); MAX_TILES + 1],
}

impl Walker {
    /// `None` unless the tables hold true distances.
    pub(crate) fn new(tables: &Arc<SearchTables>) -> Option<Self> {
        let (part, size) = (tables.heuristic().exact()?, tables.heuristic().size);
        let slide = |blank: usize, step| {
            let next = size.neighbour(blank, step).filter(|_| blank < size.cells())?;
            let (from, to) = (part.frame[next].into(), part.frame[blank].into());
            let (before, after) = (Cells::all(size).without(to), Cells::all(size).without(from));
            let layout = part.table.layout();
            let block_start = layout.block(after, from) * layout.block_bytes;
            Some(Slide {
                blank: next,
                reordering: Reorderings::id(before.count_before(from), after.count_before(to)),
                block_start,
            })
        };
        let slides = std::array::from_fn(|blank| Move::ALL.map(|step| slide(blank, step).unwrap_or_default()));
        let legal = std::array::from_fn(|blank| {
            let bits = Move::ALL.iter().rfold(0, |bits, &step| 2 * bits + u32::from(slide(blank, step).is_some()));
            (bits, bits.count_ones().into())
        });
        Some(Self { tables: Arc::clone(tables), slides, legal })
    }

    /// The alphabetically first shortest solution of a solvable board. `None` if the table is for another goal.
    pub(crate) fn descend(&self, start: &Board, goal: &Board) -> Option<(Vec<Move>, Iteration)> {
        let heuristic = self.tables.heuristic();
        let part =
            heuristic.exact().filter(|_| (heuristic.size, heuristic.blank_home) == (goal.size(), goal.blank()))?;
        let (reorderings, bits) = (&part.table.layout().reorderings, part.table.bits());
        let (entry, mut value) = start.with_homes_in(goal, |homes| part.entry(homes, start.blank()));
        let (mut blank, mut rank) = (start.blank(), (entry.rank / GROUP, entry.rank % GROUP));
        let (mut moves, mut generated) = (Vec::with_capacity(40), 0);
        loop {
            value = value.wrapping_sub(1);
            // All four are read, since a branch on each would be guessed wrong half the time.
            let (mut ranks, mut bits_there) = ([(0, 0); 4], 0_u32);
            for (step, slide) in self.slides[blank].iter().enumerate() {
                let (group, entry) = reorderings.apply_one(slide.reordering, rank);
                ranks[step] = (group, entry);
                let bit = u32::from(bits[slide.block_start + group * (GROUP / 8) + entry / 8]) >> (entry % 8);
                bits_there |= (bit & 1) << step;
            }
            let (legal, count) = self.legal[blank];
            // A neighbour is downhill if its bit is that of the value one lower.
            let step = ((bits_there ^ (value >> 1 & 1).wrapping_sub(1)) & legal).trailing_zeros() as usize;
            if step >= 4 {
                let length = moves.len();
                return Some((moves, Iteration { bound: length, expanded: length as u64, generated }));
            }
            moves.push(Move::ALL[step]);
            generated += count;
            (blank, rank) = (self.slides[blank][step].blank, ranks[step]);
        }
    }
}
