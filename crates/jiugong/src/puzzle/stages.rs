//! The order in which a person finishes a board.

use std::fmt;
use std::ops::Range;

use super::{Cell, Grid, Metric, Size, Slide};

/// A way to solve a board from the outside in. Both begin at the sides that are away from the blank's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stages {
    /// `rows`: a row at a time, and the last two rows a column at a time.
    Rows,
    /// `fringe`: a row and a column at a time.
    Fringe,
}

/// A stretch of a solution, and the lines that it finishes. With no lines, it finishes the rest of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Counted from 1. There are several where walls keep one from being finished alone.
    pub rows: Vec<usize>,
    /// Counted from 1.
    pub columns: Vec<usize>,
    /// Its moves, in the solver's metric.
    pub length: usize,
    /// How many single tiles it slides.
    pub steps: usize,
}

impl Stage {
    pub(crate) fn finishes(&self, size: Size, cell: usize) -> bool {
        let (row, column) = size.row_and_column(cell);
        self.rows.contains(&(row + 1)) || self.columns.contains(&(column + 1)) || self.is_the_rest()
    }

    /// Whether it finishes all that the stages before it have left.
    pub fn is_the_rest(&self) -> bool {
        self.rows.is_empty() && self.columns.is_empty()
    }
}

impl Stages {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Rows, Self::Fringe];

    /// The stages, without their moves. The last is the rest, which is 2x2 unless the board is a line.
    pub(crate) fn of(self, goal: &Grid) -> Vec<Stage> {
        let size = goal.size();
        if size.is_line() {
            return vec![Stage::default()];
        }
        let home = [Cell::Blank, Cell::Free].into_iter().find_map(|cell| goal.holding(cell).next_back());
        let (home_row, home_column) = size.row_and_column(home.unwrap_or(0));
        let mut rows = 1..size.height() + 1;
        let mut columns = 1..size.width() + 1;
        let mut stages = Vec::new();
        loop {
            let mut stage = Stage::default();
            if let Some(row) = take_outer_line(&mut rows, home_row + 1) {
                stage.rows.push(row);
            }
            if (stage.rows.is_empty() || self == Self::Fringe)
                && let Some(column) = take_outer_line(&mut columns, home_column + 1)
            {
                stage.columns.push(column);
            }
            if stage.is_the_rest() {
                break;
            }
            stages.push(stage);
        }
        stages.push(Stage::default());
        stages
    }

    /// Cuts played moves where each stage is first complete, with those before it. If they do not reach the goal, the
    /// list ends with the stage that they are in. Without a `scheme`, it is the one that the player seems to follow.
    pub(crate) fn split(
        scheme: Option<Self>,
        start: &Grid,
        goal: &Grid,
        moves: &[Slide],
        metric: Metric,
    ) -> Vec<Stage> {
        if let Some(scheme) = scheme {
            return scheme.cut(start, goal, moves, metric);
        }
        let rows = Self::Rows.cut(start, goal, moves, metric);
        let fringe = Self::Fringe.cut(start, goal, moves, metric);
        let two_rows: usize = rows.iter().take(2).map(|stage| stage.steps).sum();
        if fringe[0].steps < two_rows { fringe } else { rows }
    }

    fn cut(self, start: &Grid, goal: &Grid, moves: &[Slide], metric: Metric) -> Vec<Stage> {
        let size = goal.size();
        let mut stages = self.of(goal);
        if !goal.is_ordinary() {
            let is_named = |cell: usize| matches!(goal.at(cell), Cell::Tile(_));
            stages.retain(|stage| {
                stage.is_the_rest() || (0..size.cells()).any(|cell| is_named(cell) && stage.finishes(size, cell))
            });
        }
        let last = stages.len() - 1;
        let mut stage_of_row = vec![last; size.height()];
        let mut stage_of_column = vec![last; size.width()];
        for (index, stage) in stages.iter().enumerate() {
            for row in &stage.rows {
                stage_of_row[row - 1] = index;
            }
            for column in &stage.columns {
                stage_of_column[column - 1] = index;
            }
        }
        let stage_of = |cell: usize| stage_of_row[cell / size.width()].min(stage_of_column[cell % size.width()]);
        // For each stage, how many of its cells do not hold what the goal wants.
        let mut wrong = vec![0_usize; stages.len()];
        for cell in 0..size.cells() {
            wrong[stage_of(cell)] += usize::from(![start.at(cell), Cell::Free].contains(&goal.at(cell)));
        }

        let mut board = start.clone();
        // The stages before this one are complete. It falls back when a finished tile is moved, and `current` does not.
        let mut first_incomplete = 0;
        let mut current = 0;
        for run in metric.moves(moves) {
            while first_incomplete < last && wrong[first_incomplete] == 0 {
                first_incomplete += 1;
            }
            current = current.max(first_incomplete);
            stages[current].length += 1;
            stages[current].steps += run.len();
            for &slide in run {
                let tile = board.at(slide.from);
                board.slide(slide);
                for (cell, before, after) in [(slide.to, Cell::Blank, tile), (slide.from, tile, Cell::Blank)] {
                    let stage = stage_of(cell);
                    let wanted = goal.at(cell);
                    wrong[stage] += usize::from(before == wanted);
                    wrong[stage] -= usize::from(after == wanted);
                    first_incomplete = first_incomplete.min(stage);
                }
            }
        }
        if !board.meets(goal) {
            stages.truncate(current + 1);
        }
        stages
    }
}

/// Takes the first of the rows or columns that are left, or the last if the first is the blank's `home`. The last two
/// stay, since neither can be finished alone.
fn take_outer_line(lines: &mut Range<usize>, home: usize) -> Option<usize> {
    if lines.len() <= 2 {
        None
    } else if lines.start == home {
        lines.next_back()
    } else {
        lines.next()
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rows => "rows",
            Self::Fringe => "fringe",
        })
    }
}
