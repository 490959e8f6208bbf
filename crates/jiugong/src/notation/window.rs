//! The lines that have been read ahead and not yet used.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::forms::{quick, record};
use super::label::Role;
use super::line::Line;
use super::statement::{Statement, Statements};
use super::token::words;
use crate::puzzle::{Board, Size};
use crate::report::Fault;

pub(super) struct Window<R: ?Sized> {
    /// The size that the caller says all boards have.
    pub(super) size: Option<Size>,
    /// Whether the caller allows equal tiles and several blanks.
    pub(super) may_repeat: bool,
    /// During a trial, the input is taken to end here, and this many lines have been used but are kept.
    pub(super) trial: Option<usize>,
    lines: VecDeque<Line>,
    bytes: usize,
    /// What the empty lines and comments since the last line say of the next.
    above: (bool, Role),
    pub(super) statements: Statements<R>,
}

/// What the forms read: a window on any source.
pub(super) type Lines<'a> = Window<dyn Read + 'a>;

/// Whether the line only draws a table's border, or is a spreadsheet's empty row.
fn is_ruling(text: &str) -> bool {
    text.bytes().all(|byte| b"-=+_*~|:,;\" \t\n".contains(&byte))
        && text.matches(['-', '=', '+', '_', '*', '~']).count() != 1
}

fn bytes_of(line: &Line) -> usize {
    1000 + 16 * line.text.len()
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R) -> Self {
        let (lines, above) = Default::default();
        Self { size: None, may_repeat: false, trial: None, lines, bytes: 0, above, statements: Statements::new(source) }
    }
}

impl<R: Read + ?Sized> Window<R> {
    /// Reads as far as this line. `None` past the end of the input.
    pub(super) fn peek(&mut self, index: usize) -> io::Result<Option<&Line>> {
        while self.trial.is_none() && self.lines.len() <= index {
            let Some(statement) = self.statements.next()? else { break };
            self.admit(statement);
        }
        Ok(self.lines.get(self.trial.unwrap_or(0) + index))
    }

    /// The next line's number and board, if nothing has been read ahead and it takes the shortcut.
    pub(super) fn take_quick(&mut self) -> Option<(usize, Board)> {
        let size = (self.trial.is_none() && self.lines.is_empty() && self.above == (false, Role::Unstated))
            .then_some(self.size)?;
        self.statements.next_if(|line| quick::board(line, size))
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
        self.statements.is_midway() || self.above.1 != Role::Unstated
    }

    /// Whether it is walls, or blanks where there may be several: spaced out, or under a compact row as long.
    fn is_row_of_signs(&self, text: &str) -> bool {
        let (text, above) = (text.trim(), self.lines.back().filter(|_| !self.above.0).and_then(Line::row));
        let is_allowed =
            text.contains('=') || self.may_repeat && text.contains(['-', '_', '*']) && !text.contains(['|', '+']);
        let fits_above = above.is_some_and(|row| row.is_compact && row.cells.len() == text.len() && text.len() < 9);
        is_allowed && (words(text).all(|cell| cell.len() == 1) || fits_above && words(text).count() == 1)
    }

    fn admit(&mut self, Statement { line: number, text, comment, fault }: Statement) {
        let (role_beside, is_last) = (Role::named(&comment), fault.is_some());
        let line = match (fault, quick::board(text.as_bytes(), self.size)) {
            (Some(fault), _) => Line::faulty(number, fault),
            (_, quick @ Some(_)) => Line { number, quick, ..Line::default() },
            _ if is_ruling(&text) && !self.is_row_of_signs(&text) => {
                let is_gap = comment.is_empty() && !text.contains(['-', '=', '_', '+']);
                return self.above = (self.above.0 || is_gap, self.above.1.then(role_beside));
            }
            _ if record::is_record(&text) => Line { number, text, may_repeat: self.may_repeat, ..Line::default() },
            _ => Line::new(number, &text, self.size, self.may_repeat),
        };
        self.bytes += bytes_of(&line);
        if self.bytes > self.statements.memory && !is_last {
            self.statements.refuse(Fault::OutOfMemory);
        }
        let (after_gap, role_above) = std::mem::take(&mut self.above);
        self.lines.push_back(Line { after_gap, role_above, role_beside, ..line });
    }
}
