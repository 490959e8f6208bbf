//! Reading a judge's input, one case at a time.

use std::io::Read;

use jiugong::{Board, Entry, ReadError, Reader};

use super::rules::{CaseCount, Rules};
use crate::error::{Error, Origin, Place};
use crate::messages::Cause;

/// A judge's input, with the name that errors give it.
pub struct Input<R> {
    pub reader: Reader<R>,
    pub origin: Origin,
}

/// One case of the input.
pub(super) struct Question {
    /// Counted from 1.
    pub number: usize,
    pub start: Board,
    pub goal: Board,
    pub place: Place,
}

pub(super) struct Questions<'a, R> {
    rules: &'a Rules,
    reader: Reader<R>,
    origin: Origin,
    /// `None` if the cases go on to the end of the input.
    count: Option<usize>,
    already_read: usize,
}

impl<'a, R: Read> Questions<'a, R> {
    /// Reads the count of cases, if the judge gives one.
    pub(super) fn new(rules: &'a Rules, input: Input<R>) -> Result<Self, Error> {
        let mut reader = input.reader.size(Some(rules.size));
        let count = match rules.case_count {
            CaseCount::One => Some(1),
            CaseCount::OnFirstLine => Some(wait_for(&input.origin, || reader.leading_number())?),
            CaseCount::UntilEnd => None,
        };
        Ok(Self { rules, reader, origin: input.origin, count, already_read: 0 })
    }

    /// The next case. Like a judge's own program, it reads nothing after the last.
    pub(super) fn read(&mut self) -> Result<Option<Question>, Error> {
        if self.count == Some(self.already_read) {
            return Ok(None);
        }
        let number = self.already_read + 1;
        let Some(entry) = self.read_entry()? else {
            if self.count.is_some() {
                return Err(self.error(Cause::EndsBeforeBoard { case: number }));
            }
            return Ok(None);
        };
        let goal = match (entry.goal, self.rules.goal) {
            (Some(goal), _) => goal,
            (None, Some(goal)) => goal.board(self.rules.size),
            (None, None) => match self.read_entry()? {
                Some(next) => next.start,
                None => return Err(self.error(Cause::EndsBeforeGoal { case: number })),
            },
        };
        self.already_read = number;
        let place = Place { origin: Some(self.origin.clone()), line: Some(entry.line), ..Place::default() };
        Ok(Some(Question { number, start: entry.start, goal, place }))
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, Error> {
        wait_for(&self.origin, || self.reader.next().transpose())
    }

    fn error(&self, cause: Cause) -> Error {
        Error::from(cause).in_origin(self.origin.clone())
    }
}

/// Tries again for as long as the input has only paused.
fn wait_for<T>(origin: &Origin, mut read: impl FnMut() -> Result<T, ReadError>) -> Result<T, Error> {
    loop {
        match read() {
            Ok(value) => return Ok(value),
            Err(error) if error.is_pause() => {}
            Err(error) => return Err(Error::from(error).in_origin(origin.clone())),
        }
    }
}
