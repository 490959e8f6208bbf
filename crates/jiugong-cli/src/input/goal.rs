//! The goal that `--goal` names.

use std::ffi::OsStr;
use std::sync::Arc;

use jiugong::{Board, Goal, Size};

use super::Source;
use crate::exit::Failure;

pub struct Goals {
    name: Option<Goal>,
    /// The board given, or the named goal at the size last asked for.
    board: Option<Arc<Board>>,
    pub was_given: bool,
}

impl Goals {
    pub fn new(argument: Option<&OsStr>, size: Option<Size>) -> Result<Self, Failure> {
        let Some(argument) = argument else {
            return Ok(Self { name: Some(Goal::Standard), board: None, was_given: false });
        };
        if let Some(name) = argument.to_str().and_then(Goal::from_name) {
            return Ok(Self { name: Some(name), board: None, was_given: true });
        }
        let source = Source::of(argument, size);
        let board = source.only_board(size).map_err(|failure| {
            let is_unknown = matches!(&source, Source::File(path) if !path.exists());
            let names = if is_unknown { "; the named goals are standard, blank-first and snail" } else { "" };
            Failure::new(failure.exit, format!("--goal: {}{names}", failure.message))
        })?;
        Ok(Self { name: None, board: Some(Arc::new(board)), was_given: true })
    }

    /// The size of a goal that was given as a board.
    pub fn size(&self) -> Option<Size> {
        self.board.as_ref().filter(|_| self.name.is_none()).map(|board| board.size())
    }

    pub fn for_size(&mut self, size: Size) -> Result<Arc<Board>, String> {
        match (&self.board, self.name) {
            (Some(board), _) if board.size() == size => Ok(Arc::clone(board)),
            (Some(board), None) => Err(format!("the board is {size}, but the goal is {}", board.size())),
            (_, name) => Ok(Arc::clone(self.board.insert(Arc::new(name.unwrap_or_default().board(size))))),
        }
    }

    /// For commands that take a size and no board.
    pub fn board(argument: Option<&OsStr>, size: Option<Size>) -> Result<Arc<Board>, Failure> {
        let mut goals = Self::new(argument, size)?;
        let size = size.or(goals.size()).ok_or_else(|| Failure::bad_input("give --size WxH, such as --size 4x4"))?;
        goals.for_size(size).map_err(Failure::bad_input)
    }
}
