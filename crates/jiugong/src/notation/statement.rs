//! Text to statements. A statement is a line, or a list that goes on over several, with its comments set aside.
//!
//! A long list of lists, objects or strings becomes a statement for each element, so that any number of boards can
//! be read in little memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::decode::Text;
use super::forms::list::{MAX_DEPTH, OPENERS};
use super::token::plain;
use crate::report::Fault;

/// Room for the largest board on one line.
const MAX_BYTES: usize = 64 << 20;
const LONG_LIST_BYTES: usize = 32 << 10;
/// The most memory that reading takes for each byte of a statement.
const BYTES_PER_BYTE: usize = 64;

#[derive(Default)]
pub(super) struct Statement {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) comment: String,
    /// If this is set, nothing more will be read.
    pub(super) fault: Option<Fault>,
}

/// How far the open statement has been scanned.
#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each can hold with any other")]
struct Scan {
    depth: isize,
    in_quotes: bool,
    in_comment: bool,
    is_mid_line: bool,
    /// The commas of the outermost list that follow a list, an object or a string.
    commas: Vec<usize>,
    is_split: bool,
}

pub(super) struct Statements<R: ?Sized> {
    pub(super) memory: usize,
    lines: usize,
    open: Statement,
    scan: Scan,
    ready: VecDeque<Statement>,
    text: Text<R>,
}

impl<R: Read> Statements<R> {
    pub(super) fn new(source: R) -> Self {
        let (open, scan, ready) = Default::default();
        Self { memory: usize::MAX, lines: 0, open, scan, ready, text: Text::new(source) }
    }
}

impl<R: Read + ?Sized> Statements<R> {
    pub(super) fn is_midway(&self) -> bool {
        self.open.line > 0 || self.text.is_midway()
    }

    pub(super) fn refuse(&mut self, fault: Fault) {
        self.text.stop();
        let line = Some(std::mem::take(&mut self.open).line).filter(|&line| line > 0).unwrap_or(self.lines);
        self.ready = [Statement { line, fault: Some(fault), ..Statement::default() }].into();
    }

    /// The next line's number and what `read` makes of it, if no statement is under way and `read` accepts it.
    pub(super) fn next_if<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<(usize, T)> {
        let most = (self.open.line == 0 && self.ready.is_empty()).then_some(self.memory / BYTES_PER_BYTE)?;
        let found = self.text.next_if(|line| read(Some(line).filter(|line| line.len() <= most)?))?;
        self.lines += 1;
        Some((self.lines, found))
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Statement>> {
        while self.ready.is_empty() {
            let (open, scan) = (&mut self.open, &mut self.scan);
            let Some((piece, ends_line)) = self.text.next()? else {
                return Ok((open.line > 0).then(|| scan.close(open)));
            };
            let piece = plain(&piece);
            if !scan.is_mid_line {
                self.lines += 1;
                let has_ended = open.line > 0 && !scan.is_split && !open.goes_on_with(&piece);
                self.ready.extend(has_ended.then(|| scan.close(open)));
                if open.line == 0 { open.line = self.lines } else { open.text.push('\n') }
            }
            scan.append(open, piece.strip_prefix("... ").unwrap_or(&piece), ends_line);
            if scan.is_split || open.text.len() > LONG_LIST_BYTES && scan.commas.len() > 1 {
                scan.split(open, &mut self.ready);
            }
            match open.text.len() {
                _ if piece.contains('\0') => self.refuse(Fault::NotText),
                bytes if bytes > MAX_BYTES => self.refuse(Fault::TooLong(MAX_BYTES >> 20)),
                bytes if bytes > self.memory / BYTES_PER_BYTE => self.refuse(Fault::OutOfMemory),
                _ if !ends_line || (1..=MAX_DEPTH.cast_signed()).contains(&scan.depth) && !open.ends_in_prose() => {}
                _ => self.ready.push_back(scan.close(open)),
            }
        }
        Ok(self.ready.pop_front())
    }
}

impl Scan {
    fn append(&mut self, open: &mut Statement, piece: &str, ends_line: bool) {
        // In `4 5 6//7 8 0`, the mark of a comment is a slip.
        let slip = regex!(r"^(?:\S(?://|#)[\w.*,;/> -]{0,2}[ ,]| //.*/)[\dxX_.*,;/> -]*$");
        let is_slip = |at: usize| piece.get(at.wrapping_sub(1)..).is_some_and(|rest| slip.is_match(rest));
        let follows_element = |at: usize| piece[..at].trim_end().ends_with([']', ')', '}', '"']);
        let (bytes, mut end) = (piece.as_bytes(), 0);
        while end < bytes.len() && !self.in_comment {
            match bytes[end] {
                b'"' => self.in_quotes = !self.in_quotes,
                _ if self.in_quotes => {}
                b'[' | b'(' | b'{' => self.depth += 1,
                b']' | b')' | b'}' => self.depth -= 1,
                b',' if self.depth == 1 && follows_element(end) => self.commas.push(open.text.len() + end),
                b'#' | b'/' if matches!(bytes[end..], [b'#', ..] | [b'/', b'/', ..]) => self.in_comment = !is_slip(end),
                _ => {}
            }
            end += usize::from(!self.in_comment);
        }
        open.text.push_str(&piece[..end]);
        if self.in_comment {
            piece[end..].clone_into(&mut open.comment);
        }
        (self.is_mid_line, self.in_quotes, self.in_comment) =
            (!ends_line, self.in_quotes && !ends_line, self.in_comment && !ends_line);
    }

    /// Takes the finished elements out of a long list. Its label stays with the first.
    fn split(&mut self, open: &mut Statement, ready: &mut VecDeque<Statement>) {
        let first = open.text.find(OPENERS).unwrap_or(0);
        if !self.is_split && !regex!(r#"^\[\s*[\[({"]"#).is_match(&open.text[first..]) {
            return self.commas.clear();
        }
        if !std::mem::replace(&mut self.is_split, true) {
            open.text.replace_range(first..=first, " ");
        }
        let mut start = 0;
        for end in self.commas.drain(..) {
            let (element, text) = (&open.text[start..end], open.text[start..end].trim_start().to_owned());
            open.line += element.matches('\n').count();
            ready.push_back(Statement { line: open.line - text.matches('\n').count(), text, ..Statement::default() });
            start = end + 1;
        }
        open.text.drain(..start);
    }

    fn close(&mut self, open: &mut Statement) -> Statement {
        let scan = std::mem::take(self);
        if let Some(last) = (scan.is_split && scan.depth == 0).then(|| open.text.rfind(']')).flatten() {
            open.text.remove(last);
        } else if scan.is_split {
            open.text.insert(0, '[');
        }
        std::mem::take(open)
    }
}

impl Statement {
    /// Whether `next` goes on with this open list, and is not the next of a batch whose last line lacks a bracket.
    fn goes_on_with(&self, next: &str) -> bool {
        let openers = |text: &str| text.len() - text.trim_start_matches(OPENERS).len();
        let ours = openers(&self.text[self.text.find(OPENERS).unwrap_or(0)..]);
        openers(next) < ours.max(1) || self.text.trim_end().ends_with([',', ';', ':', '[', '(', '{'])
    }

    /// Prose may have a bracket that never closes, as in "Examples (from the lab".
    fn ends_in_prose(&self) -> bool {
        self.text.len() < 200 && regex!(r#"^[^\n]*\([^\W\d][^,"'\[\d\n]*\d*[^,"'\[\d\n]*$"#).is_match(&self.text)
    }
}
