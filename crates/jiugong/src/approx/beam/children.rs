//! Making the children of the node at which a cursor stands.

use super::cursor::Cursor;
use super::scorer::{Evaluation, Scorer};
use super::shard::Child;
use crate::puzzle::{Metric, Move};

#[derive(Clone, Copy)]
pub(super) struct Parent {
    /// Among its shard's nodes.
    pub(super) index: usize,
    pub(super) evaluation: Evaluation,
    /// See [`Scorer::first_target`].
    pub(super) target: Option<usize>,
}

/// Those of a level so far.
pub(super) struct Children {
    pub(super) list: Vec<Child>,
    /// A child that is further from the goal is left out.
    pub(super) max_manhattan: u32,
    pub(super) has_goal: bool,
}

/// A bit for each way that is worth going after the `last` step. None takes it back, and in the multi-tile metric none
/// goes on with it.
pub(super) fn worth_trying(last: Move, metric: Metric) -> u8 {
    let onward = u8::from(metric == Metric::MultiTile) << last as u8;
    !(1 << last.opposite() as u8 | onward)
}

impl Children {
    // Inlined, it would crowd the walk out of the registers.
    #[inline(never)]
    pub(super) fn add_step(&mut self, scorer: &mut Scorer, cursor: &Cursor, parent: &Parent, step: Move) {
        let evaluation = scorer.child(cursor, parent.evaluation, step);
        self.add(scorer, cursor, Parent { evaluation, ..*parent }, step, 1);
    }

    /// One child for each number of tiles that can slide this way, up to `max_tiles`.
    #[inline(never)]
    pub(super) fn add_slides(
        &mut self,
        scorer: &mut Scorer,
        cursor: &mut Cursor,
        parent: &Parent,
        step: Move,
        max_tiles: usize,
    ) {
        let geometry = cursor.geometry;
        let mut evaluation = parent.evaluation;
        let mut tiles = 1;
        loop {
            evaluation = scorer.child(cursor, evaluation, step);
            self.add(scorer, cursor, Parent { evaluation, ..*parent }, step, tiles);
            let next_exits = geometry.sites[geometry.neighbour(cursor.blank, step)].exits;
            if tiles == max_tiles || next_exits >> step as u8 & 1 == 0 {
                break;
            }
            cursor.slide(&[step]);
            tiles += 1;
        }
        if tiles > 1 {
            cursor.undo(&[step; Child::MAX_TILES][..tiles - 1]);
        }
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "the evaluation then stays in registers")]
    fn add(&mut self, scorer: &Scorer, cursor: &Cursor, parent: Parent, step: Move, tiles: usize) {
        let Parent { index, mut evaluation, target } = parent;
        let rank = scorer.rank(cursor, &mut evaluation, step, target);
        if evaluation.manhattan == 0 {
            self.has_goal = true;
        }
        if evaluation.manhattan <= self.max_manhattan {
            self.list.push(Child::new(evaluation, rank, index, tiles, step));
        }
    }
}
