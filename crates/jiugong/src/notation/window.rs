//! The pieces that have been read ahead and not yet used.

use std::collections::VecDeque;
use std::io::Read;

use super::body::Body;
use super::brackets::{self, OpenList};
use super::clean::{is_ruling, plain, quoted, split_comment, without_marker};
use super::lines::{Halt, Lines, MAX_LINE_BYTES};
use super::piece::{self, Piece};
use super::quick;
use super::title::Role;
use crate::puzzle::{Board, Size};

pub(super) struct Window<R> {
    lines: Lines<R>,
    /// The size that the caller says all boards have.
    pub(super) size: Option<Size>,
    pieces: VecDeque<Piece>,
    fresh: Vec<Piece>,
    list: Option<OpenList>,
    after_gap: bool,
    /// From a comment that is only a title.
    role: Role,
    /// The source has paused, and the caller has not yet been told.
    pub(super) paused: bool,
}

impl<R: Read> Window<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            size: None,
            pieces: VecDeque::new(),
            fresh: Vec::new(),
            list: None,
            after_gap: false,
            role: Role::Unstated,
            paused: false,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.list.is_none()
    }

    /// `None` past the end of the input.
    pub(super) fn peek(&mut self, index: usize) -> Result<Option<&Piece>, Halt> {
        while self.pieces.len() <= index && self.read_line()? {}
        Ok(self.pieces.get(index))
    }

    /// As `peek`, without reading.
    pub(super) fn peeked(&self, index: usize) -> Option<&Piece> {
        self.pieces.get(index)
    }

    /// A piece that `peek` has returned.
    pub(super) fn get(&self, index: usize) -> &Piece {
        &self.pieces[index]
    }

    /// Takes the board out of the first piece, if that took the shortcut.
    pub(super) fn take_quick_board(&mut self) -> Option<Board> {
        let body = &mut self.pieces.front_mut().filter(|piece| matches!(piece.body, Body::Board(_)))?.body;
        if let Body::Board(board) = std::mem::replace(body, Body::Nothing) { Some(board) } else { None }
    }

    /// Removes this many pieces, and returns the last.
    pub(super) fn take(&mut self, count: usize) -> Option<Piece> {
        (0..count).filter_map(|_| self.pieces.pop_front()).last()
    }

    /// The next line that is not empty, which must be one number.
    pub(super) fn number(&mut self) -> Result<usize, Halt> {
        loop {
            let line = self.lines.number + 1;
            let refused = |cause: String| Halt::Refused { line, cause };
            let text = self.lines.next()?.ok_or_else(|| refused("the number of cases is missing".to_owned()))?;
            let text = plain(&text);
            if !text.trim().is_empty() {
                return text
                    .trim()
                    .parse()
                    .map_err(|_| refused(format!("{} is not the number of cases", quoted(&text))));
            }
        }
    }

    fn read_line(&mut self) -> Result<bool, Halt> {
        if self.paused {
            return Err(Halt::Pause);
        }
        let number = self.lines.number + 1;
        let line = match self.lines.next() {
            Ok(Some(line)) => line,
            Ok(None) => return Ok(self.close_list()),
            Err(Halt::Refused { line, cause }) => {
                self.list = None;
                self.pieces.push_back(Piece { line, after_gap: true, ..Piece::new(Body::Bad(cause)) });
                return Ok(true);
            }
            Err(halt) => {
                self.paused = matches!(halt, Halt::Pause);
                return Err(halt);
            }
        };
        // Nine digits are a 3x3 board only if no other size has been named.
        let may_hurry =
            self.list.is_none() && self.size.is_none_or(|size| size.width() == size.height() || line.len() != 9);
        if let Some(board) = may_hurry.then(|| quick::board(&line)).flatten() {
            self.fresh.push(Piece::new(Body::Board(board)));
            self.admit(number);
            return Ok(true);
        }
        let line = plain(&line);
        let (text, comment) = split_comment(&line);
        if self.list.is_none() && brackets::balance(text) <= 0 && !is_ruling(text) {
            piece::parse(text, self.size, &mut self.fresh);
            self.admit(number);
            return Ok(true);
        }
        let (text, comment) = (text.to_owned(), comment.to_owned());
        if let Some(list) = self.list.as_mut().filter(|list| list.takes(&text)) {
            list.push(if text.starts_with("... ") { without_marker(&text) } else { &text });
        } else if is_ruling(&text) {
            self.after_gap |= comment.is_empty() && !text.contains(['-', '=', '_', '+']);
            self.role = self.role.then(Role::of_comment(&comment));
        } else {
            self.close_list();
            self.list = Some(OpenList::new(number, &text));
        }
        if self.list.as_ref().is_some_and(OpenList::is_over) {
            self.close_list();
        }
        Ok(true)
    }

    fn close_list(&mut self) -> bool {
        let Some(list) = self.list.take() else { return false };
        if list.text.len() > MAX_LINE_BYTES {
            self.fresh.push(Piece::new(Body::Bad(format!("a list may be at most {} MiB long", MAX_LINE_BYTES >> 20))));
        } else {
            piece::parse(&list.text, self.size, &mut self.fresh);
        }
        self.admit(list.line);
        true
    }

    fn admit(&mut self, line: usize) {
        for mut piece in self.fresh.drain(..) {
            piece.line += line;
            piece.after_gap = std::mem::take(&mut self.after_gap);
            piece.role = std::mem::take(&mut self.role).then(piece.role);
            self.pieces.push_back(piece);
        }
    }
}
