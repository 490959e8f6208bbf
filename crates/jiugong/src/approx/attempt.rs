//! One whole solution: a sweep while the tiles are far from home, then a beam, and a construction for what that leaves.

use super::construct::{self, Construction};
use super::instance::Instance;
use super::{beam, sweep};
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move, Size, extend_path};

/// The sweep hands over to the beam when the mean tile is this many steps from home.
const HANDOVER: f64 = 4.0;
/// A far tile costs the beam more on long lines. So where both sides are over `LONG_SIDE`, the sweep goes on longer.
const LONG_SIDE: usize = 24;
const LONG_SIDE_HANDOVER: f64 = 3.0;
/// A far tile costs a wide beam less. So one that can afford this width takes over `WIDE_LEAD` steps sooner.
const WIDE: usize = 1500;
const WIDE_LEAD: f64 = 1.4;
/// About how many levels a beam takes for each cell, after a sweep.
const LEVELS_PER_CELL: usize = 10;

pub(super) struct Attempt<'a> {
    pub(super) metric: Metric,
    /// A longer solution is of no use.
    pub(super) max_length: usize,
    pub(super) max_width: usize,
    pub(super) budget: Budget<'a>,
}

/// A solution.
pub(super) struct Found {
    pub(super) moves: Vec<Move>,
    /// How many of its first steps are a sweep's.
    pub(super) swept: usize,
}

impl Attempt<'_> {
    /// How near home the sweep brings the mean tile.
    fn handover(&self, size: Size) -> f64 {
        let steps = if size.width().min(size.height()) > LONG_SIDE { LONG_SIDE_HANDOVER } else { HANDOVER };
        let expansions = beam::affordable(self.budget) * self.budget.threads as f64;
        let is_wide = self.max_width >= WIDE && expansions >= (WIDE * LEVELS_PER_CELL) as f64 * size.cells() as f64;
        if is_wide { steps + WIDE_LEAD } else { steps }
    }

    /// A solution, unless it would be too long. `go_on` is asked now and then, with the number of steps so far.
    pub(super) fn solve<E>(
        &self,
        instance: &Instance,
        counts: &mut Counts,
        go_on: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Option<Found>, E> {
        if instance.size.is_line() {
            return Ok(Some(Found { moves: construct::along_line(instance), swept: 0 }));
        }
        let (mut moves, rest) = if beam::starts_free(instance) {
            (Vec::new(), instance.clone())
        } else {
            sweep::sweep(instance, self.metric, self.handover(instance.size), &go_on)?
        };
        let swept = moves.len();
        // A sweep is not cut short by a node limit, but may use it up.
        let spent = (swept as u64 / beam::MOVES_PER_EXPANSION).min(self.budget.nodes);
        *counts += Counts { expanded: spent, generated: spent };

        let Some(moves_left) = self.max_length.checked_sub(self.metric.length(&moves)) else { return Ok(None) };
        let mut construction = Construction::new(&rest);
        let (steps, searched) =
            beam::search(&rest, &mut construction, self.metric, moves_left, self.max_width, self.budget.after(spent));
        *counts += searched;
        extend_path(&mut moves, steps);

        while construction.manhattan() > 0 {
            go_on(moves.len())?;
            if self.metric == Metric::SingleTile && moves.len() > self.max_length {
                return Ok(None);
            }
            construction.finish_next(&mut moves);
        }
        if self.metric.length(&moves) > self.max_length {
            return Ok(None);
        }
        Ok(Some(Found { swept: swept.min(moves.len()), moves }))
    }
}
