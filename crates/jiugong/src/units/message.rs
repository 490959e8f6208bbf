//! What goes between a driver and its workers, and how it is written.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use crate::checkpoint::Record;
use crate::limits::Counts;
use crate::optimal::{Direction, Unit};
use crate::puzzle::{Board, Size, Unsolvable};

const VERSION: &str = "1";

/// A piece of one board's search. It holds all that a worker needs.
#[derive(Clone, Debug)]
pub struct WorkUnit {
    pub(super) start: Board,
    pub(super) goal: Board,
    pub(super) task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Task {
    /// The ordinary search, for so many expansions. It finishes all but hard boards.
    Open {
        nodes: u64,
    },
    Prove(Subtrees),
    /// Look for a solution shorter than `best`. None is shorter than `bound`.
    Shorten {
        best: Option<Unit>,
        bound: u32,
        nodes: u64,
    },
}

/// A part of the iteration at one bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Subtrees {
    pub(super) direction: Direction,
    pub(super) bound: u32,
    pub(super) paths: Vec<Unit>,
    /// What is not done by then comes back.
    pub(super) time: Duration,
    /// About how many expansions of this iteration fall to each worker, with the tables of this name.
    pub(super) share: u64,
    pub(super) tables: String,
}

/// What came of a [`WorkUnit`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorkResult {
    /// The [`WorkUnit::id`] that it answers.
    pub(super) unit: String,
    pub(super) finding: Finding,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Finding {
    Opened(Option<Record>),
    Proved(Searched),
    Shortened { moves: Unit, counts: Counts, time: Duration },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Searched {
    /// From the start, whichever way the search went.
    pub(super) solution: Option<Unit>,
    pub(super) rest: Vec<Unit>,
    pub(super) counts: Counts,
    pub(super) time: Duration,
    pub(super) tables: String,
    /// Whether the other direction has the smaller tree.
    pub(super) should_turn: bool,
}

/// Why text is not a [`WorkUnit`] or a [`WorkResult`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// It is something else, or has been changed on its way.
    #[error("this is not a whole work unit or result")]
    Damaged,
    /// The driver and the worker are of different releases.
    #[error("this work unit or result is from another release of jiugong")]
    OtherVersion,
}

/// The width, the start's tiles, the goal's and the task.
type Written = (usize, Vec<u32>, Vec<u32>, Task);

fn checksum(body: &str) -> String {
    format!("{:032x}", XxHash3_128::oneshot(body.as_bytes()))
}

fn json(body: &impl Serialize) -> String {
    serde_json::to_string(body).expect("it has no maps and no floating point")
}

fn write(f: &mut fmt::Formatter<'_>, kind: &str, body: &str) -> fmt::Result {
    write!(f, "jiugong-{kind} {VERSION} {} {body}", checksum(body))
}

fn read<Body: DeserializeOwned>(kind: &str, text: &str) -> Result<Body, MessageError> {
    let words = text.trim().strip_prefix(&format!("jiugong-{kind} ")).ok_or(MessageError::Damaged)?;
    match words.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [VERSION, sum, body] if sum == checksum(body) => serde_json::from_str(body).or(Err(MessageError::Damaged)),
        [version, _, _] if version != VERSION => Err(MessageError::OtherVersion),
        _ => Err(MessageError::Damaged),
    }
}

impl WorkUnit {
    /// The start and the goal.
    pub(crate) fn boards(&self) -> (&Board, &Board) {
        (&self.start, &self.goal)
    }

    fn body(&self) -> String {
        json(&(self.start.size().width(), self.start.tiles(), self.goal.tiles(), &self.task))
    }

    /// It depends on the contents alone, so a result holds for any unit with its id, from whichever run.
    pub(super) fn id(&self) -> String {
        checksum(&self.body())
    }
}

impl fmt::Display for WorkUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, "unit", &self.body())
    }
}

impl FromStr for WorkUnit {
    type Err = MessageError;

    fn from_str(text: &str) -> Result<Self, MessageError> {
        let (width, start, goal, task): Written = read("unit", text)?;
        let height = start.len().checked_div(width).ok_or(MessageError::Damaged)?;
        let size = Size::new(width, height).map_err(|_| MessageError::Damaged)?;
        match (Board::new(size, start), Board::new(size, goal)) {
            (Ok(start), Ok(goal)) if Unsolvable::can_reach(&start, &goal) => Ok(Self { start, goal, task }),
            _ => Err(MessageError::Damaged),
        }
    }
}

impl fmt::Display for WorkResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, "result", &json(self))
    }
}

impl FromStr for WorkResult {
    type Err = MessageError;

    fn from_str(text: &str) -> Result<Self, MessageError> {
        read("result", text)
    }
}
