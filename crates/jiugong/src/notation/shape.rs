//! Rows of cells to a board: its shape, any gap in it, and its leading index.

use super::cells::{any_board, ordinary};
use super::token::{Row, Spacing, Token};
use crate::puzzle::{BoardError, Cell, Grid, Size};
use crate::report::Fault;

/// The cells of a 3x3 board. A shorter row is more likely part of a grid than a flat board.
pub(super) const MIN_FLAT_CELLS: usize = 9;
/// Five numbers are more likely a slip than an index and a 2x2 board.
const MIN_INDEXED_CELLS: usize = 6;

/// A board, and its leading index if it has one.
pub(super) struct Indexed {
    pub(super) grid: Grid,
    pub(super) index: Option<u32>,
}

impl From<Grid> for Indexed {
    fn from(grid: Grid) -> Self {
        Self { grid, index: None }
    }
}

pub(super) fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

/// Whether it has a blank, or a free cell where one may end.
pub(super) fn has_room(grid: &Grid) -> bool {
    grid.cells().any(|cell| cell == Cell::Blank || cell == Cell::Free)
}

impl Row {
    pub(super) fn may_be_flat(&self) -> bool {
        let has_room = || self.has_blank() || self.cells.contains(&Token::Free);
        self.cells.len() >= MIN_FLAT_CELLS && square(self.cells.len()).is_some() && has_room()
    }

    pub(super) fn has_blank(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_blank())
    }

    pub(super) fn is_general(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_general())
    }

    /// Its first cell, if that may be an index.
    pub(super) fn index(&self) -> Option<u32> {
        match self.cells[0] {
            // Beside an empty field, a 0 is more likely the blank.
            Token::Number(0) if self.cells.contains(&Token::Empty) => None,
            Token::Number(index) if !self.is_compact => Some(index),
            _ => None,
        }
    }

    /// As a board without row breaks.
    pub(super) fn flat(&self, size: Option<Size>) -> Result<Indexed, Fault> {
        if let Some(grid) = &self.packed {
            return Ok(Grid::clone(grid).into());
        }
        let cells = &self.cells[..];
        if cells.contains(&Token::Hash) {
            return Err(Fault::WallOrComment);
        }
        let count = cells.len();
        let size_for = |count: usize| size.or_else(|| square(count)).filter(|size| size.cells() == count);
        if let Some(size) = size_for(count) {
            return Ok(any_board(size, cells, self.is_compact, self.may_repeat)?.into());
        }
        // An empty field at one end is the blank, if there is no other.
        if let Some(size) = size_for(count + 1)
            && self.empty_before + self.empty_after == 1
            && !self.has_blank()
        {
            let mut cells = cells.to_vec();
            cells.insert(if self.empty_before == 1 { 0 } else { count }, Token::Empty);
            return Ok(any_board(size, &cells, self.is_compact, self.may_repeat)?.into());
        }
        // Any cells make a general board, so nothing would show that the first is an index.
        let is_whole = self.is_general() || ordinary(Size::new(count.max(2), 1)?, cells, self.is_compact).is_ok();
        // Only a written blank shows that the first number is an index, not a tile of a board one cell larger.
        let has_index = count >= MIN_INDEXED_CELLS
            && self.index().is_some()
            && !self.is_general()
            && (!is_whole || cells[1..].iter().any(|cell| cell.is_blank()));
        let after_index = match size_for(count - 1) {
            Some(size) if has_index => Some(ordinary(size, &cells[1..], false)),
            _ => None,
        };
        match (after_index, size) {
            (Some(Ok(board)), _) => Ok(Indexed { grid: board.into(), index: self.index() }),
            (_, Some(size)) => Err(BoardError::CellCount { size, found: count }.into()),
            _ if is_whole || self.may_repeat => Err(Fault::NoShape(count)),
            (Some(Err(error)), _) => Err(Fault::AfterIndex(count, error)),
            _ => Err(Fault::NotSquare(count)),
        }
    }

    /// Where this row, which is one cell short of the `full` ones, visibly leaves room for that cell.
    fn empty_column(&self, full: &[&Self]) -> Option<usize> {
        let first = full.first()?;
        if self.empty_before > first.empty_before {
            return Some(0);
        }
        if self.empty_after > first.empty_after {
            return Some(self.cells.len());
        }
        let column = self.gap(full, Spacing::word_starts).or_else(|| self.gap(full, Spacing::word_ends))?;
        (column <= self.cells.len()).then_some(column)
    }

    /// The one column in which this row has no word, if the words of all rows line up by these `edges`.
    fn gap(&self, full: &[&Self], edges: fn(Spacing) -> u128) -> Option<usize> {
        let columns = edges(full.first()?.spacing);
        let lines_up = full.iter().all(|row| edges(row.spacing) == columns) && edges(self.spacing) & !columns == 0;
        let within_line = (1 << self.spacing.length) - 1;
        let gaps = columns & !self.spacing.filled & within_line;
        if !lines_up || !gaps.is_power_of_two() {
            return None;
        }
        Some((columns & (gaps - 1)).count_ones() as usize)
    }
}

/// The width of most rows; of two, the greater.
fn usual_width(rows: &[&Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// A board written row by row.
pub(super) fn grid<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Result<Grid, Fault> {
    let rows: Vec<&Row> = rows.into_iter().collect();
    if rows.iter().any(|row| row.may_repeat && row.empty_before != row.empty_after) {
        return Err(Fault::EmptyEdge);
    }
    let width = usual_width(&rows);
    let size = Size::new(width, rows.len())?;
    let mut has_blank = rows.iter().any(|row| row.has_blank());
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        cells.extend(&row.cells);
        if row.cells.len() == width {
            continue;
        }
        let lacks_blank = !has_blank && row.cells.len() + 1 == width;
        let full: Vec<&Row> = rows.iter().copied().filter(|row| row.cells.len() == width).collect();
        match row.empty_column(&full) {
            Some(column) if lacks_blank => cells.insert(index * width + column, Token::Empty),
            _ => return Err(Fault::Ragged { row: index + 1, cells: row.cells.len(), width, lacks_blank }),
        }
        has_blank = true;
    }
    any_board(size, &cells, rows[0].is_compact, rows[0].may_repeat)
}

/// What rows are that could each be a flat board, where equal tiles let them be one wide board too.
#[derive(PartialEq, Eq)]
pub(super) enum Stack {
    OneBoard,
    Boards,
    Unclear,
}

impl Stack {
    /// The boards of a batch have the same tiles, and the rows of one board seldom do.
    pub(super) fn of(rows: &[&Row]) -> Self {
        let [first, second, ..] = rows else { return Self::Boards };
        let tiles = |row: &Row| {
            let mut tiles: Vec<u32> = row.cells.iter().map(|cell| cell.value()).collect();
            tiles.retain(|tile| (1..u32::MAX).contains(tile));
            tiles.sort_unstable();
            tiles
        };
        let (above, below) = (tiles(first), tiles(second));
        let shared = below.iter().filter(|tile| above.binary_search(tile).is_ok()).count();
        let is_partial_goal = second.cells.contains(&Token::Free) && shared == below.len();
        if first.has_blank() && second.may_be_flat() && (above == below || is_partial_goal) {
            Self::Boards
        } else if shared > 0 && rows.iter().all(|row| row.may_be_flat() && row.has_blank()) {
            Self::Unclear
        } else {
            Self::OneBoard
        }
    }
}
