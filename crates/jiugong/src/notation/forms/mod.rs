//! The forms that a board may have, a file each. [`found`] is what they give, and [`fields`] serves two of them.

pub(super) mod fields;
pub(super) mod general;
pub(super) mod grid;
pub(super) mod list;
pub(super) mod one_line;
pub(super) mod positions;
pub(super) mod quick;
pub(super) mod record;
pub(super) mod side_by_side;
pub(super) mod size_line;
pub(super) mod table;
pub(super) mod words;

use super::label::Role;
use super::line::Line;
use super::window::Lines;
use crate::puzzle::{Board, Grid, NamedGoal, Size};
use crate::report::{Fault, quoted};

/// A board, or the failure to make one, and what the text calls it.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) line: usize,
    pub(crate) role: Role,
    pub(crate) id: Option<String>,
    pub(crate) board: Result<Grid, Fault>,
    /// In place of a board: a goal's name, which takes its size from its start.
    pub(crate) name: Option<NamedGoal>,
    /// Whether a writer who pauses after it is likely to be waiting for the answer.
    pub(crate) looks_whole: bool,
}

impl Found {
    pub(crate) fn new(line: usize, role: Role, board: Result<Grid, Fault>) -> Self {
        Self { line, role, id: None, board, name: None, looks_whole: true }
    }
}

/// The boards and how many lines they account for, or `None` if the form declines.
pub(crate) type Reading = std::io::Result<Option<(Vec<Found>, usize)>>;
