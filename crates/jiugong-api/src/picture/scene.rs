//! A solution, step by step.

use jiugong::{Grid, Slide};
use jiugong::{Metric, Notation};

use crate::messages::Lang;

/// A solution, with the way to word its moves.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub start: &'a Grid,
    pub goal: &'a Grid,
    /// They must be legal.
    pub slides: &'a [Slide],
    /// In the solution's metric, as is the proven `lower_bound` unless that is on a cost.
    pub length: usize,
    pub lower_bound: usize,
    pub notation: Notation,
    pub lang: Lang,
}

/// One move of a solution.
pub struct Step<'a> {
    /// Counted from 1.
    pub number: usize,
    /// One slide, or in the multi-tile metric several in one line.
    pub slides: &'a [Slide],
    pub before: Grid,
    pub after: Grid,
}

impl Step<'_> {
    /// Whether the tile that is now in `cell` has just slid.
    pub fn has_moved(&self, cell: usize) -> bool {
        self.slides.iter().any(|slide| slide.to == cell)
    }
}

impl Scene<'_> {
    /// The moves that the solution's length counts.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let metric = if self.length < self.slides.len() { Metric::MultiTile } else { Metric::SingleTile };
        self.steps_in(metric)
    }

    pub(super) fn steps_in(&self, metric: Metric) -> impl Iterator<Item = Step<'_>> {
        let mut grid = self.start.clone();
        (1..).zip(metric.moves(self.slides)).map(move |(number, slides)| {
            let before = grid.clone();
            for &slide in slides {
                grid.slide(slide);
            }
            Step { number, slides, before, after: grid.clone() }
        })
    }

    pub(super) fn name(&self, step: &Step) -> String {
        self.notation.write_slides(&step.before, step.slides)
    }
}
