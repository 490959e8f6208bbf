//! Two heuristics from inversions: pairs of tiles that the goal has in the opposite order.
//!
//! Read row by row, a sideways move changes no order, and an upright move takes a tile past `width - 1`
//! others. So one move can undo several inversions, and their raw count can be too high. Dividing by what
//! one move can undo gives a true bound on the upright moves; reading by columns bounds the sideways ones.

use super::Heuristic;
use crate::puzzle::{Board, smaller_after};

/// One way of reading the cells.
struct Reading {
    cells: Vec<usize>,
    /// Each tile's place when the goal is read this way.
    places: Vec<u32>,
    /// How many tiles a move across the lines passes.
    passed: u64,
}

impl Reading {
    fn new(goal: &Board, cells: Vec<usize>, line_length: usize) -> Self {
        let mut places = vec![0; cells.len()];
        for (place, &cell) in (0..).zip(&cells) {
            places[goal.tiles()[cell] as usize] = place;
        }
        Self { cells, places, passed: line_length as u64 - 1 }
    }

    fn by_rows(goal: &Board) -> Self {
        Self::new(goal, (0..goal.size().cells()).collect(), goal.size().width())
    }

    fn by_columns(goal: &Board) -> Self {
        let size = goal.size();
        let cells = (0..size.width()).flat_map(|column| (column..size.cells()).step_by(size.width())).collect();
        Self::new(goal, cells, size.height())
    }

    fn inversions(&self, tiles: &[u32]) -> u64 {
        let read = self.cells.iter().map(|&cell| tiles[cell]).filter(|&tile| tile != 0);
        let places: Vec<u32> = read.map(|tile| self.places[tile as usize]).collect();
        smaller_after(&places, tiles.len()).into_iter().map(u64::from).sum()
    }

    fn moves_across(&self, tiles: &[u32]) -> u64 {
        let inversions = self.inversions(tiles);
        let moves = inversions.div_ceil(self.passed.max(1));
        // Passing an odd number of tiles always changes the count's parity, so the moves have that parity.
        moves + u64::from(self.passed % 2 == 1 && moves % 2 != inversions % 2)
    }
}

pub(super) struct Inversions(Reading);

impl Inversions {
    pub(super) fn new(goal: &Board) -> Self {
        Self(Reading::by_rows(goal))
    }
}

impl Heuristic for Inversions {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.0.inversions(tiles).try_into().unwrap_or(u32::MAX)
    }
}

pub(super) struct InversionDistance([Reading; 2]);

impl InversionDistance {
    pub(super) fn new(goal: &Board) -> Self {
        Self([Reading::by_rows(goal), Reading::by_columns(goal)])
    }
}

impl Heuristic for InversionDistance {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.0.iter().map(|reading| reading.moves_across(tiles)).sum::<u64>().try_into().unwrap_or(u32::MAX)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
