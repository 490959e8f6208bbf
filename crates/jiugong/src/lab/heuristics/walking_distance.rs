//! Walking distance: the moves that sort the tiles into their rows, plus those that sort them into columns.
//!
//! For the rows, forget where in its row each tile is, and keep only a tally: how many tiles in each
//! row belong to each row. An upright move takes any one tile into the blank's row. A breadth-first
//! search over tallies gives the fewest such moves, and sideways moves are counted apart in the same way.

use rustc_hash::FxHashMap;

use super::Heuristic;
use super::manhattan::Manhattan;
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
    bits: usize,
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
        let goal =
            (0..lines).map(|line| axis.one(line, line) * (line_length - usize::from(line == blank_line)) as u128).sum();
        axis.moves.insert(goal, 0);
        let mut level = vec![(goal, blank_line)];
        while !level.is_empty() && axis.moves.len() < MAX_TALLIES {
            axis.horizon += 1;
            for (tally, blank) in std::mem::take(&mut level) {
                let beside = [blank.wrapping_sub(1), blank + 1].into_iter().filter(|&line| line < lines);
                for (line, home) in beside.flat_map(|line| (0..lines).map(move |home| (line, home))) {
                    if tally & (axis.one(line, home) * ((1 << axis.bits) - 1)) != 0 {
                        let next = tally - axis.one(line, home) + axis.one(blank, home);
                        axis.moves.entry(next).or_insert_with(|| {
                            level.push((next, line));
                            axis.horizon
                        });
                    }
                }
            }
        }
        axis.horizon += 1;
        axis
    }
}

impl WalkingDistance {
    pub(super) fn new(goal: &Board) -> Self {
        let (size, manhattan) = (goal.size(), Manhattan::new(goal));
        let [row, column] = manhattan.homes[0];
        Self {
            manhattan,
            axes: [Axis::new(size.height(), size.width(), row), Axis::new(size.width(), size.height(), column)],
        }
    }

    fn along(&self, index: usize, tiles: &[u32]) -> usize {
        let (axis, Manhattan { size, homes }) = (&self.axes[index], &self.manhattan);
        let one = |(cell, &tile): (usize, &u32)| {
            axis.one(<[usize; 2]>::from(size.row_and_column(cell))[index], homes[tile as usize][index])
        };
        let tally = || tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0).map(one).sum();
        let known = (!axis.moves.is_empty()).then(|| axis.moves.get(&tally())).flatten();
        known.copied().unwrap_or_else(|| axis.horizon.max(self.manhattan.along(index, tiles)))
    }
}

impl Heuristic for WalkingDistance {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        (self.along(0, tiles) + self.along(1, tiles)).try_into().unwrap_or(u32::MAX)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
