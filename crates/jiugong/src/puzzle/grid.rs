//! Boards that may have walls, equal tiles, several blanks and free cells.

use std::fmt;
use std::sync::Arc;

use super::board::{is_permutation, write_rows};
use super::{Board, Metric, Move, Size};

const WALL: u32 = u32::MAX;
const FREE: u32 = WALL - 1;

/// What a cell of a [`Grid`] holds. It prints as its number, `0`, `=` or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    /// No tile.
    Blank,
    /// A tile, numbered from 1 to [`Cell::HIGHEST_TILE`]. Those of one number are interchangeable.
    Tile(u32),
    /// It never moves.
    Wall,
    /// In a goal: any tile, or a blank, may end here.
    Free,
}

/// A start or a goal of any kind. Unlike a [`Board`], it may have walls, equal tiles, several blanks and free cells.
///
/// It prints as `1 2 3/4 = 6/? ? 0`, and parses from any form that [`Reader`](crate::Reader) takes.
///
/// ```
/// use jiugong::{Goal, Grid, Solver};
///
/// let start: Grid = "4 1 2/7 = 3/8 0 6".parse()?;
/// let goal = Goal::FirstRow.grid(&start)?;
/// assert_eq!(goal.to_string(), "1 2 3/? = ?/? ? ?");
/// let outcome = Solver::new().solve(&start, &goal)?;
/// assert_eq!(outcome.solution().map(|solution| solution.length()), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(Contents);

/// A grid that could be a `Board` is always held as one, so equal grids have equal contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Contents {
    Ordinary(Board),
    /// Each cell has its [`Cell::code`].
    General {
        size: Size,
        codes: Vec<u32>,
    },
}

/// One tile's move into a blank beside it. Cells are counted from 0, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The tile's cell.
    pub from: usize,
    /// The blank's cell.
    pub to: usize,
}

impl Cell {
    /// The highest number that a tile may have.
    pub const HIGHEST_TILE: u32 = 999_999_999;

    /// The tile's number, or 0 for the blank.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::Blank => Some(0),
            Self::Tile(tile) => Some(tile),
            Self::Wall | Self::Free => None,
        }
    }

    /// As a board has its tiles, with two numbers that no tile has for the rest.
    fn code(self) -> u32 {
        match self {
            Self::Blank => 0,
            Self::Tile(tile) => tile,
            Self::Wall => WALL,
            Self::Free => FREE,
        }
    }

    fn of_code(code: u32) -> Self {
        match code {
            0 => Self::Blank,
            WALL => Self::Wall,
            FREE => Self::Free,
            tile => Self::Tile(tile),
        }
    }
}

impl Grid {
    /// `None` unless there is one cell for each of the size's, and every tile has a number that it may have.
    pub fn new(size: Size, cells: &[Cell]) -> Option<Self> {
        let is_allowed = |cell: &Cell| !matches!(*cell, Cell::Tile(tile) if tile == 0 || tile > Cell::HIGHEST_TILE);
        (cells.len() == size.cells() && cells.iter().all(is_allowed)).then(|| Self::of(size, cells.iter().copied()))
    }

    pub(crate) fn of(size: Size, cells: impl IntoIterator<Item = Cell>) -> Self {
        let codes: Vec<u32> = cells.into_iter().map(Cell::code).collect();
        if is_permutation(size, &codes) {
            Board::from_permutation(size, codes).into()
        } else {
            Self(Contents::General { size, codes })
        }
    }

    /// The grid's shape.
    pub fn size(&self) -> Size {
        match &self.0 {
            Contents::Ordinary(board) => board.size(),
            Contents::General { size, .. } => *size,
        }
    }

    /// Each cell's [`Cell::code`].
    pub(crate) fn codes(&self) -> &[u32] {
        match &self.0 {
            Contents::Ordinary(board) => board.tiles(),
            Contents::General { codes, .. } => codes,
        }
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        self.codes().iter().map(|&code| Cell::of_code(code))
    }

    /// What a cell holds.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn at(&self, cell: usize) -> Cell {
        Cell::of_code(self.codes()[cell])
    }

    /// The grid as an ordinary board, if it is one. Nothing is copied.
    #[inline]
    pub fn as_board(&self) -> Option<&Board> {
        match &self.0 {
            Contents::Ordinary(board) => Some(board),
            Contents::General { .. } => None,
        }
    }

    /// Whether it is also a [`Board`].
    pub fn is_ordinary(&self) -> bool {
        self.as_board().is_some()
    }

    /// The cell of the blank, if there is exactly one. Only then do letters name moves.
    pub fn only_blank(&self) -> Option<usize> {
        if let Some(board) = self.as_board() {
            return Some(board.blank());
        }
        let mut blanks = self.holding(Cell::Blank);
        match (blanks.next(), blanks.next()) {
            (Some(blank), None) => Some(blank),
            _ => None,
        }
    }

    pub(crate) fn holding(&self, wanted: Cell) -> impl DoubleEndedIterator<Item = usize> {
        let codes = self.codes();
        (0..codes.len()).filter(move |&cell| codes[cell] == wanted.code())
    }

    /// Whether it has what `goal` asks for in every cell.
    pub fn meets(&self, goal: &Self) -> bool {
        self.size() == goal.size()
            && self.codes().iter().zip(goal.codes()).all(|(&has, &wants)| wants == has || wants == FREE)
    }

    /// Makes a move, and returns the tile that slid. If it is not legal, that is `None` and nothing changes.
    pub fn slide(&mut self, slide: Slide) -> Option<u32> {
        let Slide { from, to } = slide;
        let size = self.size();
        if from.max(to) >= size.cells() || size.distance(from, to) != 1 {
            return None;
        }
        let (Cell::Tile(tile), Cell::Blank) = (self.at(from), self.at(to)) else { return None };
        match &mut self.0 {
            Contents::Ordinary(board) => board.slide(slide.step(size)).ok(),
            Contents::General { codes, .. } => {
                codes.swap(from, to);
                Some(tile)
            }
        }
    }

    /// The grid that `slides` lead to. Otherwise the place, from 0, of the first that is not legal.
    pub(crate) fn after(&self, slides: &[Slide]) -> Result<Self, usize> {
        let mut grid = self.clone();
        for (place, &slide) in slides.iter().enumerate() {
            grid.slide(slide).ok_or(place)?;
        }
        Ok(grid)
    }

    /// The slides that these steps of the only blank make, up to the first that is not legal.
    pub fn slides(&self, steps: &[Move]) -> Vec<Slide> {
        let Some(mut blank) = self.only_blank() else { return Vec::new() };
        let mut slides = Vec::with_capacity(steps.len());
        for &step in steps {
            let Some(from) = self.size().neighbour(blank, step) else { break };
            if matches!(self.at(from), Cell::Wall | Cell::Free) {
                break;
            }
            slides.push(Slide { from, to: blank });
            blank = from;
        }
        slides
    }

    /// Every legal move, as the slides that it is made of. For each blank they are in the order of its letters.
    pub fn moves(&self, metric: Metric) -> Vec<Vec<Slide>> {
        let mut moves = Vec::new();
        for blank in self.holding(Cell::Blank) {
            for step in Move::ALL {
                let mut slides = Vec::new();
                let mut to = blank;
                while let Some(from) = self.size().neighbour(to, step)
                    && let Cell::Tile(_) = self.at(from)
                {
                    slides.push(Slide { from, to });
                    moves.push(slides.clone());
                    if metric == Metric::SingleTile {
                        break;
                    }
                    to = from;
                }
            }
        }
        moves
    }

    /// With each cell as `change` gives it.
    pub(crate) fn map(&self, mut change: impl FnMut(usize, Cell) -> Cell) -> Self {
        Self::of(self.size(), self.cells().enumerate().map(|(index, cell)| change(index, cell)))
    }
}

impl Slide {
    /// The direction in which the blank goes, on a board of this size.
    pub fn step(self, size: Size) -> Move {
        match (self.from.abs_diff(self.to) == size.width(), self.from > self.to) {
            (true, true) => Move::Down,
            (true, false) => Move::Up,
            (false, true) => Move::Right,
            (false, false) => Move::Left,
        }
    }

    /// The slide that takes this one back.
    #[must_use]
    pub fn undone(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

impl Metric {
    /// The moves that these slides make.
    pub fn moves(self, slides: &[Slide]) -> impl DoubleEndedIterator<Item = &[Slide]> {
        slides.chunk_by(move |&one, &next| self.joins(one, next))
    }

    /// Whether two slides in a row are part of one move.
    pub(crate) fn joins(self, one: Slide, next: Slide) -> bool {
        self == Self::MultiTile && next.to == one.from && next.from + one.to == 2 * one.from
    }
}

impl From<Board> for Grid {
    #[inline]
    fn from(board: Board) -> Self {
        Self(Contents::Ordinary(board))
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        board.clone().into()
    }
}

/// So that a board can be the goal of a [`Problem`](crate::Problem).
impl From<Board> for Arc<Grid> {
    fn from(board: Board) -> Self {
        Self::new(board.into())
    }
}

/// A grid that is not ordinary comes back as the error.
impl TryFrom<Grid> for Board {
    type Error = Grid;

    fn try_from(grid: Grid) -> Result<Self, Grid> {
        match grid.0 {
            Contents::Ordinary(board) => Ok(board),
            Contents::General { .. } => Err(grid),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall => f.pad("="),
            Self::Free => f.pad("?"),
            cell => cell.code().fmt(f),
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size(), self.cells())
    }
}

/// A number, `"="` or `"?"`.
impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.number() {
            Some(number) => serializer.serialize_u32(number),
            None => serializer.collect_str(self),
        }
    }
}

/// The list of its cells.
impl serde::Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

/// The pair `[from, to]`.
impl serde::Serialize for Slide {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.from, self.to].serialize(serializer)
    }
}
