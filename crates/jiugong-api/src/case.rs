//! A problem with the name that its input gives it, and the rule for which goal a start has.

use std::sync::Arc;

use jiugong::{Board, Fault, Goal, Grid, Problem, ProblemError, Size, Skipped};

use crate::error::Error;
use crate::messages::{Cause, Notice};

#[derive(Clone, Debug)]
pub struct Case {
    pub problem: Problem,
    /// What the input calls it.
    pub id: Option<String>,
    /// What its text says that may be a rule, and is not applied.
    pub skipped: Vec<Skipped>,
}

impl Case {
    pub fn new(start: impl Into<Grid>, goal: impl Into<Arc<Grid>>, id: Option<String>) -> Result<Self, Error> {
        match Problem::new(start, goal) {
            Ok(problem) => Ok(Self { problem, id, skipped: Vec::new() }),
            Err(error) => Err(Error::from(Fault::Problem(error)).with_id(id)),
        }
    }

    pub fn start(&self) -> &Grid {
        self.problem.start()
    }

    pub fn goal(&self) -> &Grid {
        self.problem.goal()
    }

    pub fn size(&self) -> Size {
        self.start().size()
    }

    /// The start and the goal, for a job that takes only ordinary boards.
    pub fn boards(&self) -> Result<(&Board, &Board), Error> {
        self.problem.boards().ok_or_else(|| Error::from(Fault::NotOrdinary).with_id(self.id.clone()))
    }
}

/// The goal that a request gives, by name or as a board. The default is that it gives none.
#[derive(Clone, Debug, Default)]
pub struct Goals {
    name: Option<Goal>,
    grid: Option<Arc<Grid>>,
    /// The named goal of the latest ordinary start. It depends only on the size, so a batch shares it.
    latest: Option<Arc<Grid>>,
}

impl From<Goal> for Goals {
    fn from(name: Goal) -> Self {
        Self { name: Some(name), ..Self::default() }
    }
}

impl From<Grid> for Goals {
    fn from(grid: Grid) -> Self {
        Self { grid: Some(Arc::new(grid)), ..Self::default() }
    }
}

impl Goals {
    pub fn is_given(&self) -> bool {
        self.name.is_some() || self.grid.is_some()
    }

    /// Of a goal that was given as a board.
    pub fn size(&self) -> Option<Size> {
        self.grid.as_ref().map(|grid| grid.size())
    }

    pub fn is_ordinary(&self) -> bool {
        self.name.is_none_or(Goal::is_whole) && self.grid.as_ref().is_none_or(|grid| grid.is_ordinary())
    }

    fn for_start(&mut self, start: &Grid) -> Result<Arc<Grid>, Error> {
        if let Some(goal) = &self.grid {
            if goal.size() != start.size() {
                return Err(Cause::SizesDiffer { start: start.size(), goal: goal.size() }.into());
            }
            return Ok(Arc::clone(goal));
        }
        if let Some(latest) = &self.latest
            && latest.size() == start.size()
            && start.is_ordinary()
        {
            return Ok(Arc::clone(latest));
        }
        let goal = Arc::new(self.name.unwrap_or_default().grid(start).map_err(|error| without_goal(start, error))?);
        if start.is_ordinary() {
            self.latest = Some(Arc::clone(&goal));
        }
        Ok(goal)
    }

    /// For a job that takes a size and no start. A goal that is given as a board needs no size.
    pub fn grid(&self, size: Option<Size>) -> Result<Grid, Error> {
        let size = size.or(self.size()).ok_or(Cause::NoSize)?;
        let goal = self.clone().for_start(&Goal::Standard.board(size).into())?;
        Ok(Arc::unwrap_or_clone(goal))
    }

    /// The same, for a job that takes only an ordinary goal.
    pub fn board(&self, size: Option<Size>) -> Result<Board, Error> {
        self.grid(size)?.try_into().map_err(|_| Error::from(Fault::NotOrdinary).in_setting("goal"))
    }

    /// `own` is the goal that came with the start.
    pub fn case(&mut self, start: Grid, own: Option<Grid>, id: Option<String>) -> Result<Case, Error> {
        let goal = match own {
            None => self.for_start(&start),
            Some(own) if self.is_given() && !self.for_start(&start).is_ok_and(|given| *given == own) => {
                Err(Cause::OtherGoal.into())
            }
            Some(own) => Ok(Arc::new(own)),
        };
        match goal {
            Ok(goal) => Case::new(start, goal, id),
            Err(error) => Err(error.with_id(id)),
        }
    }
}

/// A tile that is too high for a named goal is more likely a slip than a board that needs a goal of its own.
fn without_goal(start: &Grid, error: ProblemError) -> Error {
    match (&error, start.why_not_ordinary()) {
        (ProblemError::NoHome(_), Some(fault @ Fault::Board(_))) => Error::from(fault).advise(Notice::MayHaveOwnGoal),
        _ => Fault::Problem(error).into(),
    }
}
