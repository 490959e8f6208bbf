//! A start with its goal, and the rule for which goal that is.

use std::sync::Arc;

use jiugong::{Board, Goal, Size};

use crate::catalogue::Cause;
use crate::error::Error;

/// Both have one size. A batch shares its goal.
#[derive(Clone, Debug)]
pub struct Case {
    pub start: Board,
    pub goal: Arc<Board>,
    /// What the input calls it.
    pub id: Option<String>,
}

impl Case {
    pub fn new(start: Board, goal: impl Into<Arc<Board>>) -> Result<Self, Error> {
        let goal = goal.into();
        if start.size() != goal.size() {
            return Err(Cause::SizesDiffer { start: start.size(), goal: goal.size() }.into());
        }
        Ok(Self { start, goal, id: None })
    }
}

/// The goal that a request gives, by name or as a board. The default is that it gives none.
#[derive(Clone, Debug, Default)]
pub struct Goals {
    name: Option<Goal>,
    board: Option<Arc<Board>>,
    /// The named goal, at the size last asked for.
    latest: Option<Arc<Board>>,
}

impl From<Goal> for Goals {
    fn from(name: Goal) -> Self {
        Self { name: Some(name), ..Self::default() }
    }
}

impl From<Board> for Goals {
    fn from(board: Board) -> Self {
        Self { board: Some(Arc::new(board)), ..Self::default() }
    }
}

impl Goals {
    pub fn is_given(&self) -> bool {
        self.name.is_some() || self.board.is_some()
    }

    /// Of a goal that was given as a board.
    pub fn size(&self) -> Option<Size> {
        self.board.as_ref().map(|board| board.size())
    }

    pub fn for_size(&mut self, size: Size) -> Result<Arc<Board>, Error> {
        match self.board.as_ref().or(self.latest.as_ref().filter(|latest| latest.size() == size)) {
            Some(board) if board.size() == size => Ok(Arc::clone(board)),
            Some(board) => Err(Cause::SizesDiffer { start: size, goal: board.size() }.into()),
            None => Ok(Arc::clone(self.latest.insert(Arc::new(self.name.unwrap_or_default().board(size))))),
        }
    }

    /// For jobs that take a size and no board.
    pub fn only(mut self, size: Option<Size>) -> Result<Arc<Board>, Error> {
        self.for_size(size.or(self.size()).ok_or(Cause::NoSize)?)
    }

    /// `own` is the goal that came with the start.
    pub fn case(&mut self, start: Board, own: Option<Board>, id: Option<String>) -> Result<Case, Error> {
        let case = match own {
            None => self.for_size(start.size()).and_then(|goal| Case::new(start, goal)),
            Some(own) if self.is_given() && self.for_size(start.size()).ok().as_deref() != Some(&own) => {
                Err(Cause::OtherGoal.into())
            }
            Some(own) => Case::new(start, own),
        };
        match case {
            Ok(case) => Ok(Case { id, ..case }),
            Err(error) => Err(error.with_id(id)),
        }
    }
}
