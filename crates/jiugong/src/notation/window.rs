//! The lines that have been read ahead and not yet used.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::forms::table::Header;
use super::forms::{quick, record};
use super::hash::{Before, Hashes};
use super::label::Role;
use super::line::Line;
use super::marks::Dialect;
use super::statement::{Statement, Statements};
use super::token::{Row, is_ruling, words};
use crate::puzzle::{Board, Size};
use crate::report::Fault;

// A generous estimate of the memory that a line takes once it is parsed.
const BYTES_PER_LINE: usize = 1000;
const BYTES_PER_BYTE_OF_LINE: usize = 16;

pub(super) struct Window<R: ?Sized> {
    /// The size that the caller says all boards have.
    pub(super) size: Option<Size>,
    pub(super) dialect: Dialect,
    /// During a trial, the input is taken to end here, and this many lines have been used but are kept.
    pub(super) trial: Option<usize>,
    lines: VecDeque<Line>,
    bytes: usize,
    hashes: Hashes,
    /// What the empty lines and comments since the last line say of the next.
    after_gap: bool,
    role_above: Role,
    pub(super) statements: Statements<R>,
}

/// What the forms read: a window on any source.
pub(super) type Lines<'a> = Window<dyn Read + 'a>;

fn bytes_of(line: &Line) -> usize {
    BYTES_PER_LINE + BYTES_PER_BYTE_OF_LINE * line.text.len()
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            size: None,
            dialect: Dialect::default(),
            trial: None,
            lines: VecDeque::new(),
            bytes: 0,
            hashes: Hashes::default(),
            after_gap: false,
            role_above: Role::Unstated,
            statements: Statements::new(source),
        }
    }
}

impl<R: Read + ?Sized> Window<R> {
    /// Reads as far as this line. `None` past the end of the input.
    pub(super) fn peek(&mut self, index: usize) -> io::Result<Option<&Line>> {
        while self.trial.is_none() && self.lines.len() <= index {
            let before =
                Before { lines: &self.lines, has_gap: self.after_gap, size: self.size, dialect: &self.dialect };
            let Some(statement) = self.hashes.next(&mut self.statements, &before)? else { break };
            self.admit(statement);
        }
        Ok(self.lines.get(self.trial.unwrap_or(0) + index))
    }

    /// The next line's number and board, if nothing has been read ahead and it takes the shortcut.
    #[inline]
    pub(super) fn take_quick(&mut self) -> Option<(usize, Board)> {
        let has_read_ahead = !self.lines.is_empty() || self.hashes.has_read_ahead();
        if self.trial.is_some() || has_read_ahead || self.after_gap || self.role_above != Role::Unstated {
            return None;
        }
        let fits = |board: &Board| self.size.is_none_or(|size| size == board.size());
        self.statements.next_if(|line| quick::board(line, self.size, &self.dialect.marks).filter(fits))
    }

    /// A line that `peek` has returned.
    pub(super) fn get(&self, index: usize) -> &Line {
        &self.lines[self.trial.unwrap_or(0) + index]
    }

    pub(super) fn take(&mut self, count: usize) {
        match &mut self.trial {
            Some(used) => *used += count,
            None => self.bytes -= self.lines.drain(..count).map(|line| bytes_of(&line)).sum::<usize>(),
        }
    }

    /// Whether text has come that is not yet a line.
    pub(super) fn is_midway(&self) -> bool {
        self.statements.is_midway() || self.role_above != Role::Unstated
    }

    /// Whether it is the caller's marks. Walls count too, and blanks where there may be several, if they are spaced
    /// out or under a compact row as long.
    fn is_row_of_signs(&self, text: &str) -> bool {
        let text = text.trim();
        let marks = &self.dialect.marks;
        let is_marks = |word: &str| marks.all().any(|mark| word.trim_start_matches(mark).is_empty());
        if words(text).next().is_some() && words(text).all(is_marks) {
            return true;
        }
        let may_be_blanks = self.dialect.may_repeat && text.contains(['-', '_', '*']) && !text.contains(['|', '+']);
        if !text.contains('=') && !may_be_blanks {
            return false;
        }
        let fits = |above: &Row| above.is_compact && above.cells.len() == text.len() && !above.may_be_flat();
        let fits_above = !self.after_gap && self.lines.back().and_then(Line::row).is_some_and(fits);
        words(text).all(|cell| cell.len() == 1) || fits_above && words(text).count() == 1
    }

    fn admit(&mut self, Statement { line: number, mut text, comment, fault }: Statement) {
        // The space before a comment is no cell.
        if !comment.is_empty() && text.ends_with(' ') && !text.ends_with("  ") {
            text.pop();
        }
        let role_beside = Role::named(&comment);
        let is_last = fault.is_some();
        let line = if let Some(fault) = fault {
            Line::faulty(number, fault)
        } else if let Some(board) = quick::board(text.as_bytes(), self.size, &self.dialect.marks) {
            Line { number, quick: Some(board), ..Line::default() }
        } else if is_ruling(&text) && !self.is_row_of_signs(&text) {
            self.after_gap |= comment.is_empty() && !text.contains(['-', '=', '_', '+']);
            self.role_above = self.role_above.unless(role_beside);
            return;
        } else if record::is_record(&text) {
            Line { number, text, ..Line::default() }
        } else {
            self.follow_table(&text);
            Line::new(number, &text, self.size, &self.dialect)
        };
        self.bytes += bytes_of(&line);
        if self.bytes > self.statements.memory && !is_last {
            self.statements.refuse(Fault::OutOfMemory);
        }
        let after_gap = std::mem::take(&mut self.after_gap);
        let role_above = std::mem::take(&mut self.role_above);
        self.lines.push_back(Line { after_gap, role_above, role_beside, ..line });
    }

    /// Only under a table's header may quotes hold a line break. Elsewhere a stray quote would hide the lines after it.
    fn follow_table(&mut self, text: &str) {
        let separator = &mut self.statements.table_separator;
        if !separator.is_some_and(|separator| text.contains(separator)) {
            *separator = Header::of(text).map(|header| header.separator());
        }
    }
}
