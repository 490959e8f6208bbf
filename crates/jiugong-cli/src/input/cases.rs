//! The stream of (start, goal) that a command's inputs hold.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiugong::{Board, Entry, ReadError, Size};

use super::source::SourceReader;
use super::{Goals, Source};
use crate::arguments::Puzzle;
use crate::exit::Failure;

/// A chunk ends at whichever of these comes first. It is large enough to share among threads and to
/// choose tables for, and small enough that results stream in constant memory.
const CHUNK_CASES: usize = 4096;
const CHUNK_CELLS: usize = 1 << 20;
const CHUNK_TIME: Duration = Duration::from_millis(200);

pub struct Case {
    pub start: Board,
    pub goal: Arc<Board>,
}

/// Input that is no case. Its message names the place and the cause.
pub type Invalid = Failure;
pub type Chunk = Vec<Result<Case, Invalid>>;

pub struct Cases {
    sources: std::vec::IntoIter<Source>,
    /// With whether it has yielded anything.
    open: Option<(Source, SourceReader, bool)>,
    size: Option<Size>,
    goals: Goals,
    pairs: bool,
    /// Under `pairs`: a start and its place, waiting for its goal.
    unpaired: Option<Result<(Board, String), Invalid>>,
    /// Counts boards that came without a goal, and everything else.
    plain: usize,
    others: usize,
}

enum Next<T> {
    Item(T),
    Pause,
    End,
}

impl Cases {
    pub fn new(sources: Vec<Source>, puzzle: &Puzzle, pairs: bool) -> Result<Self, Failure> {
        let goals = Goals::new(puzzle.goal.as_deref(), puzzle.size)?;
        let (sources, size) = (sources.into_iter(), puzzle.size);
        Ok(Self { sources, open: None, size, goals, pairs, unpaired: None, plain: 0, others: 0 })
    }

    /// The one case that `sources` hold.
    pub fn only(sources: Vec<Source>, puzzle: &Puzzle) -> Result<Case, Failure> {
        let mut cases = Self::new(sources, puzzle, false)?;
        match (cases.next().transpose()?, cases.next().transpose()?) {
            (Some(case), None) => Ok(case),
            _ => Err(Failure::bad_input("there are several boards, where one is wanted; --goal names the goal")),
        }
    }

    /// Whether all there was is two boards and no goal, which may have been meant as a pair.
    pub fn looked_like_a_pair(&self) -> bool {
        (self.plain, self.others) == (2, 0) && !self.goals.was_given
    }

    /// The cases that are to hand, waiting for the first. Empty at the end.
    pub fn next_chunk(&mut self) -> Chunk {
        let (mut chunk, mut cells) = (Vec::new(), 0);
        let mut began = None;
        while chunk.len() < CHUNK_CASES && cells < CHUNK_CELLS {
            match self.next_case() {
                Next::Item(case) => {
                    cells += case.as_ref().map_or(0, |case| case.start.size().cells());
                    chunk.push(case);
                }
                Next::Pause if chunk.is_empty() => continue,
                Next::Pause | Next::End => break,
            }
            if chunk.len() % 8 == 1 && began.get_or_insert_with(Instant::now).elapsed() > CHUNK_TIME {
                break;
            }
        }
        chunk
    }

    fn next_case(&mut self) -> Next<Result<Case, Invalid>> {
        loop {
            let entry = match self.next_entry() {
                Next::Item(entry) => entry,
                Next::Pause => return Next::Pause,
                Next::End => {
                    let lone = |(_, place)| Failure::bad_input(format!("{place}: no goal follows this start"));
                    return self
                        .unpaired
                        .take()
                        .map_or(Next::End, |start| Next::Item(Err(start.map_or_else(|invalid| invalid, lone))));
                }
            };
            let is_plain = !self.pairs && entry.as_ref().is_ok_and(|entry| entry.goal.is_none());
            *if is_plain { &mut self.plain } else { &mut self.others } += 1;
            match (self.unpaired.take(), entry) {
                (Some(start), goal) => return Next::Item(self.paired(start, goal)),
                (None, Ok(entry)) if !self.pairs || entry.goal.is_some() => return Next::Item(self.with_goal(entry)),
                (None, Err(invalid)) if !self.pairs => return Next::Item(Err(invalid)),
                (None, start) => self.unpaired = Some(start.map(|entry| (entry.start, self.place(entry.line)))),
            }
        }
    }

    fn place(&self, line: usize) -> String {
        self.open.as_ref().map(|(source, ..)| source.place(line)).unwrap_or_default()
    }

    fn invalid(&self, line: usize, cause: &str) -> Invalid {
        Failure::bad_input(format!("{}: {cause}", self.place(line)))
    }

    fn case(&self, line: usize, start: Board, goal: Board) -> Result<Case, Invalid> {
        if start.size() != goal.size() {
            return Err(self.invalid(line, &format!("the board is {}, but the goal is {}", start.size(), goal.size())));
        }
        Ok(Case { start, goal: Arc::new(goal) })
    }

    fn paired(&self, start: Result<(Board, String), Invalid>, goal: Result<Entry, Invalid>) -> Result<Case, Invalid> {
        let (start, goal) = (start?.0, goal?);
        if goal.goal.is_some() {
            return Err(self.invalid(goal.line, "a goal is due here, but this is a start with a goal of its own"));
        }
        self.case(goal.line, start, goal.start)
    }

    fn with_goal(&mut self, Entry { line, start, goal, .. }: Entry) -> Result<Case, Invalid> {
        let named = self.goals.for_size(start.size());
        match goal {
            None => Ok(Case { start, goal: named.map_err(|cause| self.invalid(line, &cause))? }),
            Some(own) if self.goals.was_given && named.as_deref() != Ok(&own) => {
                Err(self.invalid(line, "this board comes with a goal, and --goal names another"))
            }
            Some(own) => self.case(line, start, own),
        }
    }

    fn next_entry(&mut self) -> Next<Result<Entry, Invalid>> {
        loop {
            let Some((source, reader, yielded)) = &mut self.open else {
                let Some(source) = self.sources.next() else { return Next::End };
                match source.reader(self.size) {
                    Ok(reader) => self.open = Some((source, reader, false)),
                    Err(failure) => return Next::Item(Err(failure)),
                }
                continue;
            };
            match reader.next() {
                Some(Err(ReadError::Io(error))) if error.kind() == io::ErrorKind::WouldBlock => return Next::Pause,
                Some(entry) => {
                    *yielded = true;
                    return Next::Item(entry.map_err(|error| source.failure(error)));
                }
                None if *yielded => self.open = None,
                None => {
                    *yielded = true;
                    return Next::Item(Err(Failure::bad_input(format!("{source}: there is no board"))));
                }
            }
        }
    }
}

impl Iterator for Cases {
    type Item = Result<Case, Invalid>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_case() {
                Next::Item(case) => return Some(case),
                Next::Pause => {}
                Next::End => return None,
            }
        }
    }
}
