//! Linear conflict: tiles that are in their home line, in the wrong order, cannot pass each other in it.
//!
//! Some must step out of the line and back, two moves that the Manhattan distance does not count. The
//! fewest that must leave are all but the longest run that is already in order. Adding two for each
//! *pair* in conflict is a common mistake: in `3 2 1` three pairs conflict, but two tiles leaving is enough.

use super::Heuristic;
use super::manhattan::Manhattan;
use crate::puzzle::Board;

pub(super) struct LinearConflict(Manhattan);

impl LinearConflict {
    pub(super) fn new(goal: &Board) -> Self {
        Self(Manhattan::new(goal))
    }

    /// The tiles that must leave line number `line`, a row if `axis` is 0 and else a column.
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
        for home in
            tiles.filter(|&&tile| tile != 0).map(|&tile| self.0.homes[tile as usize]).filter(|home| home[axis] == line)
        {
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
        let (width, run_ends) = (self.0.size.width(), &mut Vec::new());
        let rows: u32 =
            tiles.chunks(width).enumerate().map(|(row, tiles)| self.must_leave(0, row, tiles.iter(), run_ends)).sum();
        let columns: u32 =
            (0..width).map(|column| self.must_leave(1, column, tiles[column..].iter().step_by(width), run_ends)).sum();
        self.0.estimate(tiles).saturating_add(2 * (rows + columns))
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
