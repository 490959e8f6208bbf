//! A start with a goal that fits it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Board, Cell, Grid, Rules, RulesError, Size};

/// A start and a goal with the same walls, where the start has every tile that the goal asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) start: Grid,
    pub(crate) goal: Arc<Grid>,
}

/// Why a start and a goal make no [`Problem`]. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum ProblemError {
    #[error("the board is {start}, but the goal is {goal}")]
    SizeMismatch { start: Size, goal: Size },
    #[error(
        "{0} is too large for walls, equal tiles, free cells, other rules or stages, which take up to {MAX_CELLS} cells"
    )]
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
    #[error("the goal has {goal} of tile {name}, but the start has {start}")]
    TooFewNamed { name: char, start: usize, goal: usize },
    #[error("the start and the goal have different rules")]
    RulesDiffer,
    #[error(transparent)]
    Rules(#[from] RulesError),
}

const MAX_CELLS: usize = 1024;

impl Problem {
    /// The most cells that a problem may have, unless it is two ordinary boards.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Takes boards of either kind. Many problems can share one goal, in an [`Arc`]. A free cell of the goal that lies on
    /// a wall of the start is taken as that wall. The goal's letters get the numbers that they have in the start.
    ///
    /// # Errors
    /// If the two do not fit each other. That they do fit does not mean that there is a solution.
    pub fn new(start: impl Into<Grid>, goal: impl Into<Arc<Grid>>) -> Result<Self, ProblemError> {
        let problem = Self::fitting(start.into(), goal);
        if problem.start.has_extras() || problem.goal.has_extras() {
            problem.with_extras_shared()
        } else {
            problem.checked()
        }
    }

    /// For one goal.
    #[inline]
    fn checked(mut self) -> Result<Self, ProblemError> {
        if self.start.size() != self.goal.size() {
            return Err(ProblemError::SizeMismatch { start: self.start.size(), goal: self.goal.size() });
        }
        if self.boards().is_none() {
            Self::check_start(&self.start)?;
            self.match_walls()?;
            self.check_tiles()?;
        }
        Ok(self)
    }

    /// Gives the start and every goal the same rules and names, and checks each pair.
    fn with_extras_shared(self) -> Result<Self, ProblemError> {
        let goals = self.goal.goals();
        let mut stated = goals.iter().chain([&self.start]).map(Grid::rules).filter(|&rules| rules != Rules::PLAIN);
        let rules = stated.next().unwrap_or(Rules::PLAIN);
        if stated.any(|other| other != rules) {
            return Err(ProblemError::RulesDiffer);
        }
        let start = self.start.clone().like(&self.start).with_rules(rules.clone());
        let fitted = |goal: &Grid| Self::fitting(start.clone(), renamed(goal, &start)?).checked();
        let mut goal = Arc::unwrap_or_clone(fitted(&goals[0])?.goal);
        for other in &goals[1..] {
            goal = goal.or(&fitted(other)?.goal);
        }
        start.check_rules()?;
        Ok(Self::fitting(start, goal))
    }

    /// From the goal to the start. A solution of either, undone, solves the other at the same cost. The goal has no
    /// free cells.
    pub(crate) fn reversed(&self) -> Self {
        let rules = self.start.rules().reversed();
        Self::fitting(self.goal().clone().with_rules(rules.clone()), self.start.clone().with_rules(rules))
    }

    /// A problem for each of its goals.
    pub(crate) fn each_goal(&self) -> Vec<Self> {
        self.goal.goals().into_iter().map(|goal| Self::fitting(self.start.clone(), goal)).collect()
    }

    /// As two ordinary boards with the same solutions, if only its tiles' numbers keep it from being those.
    pub(crate) fn renumbered(&self) -> Option<Self> {
        let numbers: Vec<u32> = count_numbers(&self.start).into_keys().collect();
        let board = |grid: &Grid| {
            let rank = |cell: Cell| Some(numbers.binary_search(&cell.number()?).ok()? as u32);
            let tiles: Vec<u32> = grid.cells().map(rank).collect::<Option<_>>()?;
            if grid.has_twists() { None } else { Board::new(grid.size(), tiles).ok() }
        };
        Some(Self::fitting(board(&self.start)?.into(), board(&self.goal)?))
    }

    /// The problem whose start is `goal`, or the first of several. Its free cells get the tiles that the standard goal
    /// has there, as far as it does not name those elsewhere, and the last gets the blank if it names none.
    ///
    /// # Errors
    /// If the goal is too large, has no room for a blank, or does not fit its rules.
    pub fn solved(goal: &Grid) -> Result<Self, ProblemError> {
        Self::check_size(goal.size())?;
        let count = goal.size().cells();
        let has_blank = goal.holding(Cell::Blank).next().is_some();
        let new_blank = if has_blank { None } else { goal.holding(Cell::Free).next_back() };
        let mut spare_tiles = (1..)
            .filter(|&number: &usize| number > count || goal.at(number - 1) != Cell::Wall)
            .map(|number| Cell::Tile(number as u32))
            .filter(|&tile| goal.holding(tile).next().is_none());
        let start = goal.map(|cell, wanted| match wanted {
            Cell::Free if Some(cell) == new_blank => Cell::Blank,
            Cell::Free => spare_tiles.next().unwrap_or(wanted),
            wanted => wanted,
        });
        Self::new(start, goal.clone())
    }

    /// For a start and a goal that are known to fit.
    pub(crate) fn fitting(start: Grid, goal: impl Into<Arc<Grid>>) -> Self {
        Self { start, goal: goal.into() }
    }

    /// Whether the general search can take a board of this size.
    pub(crate) fn check_size(size: Size) -> Result<(), ProblemError> {
        if size.cells() > MAX_CELLS { Err(ProblemError::TooLarge(size)) } else { Ok(()) }
    }

    pub(super) fn check_start(start: &Grid) -> Result<(), ProblemError> {
        Self::check_size(start.size())?;
        if start.holding(Cell::Free).next().is_some() {
            return Err(ProblemError::FreeInStart);
        }
        if start.holding(Cell::Blank).next().is_none() {
            return Err(ProblemError::NoBlank);
        }
        Ok(())
    }

    /// Puts the start's walls into the goal's free cells. Any other wall must be in both.
    fn match_walls(&mut self) -> Result<(), ProblemError> {
        let start = &self.start;
        let mut has_free_wall = false;
        for (cell, (has, wants)) in start.cells().zip(self.goal.cells()).enumerate() {
            if has == Cell::Wall && wants == Cell::Free {
                has_free_wall = true;
            } else if (has == Cell::Wall) != (wants == Cell::Wall) {
                let (row, column) = start.size().row_and_column(cell);
                return Err(ProblemError::WallsDiffer { row: row + 1, column: column + 1 });
            }
        }
        if has_free_wall {
            let goal = self.goal.map(|cell, wanted| if start.at(cell) == Cell::Wall { Cell::Wall } else { wanted });
            self.goal = Arc::new(goal);
        }
        Ok(())
    }

    fn check_tiles(&self) -> Result<(), ProblemError> {
        let held = count_numbers(&self.start);
        for (tile, goal) in count_numbers(&self.goal) {
            let start = held.get(&tile).copied().unwrap_or(0);
            if start < goal {
                return Err(match self.start.name(Cell::Tile(tile)) {
                    Some(name) => ProblemError::TooFewNamed { name, start, goal },
                    None => ProblemError::TooFew { tile, start, goal },
                });
            }
        }
        Ok(())
    }

    /// The start and the goal, if both are ordinary boards.
    #[inline]
    pub fn boards(&self) -> Option<(&Board, &Board)> {
        Some((self.start.as_board()?, self.goal.as_board()?))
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

/// The goal, with the start's numbers for its letters and the start's rules. Where the start has numbers, the letters
/// count on from 10, as in a compact word.
fn renamed(goal: &Grid, start: &Grid) -> Result<Grid, ProblemError> {
    let mut cells = Vec::new();
    for cell in goal.cells() {
        let Some(name) = goal.name(cell) else {
            cells.push(cell);
            continue;
        };
        let number = match start.names() {
            [] => name.to_digit(36),
            names => names.binary_search(&name).ok().map(|place| place as u32 + 1),
        };
        let missing = || ProblemError::TooFewNamed { name, start: 0, goal: goal.holding(cell).count() };
        cells.push(Cell::Tile(number.ok_or_else(missing)?));
    }
    Ok(Grid::of(goal.size(), cells).like(start))
}

/// How often each tile is there, with the blank as 0.
fn count_numbers(grid: &Grid) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    for number in grid.cells().filter_map(Cell::number) {
        *counts.entry(number).or_default() += 1;
    }
    counts
}
