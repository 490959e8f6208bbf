//! Walking distance: the moves that sort the tiles into their rows, plus those that sort them into columns.
//!
//! For the rows, forget where in its row each tile is, and keep only a tally: how many tiles in each
//! row belong to each row. An upright move takes any one tile into the blank's row. A breadth-first
//! search over tallies gives the fewest such moves, and sideways moves are counted apart in the same way.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Heuristic;
use super::manhattan::{COLUMN, Manhattan, ROW};
use crate::puzzle::Board;

/// Enough for all of 4x4's tallies. On larger boards the search stops at the level that passes this.
const MAX_TALLIES: usize = 200_000;

pub(super) struct WalkingDistance {
    manhattan: Manhattan,
    axes: [Axis; 2],
}

/// Empty where a tally does not fit 128 bits, which leaves the Manhattan distance along this axis.
#[derive(Default)]
struct Axis {
    lines: usize,
    /// Of each count in a tally.
    bits: usize,
    /// By tally: the fewest moves that sort it.
    moves: FxHashMap<u128, usize>,
    /// Every tally that needs fewer moves than this is in `moves`.
    horizon: usize,
}

impl Axis {
    /// One tile in `line` that belongs to `home`.
    fn one(&self, line: usize, home: usize) -> u128 {
        1 << ((line * self.lines + home) * self.bits)
    }

    fn new(lines: usize, line_length: usize, blank_line: usize) -> Self {
        let mut axis = Self { lines, bits: line_length.ilog2() as usize + 1, ..Self::default() };
        if lines.saturating_pow(2).saturating_mul(axis.bits) > 128 {
            return Self::default();
        }
        let tiles_in = |line: usize| if line == blank_line { line_length - 1 } else { line_length };
        let goal = (0..lines).map(|line| axis.one(line, line) * tiles_in(line) as u128).sum();
        axis.moves.insert(goal, 0);
        let mut level = vec![(goal, blank_line)];
        while !level.is_empty() && axis.moves.len() < MAX_TALLIES {
            axis.horizon += 1;
            level = axis.expand(&level);
        }
        axis.horizon += 1;
        axis
    }

    /// Enters the new tallies that are one move from those of a level, and returns them. Each has its blank's line.
    fn expand(&mut self, level: &[(u128, usize)]) -> Vec<(u128, usize)> {
        let mut next_level = Vec::new();
        for &(tally, blank) in level {
            for line in [blank.wrapping_sub(1), blank + 1] {
                if line >= self.lines {
                    continue;
                }
                for home in 0..self.lines {
                    let count_bits = self.one(line, home) * ((1 << self.bits) - 1);
                    if tally & count_bits == 0 {
                        continue;
                    }
                    let next = tally - self.one(line, home) + self.one(blank, home);
                    if let Entry::Vacant(entry) = self.moves.entry(next) {
                        entry.insert(self.horizon);
                        next_level.push((next, line));
                    }
                }
            }
        }
        next_level
    }
}

impl WalkingDistance {
    pub(super) fn new(goal: &Board) -> Self {
        let size = goal.size();
        let manhattan = Manhattan::new(goal);
        let [row, column] = manhattan.homes[0];
        Self {
            manhattan,
            axes: [Axis::new(size.height(), size.width(), row), Axis::new(size.width(), size.height(), column)],
        }
    }

    fn along(&self, index: usize, tiles: &[u32]) -> usize {
        let axis = &self.axes[index];
        let Manhattan { size, homes } = &self.manhattan;
        if !axis.moves.is_empty() {
            let mut tally = 0;
            for (cell, &tile) in tiles.iter().enumerate() {
                if tile != 0 {
                    let (row, column) = size.row_and_column(cell);
                    tally += axis.one([row, column][index], homes[tile as usize][index]);
                }
            }
            if let Some(&moves) = axis.moves.get(&tally) {
                return moves;
            }
        }
        axis.horizon.max(self.manhattan.along(index, tiles))
    }
}

impl Heuristic for WalkingDistance {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        (self.along(ROW, tiles) + self.along(COLUMN, tiles)).try_into().unwrap_or(u32::MAX)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
