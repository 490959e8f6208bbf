//! The tokeniser: a stretch of text without brackets, as rows of cells.

use super::clean::quoted;
use crate::puzzle::Size;

/// Compact strings, a character a cell, go up to 5x5.
const MAX_COMPACT: usize = 25;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    /// 0 is the blank.
    pub(super) cells: Vec<u32>,
    /// Written as one word, a character a cell.
    pub(super) compact: bool,
    /// Empty fields before and after the cells. They may be padding, a border, or the blank.
    pub(super) margins: [usize; 2],
    /// In a short row set apart by spaces, a bit for each column of text that is written on.
    pub(super) ink: u128,
    /// The columns of text that such a row spans, trailing spaces included.
    pub(super) reach: usize,
}

impl Row {
    pub(super) fn of_word(cells: Vec<u32>) -> Self {
        Self { cells, compact: true, ..Self::default() }
    }
}

/// The cell that a word names.
pub(super) fn cell(word: &str) -> Option<u32> {
    const BLANKS: [&str; 12] = [".", "x", "_", "*", "-", "-1", "none", "null", "nil", "nan", "空", "空格"];
    let whole = word
        .split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'))
        .map_or(word, |parts| parts.0);
    if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return whole.parse().ok();
    }
    let underscores = word.len() > 1 && (word.bytes().all(|byte| byte == b'_') || word == "--" || word == "..");
    if underscores || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(word)) {
        return Some(0);
    }
    word.parse::<char>().ok()?.to_digit(16)
}

/// A word read a character a cell. Letters count on from 10.
pub(super) fn compact(word: &str) -> Option<Vec<u32>> {
    let radix = if word.len() > 16 { MAX_COMPACT as u32 } else { 16 };
    let mut cells = Vec::with_capacity(word.len().min(MAX_COMPACT));
    for character in word.chars().take(MAX_COMPACT + 2) {
        cells.push(match character {
            '.' | 'x' | 'X' | '_' | '*' | '-' | '空' => 0,
            _ => character.to_digit(radix)?,
        });
    }
    (2..=MAX_COMPACT + 1).contains(&cells.len()).then_some(cells)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ',', ';', '|', '/', '"', '\'', '\n']).filter(|word| !word.is_empty())
}

/// From strongest to weakest. The strongest that is present parts rows if there are weaker ones inside
/// its fields, and cells if not. A slash always parts rows.
const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];

/// The rows in `text`, and whether it showed where they end.
pub(super) fn rows(text: &str) -> Result<(Vec<Row>, bool), String> {
    let Some(separator) = SEPARATORS.into_iter().find(|&separator| text.contains(separator)) else {
        return Ok((vec![spaced_row(text)?], false));
    };
    let filled = || text.split(separator).filter(|field| words(field).next().is_some());
    if separator != '/' && filled().all(|field| words(field).nth(1).is_none()) {
        return Ok((vec![delimited_row(text, separator)?], false));
    }
    let mut all = Vec::new();
    for field in filled() {
        all.extend(rows(field)?.0);
        if all.len() > Size::MAX_CELLS {
            return Err(too_many_cells());
        }
    }
    let shaped = separator == '/' || all.len() > 1;
    Ok((all, shaped))
}

pub(super) fn too_many_cells() -> String {
    crate::puzzle::SizeError::TooLarge.to_string()
}

fn checked_cell(word: &str) -> Result<u32, String> {
    cell(word).ok_or_else(|| format!("{} is not a tile or a blank", quoted(word)))
}

fn spaced_row(text: &str) -> Result<Row, String> {
    if text.contains(['"', '\'']) && text.contains("\"\"") | text.contains("''") {
        return spaced_row(&text.replace("\"\"", " 0 ").replace("''", " 0 "));
    }
    let mut row = Row::default();
    for word in words(text) {
        // One more than the most, for a leading index.
        if row.cells.len() > Size::MAX_CELLS {
            return Err(too_many_cells());
        }
        row.cells.push(checked_cell(word)?);
    }
    if row.cells.len() < 9 && text.len() < 128 && text.is_ascii() {
        row.ink = text.bytes().rev().fold(0, |ink, byte| ink << 1 | u128::from(byte != b' '));
        row.reach = text.len();
    }
    Ok(row)
}

fn delimited_row(text: &str, separator: char) -> Result<Row, String> {
    let mut row = Row::default();
    let mut empties = 0;
    for field in text.split(separator) {
        let Some(word) = words(field).next() else {
            empties += 1;
            continue;
        };
        if row.cells.len() + empties > Size::MAX_CELLS {
            return Err(too_many_cells());
        }
        if row.cells.is_empty() {
            row.margins[0] = empties;
        } else {
            row.cells.resize(row.cells.len() + empties, 0);
        }
        empties = 0;
        row.cells.push(checked_cell(word)?);
    }
    row.margins[1] = empties;
    Ok(row)
}
