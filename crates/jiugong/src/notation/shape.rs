//! Rows of cells to a board: its shape, its blank, and its leading index.

use super::token::{Cell, Row};
use crate::puzzle::{self, Board, BoardError, Grid, Size};
use crate::report::Fault;

pub(super) fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

impl Row {
    pub(super) fn has_blank(&self) -> bool {
        self.cells.iter().any(|cell| cell.value() == 0)
    }

    pub(super) fn is_general(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_general())
    }

    /// Its first cell, if that may be an index. Beside an empty field, a 0 is more likely the blank.
    pub(super) fn index(&self) -> Option<u32> {
        let Cell::Number(index) = self.cells[0] else { return None };
        Some(index).filter(|_| !self.is_compact && (index > 0 || !self.cells.contains(&Cell::Empty)))
    }

    /// As a board without row breaks, with its leading index if it has one.
    pub(super) fn flat(&self, size: Option<Size>) -> Result<(Grid, Option<u32>), Fault> {
        let (cells, count) = (&self.cells[..], self.cells.len());
        let fitting = |count: usize| size.or_else(|| square(count)).filter(|size| size.cells() == count);
        if let Some(size) = fitting(count) {
            return Ok((any_board(size, cells, self)?, None));
        }
        // An empty field at one end is the blank, if there is no other.
        if let (Some(size), false, [1, 0] | [0, 1]) = (fitting(count + 1), self.has_blank(), self.margins) {
            let (before, after) = cells.split_at(self.margins[1] * count);
            return Ok((any_board(size, &[before, &[Cell::Empty], after].concat(), self)?, None));
        }
        // Any cells make a general board, so nothing would show that the first is an index.
        let is_whole = self.is_general() || board(Size::new(count.max(2), 1)?, cells, self.is_compact).is_ok();
        // Only a written blank shows that the first number is an index, not a tile of a board one cell larger.
        let has_index = self.index().is_some()
            && !self.is_general()
            && (!is_whole || cells[1..].iter().any(|cell| cell.value() == 0));
        let indexed = fitting(count - 1).filter(|_| has_index && count > 5).map(|size| board(size, &cells[1..], false));
        match (indexed, size) {
            (Some(Ok(board)), _) => Ok((board.into(), self.index())),
            (_, Some(size)) => Err(BoardError::CellCount { size, found: count }.into()),
            _ if is_whole || self.may_repeat => Err(Fault::NoShape(count)),
            (Some(Err(error)), _) => Err(Fault::AfterIndex(count, error)),
            _ => Err(Fault::NotSquare(count)),
        }
    }

    /// Where this row, which is one cell short, visibly leaves room for it.
    fn empty_column(&self, full: &[&Self]) -> Option<usize> {
        let first = full.first()?;
        let by_margin = [0, 1].into_iter().find(|&side| self.margins[side] > first.margins[side]);
        // Otherwise the words of every row must begin in the same columns of text, or end in the same.
        let by_edges = |edges: fn(u128) -> u128| {
            let (all, ours) = (edges(first.ink.0), edges(self.ink.0));
            let lines_up = full.iter().all(|row| edges(row.ink.0) == all) && ours & !all == 0;
            let gap = all & !ours & !self.ink.0 & ((1 << self.ink.1) - 1);
            (lines_up && gap.is_power_of_two()).then(|| (all & (gap - 1)).count_ones() as usize)
        };
        let by_gap = || by_edges(|ink| ink & !(ink << 1)).or_else(|| by_edges(|ink| ink & !(ink >> 1)));
        by_margin.map(|side| side * self.cells.len()).or_else(by_gap).filter(|&column| column <= self.cells.len())
    }
}

/// A board written row by row.
pub(super) fn grid<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Result<Grid, Fault> {
    let rows: Vec<&Row> = rows.into_iter().collect();
    // The width of most rows; of two, the greater.
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let width = widths.chunk_by(PartialEq::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
    if rows.iter().any(|row| row.may_repeat && row.margins[0] != row.margins[1]) {
        return Err(Fault::EmptyEdge);
    }
    let (size, mut has_blank) = (Size::new(width, rows.len())?, rows.iter().any(|row| row.has_blank()));
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        cells.extend(&row.cells);
        if row.cells.len() != width {
            let lacks_blank = !std::mem::replace(&mut has_blank, true) && row.cells.len() + 1 == width;
            let full: Vec<&Row> = rows.iter().copied().filter(|row| lacks_blank && row.cells.len() == width).collect();
            let ragged = Fault::Ragged { row: index + 1, cells: row.cells.len(), width, lacks_blank };
            cells.insert(index * width + row.empty_column(&full).ok_or(ragged)?, Cell::Empty);
        }
    }
    any_board(size, &cells, rows[0])
}

/// A general board is taken as it is written. `row` is one of those that the cells come from.
fn any_board(size: Size, cells: &[Cell], row: &Row) -> Result<Grid, Fault> {
    if !row.may_repeat && !cells.iter().any(|cell| cell.is_general()) {
        return Ok(board(size, cells, row.is_compact)?.into());
    }
    let cells = cells.iter().map(|cell| cell.meaning()).collect::<Result<Vec<_>, _>>()?;
    let mut seen = rustc_hash::FxHashSet::default();
    let twice =
        cells.iter().copied().filter_map(puzzle::Cell::number).find(|&tile| !row.may_repeat && !seen.insert(tile));
    twice.map_or_else(|| Ok(Grid::of(size, cells)), |tile| Err(Fault::Twice(tile)))
}

/// Which cell is the blank is settled here, for every form of an ordinary board.
fn board(size: Size, cells: &[Cell], is_compact: bool) -> Result<Board, BoardError> {
    let count = |wanted: fn(&&Cell) -> bool| cells.iter().filter(wanted).count();
    let read = |tile: &dyn Fn(Cell) -> u32| Board::new(size, cells.iter().map(|&cell| tile(cell)).collect::<Vec<_>>());
    match (count(|cell| cell.value() == 0), count(|cell| matches!(cell, Cell::Letter(_)))) {
        (0, 0) => read(&|cell| if cell.value() as usize == cells.len() { 0 } else { cell.value() }),
        (0, 1) => read(&|cell| if let Cell::Letter(_) = cell { 0 } else { cell.value() }),
        // Beside a sign for the blank, 0 is the first tile. In a compact word it is more likely a slip.
        (2, 0) if [Cell::Sign, Cell::Number(0)].iter().all(|cell| cells.contains(cell)) && !is_compact => {
            read(&|cell| cell.value().saturating_add((cell != Cell::Sign).into())).or_else(|_| read(&Cell::value))
        }
        _ => read(&Cell::value),
    }
}
