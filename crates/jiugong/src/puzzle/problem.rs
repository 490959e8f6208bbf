//! A general start with a goal that fits it.

use std::collections::BTreeMap;

use super::{Cell, Grid, Size};

/// A start and a goal with the same walls, where the start has every tile that the goal asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) start: Grid,
    pub(crate) goal: Grid,
}

/// Why a start and a goal make no [`Problem`]. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum ProblemError {
    #[error("the board is {start}, but the goal is {goal}")]
    SizeMismatch { start: Size, goal: Size },
    #[error("{0} is too large for walls, equal tiles, free cells or stages, which take up to {MAX_CELLS} cells")]
    TooLarge(Size),
    #[error("? is for goals; in a start, write the blank as 0")]
    FreeInStart,
    #[error("the start has no blank; write it as 0")]
    NoBlank,
    #[error("only one of the start and the goal has a wall in row {row}, column {column}")]
    WallsDiffer { row: usize, column: usize },
    #[error("the goal has {goal} of {}, but the start has {start}", if *tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") })]
    TooFew { tile: u32, start: usize, goal: usize },
    #[error("a named goal numbers each tile by its cell, and has no place for tile {0}; give a goal of your own")]
    NoHome(u32),
}

const MAX_CELLS: usize = 1024;

impl Problem {
    /// The most cells that a problem may have.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// A free cell of the goal that lies on a wall of the start is taken as that wall.
    ///
    /// # Errors
    /// If the two do not fit each other. That they do fit does not mean that there is a solution.
    pub fn new(start: Grid, goal: &Grid) -> Result<Self, ProblemError> {
        let size = start.size();
        if size != goal.size() {
            return Err(ProblemError::SizeMismatch { start: size, goal: goal.size() });
        }
        Self::check_start(&start)?;
        let goal = goal
            .map(|cell, wanted| if (wanted, start.at(cell)) == (Cell::Free, Cell::Wall) { Cell::Wall } else { wanted });
        if let Some(cell) =
            start.cells().zip(goal.cells()).position(|(has, wants)| (has == Cell::Wall) != (wants == Cell::Wall))
        {
            let (row, column) = size.row_and_column(cell);
            return Err(ProblemError::WallsDiffer { row: row + 1, column: column + 1 });
        }
        let mut counts = BTreeMap::<u32, [usize; 2]>::new();
        for (side, grid) in [&start, &goal].into_iter().enumerate() {
            grid.cells().filter_map(Cell::number).for_each(|tile| counts.entry(tile).or_default()[side] += 1);
        }
        match counts.into_iter().find(|(_, [start, goal])| start < goal) {
            Some((tile, [start, goal])) => Err(ProblemError::TooFew { tile, start, goal }),
            None => Ok(Self { start, goal }),
        }
    }

    pub(super) fn check_start(start: &Grid) -> Result<(), ProblemError> {
        match [Cell::Free, Cell::Blank].map(|cell| start.holding(cell).next().is_some()) {
            _ if start.size().cells() > MAX_CELLS => Err(ProblemError::TooLarge(start.size())),
            [true, _] => Err(ProblemError::FreeInStart),
            [_, false] => Err(ProblemError::NoBlank),
            _ => Ok(()),
        }
    }

    /// Where it begins.
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// What it asks for.
    pub fn goal(&self) -> &Grid {
        &self.goal
    }

    /// The cells in which the goal asks for a tile or a blank.
    pub(crate) fn targets(&self) -> impl Iterator<Item = usize> {
        (0..self.goal.size().cells()).filter(|&cell| self.goal.at(cell).number().is_some())
    }
}
