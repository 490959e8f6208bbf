//! The reader that callers see: boards, each with its goal if the text gives one.

use std::io::{self, Read};
use std::str::FromStr;

use super::boards::{Boards, Found};
use super::lines::Halt;
use super::title::Role;
use crate::puzzle::{Board, Size};

/// Reads boards as people type, paste and save them: compact strings, flat lists, grids, nested lists,
/// CSV, drawn tables and more, in UTF-8, UTF-16 or GB18030. `docs/input.md` lists the forms and the rules.
///
/// It streams, and goes on after a malformed board.
///
/// ```
/// use jiugong::Reader;
///
/// let text = "7134.6258\n\nStart:\n1 3 5\n2 4 6\n7 8 0\nGoal:\n[[4,6,7],[5,8,1],[2,3,0]]\n";
/// let entries: Vec<_> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(entries[0].start.to_string(), "7 1 3/4 0 6/2 5 8");
/// assert_eq!(entries[1].goal, Some("46758123.".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A source may fail with [`WouldBlock`](io::ErrorKind::WouldBlock) to say that nothing more is coming for
/// now. The reader then hands over a board that looks whole without waiting to see the next line, passes
/// the error on, and can be asked again.
pub struct Reader<R> {
    boards: Boards<R>,
    /// A board that waits to see whether the next is its goal.
    held: Option<Found>,
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it begins, counted from 1.
    pub line: usize,
    /// The board.
    pub start: Board,
    /// Its goal, if the text gives one.
    pub goal: Option<Board>,
}

/// Text that is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is, as a sentence for people.
    pub cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// Why a [`Reader`] has no board to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// This board is malformed. Later ones can still be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self { boards: Boards::new(source), held: None }
    }

    /// Says that every board has this size. That is needed only where the text does not show the shape.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.boards.window.size = size;
        self
    }

    /// Reads the number that stands alone on the next line, as in a judge's count of cases. Call it
    /// before reading any board.
    ///
    /// # Errors
    /// If that line holds something else.
    pub fn leading_number(&mut self) -> Result<usize, ReadError> {
        self.boards.window.number().map_err(|halt| self.explain(halt))
    }

    /// The one board that the source holds.
    ///
    /// # Errors
    /// If it holds none, several, or a malformed one.
    pub fn only_board(self) -> Result<Board, ReadError> {
        let mut entries = self
            .filter(|entry| !matches!(entry, Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::WouldBlock));
        let first = entries.next().ok_or_else(|| ParseError::new(1, "there is no board"))??;
        match entries.next().transpose()? {
            None if first.goal.is_none() => Ok(first.start),
            second => {
                Err(ParseError::new(second.unwrap_or(first).line, "there are several boards, where one is wanted")
                    .into())
            }
        }
    }

    fn explain(&mut self, halt: Halt) -> ReadError {
        match halt {
            Halt::Io(error) => error.into(),
            Halt::Refused { line, cause } => ParseError::new(line, cause).into(),
            Halt::Pause => {
                self.boards.window.paused = false;
                io::Error::from(io::ErrorKind::WouldBlock).into()
            }
        }
    }

    fn next_entry(&mut self) -> Result<Option<Result<Entry, ParseError>>, Halt> {
        loop {
            let next = match self.boards.next() {
                Err(Halt::Pause) if self.can_let_go() => None,
                next => next?,
            };
            match (self.held.take(), next) {
                (None, None) => return Ok(None),
                (None, next) => self.held = next,
                // A goal with no board before it is the goal of the board after.
                (Some(first), Some(second)) if (first.role == Role::Goal) != (second.role == Role::Goal) => {
                    return Ok(Some(if second.role == Role::Goal { pair(first, second) } else { pair(second, first) }));
                }
                (Some(held), next) => {
                    self.held = next;
                    return Ok(Some(held.board.map(|start| Entry { line: held.line, start, goal: None })));
                }
            }
        }
    }

    /// Whether the held board shows no sign of a goal to come.
    fn can_let_go(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.role == Role::Unstated) && !self.boards.is_midway()
    }
}

fn pair(start: Found, goal: Found) -> Result<Entry, ParseError> {
    Ok(Entry { line: start.line, start: start.board?, goal: Some(goal.board?) })
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_entry() {
            Ok(entry) => Some(entry?.map_err(ReadError::Parse)),
            Err(halt) => Some(Err(self.explain(halt))),
        }
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text.as_bytes()).only_board().map_err(|error| match error {
            ReadError::Parse(error) => error,
            ReadError::Io(error) => ParseError::new(1, error.to_string()),
        })
    }
}
