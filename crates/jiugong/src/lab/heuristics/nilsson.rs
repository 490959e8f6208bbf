//! Nilsson's sequence score (1971): the Manhattan distance plus three times a score for disorder. It is often too high.
//!
//! Going clockwise round the border, a tile scores 2 unless it is followed by what follows it in the goal. A tile
//! inside the border scores 1 unless it is at home. For the 3x3 goal with the blank in the centre, that is Nilsson's
//! own rule.

use super::Heuristic;
use super::manhattan::Manhattan;
use crate::puzzle::Board;

pub(super) struct Nilsson {
    manhattan: Manhattan,
    goal: Vec<u32>,
    /// By cell: the next one, if it is on the border.
    next_cell: Vec<Option<usize>>,
    /// By tile: what follows it in the goal, if it is on the border there.
    successor: Vec<Option<u32>>,
}

impl Nilsson {
    pub(super) fn new(goal: &Board) -> Self {
        let size = goal.size();
        let right = size.width() - 1;
        let bottom = size.height() - 1;
        let next = |cell: usize| match size.row_and_column(cell) {
            _ if size.is_line() => Some((cell + 1) % size.cells()),
            (0, column) if column < right => Some(cell + 1),
            (row, column) if column == right && row < bottom => Some(cell + size.width()),
            (row, 1..) if row == bottom => Some(cell - 1),
            (_, 0) => Some(cell - size.width()),
            _ => None,
        };
        let successor = |&home: &u32| next(home as usize).map(|cell| goal.tiles()[cell]);
        Self {
            manhattan: Manhattan::new(goal),
            goal: goal.tiles().to_vec(),
            next_cell: (0..size.cells()).map(next).collect(),
            successor: goal.cells_by_tile().iter().map(successor).collect(),
        }
    }
}

impl Heuristic for Nilsson {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        let score = |(cell, &tile): (usize, &u32)| match self.next_cell[cell] {
            _ if tile == 0 => 0,
            Some(next) => 2 * u32::from(self.successor[tile as usize] != Some(tiles[next])),
            None => u32::from(self.goal[cell] != tile),
        };
        let disorder: u32 = tiles.iter().enumerate().map(score).sum();
        self.manhattan.estimate(tiles).saturating_add(3 * disorder)
    }
}
