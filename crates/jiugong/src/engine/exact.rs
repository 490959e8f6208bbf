//! Boards small enough for one table to hold every tile need no search, only a walk downhill.

use super::Iteration;
use crate::heuristic::Part;
use crate::puzzle::{Move, Size};

/// The alphabetically first shortest solution of a solvable board, given as each cell's home.
pub(crate) fn descend(part: &Part, size: Size, homes: &[u32], mut blank: usize) -> (Vec<Move>, Iteration) {
    let (mut entry, mut value) = part.entry(homes, blank);
    let mut moves: Vec<Move> = Vec::with_capacity(40);
    let mut generated = 0;
    'walk: loop {
        let back = moves.last().map(|step| step.opposite());
        for step in Move::ALL {
            let Some(from) = size.neighbour(blank, step).filter(|_| Some(step) != back) else { continue };
            generated += 1;
            let (next, nearer) = part.table.slide(entry, value, part.frame[from].into(), entry.blank);
            if nearer {
                (entry, value, blank) = (next, value.wrapping_sub(1), from);
                moves.push(step);
                continue 'walk;
            }
        }
        let length = moves.len();
        return (moves, Iteration { bound: length, expanded: length as u64, generated });
    }
}
