//! The reader that callers see: boards, each with its goal if the text gives one.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::str::FromStr;

use super::decode::{Encoding, Source};
use super::marks::Marks;
use super::pairs::{Entry, Pairs, Parsed};
use super::window::Window;
use crate::puzzle::{Board, Grid, Size};
use crate::report::{Fault, ParseError, ReadError, quoted};

/// Reads boards as people type, paste and save them: compact strings, flat lists, grids, nested lists,
/// CSV, drawn tables and more. `docs/input.md` lists the forms and the rules.
///
/// It streams, and goes on after a malformed board. It yields each as a [`Board`], or after [`grids`](Self::grids),
/// as a [`Grid`].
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
pub struct Reader<R, B = Board> {
    pairs: Pairs,
    /// Entries that were handed over during a pause, and have not yet been read to their end.
    early: VecDeque<Parsed>,
    is_paused: bool,
    window: Window<Source<R>>,
    yields: PhantomData<fn() -> B>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffering. It reads UTF-8, or what a byte-order mark says.
    pub fn new(source: R) -> Self {
        Self::with_encoding(source, None)
    }

    /// A reader of `source` in this encoding, or in UTF-8 if none is named. A byte-order mark overrides both.
    ///
    /// Bytes that are not valid in the encoding are [an error](Fault::NotDecodable), and end the reading.
    pub fn with_encoding(source: R, encoding: Option<Encoding>) -> Self {
        Self::of_source(Source::encoded(source, encoding))
    }

    fn of_source(source: Source<R>) -> Self {
        let window = Window::new(source);
        Self { pairs: Pairs::default(), early: VecDeque::new(), is_paused: false, window, yields: PhantomData }
    }

    /// Goes on as a reader of general boards, which may have walls and free cells, and with
    /// `repeats`, equal tiles and several blanks.
    pub fn grids(self, repeats: bool) -> Reader<R, Grid> {
        let Self { pairs, early, is_paused, mut window, .. } = self;
        window.dialect.may_repeat = repeats;
        Reader { pairs, early, is_paused, window, yields: PhantomData }
    }
}

impl<'a> Reader<&'a [u8]> {
    /// A reader of text that is already decoded. A program that reads nothing else links no decoder.
    pub fn of_text(text: &'a str) -> Self {
        let mut reader = Self::of_source(Source::Text(text.as_bytes()));
        reader.window.statements.text.read_ahead();
        reader
    }
}

impl<R: Read, B: TryFrom<Grid>> Reader<R, B> {
    /// Says that every board has this size. That is needed only where the text does not show the shape.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.window.size = size;
        self
    }

    /// Says how the text writes a wall or the blank.
    #[must_use]
    pub fn marks(mut self, marks: Marks) -> Self {
        self.window.statements.is_hash_a_mark = marks.all().any(|mark| mark.contains('#'));
        self.window.dialect.marks = marks;
        self
    }

    /// Keeps the reader within about this many bytes. A board too large for that is refused.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.window.statements.memory = bytes.try_into().unwrap_or(usize::MAX);
        self
    }

    /// Reads the number that stands alone on the next line, as in a judge's count of cases. Call it
    /// before reading any board.
    ///
    /// # Errors
    /// If that line holds something else.
    pub fn leading_number(&mut self) -> Result<usize, ReadError> {
        let line = self.window.peek(0)?.ok_or_else(|| Fault::NoCount.at(1))?;
        let text = match &line.quick {
            Some(board) => board.to_string(),
            None => line.text.clone(),
        };
        let error = line.fault().cloned().unwrap_or(Fault::NotACount(quoted(&text))).at(line.number);
        self.window.take(1);
        text.trim().parse().map_err(|_| error.into())
    }

    /// The one board that the source holds.
    ///
    /// # Errors
    /// If it holds none, several, or a malformed one.
    pub fn only(self) -> Result<B, ReadError> {
        let mut entries = self.filter(|entry| !entry.as_ref().is_err_and(ReadError::is_pause));
        let first = entries.next().ok_or_else(|| Fault::NoBoard.at(1))??;
        if let Some(second) = entries.next() {
            return Err(Fault::SeveralBoards.at(second?.line).into());
        }
        if first.goal.is_some() {
            return Err(Fault::SeveralBoards.at(first.line).into());
        }
        Ok(first.start)
    }

    #[inline]
    fn next_grid(&mut self) -> Option<Result<Entry<Grid>, ReadError>> {
        if !self.is_paused
            && self.early.is_empty()
            && let Some((line, start)) = self.pairs.next_quick(&mut self.window)
        {
            return Some(Ok(Entry { line, ..Entry::new(start, None) }));
        }
        self.next_by_the_rules()
    }

    fn next_by_the_rules(&mut self) -> Option<Result<Entry<Grid>, ReadError>> {
        while !self.is_paused {
            let entry = match self.pairs.next(&mut self.window) {
                Ok(Some(pair)) => pair.entry,
                Ok(None) => return self.unreported_bytes(),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                Err(error) => return Some(Err(error.into())),
            };
            match self.early.pop_front() {
                None => {
                    if matches!(entry, Err(ParseError { fault: Fault::NotDecodable, .. })) {
                        self.window.statements.undecodable_line = None;
                    }
                    return Some(entry.map_err(ReadError::Parse));
                }
                Some(early) if early == entry => {}
                Some(Ok(Entry { line, .. }) | Err(ParseError { line, .. })) => {
                    return Some(Err(Fault::AnsweredEarly.at(line).into()));
                }
            }
        }
        // The pause is passed on once every entry that looks whole has been handed over.
        let Some(entry) = self.guess() else {
            self.is_paused = false;
            return Some(Err(io::Error::from(io::ErrorKind::WouldBlock).into()));
        };
        self.is_paused = true;
        self.early.push_back(entry.clone());
        Some(entry.map_err(ReadError::Parse))
    }

    /// A board with several faults reports only the first. Bytes that ended the reading must be reported even so.
    fn unreported_bytes(&mut self) -> Option<Result<Entry<Grid>, ReadError>> {
        let line = self.window.statements.undecodable_line.take()?;
        Some(Err(Fault::NotDecodable.at(line).into()))
    }

    /// The next entry that the text would have if it ended here, provided that it looks whole. Nothing is used up,
    /// so the real reading goes on as if there had been no pause, and shows whether this one was right.
    fn guess(&mut self) -> Option<Parsed> {
        let mut pairs = self.pairs.clone();
        let mut entries = Vec::new();
        let mut all_look_whole = true;
        self.window.trial = Some(0);
        while let Ok(Some(pair)) = pairs.next(&mut self.window) {
            all_look_whole &= pair.looks_whole;
            entries.push(pair.entry);
        }
        self.window.trial = None;
        let agrees = entries.iter().take(self.early.len()).eq(&self.early);
        if self.window.is_midway() || !all_look_whole || !agrees {
            return None;
        }
        entries.into_iter().nth(self.early.len())
    }
}

impl<R: Read, B: TryFrom<Grid>> Iterator for Reader<R, B> {
    type Item = Result<Entry<B>, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Entry { line, start, goal, id, skipped } = match self.next_grid()? {
            Ok(entry) => entry,
            Err(error) => return Some(Err(error)),
        };
        let fault = start.why_not_ordinary().or_else(|| goal.as_ref()?.why_not_ordinary());
        Some(match (B::try_from(start), goal.map(B::try_from).transpose()) {
            (Ok(start), Ok(goal)) => Ok(Entry { line, start, goal, id, skipped }),
            _ => Err(ParseError { id, ..fault.unwrap_or(Fault::NotOrdinary).at(line) }.into()),
        })
    }
}

impl<R, B> std::fmt::Debug for Reader<R, B> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::of_text(text).only().map_err(in_memory)
    }
}

/// Equal tiles and several blanks are allowed.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::of_text(text).grids(true).only().map_err(in_memory)
    }
}

fn in_memory(error: ReadError) -> ParseError {
    match error {
        ReadError::Parse(error) => error,
        ReadError::Io(error) => unreachable!("text in memory cannot fail: {error}"),
    }
}
