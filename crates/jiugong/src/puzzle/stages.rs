//! The order in which a person finishes a board.

use std::fmt;

use super::{Board, Cell, Grid, Metric, Move, Size};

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
        let home = [Cell::Blank, Cell::Free].into_iter().find_map(|cell| goal.holding(cell).next_back());
        let (row, column) = size.row_and_column(home.unwrap_or(0));
        let (mut rows, mut columns) = (1..size.height() + 1, 1..size.width() + 1);
        let outer = |lines: &mut std::ops::Range<usize>, home: usize| match lines.len() {
            ..=2 => None,
            _ if lines.start == home + 1 => lines.next_back(),
            _ => lines.next(),
        };
        let mut stages: Vec<Stage> = Vec::new();
        while stages.last().is_none_or(|last| !last.is_the_rest()) {
            let row = outer(&mut rows, row).filter(|_| !size.is_line());
            let column =
                (!size.is_line() && (row.is_none() || self == Self::Fringe)).then(|| outer(&mut columns, column));
            stages.push(Stage {
                rows: row.into_iter().collect(),
                columns: column.into_iter().flatten().collect(),
                ..Stage::default()
            });
        }
        stages
    }

    /// Cuts played moves where each stage is first complete, with those before it. If they do not reach the goal, the
    /// list ends with the stage that they are in. Without a `scheme`, it is the one that the player seems to follow.
    pub fn split(scheme: Option<Self>, start: &Board, goal: &Board, moves: &[Move], metric: Metric) -> Vec<Stage> {
        let cut = |scheme: Self| scheme.cut(start, goal, moves, metric);
        scheme.map_or_else(
            || {
                let [rows, fringe] = [Self::Rows, Self::Fringe].map(cut);
                let two_rows: usize = rows.iter().take(2).map(|stage| stage.steps).sum();
                if fringe[0].steps < two_rows { fringe } else { rows }
            },
            cut,
        )
    }

    fn cut(self, start: &Board, goal: &Board, moves: &[Move], metric: Metric) -> Vec<Stage> {
        let (size, mut stages, mut board) = (goal.size(), self.of(&goal.into()), start.clone());
        let mut first = [size.height(), size.width()].map(|lines| vec![stages.len() - 1; lines]);
        for (index, stage) in stages.iter().enumerate() {
            stage.rows.iter().for_each(|row| first[0][row - 1] = index);
            stage.columns.iter().for_each(|column| first[1][column - 1] = index);
        }
        let stage_of = |cell: usize| first[0][cell / size.width()].min(first[1][cell % size.width()]);
        let mut missing = vec![0_usize; stages.len()];
        (0..size.cells())
            .for_each(|cell| missing[stage_of(cell)] += usize::from(start.tiles()[cell] != goal.tiles()[cell]));

        let (mut now, mut complete) = (0, 0);
        for run in moves.chunk_by(|one, next| metric == Metric::MultiTile && one == next) {
            while complete + 1 < stages.len() && missing[complete] == 0 {
                complete += 1;
            }
            now = now.max(complete);
            (stages[now].length, stages[now].steps) = (stages[now].length + 1, stages[now].steps + run.len());
            for &step in run {
                let to = board.blank();
                let Ok(tile) = board.slide(step) else { break };
                for (cell, before, after) in [(to, 0, tile), (board.blank(), tile, 0)] {
                    let (stage, wanted) = (stage_of(cell), goal.tiles()[cell]);
                    missing[stage] = missing[stage] + usize::from(before == wanted) - usize::from(after == wanted);
                    complete = complete.min(stage);
                }
            }
        }
        stages.truncate(if board == *goal { stages.len() } else { now + 1 });
        stages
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
