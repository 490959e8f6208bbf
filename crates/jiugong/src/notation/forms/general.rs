//! A general board with a row on each line, or flat on one.
//!
//! Any rows make such a board, so its tiles do not show where it ends. It goes on to a gap, a title or its stated height.

use super::grid::{board, found, is_apart};
use super::{Fault, Found, Line, Lines, Reading, Role, Size};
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
    let size_line = lines.get(0).size;
    // One row more shows whether the first is a size line.
    let most = height + usize::from(size_line.is_some() && !is_flat);

    let (mut count, mut is_general) = (0, lines.may_repeat);
    while count < most
        && (is_general || count <= distinct)
        && let Some(line) = lines.peek(count)?.filter(|line| count == 0 || goes_on(line))
    {
        (count, is_general) = (count + 1, is_general || line.row().is_some_and(Row::is_general));
    }
    if !is_general {
        return Ok(None);
    }
    if let Some(size_line) = size_line.filter(|_| count > 1) {
        let kind = |index: usize| lines.get(index).row().map(|row| (row.cells.len(), row.is_compact));
        let fits_the_rest = [[width, count - 1], [count - 1, width]].contains(&size_line.sides);
        let is_size = size_line.is_width_first || size.is_some() || board(lines, 0, count, size).is_err();
        if kind(0) != kind(1) || fits_the_rest && is_size {
            return Ok(None);
        } else if fits_the_rest && lines.may_repeat {
            return Ok(Some(found(lines, count, Err(Fault::SizeOrRow), size)));
        }
    }
    Ok(Some(first_board(lines, count.min(height), width, size)))
}

/// In a run of `count` rows.
fn first_board(lines: &Lines, count: usize, width: usize, size: Option<Size>) -> (Vec<Found>, usize) {
    let of = |count: usize| found(lines, count, board(lines, 0, count, size), size);
    let has_blank =
        |first: usize| (first..first + width).filter_map(|index| lines.get(index).row()).any(Row::has_blank);
    // Between two ordinary boards, a row of walls only draws a line.
    let is_ordinary = |&rows: &usize| board(lines, 0, rows, size).is_ok_and(|(board, _)| board.is_ordinary());
    let ruling = (2..count - 1).find(|&index| lines.get(index).is_all_walls()).filter(is_ordinary);
    match ruling.filter(|_| board(lines, 0, count, size).is_err()) {
        Some(rows) => (of(rows).0, rows + 1),
        None if size.is_some() || width < 3 || count < 2 * width || !has_blank(0) || !has_blank(width) => of(count),
        None if lines.may_repeat => found(lines, count, Err(Fault::TallOrSeveral), size),
        None => of(width),
    }
}
