//! The reader that callers see: boards, each with its goal if the text gives one.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use super::boards::Boards;
use super::forms::Found;
use super::label::Role;
use super::window::{Lines, Window};
use crate::puzzle::{Board, Grid, Size};
use crate::report::{Fault, ParseError, ReadError, quoted};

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
/// the error on, and can be asked again. If later text turns out to belong to that board, that is an error.
pub struct Reader<R> {
    pairs: Pairs,
    /// Entries that were handed over during a pause, and have not yet been read to their end.
    early: VecDeque<Parsed>,
    is_paused: bool,
    window: Window<R>,
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<B = Board> {
    /// The line on which it begins, counted from 1.
    pub line: usize,
    /// The board.
    pub start: B,
    /// Its goal, if the text gives one.
    pub goal: Option<B>,
    /// Its leading index, or its `id` field.
    pub id: Option<String>,
}

/// A [`Reader`] that also takes [general](crate::general) boards.
#[derive(Debug)]
pub struct Grids<R>(Reader<R>);

type Parsed = Result<Entry<Grid>, ParseError>;

/// Gives boards their goals.
#[derive(Clone, Default)]
struct Pairs {
    boards: Boards,
    /// A board that waits to see whether the next is its goal.
    held: Option<Found>,
    has_begun: bool,
}

impl Pairs {
    /// With whether it looks whole.
    fn next(&mut self, lines: &mut Lines) -> io::Result<Option<(Parsed, bool)>> {
        if self.held.is_none() {
            self.held = self.boards.next(lines)?;
        }
        let next = if self.held.is_some() { self.boards.next(lines)? } else { None };
        let Some(first) = self.held.take() else { return Ok(None) };
        let is_only = !std::mem::replace(&mut self.has_begun, true) && next.is_none();
        let (start, goal) = match next {
            Some(second) if first.role != Role::Goal && second.role == Role::Goal => (first, Some(second)),
            // A goal with no board before it is the goal of the board after.
            Some(second) if first.role == Role::Goal && second.role != Role::Goal => (second, Some(first)),
            next => {
                self.held = next;
                (first, None)
            }
        };
        let is_done = start.role == Role::Unstated || self.held.is_some();
        let looks_whole = start.looks_whole && goal.as_ref().map_or(is_done, |goal| goal.looks_whole);
        let Found { line, role, mut id, board, .. } = start;
        // A file may hold nothing but a goal.
        let board =
            board.and_then(|board| if role != Role::Goal || is_only { Ok(board) } else { Err(Fault::LoneGoal) });
        let entry = board.map_err(|fault| fault.at(line)).and_then(|start| {
            let named = goal
                .as_ref()
                .and_then(|goal| goal.name)
                .map(|name| name.grid(&start).map_err(|it| Fault::from(it).at(line)));
            let goal = named.or(goal.map(|goal| goal.board.map_err(|fault| fault.at(goal.line))));
            Ok(Entry { line, goal: goal.transpose()?, start, id: id.take() })
        });
        let entry = entry.map_err(|error| ParseError { id, ..error });
        Ok(Some((entry, looks_whole)))
    }
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        Self { pairs: Pairs::default(), early: VecDeque::new(), is_paused: false, window: Window::new(source) }
    }

    /// Says that every board has this size. That is needed only where the text does not show the shape.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.window.size = size;
        self
    }

    /// Keeps the reader within about this many bytes. A board too large for that is refused.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.window.statements.memory = bytes.try_into().unwrap_or(usize::MAX);
        self
    }

    /// Goes on as a reader that also takes walls and free cells, and with `repeats`, equal tiles and several blanks.
    pub fn grids(mut self, repeats: bool) -> Grids<R> {
        self.window.may_repeat = repeats;
        Grids(self)
    }

    /// Reads the number that stands alone on the next line, as in a judge's count of cases. Call it
    /// before reading any board.
    ///
    /// # Errors
    /// If that line holds something else.
    pub fn leading_number(&mut self) -> Result<usize, ReadError> {
        let line = self.window.peek(0)?.ok_or_else(|| Fault::NoCount.at(1))?;
        let text = line.quick.as_ref().map_or_else(|| line.text.clone(), Board::to_string);
        let fault = line.fault().cloned().unwrap_or(Fault::NotACount(quoted(&text))).at(line.number);
        self.window.take(1);
        Ok(text.trim().parse().map_err(|_| fault)?)
    }

    /// The one board that the source holds.
    ///
    /// # Errors
    /// If it holds none, several, or a malformed one.
    pub fn only_board(self) -> Result<Board, ReadError> {
        only(self)
    }

    /// The next entry that the text would have if it ended here, provided that it looks whole. Nothing is used up,
    /// so the real reading goes on as if there had been no pause, and shows whether this one was right.
    fn guess(&mut self) -> Option<Parsed> {
        let (mut pairs, mut entries) = (self.pairs.clone(), Vec::new());
        self.window.trial = Some(0);
        while let Ok(Some(entry)) = pairs.next(&mut self.window) {
            entries.push(entry);
        }
        self.window.trial = None;
        let is_settled = !self.window.is_midway() && entries.iter().all(|&(_, looks_whole)| looks_whole);
        let mut entries = entries.into_iter().map(|(entry, _)| entry);
        let agrees = entries.by_ref().take(self.early.len()).eq(self.early.iter().cloned());
        entries.next().filter(|_| is_settled && agrees)
    }
}

fn only<B>(entries: impl Iterator<Item = Result<Entry<B>, ReadError>>) -> Result<B, ReadError> {
    let mut entries = entries.filter(|entry| !entry.as_ref().is_err_and(ReadError::is_pause));
    let first = entries.next().ok_or_else(|| Fault::NoBoard.at(1))??;
    match entries.next().transpose()? {
        None if first.goal.is_none() => Ok(first.start),
        second => Err(Fault::SeveralBoards.at(second.unwrap_or(first).line).into()),
    }
}

impl<R: Read> Grids<R> {
    /// The one grid that the source holds.
    ///
    /// # Errors
    /// If it holds none, several, or a malformed one.
    pub fn only_grid(self) -> Result<Grid, ReadError> {
        only(self)
    }
}

impl<R: Read> Iterator for Grids<R> {
    type Item = Result<Entry<Grid>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next_grid()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let ordinary = |Entry { line, start, goal, id }: Entry<Grid>| match (
            start.try_into(),
            goal.map(Board::try_from).transpose(),
        ) {
            (Ok(start), Ok(goal)) => Ok(Entry { line, start, goal, id }),
            _ => Err(ParseError { id, ..Fault::NotOrdinary.at(line) }.into()),
        };
        Some(self.next_grid()?.and_then(ordinary))
    }
}

impl<R: Read> Reader<R> {
    fn next_grid(&mut self) -> Option<Result<Entry<Grid>, ReadError>> {
        while !self.is_paused {
            match self.pairs.next(&mut self.window) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.is_paused = true,
                Err(error) => return Some(Err(error.into())),
                Ok(next) => match (next?.0, self.early.pop_front()) {
                    (entry, None) => return Some(entry.map_err(ReadError::Parse)),
                    (entry, Some(early)) if entry == early => {}
                    (_, Some(Ok(Entry { line, .. }) | Err(ParseError { line, .. }))) => {
                        return Some(Err(Fault::AnsweredEarly.at(line).into()));
                    }
                },
            }
        }
        let guess = self.guess();
        self.early.extend(guess.clone());
        self.is_paused = guess.is_some();
        let pause = || Err(io::Error::from(io::ErrorKind::WouldBlock).into());
        Some(guess.map_or_else(pause, |entry| entry.map_err(ReadError::Parse)))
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
        Reader::new(text.as_bytes()).only_board().map_err(in_memory)
    }
}

/// Equal tiles and several blanks are allowed.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new(text.as_bytes()).grids(true).only_grid().map_err(in_memory)
    }
}

fn in_memory(error: ReadError) -> ParseError {
    match error {
        ReadError::Parse(error) => error,
        ReadError::Io(error) => unreachable!("text in memory cannot fail: {error}"),
    }
}
