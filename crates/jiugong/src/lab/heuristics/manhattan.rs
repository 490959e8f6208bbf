//! The Manhattan distance: a move takes one tile one step, so each tile needs its own distance from home.
//!
//! The blank is left out. It travels with the tiles' moves, so counting it would count them twice.

use super::Heuristic;
use crate::puzzle::{Board, Size};

pub(crate) struct Manhattan {
    pub(super) size: Size,
    /// Each tile's row and column in the goal.
    pub(super) homes: Vec<[usize; 2]>,
}

impl Manhattan {
    pub(crate) fn new(goal: &Board) -> Self {
        let size = goal.size();
        Self {
            size,
            homes: goal.cells_by_tile().iter().map(|&cell| size.row_and_column(cell as usize).into()).collect(),
        }
    }

    /// The steps along one axis alone: 0 is up and down, 1 is left and right.
    pub(super) fn along(&self, axis: usize, tiles: &[u32]) -> usize {
        let rows = tiles.chunks(self.size.width()).enumerate();
        let placed =
            rows.flat_map(|(row, tiles)| tiles.iter().enumerate().map(move |(column, &tile)| (tile, [row, column])));
        placed
            .filter(|&(tile, _)| tile != 0)
            .map(|(tile, place)| place[axis].abs_diff(self.homes[tile as usize][axis]))
            .sum()
    }
}

impl Heuristic for Manhattan {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        (self.along(0, tiles) + self.along(1, tiles)).try_into().unwrap_or(u32::MAX)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        let ([home_row, home_column], (row, column)) = (self.homes[tile as usize], self.size.row_and_column(cell));
        Some((row.abs_diff(home_row) + column.abs_diff(home_column)) as u32)
    }
}
