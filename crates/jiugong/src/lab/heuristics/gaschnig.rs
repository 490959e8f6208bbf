//! Gaschnig's heuristic (1979): the moves that it would take if any tile could jump into the blank.
//!
//! The tiles that are not at home form cycles, each standing in the home of the next. Every such tile takes one jump,
//! and a cycle that the blank is not in takes one more, to let it in.

use super::Heuristic;
use crate::puzzle::Board;

pub(super) struct Gaschnig {
    home_of: Vec<u32>,
}

impl Gaschnig {
    pub(super) fn new(goal: &Board) -> Self {
        Self { home_of: goal.cells_by_tile() }
    }
}

impl Heuristic for Gaschnig {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        let mut is_counted = vec![false; tiles.len()];
        let mut jumps = 0;
        for mut cell in 0..tiles.len() {
            let mut length = 0;
            let mut has_blank = false;
            while !is_counted[cell] {
                is_counted[cell] = true;
                length += 1;
                has_blank |= tiles[cell] == 0;
                cell = self.home_of[tiles[cell] as usize] as usize;
            }
            if length > 1 {
                jumps += if has_blank { length - 1 } else { length + 1 };
            }
        }
        jumps
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
