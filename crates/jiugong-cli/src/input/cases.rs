//! The stream of (start, goal) that a command's inputs hold.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use jiugong::general::{Grid, NamedGoal};
use jiugong::{Entry, Fault, Size};
use jiugong_api::messages::{Cause, Notice};
use jiugong_api::{AnyCase, Case, Error, Goals};

use super::source::{Source, SourceGrids};
use crate::arguments::{AnyPuzzle, Puzzle};

/// A chunk ends at whichever of these comes first. It is large enough to share among threads and to
/// choose tables for, and small enough that results stream in constant memory.
const CHUNK_CASES: usize = 4096;
const CHUNK_CELLS: usize = 1 << 20;
const CHUNK_TIME: Duration = Duration::from_millis(200);

pub type Chunk = Vec<Result<AnyCase, Error>>;

pub struct Cases {
    sources: std::vec::IntoIter<Source>,
    /// With whether it has yielded anything.
    open: Option<(Source, SourceGrids, bool)>,
    size: Option<Size>,
    goals: Goals,
    pairs: bool,
    repeats: bool,
    /// Whether a general case is an error.
    only_ordinary: bool,
    memory: u64,
    /// Under `pairs`: the error if no goal comes, and the start that waits for one.
    unpaired: Option<Result<(Error, Entry<Grid>), Error>>,
    /// Counts boards that came without a goal, and everything else.
    plain: usize,
    others: usize,
}

enum Next<T> {
    Item(T),
    Pause,
    End,
}

/// What `--goal` names.
pub fn goals(puzzle: &Puzzle) -> Result<Goals, Error> {
    any_goals(puzzle, false)
}

pub fn any_goals(puzzle: &Puzzle, repeats: bool) -> Result<Goals, Error> {
    let Some(argument) = &puzzle.goal else { return Ok(Goals::default()) };
    if let Some(name) = argument.to_str().and_then(NamedGoal::from_name) {
        return Ok(name.into());
    }
    Source::of(argument, puzzle.size).only_grid(puzzle.size, repeats).map(Goals::from).map_err(|error| {
        let advice = matches!(*error.cause, Cause::NoSuchFile).then_some(Notice::NamedGoals);
        advice.into_iter().fold(error.in_setting("goal"), Error::advise)
    })
}

fn the_one<T>(mut cases: impl Iterator<Item = Result<T, Error>>) -> Result<T, Error> {
    match (cases.next().transpose()?, cases.next().transpose()?) {
        (Some(case), None) => Ok(case),
        _ => Err(Error::from(Fault::SeveralBoards).advise(Notice::NameTheGoal)),
    }
}

impl Cases {
    /// No board is read that would take more than `memory` to read.
    pub fn any(inputs: &[OsString], puzzle: &Puzzle, repeats: bool, pairs: bool, memory: u64) -> Result<Self, Error> {
        let (sources, size, goals) =
            (Source::all_of(inputs, puzzle.size).into_iter(), puzzle.size, any_goals(puzzle, repeats)?);
        let (open, unpaired, plain, others) = Default::default();
        Ok(Self { sources, open, size, goals, pairs, repeats, only_ordinary: false, memory, unpaired, plain, others })
    }

    /// For a command that takes no general boards.
    pub fn new(inputs: &[OsString], puzzle: &Puzzle, pairs: bool, memory: u64) -> Result<Self, Error> {
        let cases = Self { only_ordinary: true, ..Self::any(inputs, puzzle, false, pairs, memory)? };
        if cases.goals.is_ordinary() { Ok(cases) } else { Err(Error::from(Fault::NotOrdinary).in_setting("goal")) }
    }

    pub fn ordinary(self) -> impl Iterator<Item = Result<Case, Error>> {
        self.map(|case| case?.ordinary())
    }

    /// The one case that `inputs` hold.
    pub fn only(inputs: &[OsString], puzzle: &Puzzle, memory: u64) -> Result<Case, Error> {
        the_one(Self::new(inputs, puzzle, false, memory)?.ordinary())
    }

    pub fn only_any(inputs: &[OsString], any: &AnyPuzzle, memory: u64) -> Result<AnyCase, Error> {
        the_one(Self::any(inputs, &any.puzzle, any.repeats, false, memory)?)
    }

    /// Whether all there was is two boards and no goal, which may have been meant as a pair.
    pub fn looked_like_a_pair(&self) -> bool {
        (self.plain, self.others) == (2, 0) && !self.goals.is_given()
    }

    /// The cases that are to hand, waiting for the first. Empty at the end.
    pub fn next_chunk(&mut self) -> Chunk {
        let (mut chunk, mut cells) = (Vec::new(), 0);
        let mut began = None;
        while chunk.len() < CHUNK_CASES && cells < CHUNK_CELLS {
            match self.next_case() {
                Next::Item(case) => {
                    cells += case.as_ref().map_or(0, |case| case.size().cells());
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

    fn next_case(&mut self) -> Next<Result<AnyCase, Error>> {
        loop {
            let entry = match self.next_entry() {
                Next::Item(entry) => entry,
                Next::Pause => return Next::Pause,
                Next::End => {
                    let lone = self.unpaired.take().map(|start| start.map_or_else(|error| error, |(lone, _)| lone));
                    return lone.map_or(Next::End, |error| Next::Item(Err(error)));
                }
            };
            let is_plain = !self.pairs && entry.as_ref().is_ok_and(|entry| entry.goal.is_none());
            *if is_plain { &mut self.plain } else { &mut self.others } += 1;
            match (self.unpaired.take(), entry) {
                (Some(start), goal) => return Next::Item(start.and_then(|(_, start)| self.paired(start, goal?))),
                (None, Ok(Entry { line, start, goal, id, .. })) if !self.pairs || goal.is_some() => {
                    let case = self.goals.case(start, goal, id);
                    self.others += usize::from(case.is_err());
                    return Next::Item(self.checked(case, line));
                }
                (None, Err(invalid)) if !self.pairs => return Next::Item(Err(invalid)),
                (None, start) => {
                    self.unpaired =
                        Some(start.map(|start| (self.located(Cause::NoGoalFollows.into(), start.line), start)));
                }
            }
        }
    }

    fn located(&self, error: Error, line: usize) -> Error {
        self.open.iter().fold(error.at_line(line), |error, (source, ..)| source.located(error))
    }

    fn checked(&self, case: Result<AnyCase, Error>, line: usize) -> Result<AnyCase, Error> {
        let case = if self.only_ordinary { case.and_then(AnyCase::ordinary).map(AnyCase::Ordinary) } else { case };
        case.map_err(|error| self.located(error, line))
    }

    fn paired(&self, start: Entry<Grid>, goal: Entry<Grid>) -> Result<AnyCase, Error> {
        let case = match goal.goal {
            Some(_) => Err(Error::from(Cause::GoalIsDue).with_id(start.id)),
            None => AnyCase::new(start.start, goal.start, start.id),
        };
        self.checked(case, goal.line)
    }

    fn next_entry(&mut self) -> Next<Result<Entry<Grid>, Error>> {
        loop {
            let Some((source, reader, yielded)) = &mut self.open else {
                let Some(source) = self.sources.next() else { return Next::End };
                match source.reader(self.size) {
                    Ok(reader) => self.open = Some((source, reader.memory(self.memory).grids(self.repeats), false)),
                    Err(failure) => return Next::Item(Err(failure)),
                }
                continue;
            };
            match reader.next() {
                Some(Err(error)) if error.is_pause() => return Next::Pause,
                Some(entry) => {
                    *yielded = true;
                    return Next::Item(entry.map_err(|error| source.located(error)));
                }
                None if *yielded => self.open = None,
                None => {
                    *yielded = true;
                    return Next::Item(Err(source.located(Fault::NoBoard)));
                }
            }
        }
    }
}

impl Iterator for Cases {
    type Item = Result<AnyCase, Error>;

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
