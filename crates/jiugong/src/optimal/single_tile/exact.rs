//! Boards small enough for one table to hold every tile need no search, only a walk downhill.

use std::sync::Arc;

use crate::limits::{Counts, Iteration};
use crate::pdb::{Cells, GROUP, MAX_TILES, Part, Reorderings, SearchTables};
use crate::puzzle::{Board, Move, Size};

/// The cells of the largest board whose tiles all fit in one table.
const MAX_EXACT_CELLS: usize = MAX_TILES + 1;
/// Room for nearly any solution of such a board, so that the list of moves seldom grows.
const USUAL_MOVES: usize = 40;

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
}

pub(crate) struct Walker {
    tables: Arc<SearchTables>,
    /// By the blank's cell.
    exits: [Exits; MAX_EXACT_CELLS],
}

impl Walker {
    /// `None` unless the tables hold true distances.
    pub(crate) fn new(tables: &Arc<SearchTables>) -> Option<Self> {
        let part = tables.heuristic().exact()?;
        let size = tables.heuristic().size;
        let mut exits = [Exits::default(); MAX_EXACT_CELLS];
        for (blank, exits) in exits.iter_mut().enumerate().take(size.cells()) {
            for step in Move::ALL {
                if let Some(transition) = Transition::new(part, size, blank, step) {
                    exits.transitions[step as usize] = transition;
                    exits.legal |= 1 << step as u32;
                    exits.legal_count += 1;
                }
            }
        }
        Some(Self { tables: Arc::clone(tables), exits })
    }

    /// The alphabetically first shortest solution of a solvable board. `None` if the table is for another goal.
    pub(crate) fn descend(&self, start: &Board, goal: &Board) -> Option<(Vec<Move>, Iteration)> {
        let heuristic = self.tables.heuristic();
        if heuristic.size != goal.size() || heuristic.blank_home != goal.blank() {
            return None;
        }
        let part = heuristic.exact()?;
        let reorderings = &part.table.layout().reorderings;
        let bits = part.table.bits();
        // The value is only right modulo 4, which is enough to tell down from up.
        let (entry, mut value) = start.with_homes_in(goal, |homes| part.entry(homes, start.blank()));
        let mut blank = start.blank();
        let mut rank = (entry.rank / GROUP, entry.rank % GROUP);
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        let mut generated = 0;
        loop {
            let exits = &self.exits[blank];
            // All four are read, since a branch on each would be guessed wrong half the time.
            let mut ranks = [(0, 0); 4];
            let mut neighbour_bits = 0_u32;
            for (step, transition) in exits.transitions.iter().enumerate() {
                let (group, entry) = reorderings.apply_one(transition.reordering, rank);
                ranks[step] = (group, entry);
                let byte = u32::from(bits[transition.block_start + group * (GROUP / 8) + entry / 8]);
                neighbour_bits |= ((byte >> (entry % 8)) & 1) << step;
            }
            // A table keeps bit 1 of each value. A neighbour is downhill if its bit is that of the value one lower.
            value = value.wrapping_sub(1);
            let ones_if_bit_is_clear = ((value >> 1) & 1).wrapping_sub(1);
            let downhill = (neighbour_bits ^ ones_if_bit_is_clear) & exits.legal;
            let step = downhill.trailing_zeros() as usize;
            // Only the goal has no way down.
            if step >= Move::ALL.len() {
                let length = moves.len();
                return Some((moves, Iteration::new(length, Counts { expanded: length as u64, generated })));
            }
            moves.push(Move::ALL[step]);
            generated += exits.legal_count;
            blank = exits.transitions[step].blank;
            rank = ranks[step];
        }
    }
}
