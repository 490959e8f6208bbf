//! Boards that may have walls, equal tiles, several blanks and free cells.

use std::fmt;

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

/// A start or a goal of any kind. Unlike a [`Board`], it may hold anything in any cell.
///
/// It prints as `1 2 3/4 = 6/? ? 0`, and parses from any form that [`Reader`](crate::Reader) takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// As a board has them, so that the one becomes the other without a copy.
    codes: Vec<u32>,
    is_ordinary: bool,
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
        Some(self.code()).filter(|&code| code < FREE)
    }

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
        Self { size, is_ordinary: Board::new(size, &codes[..]).is_ok(), codes }
    }

    /// The grid's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, row by row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        self.codes.iter().map(|&code| Cell::of_code(code))
    }

    /// What a cell holds.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn at(&self, cell: usize) -> Cell {
        Cell::of_code(self.codes[cell])
    }

    /// Whether it is also a [`Board`].
    pub fn is_ordinary(&self) -> bool {
        self.is_ordinary
    }

    /// The cell of the blank, if there is exactly one. Only then do letters name moves.
    pub fn only_blank(&self) -> Option<usize> {
        let mut blanks = self.holding(Cell::Blank);
        blanks.next().filter(|_| blanks.next().is_none())
    }

    pub(crate) fn holding(&self, wanted: Cell) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.codes.len()).filter(move |&cell| self.codes[cell] == wanted.code())
    }

    /// Whether it has what `goal` asks for in every cell.
    pub fn meets(&self, goal: &Self) -> bool {
        self.size == goal.size && self.codes.iter().zip(&goal.codes).all(|(&has, &wants)| wants == has || wants == FREE)
    }

    /// Makes a move, and returns the tile that slid. If it is not legal, that is `None` and nothing changes.
    pub fn slide(&mut self, slide: Slide) -> Option<u32> {
        let tile = self.tile_for(slide)?;
        self.codes.swap(slide.from, slide.to);
        Some(tile)
    }

    fn tile_for(&self, Slide { from, to }: Slide) -> Option<u32> {
        let is_legal = from.max(to) < self.codes.len() && self.codes[to] == 0 && self.size.distance(from, to) == 1;
        is_legal.then(|| self.codes[from]).filter(|code| (1..FREE).contains(code))
    }

    /// The grid that `slides` lead to. Otherwise the place, from 0, of the first that is not legal.
    pub(crate) fn after(&self, slides: &[Slide]) -> Result<Self, usize> {
        let mut grid = self.clone();
        slides.iter().position(|&slide| grid.slide(slide).is_none()).map_or(Ok(grid), Err)
    }

    /// The slides that these steps of the only blank make, up to the first that is not legal.
    pub fn slides(&self, steps: &[Move]) -> Vec<Slide> {
        let next = |blank: &mut Option<usize>, &step: &Move| {
            let to = (*blank)?;
            *blank = self.size.neighbour(to, step).filter(|&from| self.codes[from] < FREE);
            Some(Slide { from: (*blank)?, to })
        };
        steps.iter().scan(self.only_blank(), next).collect()
    }

    /// Every legal move, as the slides that it is made of. For each blank they are in the order of its letters.
    pub fn moves(&self, metric: Metric) -> Vec<Vec<Slide>> {
        let mut moves = Vec::new();
        for (blank, step) in self.holding(Cell::Blank).flat_map(|blank| Move::ALL.map(|step| (blank, step))) {
            let (mut run, mut to) = (Vec::new(), blank);
            while let Some(from) = self.size.neighbour(to, step).filter(|&from| matches!(self.at(from), Cell::Tile(_)))
                && (run.is_empty() || metric == Metric::MultiTile)
            {
                run.push(Slide { from, to: std::mem::replace(&mut to, from) });
                moves.push(run.clone());
            }
        }
        moves
    }

    /// With each cell as `change` gives it.
    pub(crate) fn map(&self, mut change: impl FnMut(usize, Cell) -> Cell) -> Self {
        Self::of(self.size, self.cells().enumerate().map(|(index, cell)| change(index, cell)))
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
        let goes_on = |one: &Slide, next: &Slide| next.to == one.from && next.from + one.to == 2 * one.from;
        slides.chunk_by(move |one, next| self == Self::MultiTile && goes_on(one, next))
    }
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        Self { size: board.size(), codes: board.into_tiles(), is_ordinary: true }
    }
}

impl From<&Board> for Grid {
    fn from(board: &Board) -> Self {
        board.clone().into()
    }
}

/// A grid that is not ordinary comes back as the error.
impl TryFrom<Grid> for Board {
    type Error = Grid;

    fn try_from(grid: Grid) -> Result<Self, Grid> {
        if grid.is_ordinary { Ok(Self::from_permutation(grid.size, grid.codes)) } else { Err(grid) }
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
        super::board::write_rows(f, self.size, self.cells())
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
