//! Linear conflict: tiles that are in their home line, in the wrong order, cannot pass each other in it.
//!
//! Some must step out of the line and back, two moves that the Manhattan distance does not count. The
//! fewest that must leave are all but the longest run that is already in order. Adding two for each
//! *pair* in conflict is a common mistake: in `3 2 1` three pairs conflict, but two tiles leaving is enough.

use super::Heuristic;
use super::manhattan::{COLUMN, Manhattan, ROW};
use crate::puzzle::Board;

pub(super) struct LinearConflict(Manhattan);

impl LinearConflict {
    pub(super) fn new(goal: &Board) -> Self {
        Self(Manhattan::new(goal))
    }

    /// The tiles that must leave line number `line`, which is a `ROW` or a `COLUMN` as `axis` says.
    /// `run_ends[n]` is the lowest home at which an ordered run of `n + 1` tiles can end.
    fn must_leave<'a>(
        &self,
        axis: usize,
        line: usize,
        tiles: impl Iterator<Item = &'a u32>,
        run_ends: &mut Vec<usize>,
    ) -> u32 {
        run_ends.clear();
        let mut leaving = 0;
        for &tile in tiles {
            let home = self.0.homes[tile as usize];
            if tile == 0 || home[axis] != line {
                continue;
            }
            let place = home[1 - axis];
            let shorter_runs = run_ends.partition_point(|&end| end < place);
            if let Some(end) = run_ends.get_mut(shorter_runs) {
                *end = place;
                leaving += 1;
            } else {
                run_ends.push(place);
            }
        }
        leaving
    }
}

impl Heuristic for LinearConflict {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        let width = self.0.size.width();
        let mut run_ends = Vec::new();
        let mut leaving = 0;
        for (row, tiles) in tiles.chunks(width).enumerate() {
            leaving += self.must_leave(ROW, row, tiles.iter(), &mut run_ends);
        }
        for column in 0..width {
            leaving += self.must_leave(COLUMN, column, tiles[column..].iter().step_by(width), &mut run_ends);
        }
        self.0.estimate(tiles).saturating_add(2 * leaving)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
