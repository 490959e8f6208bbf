//! A problem with the name that its input gives it, and the rule for which goal a start has.

use std::sync::Arc;

use jiugong::{Board, Fault, Goal, Grid, Problem, ProblemError, Rules, Size, Skipped, Solution};

use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::moves::after;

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

    pub fn has_costs(&self) -> bool {
        self.start().rules().has_costs()
    }

    /// Of several goals, the first that a solution meets. Without a solution, the first of all.
    pub fn goal_reached(&self, solution: Option<&Solution>) -> Grid {
        if !self.goal().has_other_goals() {
            return self.goal().clone();
        }
        let end = solution.map(|solution| after(self.start(), &solution.slides(self.start())));
        let mut goals = self.goal().goals();
        let place = goals.iter().position(|goal| end.as_ref().is_some_and(|end| end.meets(goal)));
        goals.swap_remove(place.unwrap_or(0))
    }

    /// The start and the goal, for a job that takes only ordinary boards.
    pub fn boards(&self) -> Result<(&Board, &Board), Error> {
        self.problem.boards().ok_or_else(|| Error::from(Fault::NotOrdinary).with_id(self.id.clone()))
    }
}

/// One goal as a request gives it.
#[derive(Clone, Debug)]
pub enum Wanted {
    Named(Goal),
    Board(Arc<Grid>),
}

impl Wanted {
    fn for_start(&self, start: &Grid) -> Result<Arc<Grid>, Error> {
        match self {
            Self::Named(name) => Ok(Arc::new(name.grid(start).map_err(|error| without_goal(start, error))?)),
            Self::Board(goal) if goal.size() == start.size() => Ok(Arc::clone(goal)),
            Self::Board(goal) => Err(Cause::SizesDiffer { start: start.size(), goal: goal.size() }.into()),
        }
    }
}

/// The goals that a request gives, any of which will do, and its rules. The default is that it gives neither.
#[derive(Clone, Debug, Default)]
pub struct Goals {
    wanted: Vec<Wanted>,
    rules: Rules,
    /// The goal of the latest ordinary start. It depends only on the size, so a batch shares it.
    latest: Option<Arc<Grid>>,
}

impl Goals {
    pub fn new(wanted: Vec<Wanted>, rules: Rules) -> Self {
        Self { wanted, rules, latest: None }
    }

    pub fn is_given(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// Of a goal that was given as a board.
    pub fn size(&self) -> Option<Size> {
        self.wanted.iter().find_map(|wanted| if let Wanted::Board(goal) = wanted { Some(goal.size()) } else { None })
    }

    fn for_start(&mut self, start: &Grid) -> Result<Arc<Grid>, Error> {
        let is_usual = start.is_ordinary() && start.names().is_empty();
        if let Some(latest) = &self.latest
            && latest.size() == start.size()
            && is_usual
        {
            return Ok(Arc::clone(latest));
        }
        let mut goal = self.wanted.first().unwrap_or(&Wanted::Named(Goal::default())).for_start(start)?;
        for other in self.wanted.iter().skip(1) {
            goal = Arc::new(Arc::unwrap_or_clone(goal).or(&*other.for_start(start)?));
        }
        if is_usual {
            self.latest = Some(Arc::clone(&goal));
        }
        Ok(goal)
    }

    /// For a job that takes a size and no start. A goal that is given as a board needs no size.
    pub fn grid(&self, size: Option<Size>) -> Result<Grid, Error> {
        let size = size.or(self.size()).ok_or(Cause::NoSize)?;
        let goal = self.clone().for_start(&Goal::Standard.board(size).into())?;
        Ok(Arc::unwrap_or_clone(goal).with_rules(self.rules.clone()))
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
            Ok(goal) if self.rules == Rules::default() => Case::new(start, goal, id),
            Ok(goal) => Case::new(start.with_rules(self.rules.clone()), goal, id),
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
