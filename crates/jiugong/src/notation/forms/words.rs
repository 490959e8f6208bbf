//! Words between separators: a row such as `7,1,3`, a board such as `7 1 3/4 0 6/2 5 8`, or several boards.

use crate::notation::shape::{Indexed, MIN_FLAT_CELLS, grid};
use crate::notation::token::{self, Row, compact, words};
use crate::puzzle::{Goal, Size};
use crate::report::Fault;

/// What stands on a line. Its size may still depend on a size line.
pub(crate) enum Written {
    /// A row of a grid, or a flat board.
    Row(Row),
    Rows(Vec<Row>),
    Name(Goal),
    Faulty(Fault),
}

impl Written {
    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    pub(crate) fn allow_repeats(&mut self) {
        match self {
            Self::Row(row) => row.may_repeat = true,
            Self::Rows(rows) => {
                for row in rows {
                    row.may_repeat = true;
                }
            }
            Self::Name(_) | Self::Faulty(_) => {}
        }
    }

    /// As a whole board.
    pub(super) fn board(&self, size: Option<Size>) -> Result<Indexed, Fault> {
        match self {
            Self::Row(row) => row.flat(size),
            Self::Rows(rows) => match grid(rows) {
                Ok(grid) => Ok(grid.into()),
                Err(fault) => after_index(rows).ok_or(fault),
            },
            Self::Name(_) => Err(Fault::LoneGoal),
            Self::Faulty(fault) => Err(fault.clone()),
        }
    }
}

/// As in `12 7 1 3/4 0 6/2 5 8`. In a smaller board, a number too many is more likely a slip.
fn after_index(rows: &[Row]) -> Option<Indexed> {
    let index = rows[0].index()?;
    if rows.len() < 3 || rows[0].cells.len() < 3 || !rows.iter().any(Row::has_blank) {
        return None;
    }
    let first = Row { cells: rows[0].cells[1..].to_vec(), ..Row::default() };
    let grid = grid([&first].into_iter().chain(&rows[1..])).ok()?;
    if grid.size().cells() < MIN_FLAT_CELLS || !grid.is_ordinary() {
        return None;
    }
    Some(Indexed { grid, index: Some(index) })
}

/// The rows of one board, unless they make none and are flat boards themselves.
pub(super) fn one_or_many(rows: Vec<Row>, size: Option<Size>) -> Vec<Written> {
    let is_board = |row: &Row| (size.is_some() || row.cells.len() >= MIN_FLAT_CELLS) && row.flat(size).is_ok();
    let are_many = rows.len() > 1 && rows.iter().any(is_board) && grid(&rows).is_err();
    if are_many { rows.into_iter().map(Written::Row).collect() } else { vec![Written::Rows(rows)] }
}

/// Each word as a row of its own, as in `713/406/258`, if that is what the text means.
fn compact_rows(text: &str, size: Option<Size>) -> Option<Vec<Row>> {
    let rows: Vec<Row> = words(text).map(compact).collect::<Option<_>>()?;
    let is_column = size.is_some_and(|size| size.width() == 1 && size.cells() != text.trim().len());
    if rows.is_empty() || is_column || text.contains('|') {
        return None;
    }
    let is_wide = rows[0].cells.len() > 2;
    let are_rows = if rows.len() == 1 || rows.iter().any(|row| row.cells.len() >= MIN_FLAT_CELLS) {
        true
    } else if text.contains('/') {
        // A slash shows that these are rows even if they make no board.
        is_wide || grid(&rows).is_ok()
    } else {
        // `10 23` may be two tiles.
        is_wide && grid(&rows).is_ok()
    };
    are_rows.then_some(rows)
}

pub(super) fn read(text: &str, size: Option<Size>) -> Result<Vec<Written>, Fault> {
    // One hyphen may be the blank. Several, between cells, part them.
    if text.contains('-') && regex!(r"\w-\w+-\w|\w - \w+ - \w").is_match(text) {
        return read(&text.replace('-', " "), size);
    }
    let mut rows = match compact_rows(text, size) {
        Some(rows) => rows,
        None => token::rows(text)?,
    };
    let has_stray_tab = rows.len() > 1
        && text.contains('\t')
        && !text.contains(['/', ';', '|', ','])
        && rows[0].cells.len() < MIN_FLAT_CELLS;
    Ok(match rows.len() {
        0 => Vec::new(),
        1 if !text.contains('/') || rows[0].is_compact => vec![Written::Row(rows.remove(0))],
        _ if has_stray_tab && grid(&rows).is_err() => read(&text.replace('\t', " "), size)?,
        _ => one_or_many(rows, size),
    })
}
