//! Misplaced tiles: each one needs at least one move.

use super::Heuristic;
use crate::puzzle::Board;

pub(super) struct Misplaced {
    goal: Vec<u32>,
}

impl Misplaced {
    pub(super) fn new(goal: &Board) -> Self {
        Self { goal: goal.tiles().to_vec() }
    }
}

impl Heuristic for Misplaced {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        tiles.iter().zip(&self.goal).filter(|&(&tile, &wanted)| tile != 0 && tile != wanted).count() as u32
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn tile_cost(&self, tile: u32, cell: usize) -> Option<u32> {
        Some(u32::from(self.goal[cell] != tile))
    }
}
