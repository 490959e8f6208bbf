//! A problem that is solved a few cells at a time. Finished cells become walls.

use crate::pebble::{Verdict, decide};
use crate::puzzle::{Cell, Grid, Problem, Slide};

pub(super) struct Parts {
    /// What is left to do.
    pub(super) rest: Problem,
    pub(super) slides: Vec<Slide>,
}

impl Parts {
    pub(super) fn new(problem: &Problem) -> Self {
        Self { rest: problem.clone(), slides: Vec::new() }
    }

    /// The problem of finishing only these cells.
    pub(super) fn only(&self, cells: &[usize]) -> Problem {
        let is_kept = |cell, wanted| wanted == Cell::Wall || cells.contains(&cell);
        let goal = self.rest.goal.map(|cell, wanted| if is_kept(cell, wanted) { wanted } else { Cell::Free });
        Problem::fitting(self.rest.start.clone(), goal)
    }

    pub(super) fn slide(&mut self, slides: &[Slide]) {
        self.rest.start = self.rest.start.after(slides).expect("the search makes only legal moves");
        self.slides.extend(slides);
    }

    /// Makes `slides`, which finish `cells`, unless the rest could not then be solved without moving those. Says whether it did.
    pub(super) fn finish(&mut self, cells: &[usize], slides: &[Slide]) -> bool {
        let walled = |grid: &Grid| grid.map(|cell, held| if cells.contains(&cell) { Cell::Wall } else { held });
        let after = self.rest.start.after(slides).expect("the search makes only legal moves");
        let rest = Problem::fitting(walled(&after), walled(&self.rest.goal));
        let can_go_on = !matches!(decide(&rest), Verdict::Unsolvable(_));
        if can_go_on {
            self.rest = rest;
            self.slides.extend(slides);
        }
        can_go_on
    }
}
