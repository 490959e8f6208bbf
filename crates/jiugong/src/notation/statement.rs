//! Text to statements. A statement is a line, with its comment set aside. It goes on over several lines while a list
//! is open, or a table's quoted cell.
//!
//! A long list of lists, objects or strings becomes a statement for each element, so that any number of boards can
//! be read in little memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::decode::UNDECODABLE;
use super::forms::list::{MAX_DEPTH, OPENERS};
use super::marks::Marks;
use super::text::{Piece, Text, plain};
use super::token::{Token, compact, words};
use crate::report::Fault;

/// Room for the largest board on one line.
const MAX_BYTES: usize = 64 << 20;
/// A list up to this long is read whole, which tells best whether its elements are rows or boards.
const LONG_LIST_BYTES: usize = 32 << 10;
/// The most memory that reading takes for each byte of a statement.
const BYTES_PER_BYTE: usize = 64;
/// Longer text is not searched for prose, since that search is repeated for each line of an open list.
const MAX_PROSE_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Statement {
    /// Where it begins, counted from 1. The open statement has 0 until it has begun.
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) comment: String,
    /// If this is set, nothing more will be read.
    pub(super) fault: Option<Fault>,
}

/// The statement that is being read, and how far it has been scanned.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each can hold with any other")]
struct Open {
    statement: Statement,
    depth: isize,
    in_quotes: bool,
    /// Whether the last quotes opened a table's cell. Any others end with their line.
    quotes_are_cell: bool,
    in_comment: bool,
    is_mid_line: bool,
    /// The commas of the outermost list that follow a list, an object or a string.
    commas: Vec<usize>,
    /// Whether it is the rest of a long list, whose earlier elements have been taken out.
    is_split: bool,
}

pub(super) struct Statements<R: ?Sized> {
    pub(super) memory: usize,
    /// What parts the cells, while the lines may be the rows of a table.
    pub(super) table_separator: Option<char>,
    /// Whether the caller has named a mark with `#` in it.
    pub(super) is_hash_a_mark: bool,
    /// The line whose bytes could not be decoded, until that has been reported.
    pub(super) undecodable_line: Option<usize>,
    lines: usize,
    open: Open,
    ready: VecDeque<Statement>,
    pub(super) text: Text<R>,
}

impl<R: Read> Statements<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            memory: usize::MAX,
            table_separator: None,
            is_hash_a_mark: false,
            undecodable_line: None,
            lines: 0,
            open: Open::default(),
            ready: VecDeque::new(),
            text: Text::new(source),
        }
    }
}

impl<R: Read + ?Sized> Statements<R> {
    pub(super) fn is_midway(&self) -> bool {
        self.open.has_begun() || self.text.is_midway()
    }

    /// Ends the reading with this fault, at the statement that is open.
    pub(super) fn refuse(&mut self, fault: Fault) {
        let line = if self.open.has_begun() { self.open.statement.line } else { self.lines };
        self.refuse_at(line, fault);
    }

    fn refuse_at(&mut self, line: usize, fault: Fault) {
        self.text.stop();
        self.open = Open::default();
        self.ready = [Statement { line, fault: Some(fault), ..Statement::default() }].into();
    }

    /// The next line's number and what `read` makes of it, if no statement is under way and `read` accepts it.
    pub(super) fn next_if<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<(usize, T)> {
        if self.open.has_begun() || !self.ready.is_empty() {
            return None;
        }
        let most = self.memory / BYTES_PER_BYTE;
        let found = self.text.next_if(|line| if line.len() <= most { read(line) } else { None })?;
        self.lines += 1;
        Some((self.lines, found))
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Statement>> {
        while self.ready.is_empty() {
            let open = &mut self.open;
            let Some(Piece { text, ends_line }) = self.text.next()? else {
                return Ok(open.has_begun().then(|| open.close()));
            };
            let piece = plain(&text);
            if !open.is_mid_line {
                self.lines += 1;
                if open.has_begun() && !open.goes_on_with(&piece) {
                    self.ready.push_back(open.close());
                }
                open.begin_line(self.lines);
            }
            open.append(
                piece.strip_prefix("... ").unwrap_or(&piece),
                ends_line,
                self.table_separator,
                self.is_hash_a_mark,
            );
            if open.is_split || open.statement.text.len() > LONG_LIST_BYTES && open.commas.len() > 1 {
                open.split(&mut self.ready);
            }
            let bytes = open.statement.text.len();
            if piece.contains('\0') {
                self.refuse(Fault::NotText);
            } else if piece.contains(UNDECODABLE) {
                self.undecodable_line = Some(self.lines);
                self.refuse_at(self.lines, Fault::NotDecodable);
            } else if bytes > MAX_BYTES {
                self.refuse(Fault::TooLong(MAX_BYTES >> 20));
            } else if bytes > self.memory / BYTES_PER_BYTE {
                self.refuse(Fault::OutOfMemory);
            } else if ends_line && !open.needs_more() {
                self.ready.push_back(open.close());
            }
        }
        Ok(self.ready.pop_front())
    }
}

impl Open {
    fn has_begun(&self) -> bool {
        self.statement.line > 0
    }

    fn begin_line(&mut self, number: usize) {
        if self.has_begun() {
            self.statement.text.push('\n');
        } else {
            self.statement.line = number;
        }
    }

    fn append(&mut self, piece: &str, ends_line: bool, table_separator: Option<char>, is_hash_a_mark: bool) {
        let length = if self.in_comment { 0 } else { self.scan(piece, table_separator, is_hash_a_mark) };
        self.statement.text.push_str(&piece[..length]);
        if self.in_comment {
            piece[length..].clone_into(&mut self.statement.comment);
        }
        self.is_mid_line = !ends_line;
        if ends_line {
            self.in_quotes &= self.quotes_are_cell;
            self.in_comment = false;
        }
    }

    /// Follows the quotes and brackets of a piece, and gives its length up to any comment.
    fn scan(&mut self, piece: &str, table_separator: Option<char>, is_hash_a_mark: bool) -> usize {
        for (at, byte) in piece.bytes().enumerate() {
            match byte {
                b'"' if self.in_quotes => self.in_quotes = false,
                _ if self.in_quotes => {}
                b'"' => {
                    self.in_quotes = true;
                    // A doubled quote stays within its cell.
                    if !piece[..at].ends_with('"') {
                        let before = piece[..at].trim_end_matches(' ');
                        let begins_cell = |separator| before.is_empty() || before.ends_with(separator);
                        self.quotes_are_cell = self.depth == 0 && table_separator.is_some_and(begins_cell);
                    }
                }
                b'[' | b'(' | b'{' => self.depth += 1,
                b']' | b')' | b'}' => self.depth -= 1,
                b',' if self.depth == 1 && piece[..at].trim_end().ends_with([']', ')', '}', '"']) => {
                    self.commas.push(self.statement.text.len() + at);
                }
                b'#' if is_hash_a_mark && !begins_prose(piece, at) => {}
                b'#' | b'/' if begins_comment(piece, at) => {
                    self.in_comment = true;
                    return at;
                }
                _ => {}
            }
        }
        piece.len()
    }

    /// Whether a quoted cell or a list is still open at the end of a line.
    fn needs_more(&self) -> bool {
        self.in_quotes || (1..=MAX_DEPTH.cast_signed()).contains(&self.depth) && !self.ends_in_prose()
    }

    /// Prose may have a bracket that never closes, as in "Examples (from the lab".
    fn ends_in_prose(&self) -> bool {
        let text = &self.statement.text;
        text.len() < MAX_PROSE_BYTES && regex!(r#"^[^\n]*\([^\W\d][^,"'\[\d\n]*\d*[^,"'\[\d\n]*$"#).is_match(text)
    }

    /// Whether the line `next` goes on with this, and is not the next of a batch whose last line lacks a bracket.
    fn goes_on_with(&self, next: &str) -> bool {
        if self.in_quotes || self.is_split {
            return true;
        }
        let text = &self.statement.text;
        let openers = |text: &str| text.len() - text.trim_start_matches(OPENERS).len();
        let ours = openers(&text[text.find(OPENERS).unwrap_or(0)..]);
        openers(next) < ours.max(1) || text.trim_end().ends_with([',', ';', ':', '[', '(', '{'])
    }

    /// Takes the finished elements out of a long list. Its label stays with the first.
    fn split(&mut self, ready: &mut VecDeque<Statement>) {
        let list = &mut self.statement;
        if !self.is_split {
            let first = list.text.find(OPENERS).unwrap_or(0);
            if !regex!(r#"^\[\s*[\[({"]"#).is_match(&list.text[first..]) {
                self.commas.clear();
                return;
            }
            self.is_split = true;
            list.text.replace_range(first..=first, " ");
        }
        let mut start = 0;
        for end in self.commas.drain(..) {
            let element = &list.text[start..end];
            let text = element.trim_start().to_owned();
            list.line += element.matches('\n').count();
            ready.push_back(Statement { line: list.line - text.matches('\n').count(), text, ..Statement::default() });
            start = end + 1;
        }
        list.text.drain(..start);
    }

    fn close(&mut self) -> Statement {
        let Self { mut statement, is_split, depth, .. } = std::mem::take(self);
        // A split list has lost its first bracket. It loses its last too, or gets the first back to show the fault.
        if is_split {
            match statement.text.rfind(']') {
                Some(last) if depth == 0 => statement.text.replace_range(last..=last, ""),
                _ => statement.text.insert(0, '['),
            }
        }
        statement
    }
}

/// `#` and `//` begin a comment, except among cells, as in `4 5 6//7 8 0` or `[1,#,3]`.
fn begins_comment(piece: &str, at: usize) -> bool {
    if !piece[at..].starts_with('#') && !piece[at..].starts_with("//") {
        return false;
    }
    let slip = regex!(r"^(?:\S(?://|#)[\w.*,;/> -]{0,2}[ ,]| //.*/)[\dxX_.*,;/> -]*$");
    let is_item = regex!(r"^(?:'#'|[\[,]#[,\]])");
    at == 0 || !piece.get(at - 1..).is_some_and(|rest| slip.is_match(rest) || is_item.is_match(rest))
}

/// Whether words follow the `#` at this place, where cells might. After cells, a label or an arrow leads to more cells.
pub(super) fn begins_prose(piece: &str, at: usize) -> bool {
    let after = piece[at + 1..].split('#').next().unwrap_or_default();
    let after = after.split("//").next().unwrap_or_default();
    let is_word = |word: &str| {
        let word = word.trim_matches(['[', ']', '(', ')', '{', '}']);
        word.contains(char::is_alphabetic) && Token::of(word).is_none() && compact(word, &Marks::default()).is_none()
    };
    let is_label = |word: &str| word.contains([':', '=']) && !piece[..at].trim_start().is_empty();
    words(after).take(2).find(|word| is_word(word)).is_some_and(|word| !is_label(word))
}
