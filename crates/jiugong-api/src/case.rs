//! A start with its goal, and the rule for which goal that is.

use std::sync::Arc;

use jiugong::general::{Grid, NamedGoal, Problem, Slide};
use jiugong::{Board, Fault, Goal, Size, Solution};

use crate::error::Error;
use crate::messages::Cause;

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

/// A case of any kind. Only `solve`, `hint`, `check` and the pictures take a general one.
#[derive(Clone, Debug)]
pub enum AnyCase {
    Ordinary(Case),
    General { problem: Box<Problem>, id: Option<String> },
}

impl AnyCase {
    pub fn new(start: Grid, goal: Grid, id: Option<String>) -> Result<Self, Error> {
        Goals::default().case(start, Some(goal), id)
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Ordinary(case) => case.start.size(),
            Self::General { problem, .. } => problem.start().size(),
        }
    }

    pub fn id(&self) -> Option<&String> {
        let (Self::Ordinary(Case { id, .. }) | Self::General { id, .. }) = self;
        id.as_ref()
    }

    /// The start and the goal.
    pub fn grids(&self) -> [Grid; 2] {
        match self {
            Self::Ordinary(case) => [&case.start, &*case.goal].map(Grid::from),
            Self::General { problem, .. } => [problem.start().clone(), problem.goal().clone()],
        }
    }

    /// Of one of its solutions.
    pub fn slides(&self, solution: &Solution) -> Vec<Slide> {
        solution.slides().map_or_else(|| self.grids()[0].slides(solution.moves()), <[_]>::to_vec)
    }

    pub fn as_ordinary(&self) -> Option<&Case> {
        if let Self::Ordinary(case) = self { Some(case) } else { None }
    }

    /// The starts and the goals, if all are ordinary.
    pub(crate) fn pairs<'a>(cases: &[&'a Self]) -> Option<Vec<(&'a Board, &'a Board)>> {
        let mut pairs = Vec::with_capacity(cases.len());
        pairs.extend(cases.iter().filter_map(|case| case.as_ordinary()).map(|case| (&case.start, &*case.goal)));
        (pairs.len() == cases.len()).then_some(pairs)
    }

    pub fn ordinary(self) -> Result<Case, Error> {
        match self {
            Self::Ordinary(case) => Ok(case),
            Self::General { id, .. } => Err(Error::from(Fault::NotOrdinary).with_id(id)),
        }
    }
}

impl From<&Case> for AnyCase {
    fn from(case: &Case) -> Self {
        Self::Ordinary(case.clone())
    }
}

/// The goal that a request gives, by name or as a board. The default is that it gives none.
#[derive(Clone, Debug, Default)]
pub struct Goals {
    name: Option<NamedGoal>,
    grid: Option<Grid>,
    /// As an ordinary board, at the size last asked for.
    latest: Option<Arc<Board>>,
}

impl From<NamedGoal> for Goals {
    fn from(name: NamedGoal) -> Self {
        Self { name: Some(name), ..Self::default() }
    }
}

impl From<Grid> for Goals {
    fn from(grid: Grid) -> Self {
        Self { grid: Some(grid), ..Self::default() }
    }
}

impl Goals {
    pub fn is_given(&self) -> bool {
        self.name.is_some() || self.grid.is_some()
    }

    /// Of a goal that was given as a board.
    pub fn size(&self) -> Option<Size> {
        self.grid.as_ref().map(Grid::size)
    }

    pub fn is_ordinary(&self) -> bool {
        matches!(self.name, None | Some(NamedGoal::Whole(_))) && self.grid.as_ref().is_none_or(Grid::is_ordinary)
    }

    fn for_start(&self, start: &Grid) -> Result<Grid, Error> {
        match &self.grid {
            Some(goal) if goal.size() == start.size() => Ok(goal.clone()),
            Some(goal) => Err(Cause::SizesDiffer { start: start.size(), goal: goal.size() }.into()),
            None => Ok(self.name.unwrap_or_default().grid(start).map_err(Fault::from)?),
        }
    }

    /// It must be an ordinary one.
    pub fn for_size(&mut self, size: Size) -> Result<Arc<Board>, Error> {
        if let Some(latest) = self.latest.as_ref().filter(|latest| latest.size() == size) {
            return Ok(Arc::clone(latest));
        }
        let goal = self.any(Some(size))?.try_into().map_err(|_| Error::from(Fault::NotOrdinary).in_setting("goal"))?;
        Ok(Arc::clone(self.latest.insert(Arc::new(goal))))
    }

    /// For jobs that take a size and no board.
    pub fn any(&self, size: Option<Size>) -> Result<Grid, Error> {
        self.for_start(&Goal::Standard.board(size.or(self.size()).ok_or(Cause::NoSize)?).into())
    }

    /// The same, where it must be an ordinary one.
    pub fn only(mut self, size: Option<Size>) -> Result<Arc<Board>, Error> {
        self.for_size(size.or(self.size()).ok_or(Cause::NoSize)?)
    }

    /// `own` is the goal that came with the start.
    pub fn case(&mut self, start: Grid, own: Option<Grid>, id: Option<String>) -> Result<AnyCase, Error> {
        let case = || match own {
            Some(own) if self.is_given() && self.for_start(&start).ok().as_ref() != Some(&own) => {
                Err(Cause::OtherGoal.into())
            }
            Some(own) => Goals::from(own).case(start, None, id.clone()),
            None => match if self.is_ordinary() { Board::try_from(start) } else { Err(start) } {
                Ok(start) => Ok(AnyCase::Ordinary(Case { goal: self.for_size(start.size())?, start, id: id.clone() })),
                Err(start) => {
                    let goal = self.for_start(&start)?;
                    Ok(AnyCase::General {
                        problem: Box::new(Problem::new(start, &goal).map_err(Fault::from)?),
                        id: id.clone(),
                    })
                }
            },
        };
        case().map_err(|error: Error| error.with_id(id))
    }
}
