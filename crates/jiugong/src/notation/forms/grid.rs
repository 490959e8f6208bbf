//! A board with a row on each line, or flat on one.
//!
//! Part of a faulty grid can be a valid board: the first two rows of `1 2 3`, `4 5 0`, `7 8 8` are one. So a board is
//! taken only if what follows cannot be the rest of it, and a faulty grid is one error with all of its rows.

use std::io;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::found::{Reading, Taken};
use super::general;
use super::rows::{MIN_FLAT_WIDTH, board, is_apart, take};
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::shape::{MIN_FLAT_CELLS, has_room};
use crate::notation::token::{Row, Token, words};
use crate::notation::window::Lines;
use crate::puzzle::Size;
use crate::report::{Fault, quoted};

/// A longer run of rows that makes no grid is an error at once, since searching it from each row would be quadratic.
const LONG_RUN: usize = 64;
/// Room for the tiles of a 5x5 board, so that the set of tiles seldom grows.
const USUAL_TILES: usize = 24;
/// A line that cannot be read and has fewer numbers is more likely a row than a flat board.
const MIN_FAULTY_FLAT_CELLS: usize = 6;

/// Whether most of the row's tiles are below `cells`.
fn is_within(row: &Row, cells: usize) -> bool {
    2 * row.cells.iter().filter(|cell| (cell.value() as usize) < cells).count() > row.cells.len()
}

/// How many rows from `first` can be of one board: they are about as wide, and no tile comes twice.
fn run_length(lines: &mut Lines, first: usize) -> io::Result<usize> {
    let width = lines.get(first).width();
    let is_compact = lines.get(first).is_compact();
    let is_double_spaced = lines.peek(first + 1)?.is_some_and(|second| second.after_gap);
    let mut seen = FxHashSet::with_capacity_and_hasher(USUAL_TILES, FxBuildHasher);
    let mut highest = 0;
    let mut has_blank = false;
    let mut count = 0;
    while let Some(line) = lines.peek(first + count)?
        && (count == 0 || line.role() == Role::Unstated)
        && let Some(row) = line.row()
    {
        let is_complete = count > 1 && highest <= seen.len() && (has_blank || count == width);
        let fits = row.is_compact == is_compact && row.cells.len().abs_diff(width) <= 1;
        let is_next = || is_apart(line, width, is_double_spaced) || count == width && line.is_packed();
        if !fits || is_complete && is_next() || seen.len() > Size::MAX_CELLS {
            break;
        }
        if !row.cells.iter().all(|&cell| seen.insert(cell)) {
            break;
        }
        for &cell in &row.cells {
            if let Token::Number(number) = cell {
                highest = highest.max(number as usize);
            }
        }
        has_blank = has_blank || row.has_blank();
        count += 1;
    }
    Ok(count.max(1))
}

/// `is_marked` is whether a title calls the board a start or a goal.
pub(crate) fn read(lines: &mut Lines, size: Option<Size>, is_marked: bool) -> Reading {
    let taken = as_written(lines, size, is_marked)?;
    let is_board = |taken: &Taken| taken.boards.iter().any(|found| found.board.as_ref().is_ok_and(has_room));
    if lines.get(0).is_packed() && !taken.as_ref().is_some_and(is_board) {
        return Ok(Some(take(lines, 1, board(lines, 0, 1, size), size)));
    }
    Ok(taken)
}

fn as_written(lines: &mut Lines, size: Option<Size>, is_marked: bool) -> Reading {
    // A single number is a size line, unless the caller has said that boards are one cell wide.
    let width = lines.get(0).width();
    if width == 0 || width == 1 && size.is_none_or(|size| size.width() > 1) {
        return Ok(None);
    }
    let count = if size.is_some_and(|size| width >= size.cells()) { 1 } else { run_length(lines, 0)? };
    if let Some(taken) = general::read(lines, size, count, is_marked)? {
        return Ok(Some(taken));
    }
    let read = board(lines, 0, count, size);
    let shape = match &read {
        Ok(board) if board.grid.cells().all(|cell| cell.number().is_some()) => board.grid.size(),
        _ if count > LONG_RUN => return faulty(lines, size).map(Some),
        _ => return Ok(None),
    };
    Ok(ends_after(lines, count, shape, size)?.then(|| take(lines, count, read, size)))
}

/// Whether what follows the first `count` lines, which make a board of this `shape`, cannot be the rest of it.
fn ends_after(lines: &mut Lines, count: usize, shape: Size, size: Option<Size>) -> io::Result<bool> {
    let width = lines.get(0).width();
    let is_double_spaced = count > 1 && lines.get(1).after_gap;
    let Some(next) = lines.peek(count)? else { return Ok(true) };
    if next.role() != Role::Unstated || next.is_packed() || is_apart(next, width, is_double_spaced) {
        return Ok(true);
    }
    if size == Some(shape) || shape.width() == shape.height() && shape.cells() >= MIN_FLAT_CELLS {
        return Ok(next.row().is_none_or(|row| row.cells.len().abs_diff(width) > 1 || is_within(row, shape.cells())));
    }
    // A small or oblong board is trusted only if another follows.
    if next.row().is_none() {
        return Ok(false);
    }
    let rows = run_length(lines, count)?;
    Ok(board(lines, count, rows, size).is_ok())
}

/// Whether a line, faulty or not, was meant as a whole board.
fn is_meant_flat(line: &Line, size: Option<Size>) -> bool {
    let least = size.map_or(MIN_FLAT_WIDTH, |size| size.cells().min(size.width() + 2));
    if let Some(row) = line.row() {
        return line.is_packed() || row.cells.len() >= least && is_within(row, row.cells.len() + 2);
    }
    // A word of many digits may be compact, but one of two is a single tile.
    let cells_of = |word: &str| word.matches(char::is_numeric).count().saturating_sub(1).max(1);
    words(&line.text).map(cells_of).sum::<usize>() + 1 >= least.max(MIN_FAULTY_FLAT_CELLS)
}

/// The error for lines that no form takes. It goes on to a gap, a title, a board on one line, or a square's last row.
pub(crate) fn faulty(lines: &mut Lines, size: Option<Size>) -> io::Result<Taken> {
    let mut count = run_length(lines, 0)?;
    if count <= LONG_RUN {
        count = (1..count).find(|&index| lines.get(index).is_packed()).unwrap_or(count);
    }
    let is_flat = is_meant_flat(lines.get(0), size);
    let width = (0..count.min(2)).map(|index| lines.get(index).width()).max().unwrap_or(0);
    let height = size.map_or(width, Size::height);
    let most = count.max(width) + LONG_RUN;
    while let Some(next) = lines.peek(count)?
        && count < most
        && next.role() == Role::Unstated
    {
        let is_next_board = count == height && next.row().is_some_and(|row| is_within(row, width * height));
        let is_whole = is_meant_flat(next, size) && (is_flat || width < MIN_FLAT_WIDTH || count >= height);
        // Within a grid's first rows, what reads as a size is more likely a row that was cut short.
        let is_short_row = next.size.is_some() && !next.after_gap && count < height.max(3);
        if is_next_board || is_whole || is_apart(next, width, false) && !is_short_row {
            break;
        }
        count += 1;
    }
    let rows = if is_flat && count < height { 1 } else { count };
    let fault = match board(lines, 0, rows, size) {
        Err(fault) => fault,
        Ok(_) => Fault::Stray(quoted(&lines.get(count - 1).text)),
    };
    Ok(take(lines, count, Err(fault), size))
}
