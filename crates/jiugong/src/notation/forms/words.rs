//! Words between separators: a row such as `7,1,3`, a board such as `7 1 3/4 0 6/2 5 8`, or several boards.

use super::{Fault, Grid, NamedGoal, Size};
use crate::notation::shape::grid;
use crate::notation::token::{self, Row, compact, words};

/// What stands on a line. Its size may still depend on a size line.
pub(crate) enum Written {
    /// A row of a grid, or a flat board.
    Row(Row),
    Rows(Vec<Row>),
    Name(NamedGoal),
    Faulty(Fault),
}

impl Written {
    pub(crate) fn allow_repeats(&mut self) {
        match self {
            Self::Row(row) => row.may_repeat = true,
            Self::Rows(rows) => rows.iter_mut().for_each(|row| row.may_repeat = true),
            Self::Name(_) | Self::Faulty(_) => {}
        }
    }

    /// As a whole board, with its leading index.
    pub(crate) fn board(&self, size: Option<Size>) -> Result<(Grid, Option<u32>), Fault> {
        match self {
            Self::Row(row) => row.flat(size),
            Self::Rows(rows) => grid(rows).map(|board| (board, None)).or_else(|fault| indexed(rows).ok_or(fault)),
            Self::Name(_) => Err(Fault::LoneGoal),
            Self::Faulty(fault) => Err(fault.clone()),
        }
    }
}

/// As in `12 7 1 3/4 0 6/2 5 8`.
fn indexed(rows: &[Row]) -> Option<(Grid, Option<u32>)> {
    let index =
        rows[0].index().filter(|_| rows.len() > 2 && rows[0].cells.len() > 2 && rows.iter().any(Row::has_blank))?;
    let first = Row { cells: rows[0].cells[1..].to_vec(), ..Row::default() };
    grid([&first].into_iter().chain(&rows[1..]))
        .ok()
        .filter(|board| board.size().cells() >= 9 && board.is_ordinary())
        .zip(Some(Some(index)))
}

/// The rows of one board, unless they make none and are flat boards themselves.
pub(super) fn one_or_many(rows: Vec<Row>, size: Option<Size>) -> Vec<Written> {
    let is_board = |row: &Row| (size.is_some() || row.cells.len() >= 9) && row.flat(size).is_ok();
    let are_many = rows.len() > 1 && rows.iter().any(is_board) && grid(&rows).is_err();
    if are_many { rows.into_iter().map(Written::Row).collect() } else { vec![Written::Rows(rows)] }
}

pub(super) fn read(text: &str, size: Option<Size>) -> Result<Vec<Written>, Fault> {
    // One hyphen may be the blank. Several, between cells, part them.
    if text.contains('-') && regex!(r"\w-\w+-\w|\w - \w+ - \w").is_match(text) {
        return read(&text.replace('-', " "), size);
    }
    let has_slash = text.contains('/');
    let is_column = size.is_some_and(|size| size.width() == 1 && size.cells() != text.trim().len());
    let compact: Option<Vec<Row>> = words(text).map(compact).collect();
    let mut rows = match compact.filter(|rows| !rows.is_empty() && !is_column && !text.contains('|')) {
        Some(rows) if rows.len() == 1 || rows.iter().any(|row| row.cells.len() >= 9) => rows,
        // A slash shows that these are rows even if they make no board. Without one, `10 23` may be two tiles.
        Some(rows) if has_slash && (rows[0].cells.len() > 2 || grid(&rows).is_ok()) => rows,
        Some(rows) if rows[0].cells.len() > 2 && grid(&rows).is_ok() => rows,
        _ => token::rows(text)?,
    };
    let has_stray_tab =
        rows.len() > 1 && text.contains('\t') && !text.contains(['/', ';', '|', ',']) && rows[0].cells.len() < 9;
    Ok(match rows.len() {
        0 => Vec::new(),
        1 if !has_slash || rows[0].is_compact => vec![Written::Row(rows.remove(0))],
        _ if has_stray_tab && grid(&rows).is_err() => read(&text.replace('\t', " "), size)?,
        _ => one_or_many(rows, size),
    })
}
