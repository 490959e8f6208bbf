//! Boards that may have walls, equal tiles, several blanks and free cells.

use std::fmt;
use std::sync::Arc;

use super::board::{is_permutation, write_rows};
use super::{Board, Metric, Move, Rules, Size};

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

/// A start or a goal of any kind. Unlike a [`Board`], it may have walls, equal tiles, several blanks and free cells,
/// letters for its tiles, and [`Rules`].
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
pub struct Grid {
    contents: Contents,
    /// `None` where they are the default, which is nearly always.
    extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Extras {
    rules: Rules,
    /// In rising order, for the tiles from 1.
    names: Vec<char>,
    /// In a goal: the others that will do. They have none of their own.
    others: Vec<Grid>,
}

/// Cells that could be a `Board` are always held as one, so equal grids have equal contents.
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
    pub(crate) fn code(self) -> u32 {
        match self {
            Self::Blank => 0,
            Self::Tile(tile) => tile,
            Self::Wall => WALL,
            Self::Free => FREE,
        }
    }

    /// From one of a grid's [codes](Grid::codes).
    pub fn of_code(code: u32) -> Self {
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
            Self { contents: Contents::General { size, codes }, extras: None }
        }
    }

    /// The grid's shape.
    pub fn size(&self) -> Size {
        match &self.contents {
            Contents::Ordinary(board) => board.size(),
            Contents::General { size, .. } => *size,
        }
    }

    /// The cells as numbers, which is how a [heuristic](crate::lab::Heuristic) sees them: 0 for a blank, `u32::MAX` for a
    /// wall, and one less for a free cell.
    pub fn codes(&self) -> &[u32] {
        match &self.contents {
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

    /// The grid as an ordinary board under the plain rules, if it is one. Nothing is copied.
    #[inline]
    pub fn as_board(&self) -> Option<&Board> {
        if self.has_twists() { None } else { self.cells_as_board() }
    }

    /// The same, whatever its rules are.
    #[inline]
    pub(crate) fn cells_as_board(&self) -> Option<&Board> {
        match &self.contents {
            Contents::Ordinary(board) => Some(board),
            Contents::General { .. } => None,
        }
    }

    /// Whether it is also a [`Board`].
    pub fn is_ordinary(&self) -> bool {
        self.as_board().is_some()
    }

    /// The cell of the blank, if there is exactly one.
    pub fn only_blank(&self) -> Option<usize> {
        if let Some(board) = self.cells_as_board() {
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

    /// Whether it has what `goal`, or one of its other goals, asks for in every cell.
    pub fn meets(&self, goal: &Self) -> bool {
        let fits = |(&has, &wants): (&u32, &u32)| wants == has || wants == FREE;
        self.size() == goal.size() && self.codes().iter().zip(goal.codes()).all(fits)
            || goal.others().iter().any(|other| self.meets(other))
    }

    /// Exchanges a tile and a blank.
    pub(super) fn swap(&mut self, Slide { from, to }: Slide) {
        match &mut self.contents {
            Contents::Ordinary(board) => board.put_blank_at(from),
            Contents::General { codes, .. } => codes.swap(from, to),
        }
    }

    /// With each cell as `change` gives it.
    pub(crate) fn map(&self, mut change: impl FnMut(usize, Cell) -> Cell) -> Self {
        self.with_cells(self.cells().enumerate().map(|(index, cell)| change(index, cell)))
    }

    /// Other cells, with this grid's size, rules and names.
    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::of(self.size(), cells).like(self)
    }

    /// These cells, with the rules and the names of `model`.
    #[must_use]
    pub fn like(self, model: &Self) -> Self {
        let alike = Self { contents: self.contents, extras: model.extras.clone() };
        if model.has_other_goals() { alike.changing(|extras| extras.others.clear()) } else { alike }
    }

    fn changing(self, change: impl FnOnce(&mut Extras)) -> Self {
        let mut extras = self.extras.map(Arc::unwrap_or_clone).unwrap_or_default();
        change(&mut extras);
        Self { contents: self.contents, extras: (extras != Extras::default()).then(|| Arc::new(extras)) }
    }

    /// Whether it has rules, names or other goals.
    #[inline]
    pub(super) fn has_extras(&self) -> bool {
        self.extras.is_some()
    }

    /// The same board under other rules. It is enough that a start or its goal has them.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        if *self.rules() == rules {
            return self;
        }
        self.changing(|extras| {
            extras.others = extras.others.drain(..).map(|other| other.with_rules(rules.clone())).collect();
            extras.rules = rules;
        })
    }

    /// How its tiles may move.
    pub fn rules(&self) -> &Rules {
        match &self.extras {
            Some(extras) => &extras.rules,
            None => Rules::PLAIN,
        }
    }

    /// Whether it has other rules than the plain puzzle's, or is several goals.
    #[inline]
    pub fn has_twists(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.rules != *Rules::PLAIN || !extras.others.is_empty())
    }

    /// The goal that is met by this or by `other`.
    #[must_use]
    pub fn or(self, other: &Self) -> Self {
        self.changing(|extras| extras.others.extend(other.goals()))
    }

    fn others(&self) -> &[Self] {
        match &self.extras {
            Some(extras) => &extras.others,
            None => &[],
        }
    }

    /// Whether it is several goals, joined by [`or`](Self::or). Its cells are then those of the first.
    pub fn has_other_goals(&self) -> bool {
        !self.others().is_empty()
    }

    /// Each of the goals that it is, alone.
    pub fn goals(&self) -> Vec<Self> {
        let mut goals = vec![self.clone().like(self)];
        goals.extend_from_slice(self.others());
        goals
    }

    /// The letters that its tiles are written with, for tile 1 first. There are none if they are numbers.
    pub fn names(&self) -> &[char] {
        match &self.extras {
            Some(extras) => &extras.names,
            None => &[],
        }
    }

    /// The `names` are in rising order, and there is one for each tile.
    pub(crate) fn with_names(self, names: Vec<char>) -> Self {
        self.changing(|extras| extras.names = names)
    }

    /// A tile's letter, if the tiles have letters.
    pub fn name(&self, cell: Cell) -> Option<char> {
        let Cell::Tile(number) = cell else { return None };
        self.names().get((number as usize).checked_sub(1)?).copied()
    }

    /// How a cell of this grid is written: as its tile's letter or number, `0`, `=` or `?`.
    pub fn label(&self, cell: Cell) -> String {
        match self.name(cell) {
            Some(name) => name.into(),
            None => cell.to_string(),
        }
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
        Self { contents: Contents::Ordinary(board), extras: None }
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
        let has_twists = grid.has_twists();
        match grid.contents {
            Contents::Ordinary(board) if !has_twists => Ok(board),
            _ => Err(grid),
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
        if self.names().is_empty() {
            write_rows(f, self.size(), self.cells())
        } else {
            write_rows(f, self.size(), self.cells().map(|cell| self.label(cell)))
        }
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
        serializer.collect_seq([self.from, self.to])
    }
}
