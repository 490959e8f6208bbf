//! A general board with a row on each line, or flat on one.
//!
//! Any rows make such a board, so its tiles do not show where it ends. It goes on to a gap, a title or its stated height.

use super::grid::{board, found, is_apart};
use super::{Fault, Line, Lines, Reading, Role, Size};
use crate::notation::shape::square;
use crate::notation::token::{Cell, Row};
use crate::puzzle::Problem;

fn may_be_flat(row: &Row) -> bool {
    row.cells.len() >= 9 && square(row.cells.len()).is_some() && (row.has_blank() || row.cells.contains(&Cell::Free))
}

/// `distinct` is how many rows from the first have no tile twice. It declines if those and the next are ordinary.
pub(super) fn read(lines: &mut Lines, size: Option<Size>, distinct: usize) -> Reading {
    let Some((width, is_flat)) = lines.get(0).row().map(|row| (row.cells.len(), may_be_flat(row))) else {
        return Ok(None);
    };
    if lines.get(0).is_all_walls() && lines.peek(1)?.and_then(Line::row).is_none_or(|next| next.cells.len() != width) {
        // It only draws a line.
        return Ok(Some((Vec::new(), 1)));
    }
    let is_sized_flat = size.is_some_and(|size| width >= size.cells());
    let is_double_spaced = !is_sized_flat && lines.peek(1)?.is_some_and(|second| second.after_gap && !is_flat);
    let goes_on = |line: &&Line| line.role() == Role::Unstated && !is_apart(line, width, is_double_spaced);
    let is_row = |line: &Line| line.row().is_none_or(|row| row.cells.len() == width && !may_be_flat(row));
    let is_flat = is_sized_flat || is_flat && size.is_none() && !lines.peek(1)?.filter(goes_on).is_some_and(is_row);
    let height = if is_flat { 1 } else { size.map_or(Problem::MAX_CELLS / width + 1, Size::height) };

    let (mut count, mut is_general) = (0, lines.may_repeat);
    while count < height
        && (is_general || count <= distinct)
        && let Some(line) = lines.peek(count)?.filter(|line| count == 0 || goes_on(line))
    {
        (count, is_general) = (count + 1, is_general || line.row().is_some_and(Row::is_general));
    }
    if !is_general {
        return Ok(None);
    }
    let has_blank =
        |first: usize| (first..first + width).filter_map(|index| lines.get(index).row()).any(Row::has_blank);
    let are_squares = size.is_none() && width > 2 && count >= 2 * width && has_blank(0) && has_blank(width);
    Ok(Some(match (are_squares, lines.may_repeat) {
        (true, true) => found(lines, count, Err(Fault::TallOrSeveral), size),
        (true, false) => found(lines, width, board(lines, 0, width, size), size),
        (false, _) => found(lines, count, board(lines, 0, count, size), size),
    }))
}
