//! Giving each start its goal.

use std::{io, mem};

use super::boards::Boards;
use super::forms::found::Found;
use super::label::{Role, Skipped};
use super::window::Lines;
use crate::puzzle::{Board, Grid};
use crate::report::{Fault, ParseError};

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
    /// What was passed over around it or its goal, and may be a rule.
    pub skipped: Vec<Skipped>,
}

impl<B> Entry<B> {
    /// For a board that comes from something other than text. Its line is 1.
    pub fn new(start: B, goal: Option<B>) -> Self {
        Self { line: 1, start, goal, id: None, skipped: Vec::new() }
    }
}

pub(super) type Parsed = Result<Entry<Grid>, ParseError>;

pub(super) struct Pair {
    pub(super) entry: Parsed,
    /// Whether a writer who pauses after it is likely to be waiting for the answer.
    pub(super) looks_whole: bool,
}

#[derive(Clone, Default)]
pub(super) struct Pairs {
    boards: Boards,
    /// A board that waits to see whether the next is its goal.
    held: Option<Found>,
    has_begun: bool,
}

impl Pairs {
    /// What [`Self::next`] gives in the midst of a plain batch, without the copying that would be most of its time.
    #[inline]
    pub(super) fn next_quick(&mut self, lines: &mut Lines) -> Option<(usize, Grid)> {
        let Some(Found {
            line,
            role: Role::Unstated,
            id: None,
            board: Ok(grid),
            name: None,
            looks_whole: true,
            skipped,
        }) = &mut self.held
        else {
            return None;
        };
        if !skipped.is_empty() {
            return None;
        }
        let (next_line, next) = self.boards.next_quick(lines)?;
        self.has_begun = true;
        Some((mem::replace(line, next_line), mem::replace(grid, next.into())))
    }

    /// After a pause it takes up where it was.
    pub(super) fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Pair>> {
        if self.held.is_none() {
            self.held = self.boards.next(lines)?;
        }
        let next = if self.held.is_some() { self.boards.next(lines)? } else { None };
        let Some(first) = self.held.take() else { return Ok(None) };
        let is_only = !self.has_begun && next.is_none();
        self.has_begun = true;
        let (mut start, goal) = match next {
            Some(second) if is_goal_of(&second, &first) => (first, Some(second)),
            // A goal with no board before it is the goal of the board after.
            Some(second) if first.role == Role::Goal && second.role != Role::Goal => (second, Some(first)),
            next => {
                self.held = next;
                (first, None)
            }
        };
        let needs_no_more = match &goal {
            Some(goal) => goal.looks_whole,
            None => start.role == Role::Unstated || self.held.is_some(),
        };
        let looks_whole = start.looks_whole && needs_no_more;
        // A file may hold nothing but a goal.
        if start.role == Role::Goal && !is_only && start.board.is_ok() {
            start.board = Err(Fault::LoneGoal);
        }
        Ok(Some(Pair { entry: entry(start, goal), looks_whole }))
    }
}

/// Bytes that cannot be decoded after a board that is called a start are most likely the title of its goal.
fn is_goal_of(second: &Found, first: &Found) -> bool {
    let is_lost_goal = first.role == Role::Start && matches!(second.board, Err(Fault::NotDecodable));
    is_lost_goal || first.role != Role::Goal && second.role == Role::Goal
}

fn entry(Found { line, id, board, mut skipped, .. }: Found, mut goal: Option<Found>) -> Parsed {
    if let Some(goal) = &mut goal {
        skipped.append(&mut goal.skipped);
    }
    let start = match board {
        Ok(start) => start,
        Err(fault) => return Err(ParseError { id, ..fault.at(line) }),
    };
    let goal = goal.map(|goal| match goal.name {
        Some(name) => name.grid(&start).map_err(|error| Fault::from(error).at(line)),
        None => goal.board.map_err(|fault| fault.at(goal.line)),
    });
    match goal.transpose() {
        Ok(goal) => Ok(Entry { line, start, goal, id, skipped }),
        Err(error) => Err(ParseError { id, ..error }),
    }
}
