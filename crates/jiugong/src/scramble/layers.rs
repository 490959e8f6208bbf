//! Every board of a small size, by its distance from the goal.

use super::ScrambleError;
use super::dice::Dice;
use crate::puzzle::{Board, Move, Size, pack};

/// Ten cells make 1.8 million boards, and twelve would make 240 million.
pub(super) const MAX_CELLS: usize = 10;

/// Breadth-first layers, grown as far as they are asked for.
#[derive(Debug)]
pub(super) struct Layers {
    size: Size,
    /// Sorted boards, four bits a cell.
    layers: Vec<Vec<u64>>,
}

fn tile(board: u64, cell: usize) -> u64 {
    board >> (4 * cell) & 15
}

impl Layers {
    pub(super) fn new(goal: &Board) -> Self {
        Self { size: goal.size(), layers: vec![vec![pack(goal.tiles())]] }
    }

    pub(super) fn draw(&mut self, distance: usize, dice: &mut Dice) -> Result<Board, ScrambleError> {
        while self.layers.len() <= distance {
            let next = self.next_layer();
            if next.is_empty() {
                return Err(ScrambleError::TooFar { most: self.layers.len() - 1 });
            }
            self.layers.push(next);
        }
        let layer = &self.layers[distance];
        let board = layer[dice.below(layer.len())];
        Ok(Board::from_permutation(self.size, (0..self.size.cells()).map(|cell| tile(board, cell) as u32).collect()))
    }

    fn next_layer(&self) -> Vec<u64> {
        let mut next = Vec::new();
        for &board in &self.layers[self.layers.len() - 1] {
            let blank = (0..self.size.cells()).find(|&cell| tile(board, cell) == 0).unwrap_or(0);
            for from in Move::ALL.into_iter().filter_map(|step| self.size.neighbour(blank, step)) {
                let moved = tile(board, from);
                next.push(board ^ (moved << (4 * from)) ^ (moved << (4 * blank)));
            }
        }
        next.sort_unstable();
        next.dedup();
        // Distances of neighbours differ by exactly one, so only the layer before the last can hold these.
        if let [.., before, _] = &self.layers[..] {
            next.retain(|board| before.binary_search(board).is_err());
        }
        next
    }
}
