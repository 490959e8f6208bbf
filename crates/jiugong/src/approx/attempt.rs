//! One whole solution: a sweep while the tiles are far from home, then a beam, and a construction for what that leaves.

use super::construct::{self, Builder};
use super::instance::Instance;
use super::{beam, sweep};
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move, Size, extend_path};

/// A search that can afford this width takes over from the sweep sooner.
const WIDE: usize = 1500;
/// About how many levels a search takes for each cell, after a sweep.
const LEVELS_PER_CELL: usize = 10;

pub(super) struct Attempt<'a> {
    pub(super) metric: Metric,
    /// A longer solution is of no use.
    pub(super) most: usize,
    pub(super) widest: usize,
    pub(super) budget: Budget<'a>,
}

/// A solution, and how many of its first steps are a sweep's.
pub(super) struct Found {
    pub(super) moves: Vec<Move>,
    pub(super) swept: usize,
}

impl Attempt<'_> {
    /// How near home the sweep brings the mean tile. A far tile costs the search more on long lines, and less if the
    /// search is wide.
    fn handover(&self, size: Size) -> f64 {
        let expansions = beam::affordable(self.budget) * self.budget.threads as f64;
        let is_wide = self.widest >= WIDE && expansions >= (WIDE * LEVELS_PER_CELL) as f64 * size.cells() as f64;
        (if size.width().min(size.height()) > 24 { 3.0 } else { 4.0 }) + if is_wide { 1.4 } else { 0.0 }
    }

    /// A solution, unless it would be too long. `go_on` is asked now and then, with the number of steps so far.
    pub(super) fn solve<E>(
        &self,
        instance: &Instance,
        counts: &mut Counts,
        go_on: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Option<Found>, E> {
        let (size, metric) = (instance.size, self.metric);
        if size.is_line() {
            return Ok(Some(Found { moves: construct::along_line(instance), swept: 0 }));
        }
        let (mut moves, rest) = if beam::starts_free(size) {
            (Vec::new(), instance.clone())
        } else {
            sweep::sweep(instance, metric, self.handover(size), &go_on)?
        };
        let swept = moves.len();
        // A sweep is not cut short by a node limit, but may use it up.
        let spent = (swept as u64 / beam::MOVES_PER_EXPANSION).min(self.budget.nodes);
        *counts += Counts { expanded: spent, generated: spent };
        let Some(most) = self.most.checked_sub(metric.length(&moves)) else { return Ok(None) };
        let mut builder = Builder::new(&rest);
        let (steps, searched) =
            beam::search(&rest, &mut builder, (metric, most), self.widest, self.budget.after(spent));
        *counts += searched;
        extend_path(&mut moves, steps);
        while builder.manhattan() > 0 {
            go_on(moves.len())?;
            if metric == Metric::SingleTile && moves.len() > self.most {
                return Ok(None);
            }
            builder.finish_next(&mut moves);
        }
        Ok((metric.length(&moves) <= self.most).then(|| Found { swept: swept.min(moves.len()), moves }))
    }
}
