//! The stream of (start, goal) that a command's inputs hold.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use jiugong::{Entry, Fault, Goal, Grid, Rules, Skipped};
use jiugong_api::messages::{Cause, Notice};
use jiugong_api::{Case, Error, Goals, Place, Wanted};

use super::boards::Boards;
use super::source::{Reading, Source};
use crate::arguments::Puzzle;
use crate::output::stderr::notice;

/// A chunk ends at whichever of these comes first. It is large enough to share among threads and to
/// choose tables for, and small enough that results stream in constant memory.
const CHUNK_CASES: usize = 4096;
const CHUNK_CELLS: usize = 1 << 20;
const CHUNK_TIME: Duration = Duration::from_millis(200);

pub type Chunk = Vec<Result<Case, Error>>;

pub struct Cases {
    sources: std::vec::IntoIter<Source>,
    open: Option<OpenSource>,
    reading: Reading,
    goals: Goals,
    pairs: bool,
    /// Under `pairs`: the start that waits for its goal. A malformed one takes the next board with it.
    unpaired: Option<Result<Unpaired, Error>>,
    /// Counts boards that came without a goal.
    plain: usize,
    /// Counts everything else.
    others: usize,
    quoted: Quoted,
}

struct OpenSource {
    source: Source,
    boards: Boards,
    has_yielded: bool,
}

struct Unpaired {
    start: Entry<Grid>,
    /// It is made early, since the start's source may be closed by the time it is needed.
    if_no_goal_comes: Error,
}

/// The words of the skipped lines that have been quoted. A batch may have such a line for each board, with other numbers.
#[derive(Default)]
struct Quoted(Vec<String>);

impl Quoted {
    /// More would bury the answers.
    const MOST: usize = 16;

    fn tell(&mut self, skipped: &Skipped, source: &Source) {
        let words: String = skipped.text.matches(char::is_alphabetic).collect();
        if self.0.len() < Self::MOST && !self.0.contains(&words) {
            self.0.push(words);
            notice(&(
                Place { origin: Some(source.origin()), line: Some(skipped.line), ..Place::default() },
                Notice::from(skipped),
            ));
        }
    }
}

enum Next<T> {
    Item(T),
    Pause,
    End,
}

/// What `--goal` names, under these rules.
pub fn goals(puzzle: &Puzzle, rules: Rules, memory: u64) -> Result<Goals, Error> {
    let reading = puzzle.reading.reading(memory)?;
    let wanted = |argument: &OsString| {
        if let Some(name) = argument.to_str().and_then(Goal::from_name) {
            return Ok(Wanted::Named(name));
        }
        match Boards::only(&Source::of(argument, &reading), &reading) {
            Ok(grid) => Ok(Wanted::Board(grid.into())),
            Err(error) if matches!(*error.cause, Cause::NoSuchFile) => {
                Err(error.in_setting("goal").advise(Notice::NamedGoals))
            }
            Err(error) => Err(error.in_setting("goal")),
        }
    };
    Ok(Goals::new(puzzle.goal.iter().map(wanted).collect::<Result<_, _>>()?, rules))
}

impl Cases {
    /// No board is read that would take more than `memory` to read.
    pub fn new(inputs: &[OsString], puzzle: &Puzzle, rules: Rules, pairs: bool, memory: u64) -> Result<Self, Error> {
        let reading = puzzle.reading.reading(memory)?;
        Ok(Self {
            sources: Source::all_of(inputs, &reading).into_iter(),
            open: None,
            reading,
            goals: goals(puzzle, rules, memory)?,
            pairs,
            unpaired: None,
            plain: 0,
            others: 0,
            quoted: Quoted::default(),
        })
    }

    /// The one case that the inputs hold.
    pub fn only(mut self) -> Result<Case, Error> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(case), None) => Ok(case),
            _ => Err(Error::from(Fault::SeveralBoards).advise(Notice::NameTheGoal)),
        }
    }

    /// Whether all there was is two boards and no goal, which may have been meant as a pair.
    pub fn looked_like_a_pair(&self) -> bool {
        self.plain == 2 && self.others == 0 && !self.goals.is_given()
    }

    /// The cases that are to hand, waiting for the first. Empty at the end.
    pub fn next_chunk(&mut self) -> Chunk {
        let mut chunk = Vec::new();
        let mut cells = 0;
        let mut began = None;
        while chunk.len() < CHUNK_CASES && cells < CHUNK_CELLS {
            match self.next_case() {
                Next::Item(case) => {
                    if let Ok(case) = &case {
                        cells += case.size().cells();
                    }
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

    fn next_case(&mut self) -> Next<Result<Case, Error>> {
        loop {
            let entry = match self.next_entry() {
                Next::Item(entry) => entry,
                Next::Pause => return Next::Pause,
                Next::End => {
                    return match self.unpaired.take() {
                        Some(Ok(Unpaired { if_no_goal_comes: error, .. }) | Err(error)) => Next::Item(Err(error)),
                        None => Next::End,
                    };
                }
            };
            if !self.pairs && entry.as_ref().is_ok_and(|entry| entry.goal.is_none()) {
                self.plain += 1;
            } else {
                self.others += 1;
            }
            match (self.unpaired.take(), entry) {
                (Some(waiting), goal) => return Next::Item(waiting.and_then(|it| self.paired(it.start, goal?))),
                (None, Ok(Entry { line, start, goal, id, .. })) if !self.pairs || goal.is_some() => {
                    let case = self.goals.case(start, goal, id);
                    self.others += usize::from(case.is_err());
                    return Next::Item(case.map_err(|error| self.located(error, line)));
                }
                (None, Err(invalid)) if !self.pairs => return Next::Item(Err(invalid)),
                (None, Err(invalid)) => self.unpaired = Some(Err(invalid)),
                (None, Ok(start)) => {
                    let if_no_goal_comes = self.located(Cause::NoGoalFollows.into(), start.line);
                    self.unpaired = Some(Ok(Unpaired { start, if_no_goal_comes }));
                }
            }
        }
    }

    fn located(&self, error: Error, line: usize) -> Error {
        match &self.open {
            Some(OpenSource { source, boards: Boards::Image(_), .. }) => source.located(error),
            Some(open) => open.source.located(error.at_line(line)),
            None => error.at_line(line),
        }
    }

    fn paired(&mut self, start: Entry<Grid>, goal: Entry<Grid>) -> Result<Case, Error> {
        let case = match goal.goal {
            Some(_) => Err(Error::from(Cause::GoalIsDue).with_id(start.id)),
            None => self.goals.case(start.start, Some(goal.start), start.id),
        };
        case.map_err(|error| self.located(error, goal.line))
    }

    fn next_entry(&mut self) -> Next<Result<Entry<Grid>, Error>> {
        loop {
            let Some(open) = &mut self.open else {
                let Some(source) = self.sources.next() else { return Next::End };
                let boards = match Boards::of(&source, &self.reading) {
                    Ok(boards) => boards,
                    Err(failure) => return Next::Item(Err(failure)),
                };
                self.open = Some(OpenSource { source, boards, has_yielded: false });
                continue;
            };
            match open.boards.next_entry().map(Result::transpose) {
                Some(None) => return Next::Pause,
                Some(Some(entry)) => {
                    open.has_yielded = true;
                    for skipped in entry.iter().flat_map(|entry| &entry.skipped) {
                        self.quoted.tell(skipped, &open.source);
                    }
                    return Next::Item(entry.map_err(|error| open.source.located(error)));
                }
                None if open.has_yielded => self.open = None,
                None => {
                    open.has_yielded = true;
                    return Next::Item(Err(open.source.located(Fault::NoBoard)));
                }
            }
        }
    }
}

impl Iterator for Cases {
    type Item = Result<Case, Error>;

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
