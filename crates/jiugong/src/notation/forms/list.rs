//! Lists and arrays as programming languages print them, such as `[[7, 1, 3], [4, 0, 6], [2, 5, 8]]`.

use std::borrow::Cow;

use regex_lite::Captures;

use super::words::{self, Written, one_or_many};
use crate::notation::shape::{MIN_FLAT_CELLS, square};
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

/// Innermost lists that stand side by side.
struct Group {
    /// Whether another list encloses them.
    is_nested: bool,
    members: Vec<Written>,
}

/// Text without brackets is read as words. Otherwise the innermost lists are the rows or the boards, and those that
/// stand together in one list belong together.
pub(crate) fn read(text: &str, size: Option<Size>) -> Result<Vec<Written>, Fault> {
    let text = &*simplified(text);
    if !text.contains(BRACKETS) {
        return words::read(text, size);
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
                all.append(&mut together(group, size));
            }
        } else if !content.trim().is_empty() {
            let group = group.get_or_insert_with(|| Group { is_nested: depth > 0, members: Vec::new() });
            group.members.append(&mut innermost(content, size));
        }
        after_opener = piece.ends_with(OPENERS);
    }
    if let Some(group) = group {
        all.append(&mut together(group, size));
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
fn together(Group { is_nested, mut members }: Group, size: Option<Size>) -> Vec<Written> {
    let rows: Vec<Row> = members.iter().filter_map(Written::row).cloned().collect();
    // As in `[[1, 2, 0]]`.
    if members.len() == 1 && is_nested && size.is_none() && rows.iter().any(|row| !row.is_compact) {
        let may_be_flat = square(rows[0].cells.len()).is_some();
        return vec![if may_be_flat { Written::Faulty(Fault::RowOrFlat) } else { Written::Rows(rows) }];
    }
    if rows.len() > 1 && rows.len() == members.len() {
        return one_or_many(rows, size);
    }
    // Beside a fault, short rows are the rest of its board.
    let has_fault = members.iter().any(|each| matches!(each, Written::Faulty(_)));
    if has_fault && rows.iter().any(|row| row.flat(size).is_err() || row.cells.len() < MIN_FLAT_CELLS) {
        members.retain(|each| each.row().is_none());
    }
    members
}

/// A last comma means nothing, and line breaks show a list's shape only if nothing else does.
fn innermost(list: &str, size: Option<Size>) -> Vec<Written> {
    let list = list.trim().trim_end_matches(',');
    let mut read = words::read(&list.replace(['\n', '\t'], " "), size);
    let has_rows = list.split_once('\n').is_some_and(|(first, _)| has_several_words(first));
    if has_rows && matches!(read.as_deref(), Ok([Written::Row(row)]) if size.or(square(row.cells.len())).is_none()) {
        read = words::read(&regex!(r",?\s*\n").replace_all(list, "/"), size);
    }
    read.unwrap_or_else(|fault| vec![Written::Faulty(fault)])
}
