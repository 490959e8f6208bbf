//! A solution, step by step.

use jiugong::{Board, Metric, Move, Notation};

use crate::case::Case;
use crate::catalogue::Lang;
use crate::moves::replay;

/// A solution, with the way to word its moves.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub case: &'a Case,
    /// They are legal.
    pub moves: &'a [Move],
    /// In the solution's metric, as is the proven `lower_bound`.
    pub length: usize,
    pub lower_bound: usize,
    pub notation: Notation,
    pub lang: Lang,
}

/// One move of a solution.
pub struct Step<'a> {
    /// Counted from 1.
    pub number: usize,
    /// The blank's steps, all in one direction.
    pub slide: &'a [Move],
    pub before: Board,
    pub after: Board,
}

impl Step<'_> {
    /// Whether the tile that is now in `cell` has just slid.
    pub fn has_moved(&self, cell: usize) -> bool {
        self.before.tiles()[cell] != self.after.tiles()[cell] && cell != self.after.blank()
    }
}

impl Scene<'_> {
    /// The moves that the solution's length counts.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        self.steps_in(if self.length < self.moves.len() { Metric::MultiTile } else { Metric::SingleTile })
    }

    pub(super) fn steps_in(&self, metric: Metric) -> impl Iterator<Item = Step<'_>> {
        let slides = self.moves.chunk_by(move |one, next| metric == Metric::MultiTile && one == next);
        (1..).zip(slides).scan(self.case.start.clone(), |board, (number, slide)| {
            let after = replay(board, slide.iter().copied()).0;
            let before = std::mem::replace(board, after);
            Some(Step { number, slide, before, after: board.clone() })
        })
    }

    pub(super) fn name(&self, step: &Step) -> String {
        self.notation.write(&step.before, step.slide)
    }
}
