//! A general board with a row on each line, or flat on one.
//!
//! Any rows make such a board, so its tiles do not show where it ends. It goes on to a gap, a title or its stated height.

use super::found::{Reading, Taken};
use super::rows::{board, is_apart, take};
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::shape::{MIN_FLAT_CELLS, square};
use crate::notation::token::{Row, Token};
use crate::notation::window::Lines;
use crate::puzzle::{Problem, Size};
use crate::report::Fault;

fn may_be_flat(row: &Row) -> bool {
    let has_room = || row.has_blank() || row.cells.contains(&Token::Free);
    row.cells.len() >= MIN_FLAT_CELLS && square(row.cells.len()).is_some() && has_room()
}

/// `distinct` is how many rows from the first have no tile twice. It declines if those and the next are ordinary.
pub(super) fn read(lines: &mut Lines, size: Option<Size>, distinct: usize) -> Reading {
    let Some(first) = lines.get(0).row() else { return Ok(None) };
    let width = first.cells.len();
    let looks_flat = may_be_flat(first);
    if lines.get(0).is_all_walls() && lines.peek(1)?.is_none_or(|next| next.width() != width) {
        // It only draws a line.
        return Ok(Some(Taken::one_line(Vec::new())));
    }
    let is_sized_flat = size.is_some_and(|size| width >= size.cells());
    let is_double_spaced = !is_sized_flat && lines.peek(1)?.is_some_and(|second| second.after_gap) && !looks_flat;
    let goes_on = |line: &Line| line.role() == Role::Unstated && !is_apart(line, width, is_double_spaced);
    let is_second_row =
        |line: &Line| goes_on(line) && line.row().is_none_or(|row| row.cells.len() == width && !may_be_flat(row));
    let is_flat = is_sized_flat || looks_flat && size.is_none() && !lines.peek(1)?.is_some_and(is_second_row);
    let height = match size {
        _ if is_flat => 1,
        Some(size) => size.height(),
        // One row too many, so that a board that is too large is refused, not cut.
        None => Problem::MAX_CELLS / width + 1,
    };
    let size_line = lines.get(0).size;
    // One row more shows whether the first is a size line.
    let most = height + usize::from(size_line.is_some() && !is_flat);

    let mut count = 0;
    let mut is_general = lines.may_repeat;
    while count < most
        && (is_general || count <= distinct)
        && let Some(line) = lines.peek(count)?
        && (count == 0 || goes_on(line))
    {
        is_general = is_general || line.row().is_some_and(Row::is_general);
        count += 1;
    }
    if !is_general {
        return Ok(None);
    }
    if let Some(size_line) = size_line
        && count > 1
    {
        let fits_the_rest = [[width, count - 1], [count - 1, width]].contains(&size_line.sides);
        let is_size = size_line.is_width_first || size.is_some() || board(lines, 0, count, size).is_err();
        if !lines.get(0).is_like(lines.get(1)) || fits_the_rest && is_size {
            return Ok(None);
        }
        if fits_the_rest && lines.may_repeat {
            return Ok(Some(take(lines, count, Err(Fault::SizeOrRow), size)));
        }
    }
    Ok(Some(first_board(lines, count.min(height), width, size)))
}

/// In a run of `count` rows.
fn first_board(lines: &Lines, count: usize, width: usize, size: Option<Size>) -> Taken {
    let take_rows = |count: usize| take(lines, count, board(lines, 0, count, size), size);
    // Between two ordinary boards, a row of walls only draws a line.
    if let Some(rows) = (2..count - 1).find(|&index| lines.get(index).is_all_walls())
        && board(lines, 0, rows, size).is_ok_and(|board| board.grid.is_ordinary())
        && board(lines, 0, count, size).is_err()
    {
        return Taken { lines: rows + 1, ..take_rows(rows) };
    }
    let square_has_blank =
        |first: usize| (first..first + width).filter_map(|index| lines.get(index).row()).any(Row::has_blank);
    let may_be_several =
        size.is_none() && width >= 3 && count >= 2 * width && square_has_blank(0) && square_has_blank(width);
    if !may_be_several {
        take_rows(count)
    } else if lines.may_repeat {
        take(lines, count, Err(Fault::TallOrSeveral), size)
    } else {
        take_rows(width)
    }
}
