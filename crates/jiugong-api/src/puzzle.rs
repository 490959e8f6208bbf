//! The fields that give a job its boards. The command line reads its own, from arguments, files and standard input.

use jiugong::{Costs, Goal, Link, Rules, Size};

use crate::case::{Case, Goals, Wanted};
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::request::{BoardInput, CellFields, Field, Value, request};

request! {
    /// Other rules than the plain puzzle's.
    RuleFields {
        /// A tile may leave by one edge and come in at the opposite one.
        wrap: bool,
        /// A tile may slide diagonally, but not round an edge.
        diagonal: bool,
        /// Cells, counted from 0, that are neighbours too: "0-8", or "0-8=3" with a cost.
        link: Vec<Link>,
        /// Factors for tiles and ways, such as "tile,7=30,U=3,wrap=2,diagonal=3". Optimal then means cheapest.
        cost: Option<Costs>,
    }
}

impl RuleFields {
    pub fn rules(&self) -> Rules {
        Rules { wrap: self.wrap, diagonal: self.diagonal, links: self.link.clone(), costs: self.cost.clone() }
    }
}

/// One goal, or a list of several. Only the start's size tells the two apart.
#[derive(Clone)]
pub struct GoalInput(Value);

impl Field for GoalInput {
    fn read(value: Value) -> Result<Self, Error> {
        Ok(Self(value))
    }

    #[cfg(test)]
    fn typescript() -> String {
        "Several<Board>".to_owned()
    }
}

request! {
    /// For a job that takes a goal and no start.
    GoalFields {
        /// A board, or "standard" (the default), "blank-first", "snail", "first-row", "first-column" or "fringe".
        /// Of a list of goals, any will do.
        goal: Option<GoalInput>,
        /// Width first, such as "4x3". A board needs it only where its shape does not show.
        size: Option<Size>,
    }
    with {
        cells: CellFields,
        rules: RuleFields,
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
        let wanted = match &self.goal {
            Some(GoalInput(value)) => {
                self.wanted(value, start_size.or(self.size)).map_err(|error| error.in_setting("goal"))?
            }
            None => Vec::new(),
        };
        Ok(Goals::new(wanted, self.rules.rules()))
    }

    fn wanted(&self, value: &Value, size: Option<Size>) -> Result<Vec<Wanted>, Error> {
        let error = match self.one(value, size) {
            Ok(one) => return Ok(vec![one]),
            Err(error) => error,
        };
        if let Value::List(items) = value
            && matches!(items.first(), Some(Value::Text(_) | Value::List(_) | Value::Board(_)))
            && self.one(&items[0], size).is_ok()
        {
            return items.iter().map(|item| self.one(item, size)).collect();
        }
        // A goal of another shape is still read, so that the error can name both sizes.
        match self.one(value, self.size) {
            Ok(one) => Ok(vec![one]),
            Err(_) if matches!(value, Value::Text(text) if !text.contains(char::is_numeric)) => {
                Err(error.advise(Notice::NamedGoals))
            }
            Err(_) => Err(error),
        }
    }

    fn one(&self, value: &Value, size: Option<Size>) -> Result<Wanted, Error> {
        if let Value::Text(text) = value
            && let Some(name) = Goal::from_name(text)
        {
            return Ok(Wanted::Named(name));
        }
        Ok(Wanted::Board(BoardInput::read(value.clone())?.grid(size, &self.cells)?.into()))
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
