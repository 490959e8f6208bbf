//! What a form makes of some lines.

use crate::notation::label::{Role, Skipped};
use crate::notation::shape::Indexed;
use crate::puzzle::{Goal, Grid};
use crate::report::Fault;

/// A board, or the failure to make one, and what the text calls it.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) line: usize,
    pub(crate) role: Role,
    pub(crate) id: Option<String>,
    pub(crate) board: Result<Grid, Fault>,
    /// In place of a board: a goal's name, which takes its size from its start.
    pub(crate) name: Option<Goal>,
    /// Whether a writer who pauses after it is likely to be waiting for the answer.
    pub(crate) looks_whole: bool,
    pub(crate) skipped: Vec<Skipped>,
}

impl Found {
    pub(crate) fn new(line: usize, role: Role, board: Result<Grid, Fault>) -> Self {
        Self { line, role, id: None, board, name: None, looks_whole: true, skipped: Vec::new() }
    }

    /// Without an `id`, the board's leading index serves as one.
    pub(super) fn indexed(line: usize, role: Role, id: Option<String>, board: Result<Indexed, Fault>) -> Self {
        let index = board.as_ref().ok().and_then(|board| board.index);
        let id = id.or(index.map(|index| index.to_string()));
        Self { id, ..Self::new(line, role, board.map(|board| board.grid)) }
    }
}

/// Some boards, and how many lines they account for.
pub(crate) struct Taken {
    pub(crate) boards: Vec<Found>,
    pub(crate) lines: usize,
}

impl Taken {
    pub(crate) fn one_line(boards: Vec<Found>) -> Self {
        Self { boards, lines: 1 }
    }
}

/// `None` if the form declines.
pub(crate) type Reading = std::io::Result<Option<Taken>>;
