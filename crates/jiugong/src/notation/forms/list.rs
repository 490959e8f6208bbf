//! Lists and arrays as programming languages print them, such as `[[7, 1, 3], [4, 0, 6], [2, 5, 8]]`.

use std::borrow::Cow;

use regex_lite::Captures;

use super::words::{self, Written, one_or_many};
use crate::notation::marks::Dialect;
use crate::notation::shape::{MIN_FLAT_CELLS, grid, has_room, square};
use crate::notation::token::{self, Row, Token, has_several_words};
use crate::puzzle::Size;
use crate::report::{Fault, quoted};

pub(crate) const MAX_DEPTH: usize = 8;
pub(crate) const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

pub(crate) fn check_brackets(text: &str) -> Result<(), Fault> {
    let mut closers = Vec::new();
    for bracket in text.chars().filter(|each| BRACKETS.contains(each)) {
        if let Some(kind) = OPENERS.iter().position(|&opener| opener == bracket) {
            if closers.len() == MAX_DEPTH {
                return Err(Fault::TooDeep(MAX_DEPTH));
            }
            closers.push(CLOSERS[kind]);
        } else {
            let closer = closers.pop().ok_or(Fault::Unopened(bracket))?;
            if closer != bracket {
                return Err(Fault::Unclosed(closer));
            }
        }
    }
    match closers.pop() {
        Some(closer) => Err(Fault::Unclosed(closer)),
        None => Ok(()),
    }
}

/// Several words in quotes become a list, and empty quotes the blank. `Some(3)` becomes 3, and `[4] [ ] [6]` a row.
fn simplified(text: &str) -> Cow<'_, str> {
    if !text.contains(['"', '\'', '(']) && (text.contains(',') || !text.contains('[')) {
        return text.into();
    }
    if regex!(r"^(?:\s*\[ *[^\s\[\]]{0,3} *\]){2,}\s*$").is_match(text) {
        return text.replace('[', "").replace(']', "|").trim_end().to_owned().into();
    }
    let simple = |found: &Captures| {
        let inside = found.iter().skip(1).flatten().map(|inside| inside.as_str().trim()).find(|text| !text.is_empty());
        match inside {
            None => " _ ".to_owned(),
            Some(text) if has_several_words(text) => format!("[{text}]"),
            Some(text) => format!(" {text} "),
        }
    };
    regex!(r#""([^"\n]*)"|'([^'\n]*)'|[\w.]*(?:Some|int\d*|float\d*|Optional)\(([^(),]+)\)"#).replace_all(text, simple)
}

/// Quotes show where a space stands even at an end, as in `" 12345678"` or `["412", "673", "85 "]`.
fn with_spaced_strings(text: &str, size: Option<Size>, dialect: &Dialect) -> Option<Vec<Row>> {
    let inside = text.trim().trim_matches(BRACKETS).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
    words::with_space_as_blank(&regex!(r#"["'],\s*["']"#).replace_all(inside, "/"), size, &dialect.marks)
}

/// Innermost lists that stand side by side.
struct Group<'a> {
    /// Whether another list encloses them.
    is_nested: bool,
    /// What is between the brackets of each.
    members: Vec<&'a str>,
}

/// Text without brackets is read as words. Otherwise the innermost lists are the rows or the boards, and those that
/// stand together in one list belong together.
pub(crate) fn read(text: &str, size: Option<Size>, dialect: &Dialect) -> Result<Vec<Written>, Fault> {
    if let Some(rows) = with_spaced_strings(text, size, dialect) {
        return Ok(vec![Written::of(rows)]);
    }
    let text = &*simplified(text);
    if !text.contains(BRACKETS) {
        return words::read(text, size, dialect);
    }
    let mut all = Vec::new();
    let mut group = None;
    let mut depth = 0_isize;
    let mut after_opener = false;
    for piece in text.split_inclusive(BRACKETS) {
        let content = piece.strip_suffix(BRACKETS).unwrap_or(piece);
        let closes = piece.ends_with(CLOSERS);
        // The parentheses of a call are no list.
        if piece.ends_with(['[', '{']) {
            depth += 1;
        } else if piece.ends_with([']', '}']) {
            depth -= 1;
        }
        let is_innermost = after_opener && closes;
        if !is_innermost {
            check_no_tile(content)?;
            if closes && let Some(group) = group.take() {
                all.append(&mut together(&group, size, dialect));
            }
        } else if !content.trim().is_empty() {
            let group = group.get_or_insert_with(|| Group { is_nested: depth > 0, members: Vec::new() });
            group.members.push(content);
        }
        after_opener = piece.ends_with(OPENERS);
    }
    if let Some(group) = group {
        all.append(&mut together(&group, size, dialect));
    }
    Ok(all)
}

/// Beside lists there may stand only names and punctuation, as in `vec![`: a tile there would be lost.
fn check_no_tile(text: &str) -> Result<(), Fault> {
    for word in token::words(text) {
        let is_name = word.contains(char::is_alphabetic) || word.len() == 1;
        let is_no_tile = matches!(Token::of(word), None | Some(Token::Letter(_) | Token::Wall));
        if word != "." && !(is_name && is_no_tile) {
            return Err(Fault::Stray(quoted(word)));
        }
    }
    Ok(())
}

/// Lists that stand side by side are the rows of one board, or boards of their own.
fn together(group: &Group, size: Option<Size>, dialect: &Dialect) -> Vec<Written> {
    if let Some(rows) = column(group, dialect) {
        return vec![Written::Rows(rows)];
    }
    let mut members: Vec<Written> = group.members.iter().flat_map(|list| innermost(list, size, dialect)).collect();
    let rows: Vec<Row> = members.iter().filter_map(Written::row).cloned().collect();
    // As in `[[1, 2, 0]]`.
    if members.len() == 1
        && group.is_nested
        && size.is_none()
        && rows.iter().any(|row| !row.is_compact && row.packed.is_none())
    {
        let may_be_flat = square(rows[0].cells.len()).is_some();
        return vec![if may_be_flat { Written::Faulty(Fault::RowOrFlat) } else { Written::Rows(rows) }];
    }
    if rows.len() > 1 && rows.len() == members.len() {
        return one_or_many(rows, size, dialect);
    }
    // Beside a fault, short rows are the rest of its board.
    let has_fault = members.iter().any(|each| matches!(each, Written::Faulty(_)));
    if has_fault && rows.iter().any(|row| row.flat(size).is_err() || row.cells.len() < MIN_FLAT_CELLS) {
        members.retain(|each| each.row().is_none());
    }
    members
}

/// Lists of one tile each, as in `[[1], [0], [10]]`, whose longer numbers would else be compact rows.
fn column(group: &Group, dialect: &Dialect) -> Option<Vec<Row>> {
    let row = |list: &&str| {
        let cell = Token::marked(list.trim().trim_end_matches(','), &dialect.marks)?;
        Some(Row { cells: vec![cell], may_repeat: dialect.may_repeat, ..Row::default() })
    };
    let rows = group.members.iter().map(row).collect::<Option<Vec<_>>>()?;
    let has_short_word = group.members.iter().any(|list| list.trim().len() == 1);
    (has_short_word && grid(&rows).is_ok_and(|grid| has_room(&grid))).then_some(rows)
}

/// A last comma means nothing, and line breaks show a list's shape only if nothing else does.
fn innermost(list: &str, size: Option<Size>, dialect: &Dialect) -> Vec<Written> {
    let list = list.trim().trim_end_matches(',');
    let mut read = words::read(&list.replace(['\n', '\t'], " "), size, dialect);
    let has_rows = list.split_once('\n').is_some_and(|(first, _)| has_several_words(first));
    if has_rows && matches!(read.as_deref(), Ok([Written::Row(row)]) if size.or(square(row.cells.len())).is_none()) {
        read = words::read(&regex!(r",?\s*\n").replace_all(list, "/"), size, dialect);
    }
    read.unwrap_or_else(|fault| vec![Written::Faulty(fault)])
}
