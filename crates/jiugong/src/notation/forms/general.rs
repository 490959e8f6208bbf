//! A general board with a row on each line, or flat on one.
//!
//! Any rows make such a board, so its tiles do not show where it ends. It goes on to a gap, a title or its stated height.

use std::io;

use super::found::{Reading, Taken};
use super::rows::{board, is_apart, take};
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::shape::{Stack, grid};
use crate::notation::token::Row;
use crate::notation::window::Lines;
use crate::puzzle::{Problem, Size};
use crate::report::Fault;

/// `distinct` is how many rows from the first have no tile twice. It declines if those and the next are ordinary.
/// `is_marked` is whether a title calls the board a start or a goal.
pub(super) fn read(lines: &mut Lines, size: Option<Size>, distinct: usize, is_marked: bool) -> Reading {
    let Some(first) = lines.get(0).row() else { return Ok(None) };
    let width = first.cells.len();
    let looks_flat = first.may_be_flat();
    let may_repeat = lines.dialect.may_repeat;
    if lines.get(0).is_all_walls() && lines.peek(1)?.is_none_or(|next| next.width() != width) {
        // It only draws a line.
        return Ok(Some(Taken::one_line(Vec::new())));
    }
    let is_sized_flat = size.is_some_and(|size| width >= size.cells());
    // A title such as `A*` could be a row, but no other follows it.
    if lines.get(0).is_remark && !looks_flat && !is_sized_flat {
        let has_next = lines.peek(1)?.is_some();
        if !has_next || !lines.get(1).is_bare_row(width) || !lines.get(1).is_like(lines.get(0)) {
            return Ok(None);
        }
    }
    let is_double_spaced = !is_sized_flat && lines.peek(1)?.is_some_and(|second| second.after_gap) && !looks_flat;
    // A row with many letters, such as `9 A B C`, could be a remark by itself.
    let is_lettered = |line: &Line| line.is_bare_row(width) && (is_double_spaced || !line.after_gap);
    let goes_on =
        |line: &Line| line.role() == Role::Unstated && (!is_apart(line, width, is_double_spaced) || is_lettered(line));
    let is_flat = is_sized_flat || looks_flat && size.is_none() && is_flat_board(lines, goes_on)?;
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
    let mut is_general = may_repeat;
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
        // `2 x 3` may be a row with a blank in it, and `2x3` one with the caller's mark for a wall.
        let has_wall = lines.get(0).row().is_some_and(Row::is_general);
        let may_be_row =
            size_line.sides[0] != size_line.sides[1] && (has_wall || may_repeat && !lines.get(0).is_compact());
        let is_size = size.is_some()
            || if size_line.is_width_first { !may_be_row } else { board(lines, 0, count, size).is_err() };
        if !lines.get(0).is_like(lines.get(1)) || fits_the_rest && is_size {
            return Ok(None);
        }
        if fits_the_rest && may_repeat {
            return Ok(Some(take(lines, count, Err(Fault::SizeOrRow), size)));
        }
    }
    if looks_flat && size.is_none() && may_repeat && !is_marked {
        let rows: Vec<&Row> = (0..count).filter_map(|index| lines.get(index).row()).collect();
        if Stack::of(&rows) == Stack::Unclear {
            return Ok(Some(take(lines, count, Err(Fault::WideOrSeveral), size)));
        }
    }
    Ok(Some(first_board(lines, count.min(height), width, size)))
}

/// Whether the first line, which could be a flat board, is one, and not the top row of a wide board.
fn is_flat_board(lines: &mut Lines, goes_on: impl Fn(&Line) -> bool) -> io::Result<bool> {
    if !lines.peek(1)?.is_some_and(goes_on) {
        return Ok(true);
    }
    let (Some(first), Some(second)) = (lines.get(0).row(), lines.get(1).row()) else { return Ok(false) };
    Ok(if first.cells.len() != second.cells.len() {
        true
    } else if lines.dialect.may_repeat {
        Stack::of(&[first, second]) == Stack::Boards
    } else {
        second.may_be_flat() && grid([first, second]).is_err()
    })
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
    } else if lines.dialect.may_repeat {
        take(lines, count, Err(Fault::TallOrSeveral), size)
    } else {
        take_rows(width)
    }
}
