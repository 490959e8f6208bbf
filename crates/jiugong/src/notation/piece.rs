//! What one line, or one list over several lines, could be. Some lines could be more than one thing.

use super::body::{Body, bodies};
use super::brackets::{self, OPENERS};
use super::clean::{quoted, without_marker};
use super::record;
use super::row::{self, Row};
use super::title::{Role, names_size};
use crate::puzzle::Size;

#[derive(Debug)]
pub(super) struct Piece {
    pub(super) line: usize,
    /// Whether an empty line comes before it.
    pub(super) after_gap: bool,
    pub(super) role: Role,
    pub(super) body: Body,
    /// What it means as a size line.
    pub(super) size: Option<SizeLine>,
    /// How to quote it, if it may be a title.
    pub(super) title: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SizeLine {
    pub(super) sides: [usize; 2],
    /// Written as `WxH`, not as two numbers that could be either way round.
    pub(super) width_first: bool,
}

impl Piece {
    pub(super) fn new(body: Body) -> Self {
        Self { line: 0, after_gap: false, role: Role::Unstated, body, size: None, title: None }
    }

    fn prose(text: &str) -> Self {
        Self { role: Role::of_title(text), title: Some(quoted(text)), ..Self::new(Body::Nothing) }
    }

    /// Whether it is a size line more likely than a short row, as `4 5` could be.
    pub(super) fn is_plain_size(&self) -> bool {
        self.size.is_some() && self.row().is_none_or(|row| row.compact || row.cells.len() == 1)
    }

    pub(super) fn row(&self) -> Option<&Row> {
        if let Body::Row(row) = &self.body { Some(row) } else { None }
    }
}

/// Adds the pieces of `text` to `pieces`, their lines counted from 0. `size` is the caller's.
pub(super) fn parse(text: &str, size: Option<Size>, pieces: &mut Vec<Piece>) {
    if record::is_record(text) {
        return parse_record(text, pieces);
    }
    let boxed = brackets::unbox_cells(text);
    let (label, rest) = split_label(boxed.as_deref().unwrap_or_else(|| without_marker(text)));
    let first = pieces.len();
    match bodies(rest, size) {
        Ok(bodies) => pieces.extend(bodies.into_iter().map(|(line, body)| Piece { line, ..Piece::new(body) })),
        Err(cause) if looks_like_cells(rest) => pieces.push(Piece::new(Body::Bad(cause))),
        Err(_) => {}
    }
    if pieces.len() == first {
        pieces.push(Piece::prose(text));
    } else if !label.is_empty() {
        pieces[first].role = Role::of_title(label);
    }
    let alone = pieces.len() == first + 1;
    let piece = &mut pieces[first];
    if alone && (label.is_empty() || names_size(label)) && size.is_none_or(|size| size.width() > 1) {
        piece.size = size_line(rest).filter(|line| line.width_first || !matches!(piece.body, Body::Flat(..)));
    }
    if alone && could_be_title(piece, label, rest) {
        piece.title = Some(quoted(text));
    }
}

fn parse_record(text: &str, pieces: &mut Vec<Piece>) {
    let fields = record::fields(text).unwrap_or_else(|cause| {
        pieces.push(Piece::new(Body::Bad(cause)));
        Vec::new()
    });
    for (text, role, size) in fields {
        let body = match bodies(&text, size).map(<[_; 1]>::try_from) {
            Ok(Ok([(_, Body::Row(row) | Body::Flat(row, _))])) => Body::Flat(row, size),
            Ok(Ok([(_, body)])) => body,
            Ok(Err(_)) => Body::Bad(format!("{} is not one board", quoted(&text))),
            Err(cause) => Body::Bad(cause),
        };
        pieces.push(Piece { role, ..Piece::new(body) });
    }
}

/// A label ends at a `:` or `=` before the cells, or else it is the words before them.
fn split_label(text: &str) -> (&str, &str) {
    let first_line = text.split('\n').next().unwrap_or(text);
    let outside_lists = |&(at, _): &(usize, &str)| brackets::balance(&text[..at]) == 0;
    let marked = first_line.match_indices([':', '=']).take(8).filter(outside_lists).last();
    let mut end = marked.map_or(0, |(at, _)| at + 1);
    loop {
        let rest = text[end..].trim_start_matches([' ', '\t', ',', ';', '"']);
        let word =
            rest.split(|each: char| " \t,;|/\"\n".contains(each) || OPENERS.contains(&each)).next().unwrap_or("");
        // Chinese needs no space before a board.
        let word =
            word.split(|each: char| each.is_ascii_digit()).next().filter(|start| !start.is_ascii()).unwrap_or(word);
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        let is_prose = word.chars().any(char::is_alphabetic)
            && 2 * digits < word.len()
            && row::cell(word).is_none()
            && row::compact(word).is_none();
        if !is_prose {
            return text.split_at(end);
        }
        end = text.len() - rest.len() + word.len();
    }
}

/// Whether text that failed to parse was meant as cells: most of it is.
fn looks_like_cells(text: &str) -> bool {
    let words = || {
        row::words(text).map(|word| word.trim_matches(|each| "[](){}".contains(each))).filter(|word| !word.is_empty())
    };
    let numbers = words().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit())).count();
    let mostly_digits = |word: &str| {
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        digits >= 6 && 2 * digits > word.chars().count() && word.matches('-').count() < 2
    };
    let no_words =
        !text.chars().any(char::is_alphabetic) && text.contains(|each| "[](){}".contains(each)) && numbers != 1;
    2 * numbers > words().count() && numbers > 1 || words().any(mostly_digits) || no_words
}

/// A few numbers after a label, as in `Puzzle 7`, or letters that happen to be hexadecimal, as in `A,B,C`.
fn could_be_title(piece: &Piece, label: &str, rest: &str) -> bool {
    let labelled = label.chars().any(char::is_alphabetic);
    // Without a colon, a word before several numbers may be a mistyped tile.
    let most_words = if label.contains([':', '=']) { 3 } else { 1 };
    let few_cells = match &piece.body {
        Body::Row(_) | Body::Rows(_) => {
            row::words(rest).count() <= most_words && rest.bytes().filter(u8::is_ascii_digit).count() < 9
        }
        Body::Flat(..) => rest.matches('-').count() == 2,
        Body::Nothing | Body::Board(_) | Body::Bad(_) => false,
    };
    let lettered = piece.row().is_some()
        && rest.chars().any(char::is_alphabetic)
        && !rest.contains(|each: char| each.is_ascii_digit());
    labelled && few_cells || lettered
}

fn size_line(text: &str) -> Option<SizeLine> {
    let text = text.trim_end_matches([' ', '\t', ',', ';', '"']).trim_start_matches([' ', '\t', '"']);
    let crossed = text.split_once(['x', 'X', '*']);
    let (first, second) = crossed.or_else(|| text.split_once([' ', '\t', ',', ';'])).unwrap_or((text, text));
    // Longer numbers are compact boards.
    let side = |side: &str| Some(side.trim()).filter(|side| side.len() < 8 && !side.starts_with('0'))?.parse().ok();
    Some(SizeLine { sides: [side(first)?, side(second)?], width_first: crossed.is_some() })
}
