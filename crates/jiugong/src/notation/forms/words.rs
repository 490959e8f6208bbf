//! Words between separators: a row such as `7,1,3`, a board such as `7 1 3/4 0 6/2 5 8`, or several boards.

use crate::notation::marks::{Dialect, Marks};
use crate::notation::shape::{Indexed, MIN_FLAT_CELLS, Stack, grid, has_room};
use crate::notation::token::{self, Row, compact, has_several_words, words};
use crate::puzzle::{Goal, Size};
use crate::report::Fault;

/// A 5x5 board with its slashes.
const MAX_COMPACT_BYTES: usize = 29;
/// The cells of a 3x2 board.
const MIN_SPACED_CELLS: usize = 6;

/// What stands on a line. Its size may still depend on a size line.
pub(crate) enum Written {
    /// A row of a grid, or a flat board.
    Row(Row),
    Rows(Vec<Row>),
    /// Rows that may be flat boards instead, unless something calls them a start or a goal.
    Wide(Vec<Row>),
    Name(Goal),
    Faulty(Fault),
}

impl Written {
    /// A single compact row is a flat board.
    pub(crate) fn of(mut rows: Vec<Row>) -> Self {
        if rows.len() == 1 { Self::Row(rows.remove(0)) } else { Self::Rows(rows) }
    }

    pub(super) fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    pub(crate) fn allow_repeats(&mut self) {
        match self {
            Self::Row(row) => row.may_repeat = true,
            Self::Rows(rows) | Self::Wide(rows) => {
                for row in rows {
                    row.may_repeat = true;
                }
            }
            Self::Name(_) | Self::Faulty(_) => {}
        }
    }

    /// As a whole board.
    pub(crate) fn board(&self, size: Option<Size>) -> Result<Indexed, Fault> {
        match self {
            Self::Row(row) => row.flat(size),
            Self::Rows(rows) | Self::Wide(rows) => match grid(rows) {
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

/// The rows of one board, unless they are flat boards themselves.
pub(super) fn one_or_many(mut rows: Vec<Row>, size: Option<Size>, dialect: &Dialect) -> Vec<Written> {
    for row in &mut rows {
        row.may_repeat = dialect.may_repeat;
    }
    let is_long = |row: &Row| row.cells.len() >= MIN_FLAT_CELLS || row.packed.is_some();
    let is_board = |row: &Row| (size.is_some() || is_long(row)) && row.flat(size).is_ok();
    let stack = if rows.len() < 2 || !rows.iter().any(is_board) {
        Stack::OneBoard
    } else if !grid(&rows).is_ok_and(|grid| has_room(&grid)) {
        Stack::Boards
    } else if !dialect.may_repeat {
        Stack::OneBoard
    } else if size.is_some() {
        Stack::Boards
    } else {
        Stack::of(&rows.iter().collect::<Vec<_>>())
    };
    match stack {
        Stack::Boards => rows.into_iter().map(Written::Row).collect(),
        Stack::Unclear => vec![Written::Wide(rows)],
        Stack::OneBoard => vec![Written::Rows(rows)],
    }
}

/// Compact rows, or one flat word, in which the only space is the blank: `8452 1736` or `412/673/8 5`.
pub(crate) fn with_space_as_blank(text: &str, size: Option<Size>, marks: &Marks) -> Option<Vec<Row>> {
    if text.len() > MAX_COMPACT_BYTES || text.bytes().filter(|&byte| byte == b' ').count() != 1 {
        return None;
    }
    let rows = text.replace(' ', "_").split('/').map(|word| compact(word, marks)).collect::<Option<Vec<_>>>()?;
    let board = match &rows[..] {
        // `12 3` is more likely a size, or a row of a grid.
        [row] if row.cells.len() < MIN_SPACED_CELLS => return None,
        [row] => row.flat(size).ok()?.grid,
        _ => grid(&rows).ok()?,
    };
    let blanks = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_blank()).count();
    (blanks == 1 && size.is_none_or(|size| size == board.size())).then_some(rows)
}

/// Each word as a row of its own, as in `713/406/258`, if that is what the text means.
fn compact_rows(text: &str, size: Option<Size>, marks: &Marks) -> Option<Vec<Row>> {
    let rows: Vec<Row> = words(text).map(|word| compact(word, marks)).collect::<Option<_>>()?;
    let is_column = size.is_some_and(|size| size.width() == 1 && size.cells() != text.trim().len());
    if rows.is_empty() || is_column || text.contains('|') {
        return None;
    }
    let is_wide = rows[0].cells.len() > 2;
    let are_rows = if rows.len() == 1 || rows.iter().any(|row| row.cells.len() >= MIN_FLAT_CELLS) {
        true
    } else if text.contains('/') {
        // A slash shows that these are rows even if they make no board, unless it has several words on one side.
        !text.split('/').any(has_several_words) && (is_wide || grid(&rows).is_ok())
    } else {
        // `10 23` may be two tiles. `312 456` would take three guesses: the cells, the shape and the blank.
        let is_plain = |found: Size| size == Some(found) || found.width() == found.height();
        is_wide && grid(&rows).is_ok_and(|grid| is_plain(grid.size()) || rows.iter().any(Row::has_blank))
    };
    are_rows.then_some(rows)
}

/// Numbers that make a board a digit a cell may still be one row of a larger board, so both readings are kept.
fn packed(text: &str, rows: &[Row], size: Option<Size>, marks: &Marks) -> Option<Row> {
    let are_boards = rows.len() > 1 && rows.iter().any(|row| row.cells.len() >= MIN_FLAT_CELLS);
    if are_boards || !has_several_words(text) || text.contains('/') {
        return None;
    }
    let board = if let [row] = rows { row.flat(size).ok()?.grid } else { grid(rows).ok()? };
    let numbers = token::rows(text, marks).ok()?.pop()?;
    Some(Row { packed: Some(Box::new(board)), ..numbers })
}

pub(super) fn read(text: &str, size: Option<Size>, dialect: &Dialect) -> Result<Vec<Written>, Fault> {
    let marks = &dialect.marks;
    // One hyphen may be the blank. Several, between cells, part them.
    if text.contains('-')
        && !marks.all().any(|mark| mark.contains('-'))
        && regex!(r"\w-\w+-\w|\w - \w+ - \w").is_match(text)
    {
        return read(&text.replace('-', " "), size, dialect);
    }
    let mut rows = match with_space_as_blank(text.trim(), size, marks).or_else(|| compact_rows(text, size, marks)) {
        Some(rows) => packed(text, &rows, size, marks).map_or(rows, |row| vec![row]),
        None => token::rows(text, marks)?,
    };
    let has_stray_tab = rows.len() > 1
        && text.contains('\t')
        && !text.contains(['/', ';', '|', ','])
        && rows[0].cells.len() < MIN_FLAT_CELLS;
    Ok(match rows.len() {
        0 => Vec::new(),
        1 if !text.contains('/') || rows[0].is_compact => vec![Written::Row(rows.remove(0))],
        // A slash always parts rows, however much they look like boards.
        _ if text.contains('/') => vec![Written::Rows(rows)],
        _ if has_stray_tab && grid(&rows).is_err() => read(&text.replace('\t', " "), size, dialect)?,
        _ => one_or_many(rows, size, dialect),
    })
}
