//! The goals that have names.

use std::fmt;

use super::{Board, Cell, Grid, Move, Problem, ProblemError, Size};

/// A common goal, or a part of the standard one. Any other [`Board`] or [`Grid`] serves as a goal too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// `standard`: the tiles in order, the blank last.
    #[default]
    Standard,
    /// `blank-first`: the blank, then the tiles in order.
    BlankFirst,
    /// `snail`: a clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// `first-row`: the first row of the standard goal, with the other cells free.
    FirstRow,
    /// `first-column`: its first column.
    FirstColumn,
    /// `fringe`: its first row and its first column.
    Fringe,
}

impl Goal {
    /// Every one.
    pub const ALL: &[Self] =
        &[Self::Standard, Self::BlankFirst, Self::Snail, Self::FirstRow, Self::FirstColumn, Self::Fringe];

    /// The goal called `name`, such as `blank-first`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|goal| goal.name().eq_ignore_ascii_case(name))
    }

    /// Whether it says what every cell must hold.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Standard | Self::BlankFirst | Self::Snail)
    }

    /// This goal at a given size. For a part, that is the standard board of which it is a part.
    pub fn board(self, size: Size) -> Board {
        let cells = size.cells() as u32;
        let tiles = match self {
            Self::Standard | Self::FirstRow | Self::FirstColumn | Self::Fringe => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => spiral(size),
        };
        Board::from_permutation(size, tiles)
    }

    /// This goal for `start`. It keeps the start's walls, and skips those cells' numbers. Where the start has letters, equal
    /// tiles or several blanks, its tiles go in rising order.
    ///
    /// # Errors
    /// If `start` cannot be a start, or has a tile for which there is no place.
    pub fn grid(self, start: &Grid) -> Result<Grid, ProblemError> {
        let size = start.size();
        let whole = match start.cells_as_board() {
            Some(_) => Grid::from(self.board(size)).like(start),
            None => self.tiles_in_order(start)?,
        };
        if self.is_whole() {
            return Ok(whole);
        }
        Ok(whole
            .map(|cell, wanted| if wanted == Cell::Wall || self.asks_for(size, cell) { wanted } else { Cell::Free }))
    }

    fn asks_for(self, size: Size, cell: usize) -> bool {
        let (row, column) = size.row_and_column(cell);
        match self {
            Self::Standard | Self::BlankFirst | Self::Snail => true,
            Self::FirstRow => row == 0,
            Self::FirstColumn => column == 0,
            Self::Fringe => row == 0 || column == 0,
        }
    }

    /// The start's own tiles and blanks, laid out in this goal's order around its walls.
    fn tiles_in_order(self, start: &Grid) -> Result<Grid, ProblemError> {
        Problem::check_start(start)?;
        let size = start.size();
        let numbers = self.board(size);
        // Wrapping sends the blank, 0, to the end.
        let rank = |number: u32| if self == Self::BlankFirst { number } else { number.wrapping_sub(1) };
        let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| start.at(cell) != Cell::Wall).collect();
        cells.sort_by_key(|&cell| rank(numbers.tiles()[cell]));
        let mut tiles: Vec<Cell> = cells.iter().map(|&cell| start.at(cell)).collect();
        tiles.sort_by_key(|tile| tile.number().map(rank));

        let mut goal = vec![Cell::Wall; size.cells()];
        let mut numbers_of_homes = Vec::new();
        for (&cell, &tile) in cells.iter().zip(&tiles) {
            goal[cell] = tile;
            if tile != Cell::Blank {
                numbers_of_homes.push(numbers.tiles()[cell]);
            }
        }
        let are_all_different = tiles.windows(2).all(|pair| pair[0] != pair[1]);
        if are_all_different && start.names().is_empty() {
            for &tile in &tiles {
                if let Cell::Tile(number) = tile
                    && !numbers_of_homes.contains(&number)
                {
                    return Err(ProblemError::NoHome(number));
                }
            }
        }
        Ok(start.with_cells(goal))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
            Self::FirstRow => "first-row",
            Self::FirstColumn => "first-column",
            Self::Fringe => "fringe",
        }
    }
}

fn spiral(size: Size) -> Vec<u32> {
    let mut tiles = vec![0; size.cells()];
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cell = 0;
    for tile in 1..size.cells() as u32 {
        tiles[cell] = tile;
        cell = loop {
            match size.neighbour(cell, turns[0]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns.rotate_left(1),
            }
        };
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
