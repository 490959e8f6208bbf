//! The goals that have names, for general boards.

use std::fmt;

use super::{Cell, Goal, Grid, Problem, ProblemError};

/// A named goal, or a named part of the standard one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NamedGoal {
    /// Every cell.
    Whole(Goal),
    /// `first-row`.
    FirstRow,
    /// `first-column`.
    FirstColumn,
    /// `fringe`: the first row and the first column.
    Fringe,
}

impl NamedGoal {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Whole(Goal::Standard),
        Self::Whole(Goal::BlankFirst),
        Self::Whole(Goal::Snail),
        Self::FirstRow,
        Self::FirstColumn,
        Self::Fringe,
    ];

    /// The goal called `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|goal| goal.to_string().eq_ignore_ascii_case(name))
    }

    /// This goal for `start`. It keeps the start's walls, and skips those cells' numbers. Where the start has equal tiles
    /// or several blanks, its tiles go in rising order.
    ///
    /// # Errors
    /// If the start is none, or has a tile for which there is no place.
    pub fn grid(self, start: &Grid) -> Result<Grid, ProblemError> {
        let order = if let Self::Whole(order) = self { order } else { Goal::Standard };
        let whole = if start.is_ordinary() { order.board(start.size()).into() } else { in_order(order, start)? };
        let is_asked_for = |(row, column)| match self {
            Self::Whole(_) => true,
            Self::FirstRow => row == 0,
            Self::FirstColumn => column == 0,
            Self::Fringe => row == 0 || column == 0,
        };
        let is_kept = |cell, wanted| wanted == Cell::Wall || is_asked_for(start.size().row_and_column(cell));
        Ok(whole.map(|cell, wanted| if is_kept(cell, wanted) { wanted } else { Cell::Free }))
    }
}

fn in_order(order: Goal, start: &Grid) -> Result<Grid, ProblemError> {
    Problem::check_start(start)?;
    let numbers = order.board(start.size());
    let rank = |number: u32| if order == Goal::BlankFirst { number } else { number.wrapping_sub(1) };
    let mut cells: Vec<usize> = (0..start.size().cells()).filter(|&cell| start.at(cell) != Cell::Wall).collect();
    cells.sort_by_key(|&cell| rank(numbers.tiles()[cell]));
    let mut tiles: Vec<Cell> = cells.iter().map(|&cell| start.at(cell)).collect();
    tiles.sort_by_key(|tile| tile.number().map(rank));

    let homes: Vec<u32> =
        cells.iter().zip(&tiles).filter(|it| *it.1 != Cell::Blank).map(|it| numbers.tiles()[*it.0]).collect();
    let stray = tiles.iter().filter_map(|tile| tile.number()).find(|tile| *tile > 0 && !homes.contains(tile));
    if let Some(tile) = stray.filter(|_| tiles.windows(2).all(|pair| pair[0] != pair[1])) {
        return Err(ProblemError::NoHome(tile));
    }
    let mut goal = vec![Cell::Wall; start.size().cells()];
    cells.into_iter().zip(tiles).for_each(|(cell, tile)| goal[cell] = tile);
    Ok(Grid::of(start.size(), goal))
}

impl Default for NamedGoal {
    fn default() -> Self {
        Self::Whole(Goal::default())
    }
}

impl fmt::Display for NamedGoal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(goal) => goal.fmt(f),
            Self::FirstRow => f.write_str("first-row"),
            Self::FirstColumn => f.write_str("first-column"),
            Self::Fringe => f.write_str("fringe"),
        }
    }
}
