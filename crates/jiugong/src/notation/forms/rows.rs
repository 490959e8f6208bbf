//! Lines as the rows of one board, ordinary or general.

use super::found::{Found, Taken};
use crate::notation::line::Line;
use crate::notation::shape::{Indexed, MIN_FLAT_CELLS, grid};
use crate::notation::token::Row;
use crate::notation::window::Lines;
use crate::puzzle::Size;
use crate::report::Fault;

/// A flat 3x3 board whose blank is an empty field at one end.
pub(super) const MIN_FLAT_WIDTH: usize = MIN_FLAT_CELLS - 1;

/// Whether a line shows that it is no row of the grid above it, which is `width` wide.
pub(super) fn is_apart(line: &Line, width: usize, is_double_spaced: bool) -> bool {
    let is_no_row = |row: &Row| row.cells.len() != width && (row.is_compact || row.cells.len() == 1);
    let is_size = line.size.is_some() && line.row().is_none_or(is_no_row);
    let is_ruling = line.is_all_walls() && line.width() != width;
    let is_other_form = line.row().is_none() && line.fault().is_none();
    line.after_gap && !is_double_spaced || line.is_remark || is_ruling || is_size || is_other_form
}

/// The board on `count` lines from `first`. One line is a flat board.
pub(super) fn board(lines: &Lines, first: usize, count: usize, size: Option<Size>) -> Result<Indexed, Fault> {
    let rows = (first..first + count).map(|index| lines.get(index));
    if let Some(fault) = rows.clone().find_map(Line::fault) {
        return Err(fault.clone());
    }
    match lines.get(first).row() {
        Some(row) if count <= 1 => row.flat(size),
        _ => Ok(grid(rows.filter_map(Line::row))?.into()),
    }
}

/// The first `count` lines, as this board or this fault.
pub(super) fn take(lines: &Lines, count: usize, board: Result<Indexed, Fault>, size: Option<Size>) -> Taken {
    let first = lines.get(0);
    let width = first.width();
    let mut role = first.role();
    for index in 0..count {
        role = role.unless(lines.get(index).role_beside);
    }
    let looks_whole = match size {
        _ if count == 1 && first.is_packed() => true,
        Some(size) => count * width + 1 >= size.cells(),
        None => count == width && count > 2 || count == 1 && width >= MIN_FLAT_WIDTH,
    };
    let at = match &board {
        Err(Fault::Ragged { row, .. }) => row - 1,
        _ => (0..count).find(|&index| lines.get(index).fault().is_some()).unwrap_or(0),
    };
    let id = first.parts.first().and_then(|part| part.id.clone());
    let found = Found { looks_whole, ..Found::indexed(lines.get(at).number, role, id, board) };
    Taken { boards: vec![found], lines: count }
}
