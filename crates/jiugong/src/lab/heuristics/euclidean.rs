//! The Euclidean distance: each tile's straight line to its home, which is never longer than its rows and columns.

use super::Heuristic;
use super::manhattan::Manhattan;
use crate::puzzle::Board;

pub(super) struct Euclidean(Manhattan);

impl Euclidean {
    pub(super) fn new(goal: &Board) -> Self {
        Self(Manhattan::new(goal))
    }
}

impl Heuristic for Euclidean {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.value(tiles).ceil() as u32
    }

    fn value(&self, tiles: &[u32]) -> f64 {
        let Manhattan { size, homes } = &self.0;
        let line = |(cell, &tile): (usize, &u32)| {
            let [home_row, home_column] = homes[tile as usize];
            let (row, column) = size.row_and_column(cell);
            let rows = row.abs_diff(home_row) as f64;
            let columns = column.abs_diff(home_column) as f64;
            (rows * rows + columns * columns).sqrt()
        };
        tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0).map(line).sum()
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
