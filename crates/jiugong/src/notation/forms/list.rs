//! Lists and arrays as programming languages print them, such as `[[7, 1, 3], [4, 0, 6], [2, 5, 8]]`.

use std::borrow::Cow;

use regex_lite::Captures;

use super::words::{self, Written, one_or_many};
use super::{Fault, Size, quoted};
use crate::notation::shape::square;
use crate::notation::token::{self, Cell};

pub(crate) const MAX_DEPTH: usize = 8;
pub(crate) const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

pub(crate) fn check_brackets(text: &str) -> Result<(), Fault> {
    let mut due = Vec::new();
    for bracket in text.chars().filter(|each| BRACKETS.contains(each)) {
        match (OPENERS.iter().position(|&opener| opener == bracket), due.last()) {
            (Some(_), _) if due.len() == MAX_DEPTH => return Err(Fault::TooDeep(MAX_DEPTH)),
            (Some(kind), _) => due.push(CLOSERS[kind]),
            (None, Some(&closer)) if closer == bracket => due.truncate(due.len() - 1),
            (None, closer) => return Err(closer.map_or(Fault::Unopened(bracket), |&closer| Fault::Unclosed(closer))),
        }
    }
    due.pop().map_or(Ok(()), |closer| Err(Fault::Unclosed(closer)))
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
        inside
            .map_or(" _ ".into(), |text| token::words(text).nth(1).map_or(format!(" {text} "), |_| format!("[{text}]")))
    };
    regex!(r#""([^"\n]*)"|'([^'\n]*)'|[\w.]*(?:Some|int\d*|float\d*|Optional)\(([^(),]+)\)"#).replace_all(text, simple)
}

/// Text without brackets is read as words. Otherwise the innermost lists are the rows or the boards, and those that
/// stand together in one list belong together.
pub(crate) fn read(text: &str, size: Option<Size>) -> Result<Vec<Written>, Fault> {
    let text = &*simplified(text);
    if !text.contains(BRACKETS) {
        return words::read(text, size);
    }
    // Each group has the count of its enclosing lists. The parentheses of a call are no list.
    let (mut groups, mut depth, mut last, mut is_joined) = (Vec::<(isize, Vec<Written>)>::new(), 0, ' ', false);
    for piece in text.split_inclusive(BRACKETS) {
        let content = piece.strip_suffix(BRACKETS).unwrap_or(piece);
        let bracket = piece[content.len()..].chars().next().unwrap_or(' ');
        let is_inner = OPENERS.contains(&last) && CLOSERS.contains(&bracket);
        depth += isize::from(bracket == '[' || bracket == '{') - isize::from(bracket == ']' || bracket == '}');
        if is_inner && !content.trim().is_empty() {
            groups.extend((!std::mem::replace(&mut is_joined, true)).then(|| (depth, Vec::new())));
            groups.iter_mut().last().into_iter().for_each(|group| group.1.extend(inner(content, size)));
        } else if !is_inner {
            is_joined &= !CLOSERS.contains(&bracket);
            // Beside lists there may stand only names, as in `vec![`: a tile there would be lost.
            let is_name = |word: &str| word.contains(char::is_alphabetic) || word.len() == 1;
            let is_tile = |word: &&str| {
                *word != "." && !matches!(Cell::of(word), None | Some(Cell::Letter(_) | Cell::Wall) if is_name(word))
            };
            token::words(content).find(is_tile).map_or(Ok(()), |word| Err(Fault::Stray(quoted(word))))?;
        }
        last = bracket;
    }
    Ok(groups.into_iter().flat_map(|(depth, group)| together(group, depth > 0, size)).collect())
}

/// Lists that stand side by side are the rows of one board, or boards of their own.
fn together(mut group: Vec<Written>, is_nested: bool, size: Option<Size>) -> Vec<Written> {
    let row = |each: &Written| if let Written::Row(row) = each { Some(row.clone()) } else { None };
    let rows: Vec<_> = group.iter().filter_map(row).collect();
    if group.len() == 1 && is_nested && size.is_none() && rows.iter().any(|row| !row.is_compact) {
        return vec![square(rows[0].cells.len()).map_or(Written::Rows(rows), |_| Written::Faulty(Fault::RowOrFlat))];
    } else if rows.len() > 1 && rows.len() == group.len() {
        return one_or_many(rows, size);
    }
    // Beside a fault, short rows are the rest of its board.
    let has_fault = group.iter().any(|each| matches!(each, Written::Faulty(_)));
    let is_rest = has_fault && rows.iter().any(|row| row.flat(size).is_err() || row.cells.len() < 9);
    group.retain(|each| !(is_rest && matches!(each, Written::Row(_))));
    group
}

/// A last comma means nothing, and line breaks show a list's shape only if nothing else does.
fn inner(list: &str, size: Option<Size>) -> Vec<Written> {
    let list = list.trim().trim_end_matches(',');
    let mut read = words::read(&list.replace(['\n', '\t'], " "), size);
    let has_rows = list.split_once('\n').is_some_and(|(first, _)| token::words(first).nth(1).is_some());
    if has_rows && matches!(read.as_deref(), Ok([Written::Row(row)]) if size.or(square(row.cells.len())).is_none()) {
        read = words::read(&regex!(r",?\s*\n").replace_all(list, "/"), size);
    }
    read.unwrap_or_else(|fault| vec![Written::Faulty(fault)])
}
