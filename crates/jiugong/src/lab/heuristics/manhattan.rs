//! The Manhattan distance: a move takes one tile one step, so each tile needs its own distance from home.
//!
//! The blank is left out. It travels with the tiles' moves, so counting it would count them twice.

use super::Heuristic;
use crate::puzzle::{Board, Size};

/// The two axes, as places in a pair of row and column.
pub(super) const ROW: usize = 0;
pub(super) const COLUMN: usize = 1;

pub(super) struct Manhattan {
    pub(super) size: Size,
    /// Each tile's row and column in the goal.
    pub(super) homes: Vec<[usize; 2]>,
}

impl Manhattan {
    pub(super) fn new(goal: &Board) -> Self {
        let size = goal.size();
        Self {
            size,
            homes: goal.cells_by_tile().iter().map(|&cell| size.row_and_column(cell as usize).into()).collect(),
        }
    }

    /// The steps along one axis alone: `ROW` for up and down, `COLUMN` for left and right.
    pub(super) fn along(&self, axis: usize, tiles: &[u32]) -> usize {
        let mut steps = 0;
        for (row, tiles) in tiles.chunks(self.size.width()).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                if tile != 0 {
                    steps += [row, column][axis].abs_diff(self.homes[tile as usize][axis]);
                }
            }
        }
        steps
    }
}

impl Heuristic for Manhattan {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        (self.along(ROW, tiles) + self.along(COLUMN, tiles)).try_into().unwrap_or(u32::MAX)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        let [home_row, home_column] = self.homes[tile as usize];
        let (row, column) = self.size.row_and_column(cell);
        Some((row.abs_diff(home_row) + column.abs_diff(home_column)) as u32)
    }
}
