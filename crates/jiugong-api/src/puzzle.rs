//! The fields that give a job its boards. The command line reads its own, from arguments, files and standard input.

use jiugong::{Goal, Size};

use crate::case::{Case, Goals};
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::request::{BoardInput, CellFields, Field, Value, request};

request! {
    /// For a job that takes a goal and no start.
    GoalFields {
        /// A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe".
        goal: Option<BoardInput>,
        /// Width first, such as "4x3". A board needs it only where its shape does not show.
        size: Option<Size>,
    }
    with {
        cells: CellFields,
    }
}

request! {
    /// A start and its goal.
    CaseFields {
        /// The board to solve.
        start: Option<BoardInput>,
        /// It comes back in the record, as text.
        id: Option<Id>,
    }
    with {
        goal: GoalFields,
    }
}

/// Text or a number.
#[derive(Clone)]
pub struct Id(pub String);

impl Field for Id {
    fn read(value: Value) -> Result<Self, Error> {
        Ok(Self(value.word().into_owned()))
    }

    #[cfg(test)]
    fn typescript() -> String {
        "string | number".to_owned()
    }
}

impl GoalFields {
    /// A goal that is a flat list takes the size of its start, if there is one.
    pub fn goals(&self, start_size: Option<Size>) -> Result<Goals, Error> {
        self.cells.marks()?;
        let Some(goal) = &self.goal else { return Ok(Goals::default()) };
        let text = if let BoardInput::Text(text) = goal { Some(text) } else { None };
        if let Some(name) = text.and_then(|text| Goal::from_name(text)) {
            return Ok(name.into());
        }
        // A goal of another shape is still read, so that the error can name both sizes.
        let in_own_shape = |error| goal.grid(self.size, &self.cells).or(Err(error));
        match goal.grid(start_size.or(self.size), &self.cells).or_else(in_own_shape) {
            Ok(grid) => Ok(grid.into()),
            Err(error) if text.is_some_and(|text| !text.contains(char::is_numeric)) => {
                Err(error.in_setting("goal").advise(Notice::NamedGoals))
            }
            Err(error) => Err(error.in_setting("goal")),
        }
    }
}

impl CaseFields {
    pub fn case(&self) -> Result<Case, Error> {
        self.goal.cells.marks()?;
        let in_start = |error: Error| error.in_setting("start");
        let start = self.start.as_ref().ok_or_else(|| in_start(Cause::NoStart.into()))?;
        let start = start.start(self.goal.size, &self.goal.cells).map_err(in_start)?;
        let id = self.id.clone().map(|id| id.0).or(start.id);
        let mut goals = self.goal.goals(Some(start.grid.size()))?;
        match goals.case(start.grid, start.goal, id) {
            Ok(case) => Ok(Case { skipped: start.skipped, ..case }),
            Err(error) if matches!(*error.cause, Cause::SizesDiffer { .. }) => Err(error.in_setting("goal")),
            Err(error) => Err(error),
        }
    }
}
