//! Every solution of the least length, in alphabetical order.

use super::frontier::{Frontier, Slice, Unit};
use super::searchers::searcher;
use super::single_tile::InOrder;
use crate::limits::{Budget, Counts, Limit};
use crate::puzzle::{Board, Metric, Move};
use crate::store::TableSet;

/// The limits are looked at after this many expansions.
const SLICE_EXPANSIONS: u64 = 1 << 14;
/// What a solution that waits to be sorted takes besides its moves.
const BYTES_PER_WAITING: usize = 64;

/// Gives a board's shortest solutions one at a time.
pub(crate) struct Listing {
    /// `None` once it is exhausted.
    frontier: Option<Box<dyn Frontier>>,
    /// Multi-tile passes find solutions in any order, so all are found before the first is given.
    must_sort: bool,
    /// Solutions that were found but not yet given, with the next at the end.
    waiting: Vec<Vec<Move>>,
}

impl Listing {
    /// A shortest solution has `length` moves.
    pub(crate) fn new(
        start: &Board,
        goal: &Board,
        metric: Metric,
        tables: Option<&TableSet>,
        length: usize,
    ) -> Result<Self, Limit> {
        if length == 0 {
            return Ok(Self { frontier: None, must_sort: false, waiting: vec![Vec::new()] });
        }
        let frontier: Box<dyn Frontier> = match tables.and_then(TableSet::fixed_views) {
            Some(tables) => Box::new(InOrder::new(tables, start, goal, length).ok_or(Limit::Memory)?),
            None => searcher(start, goal, metric, tables).open(length as u32, 0, &[Unit::default()]),
        };
        Ok(Self { frontier: Some(frontier), must_sort: metric == Metric::MultiTile, waiting: Vec::new() })
    }

    /// Takes what it spends off the `budget`.
    pub(crate) fn next(&mut self, budget: &mut Budget) -> Result<Option<Vec<Move>>, Limit> {
        let mut waiting_bytes = 0;
        while let Some(frontier) = &mut self.frontier {
            if budget.nodes == 0 {
                return Err(Limit::Nodes);
            }
            budget.check()?;
            let mut counts = Counts::default();
            let slice = frontier.advance(SLICE_EXPANSIONS.min(budget.nodes), 1, &mut counts);
            *budget = budget.after(counts.expanded);
            match slice {
                Slice::Found(moves) if self.must_sort => {
                    waiting_bytes += (moves.capacity() + BYTES_PER_WAITING) as u64;
                    self.waiting.push(moves);
                }
                Slice::Found(moves) => return Ok(Some(moves)),
                Slice::Exhausted => {
                    self.frontier = None;
                    self.waiting.sort_unstable_by(|one, other| other.cmp(one));
                }
                Slice::Unfinished => {}
            }
            if waiting_bytes > budget.memory / 2 {
                return Err(Limit::Memory);
            }
        }
        Ok(self.waiting.pop())
    }
}
