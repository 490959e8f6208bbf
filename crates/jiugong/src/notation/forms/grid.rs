//! A board with a row on each line, or flat on one.
//!
//! Part of a faulty grid can be a valid board: the first two rows of `1 2 3`, `4 5 0`, `7 8 8` are one. So a board is
//! taken only if what follows cannot be the rest of it, and a faulty grid is one error with all of its rows.

use std::io;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Fault, Found, Grid, Line, Lines, Reading, Role, Size, general, quoted};
use crate::notation::shape::grid;
use crate::notation::token::{Cell, Row, words};

/// A board, and its leading index.
type Read = Result<(Grid, Option<u32>), Fault>;

/// A longer run of rows that makes no grid is an error at once, since searching it from each row would be quadratic.
const LONG_RUN: usize = 64;

/// Whether most of the row's tiles are below `cells`.
fn is_within(row: &Row, cells: usize) -> bool {
    2 * row.cells.iter().filter(|cell| (cell.value() as usize) < cells).count() > row.cells.len()
}

/// Whether a line shows that it is no row of the grid above it, which is `width` wide.
pub(super) fn is_apart(line: &Line, width: usize, is_double_spaced: bool) -> bool {
    let is_no_row = |row: &Row| row.cells.len() != width && (row.is_compact || row.cells.len() == 1);
    let is_size = line.size.is_some() && line.row().is_none_or(is_no_row);
    let is_ruling = line.is_all_walls() && line.row().is_some_and(|row| row.cells.len() != width);
    line.after_gap && !is_double_spaced
        || line.is_remark
        || is_ruling
        || is_size
        || line.row().is_none() && line.fault().is_none()
}

/// How many rows from `first` can be of one board: they are about as wide, and no tile comes twice.
pub(super) fn run(lines: &mut Lines, first: usize) -> io::Result<usize> {
    let (mut seen, mut highest, mut has_blank, mut count) =
        (FxHashSet::with_capacity_and_hasher(24, FxBuildHasher), 0, false, 0);
    let (width, is_compact) = lines.get(first).row().map_or((0, false), |row| (row.cells.len(), row.is_compact));
    let is_double_spaced = lines.peek(first + 1)?.is_some_and(|second| second.after_gap);
    while let Some(line) = lines.peek(first + count)?.filter(|line| count == 0 || line.role() == Role::Unstated) {
        let is_complete = count > 1 && highest <= seen.len() && (has_blank || count == width);
        let fits = |row: &&Row| row.is_compact == is_compact && row.cells.len().abs_diff(width) <= 1;
        let row = line.row().filter(fits).filter(|_| !(is_complete && is_apart(line, width, is_double_spaced)));
        let is_new = |row: &&Row| seen.len() <= Size::MAX_CELLS && row.cells.iter().all(|&cell| seen.insert(cell));
        let Some(row) = row.filter(is_new) else { break };
        let numbers = row.cells.iter().filter(|cell| matches!(cell, Cell::Number(_)));
        highest = numbers.map(|cell| cell.value() as usize).fold(highest, usize::max);
        (has_blank, count) = (has_blank || row.has_blank(), count + 1);
    }
    Ok(count.max(1))
}

pub(super) fn board(lines: &Lines, first: usize, count: usize, size: Option<Size>) -> Read {
    let rows = (first..first + count).map(|index| lines.get(index));
    rows.clone().find_map(Line::fault).map_or(Ok(()), |fault| Err(fault.clone()))?;
    match lines.get(first).row() {
        Some(row) if count <= 1 => row.flat(size),
        _ => Ok((grid(rows.filter_map(Line::row))?, None)),
    }
}

pub(super) fn found(lines: &Lines, count: usize, read: Read, size: Option<Size>) -> (Vec<Found>, usize) {
    let (first, width) = (lines.get(0), lines.get(0).row().map_or(0, |row| row.cells.len()));
    let role = (0..count).fold(first.role(), |role, index| role.then(lines.get(index).role_beside));
    let looks_whole =
        size.map_or(count == width && count > 2 || count == 1 && width >= 8, |size| count * width + 1 >= size.cells());
    let at = match &read {
        Err(Fault::Ragged { row, .. }) => row - 1,
        _ => (0..count).find(|&index| lines.get(index).fault().is_some()).unwrap_or(0),
    };
    let index = read.as_ref().ok().and_then(|(_, index)| index.map(|index| index.to_string()));
    let id = first.parts.first().and_then(|part| part.id.clone()).or(index);
    (vec![Found { id, looks_whole, ..Found::new(lines.get(at).number, role, read.map(|(board, _)| board)) }], count)
}

pub(crate) fn read(lines: &mut Lines, size: Option<Size>) -> Reading {
    // A single number is a size line, unless the caller has said that boards are one cell wide.
    let width = lines.get(0).row().map_or(0, |row| row.cells.len());
    if width == 0 || width == 1 && size.is_none_or(|size| size.width() > 1) {
        return Ok(None);
    }
    let count = if size.is_some_and(|size| width >= size.cells()) { 1 } else { run(lines, 0)? };
    if let Some(general) = general::read(lines, size, count)? {
        return Ok(Some(general));
    }
    let read = board(lines, 0, count, size);
    let Some(shape) = read.as_ref().ok().filter(|(board, _)| board.is_ordinary()).map(|(board, _)| board.size()) else {
        return if count > LONG_RUN { faulty(lines, size) } else { Ok(None) };
    };
    let is_double_spaced = count > 1 && lines.get(1).after_gap;
    let next =
        lines.peek(count)?.filter(|next| next.role() == Role::Unstated && !is_apart(next, width, is_double_spaced));
    let ends = match next.map(Line::row) {
        None => true,
        Some(row) if size == Some(shape) || shape.width() == shape.height() && shape.cells() >= 9 => {
            row.is_none_or(|row| row.cells.len().abs_diff(width) > 1 || is_within(row, shape.cells()))
        }
        // A small or oblong board is trusted only if another follows.
        Some(row) => row.is_some() && run(lines, count).map(|rows| board(lines, count, rows, size).is_ok())?,
    };
    Ok(ends.then(|| found(lines, count, read, size)))
}

/// Whether a line, faulty or not, was meant as a whole board.
fn is_meant_flat(line: &Line, size: Option<Size>) -> bool {
    let least = size.map_or(8, |size| size.cells().min(size.width() + 2));
    let cells = words(&line.text).map(|word| word.matches(char::is_numeric).count().saturating_sub(1).max(1));
    let is_flat = |row: &Row| row.cells.len() >= least && is_within(row, row.cells.len() + 2);
    line.row().map_or_else(|| cells.sum::<usize>() + 1 >= least.max(6), is_flat)
}

/// The error for lines that no form takes. It goes on to a gap, a title, a board on one line, or a square's last row.
pub(crate) fn faulty(lines: &mut Lines, size: Option<Size>) -> Reading {
    let (mut count, is_flat) = (run(lines, 0)?, is_meant_flat(lines.get(0), size));
    let width =
        (0..count.min(2)).filter_map(|index| lines.get(index).row()).map(|row| row.cells.len()).max().unwrap_or(0);
    let (height, most) = (size.map_or(width, Size::height), count.max(width) + LONG_RUN);
    while let Some(next) = lines.peek(count)?.filter(|next| count < most && next.role() == Role::Unstated) {
        let is_next_board = count == height && next.row().is_some_and(|row| is_within(row, width * height));
        let is_whole = is_meant_flat(next, size) && (is_flat || width < 8 || count >= height);
        let may_be_size = next.size.is_none() || next.after_gap || count >= height.max(3);
        if is_next_board || is_whole || is_apart(next, width, false) && may_be_size {
            break;
        }
        count += 1;
    }
    let fault = board(lines, 0, if is_flat && count < height { 1 } else { count }, size).err();
    Ok(Some(found(lines, count, Err(fault.unwrap_or_else(|| Fault::Stray(quoted(&lines.get(count - 1).text)))), size)))
}
