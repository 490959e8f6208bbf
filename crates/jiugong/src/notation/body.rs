//! The cells on a line, once its label is off: a row, a whole board, or several boards.

use super::brackets::{self, Group};
use super::row::{self, Row};
use super::shape;
use crate::puzzle::{Board, Size};

#[derive(Debug)]
pub(super) enum Body {
    /// Only a title or a size line.
    Nothing,
    /// A row of a grid, or a flat board.
    Row(Row),
    /// A whole board without row breaks, and the size that its record gives.
    Flat(Row, Option<Size>),
    /// A whole board, row by row.
    Rows(Vec<Row>),
    /// A board that took the shortcut.
    Board(Board),
    Bad(String),
}

/// Each with the line breaks before it.
pub(super) fn bodies(text: &str, size: Option<Size>) -> Result<Vec<(usize, Body)>, String> {
    if !text.contains(|each| "[](){}".contains(each)) {
        return Ok(unbracketed(text, size)?.into_iter().map(|body| (0, body)).collect());
    }
    let mut bodies = Vec::new();
    for group in brackets::groups(text)? {
        let found = bracketed(&group, size).unwrap_or_else(|cause| vec![Body::Bad(cause)]);
        bodies.extend(found.into_iter().map(|body| (group.offset, body)));
    }
    match bodies.as_slice() {
        [(_, Body::Bad(cause))] => Err(cause.clone()),
        _ => Ok(bodies),
    }
}

fn unbracketed(text: &str, size: Option<Size>) -> Result<Vec<Body>, String> {
    if let Some(bodies) = compact_words(text, size) {
        return Ok(bodies);
    }
    let (mut rows, shaped) = row::rows(text)?;
    rows.retain(|row| !row.cells.is_empty());
    drop_index(&mut rows);
    Ok(match rows.len() {
        0 => Vec::new(),
        1 if !shaped || !text.contains('/') => rows.into_iter().map(Body::Row).collect(),
        _ => one_or_many(rows, size),
    })
}

/// Words that are read a character a cell: one row, whole boards, or the rows of one board.
fn compact_words(text: &str, size: Option<Size>) -> Option<Vec<Body>> {
    let is_whole = |cells: &Vec<u32>| {
        cells.len() >= 8 && size.is_none_or(|size| size.width() != cells.len())
            || size.is_some_and(|size| size.cells() == cells.len())
    };
    let words: Vec<&str> = row::words(text).take(if text.contains(['"', '\'']) { usize::MAX } else { 32 }).collect();
    if words.len() == 32 && row::words(text).nth(32).is_some() {
        return None;
    }
    if let [word] = words[..] {
        let is_column_cell = size.is_some_and(|size| size.width() == 1 && size.cells() != word.len());
        let cells = row::compact(word).filter(|_| !is_column_cell && !text.contains('|'))?;
        return Some(vec![if is_whole(&cells) {
            Body::Flat(Row::of_word(cells), None)
        } else {
            Body::Row(Row::of_word(cells))
        }]);
    }
    let indexed = words.first()?.len() < 8 && words[1].len() >= 9 && words[0].bytes().all(|byte| byte.is_ascii_digit());
    let rows: Vec<Vec<u32>> =
        words[usize::from(indexed)..].iter().map(|word| row::compact(word)).collect::<Option<_>>()?;
    if rows.iter().all(|cells| cells.len() >= 9) {
        return Some(rows.into_iter().map(|cells| Body::Flat(Row::of_word(cells), None)).collect());
    }
    let rows: Vec<Row> = rows.into_iter().map(Row::of_word).collect();
    let makes_board = shape::grid(&rows.iter().collect::<Vec<_>>()).is_ok();
    // A slash shows that these are rows even if they make no board. Without one, `10 23` may be two tiles.
    let are_rows = if text.contains('/') {
        makes_board || rows[0].cells.len() > 2
    } else {
        makes_board && rows[0].cells.len() > 2
    };
    are_rows.then(|| vec![Body::Rows(rows)])
}

/// A number of its own before the rows, or one too many in the first row, is an index.
fn drop_index(rows: &mut Vec<Row>) {
    let widths: Vec<usize> = rows.iter().take(3).map(|row| row.cells.len()).collect();
    let is_board = |rows: &[Row]| shape::grid(&rows.iter().collect::<Vec<_>>()).is_ok();
    match widths[..] {
        [1, (9..)] => drop(rows.remove(0)),
        [first, second, third] if first == second + 1 && second == third && second > 1 => {
            let index = rows[0].cells.remove(0);
            if !is_board(rows) {
                rows[0].cells.insert(0, index);
            }
        }
        _ => {}
    }
}

/// The rows of one board, unless they make none and are flat boards themselves.
fn one_or_many(rows: Vec<Row>, size: Option<Size>) -> Vec<Body> {
    let is_flat_board = |row: &Row| (size.is_some() || row.cells.len() >= 9) && shape::flat(row, size).is_ok();
    if rows.len() > 1 && rows.iter().any(is_flat_board) && shape::grid(&rows.iter().collect::<Vec<_>>()).is_err() {
        return rows.into_iter().map(|row| Body::Flat(row, None)).collect();
    }
    vec![Body::Rows(rows)]
}

fn bracketed(group: &Group, size: Option<Size>) -> Result<Vec<Body>, String> {
    // In a list an empty string is the blank, and a last comma means nothing.
    let tidy = |list: &String| {
        let list = ["''", "\"\"", "' '", "\" \""]
            .iter()
            .fold(list.clone(), |list, empty| if list.contains(',') { list.replace(empty, "0") } else { list });
        list.trim().trim_end_matches(',').replace(['\n', '\t'], " ")
    };
    if let ([list], false) = (&group.lists[..], group.nested) {
        let bodies = unbracketed(&tidy(list), size)?;
        // Line breaks in a flat list show its shape only if nothing else does.
        return match &bodies[..] {
            [Body::Row(row)]
                if list.trim().contains('\n') && size.is_none() && shape::square(row.cells.len()).is_none() =>
            {
                let lines = list.lines().map(|line| row::rows(line.trim().trim_end_matches(',')));
                let rows: Vec<Row> = lines
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .flat_map(|rows| rows.0)
                    .filter(|row| !row.cells.is_empty())
                    .collect();
                Ok(if rows.len() > 1 && rows[0].cells.len() > 1 { vec![Body::Rows(rows)] } else { bodies })
            }
            _ => Ok(bodies),
        };
    }
    let mut rows = Vec::new();
    for list in &group.lists {
        rows.extend(row::rows(&tidy(list))?.0);
    }
    match (&rows[..], size) {
        ([row], Some(_)) => Ok(vec![Body::Flat(row.clone(), None)]),
        ([row], None) if shape::square(row.cells.len()).is_some() => {
            Err("this may be one row or one flat board; give --size WxH".to_owned())
        }
        _ => Ok(one_or_many(rows, size)),
    }
}
