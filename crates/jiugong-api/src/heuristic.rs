//! A built-in heuristic, or one of the caller's own.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use jiugong::lab::{Estimate, Heuristic};
use jiugong::{Grid, Problem, Size};

use crate::error::{Error, Place};
use crate::messages::{Cause, Lang, Notice, Voice, Worded};
use crate::values::{ValueTable, Values};

/// Of an estimate or a length. With more, a search is as good as greedy, and its sums could overflow.
pub(crate) const MAX_WEIGHT: f64 = 1000.0;

/// An infinite value counts as this, beside which one move of g still shows in f.
const MAX_VALUE: f64 = 1e9;

/// From a board's [codes](Grid::codes) and its goal's.
type Function = dyn Fn(&[u32], &[u32]) -> f64 + Send + Sync;
type BuiltIn = Box<dyn Heuristic + Send + Sync>;

#[derive(Clone)]
pub enum HeuristicChoice {
    BuiltIn(Estimate),
    /// Different estimates, each with its weight.
    Sum(Vec<(f64, Estimate)>),
    /// This and the next are never taken to be admissible, so a search with them proves nothing.
    Values(Arc<Values>),
    /// With its name.
    Function(Arc<str>, Arc<Function>),
}

/// All that a [`ForGoal`] depends on: the goal with its rules, and which tiles the start has.
#[derive(PartialEq)]
pub(crate) struct Target(Grid, Vec<u32>);

impl Target {
    pub(crate) fn of(problem: &Problem) -> Self {
        let mut tiles = if problem.boards().is_some() { Vec::new() } else { problem.start().codes().to_vec() };
        tiles.sort_unstable();
        Self(problem.goal().clone(), tiles)
    }
}

/// A choice, made ready for one [`Target`].
pub(crate) enum ForGoal {
    BuiltIn(BuiltIn),
    Sum(Vec<(f64, BuiltIn)>),
    Values(ValueTable),
    /// Of several goals, the nearest counts.
    Function(Arc<Function>, Vec<Grid>),
}

impl ForGoal {
    /// `None` if a file has no line for this board.
    pub(crate) fn value(&self, tiles: &[u32]) -> Option<f64> {
        match self {
            Self::BuiltIn(heuristic) => Some(heuristic.value(tiles)),
            Self::Sum(terms) => Some(terms.iter().map(|(weight, term)| weight * term.value(tiles)).sum()),
            Self::Values(table) => table.get(tiles).copied(),
            Self::Function(function, goals) => {
                let values: Vec<f64> = goals.iter().map(|goal| function(tiles, goal.codes()).min(MAX_VALUE)).collect();
                values.into_iter().reduce(f64::min)
            }
        }
    }
}

impl HeuristicChoice {
    /// The built-in estimates in it, with their weights.
    pub(crate) fn terms(&self) -> Vec<(f64, Estimate)> {
        match self {
            Self::BuiltIn(estimate) => vec![(1.0, *estimate)],
            Self::Sum(terms) => terms.clone(),
            Self::Values(_) | Self::Function(..) => Vec::new(),
        }
    }

    /// A sum whose weights add up to 1 or less is never above its highest term.
    pub(crate) fn is_admissible(&self) -> bool {
        let terms = self.terms();
        !terms.is_empty()
            && terms.iter().all(|(_, estimate)| estimate.is_admissible())
            && terms.iter().map(|(weight, _)| weight).sum::<f64>() <= 1.0
    }

    pub(crate) fn applies_to(&self, problem: &Problem) -> bool {
        self.terms().iter().all(|(_, estimate)| estimate.applies_to(problem))
    }

    /// That the rules take away a guarantee which it has on an ordinary board.
    pub fn caveat(&self, problem: &Problem) -> Option<Notice> {
        let is_broken = |term: &Estimate| term.is_admissible() && !term.is_admissible_for(problem);
        self.terms().into_iter().map(|(_, term)| term).find(is_broken).map(|estimate| Notice::MayBeTooHigh { estimate })
    }

    pub(crate) fn bytes(&self, size: Size) -> u64 {
        self.terms().iter().map(|(_, estimate)| estimate.bytes(size)).sum()
    }

    pub(crate) fn for_problem(&self, problem: &Problem) -> Result<ForGoal, Error> {
        let built_in = |estimate: Estimate| estimate.for_problem(problem).ok_or(Cause::NoMeaning { estimate });
        Ok(match self {
            Self::BuiltIn(estimate) => ForGoal::BuiltIn(built_in(*estimate)?),
            Self::Sum(terms) => ForGoal::Sum(
                terms.iter().map(|&(weight, term)| Ok((weight, built_in(term)?))).collect::<Result<_, Cause>>()?,
            ),
            Self::Values(values) => ForGoal::Values(values.read(problem.start())?),
            Self::Function(_, function) => ForGoal::Function(Arc::clone(function), problem.goal().goals()),
        })
    }

    /// An error that is about this heuristic's values.
    pub(crate) fn located(&self, cause: Cause) -> Error {
        if let Self::Values(values) = self { values.located(cause.into()) } else { cause.into() }
    }
}

/// A name, or a sum such as `manhattan+2*misplaced` or `manhattan/30`.
impl FromStr for HeuristicChoice {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let all = Estimate::ALL;
        let term = |text: &str| {
            let (text, divisor) = text.split_once('/').unwrap_or((text, "1"));
            let divisor: f64 = divisor.trim().parse().ok()?;
            let (one, other) = text.split_once(['*', '×']).unwrap_or(("1", text));
            [(one, other), (other, one)].into_iter().find_map(|(weight, name)| {
                let weight = weight.trim().parse::<f64>().ok()? / divisor;
                let is_named =
                    |each: &&Estimate| [Lang::En, Lang::Zh].iter().any(|&lang| each.in_words(lang) == name.trim());
                let estimate = *all.iter().find(is_named)?;
                (0.0..=MAX_WEIGHT).contains(&weight).then_some((weight, estimate))
            })
        };
        let mut terms: Vec<(f64, Estimate)> = Vec::new();
        for text in text.split('+') {
            let names = || all.iter().map(Estimate::to_string).collect::<Vec<_>>().join(", ");
            let (weight, estimate) = term(text).ok_or_else(|| Cause::NotAHeuristic { names: names() })?;
            match terms.iter_mut().find(|(_, earlier)| *earlier == estimate) {
                Some((sum, _)) => *sum += weight,
                None => terms.push((weight, estimate)),
            }
        }
        Ok(if let [(1.0, estimate)] = terms[..] { estimate.into() } else { Self::Sum(terms) })
    }
}

impl Default for HeuristicChoice {
    fn default() -> Self {
        Estimate::default().into()
    }
}

impl From<Estimate> for HeuristicChoice {
    fn from(estimate: Estimate) -> Self {
        Self::BuiltIn(estimate)
    }
}

impl From<Values> for HeuristicChoice {
    fn from(values: Values) -> Self {
        Self::Values(Arc::new(values))
    }
}

impl PartialEq for HeuristicChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::BuiltIn(ours), Self::BuiltIn(theirs)) => ours == theirs,
            (Self::Sum(ours), Self::Sum(theirs)) => ours == theirs,
            (Self::Values(ours), Self::Values(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::Function(_, ours), Self::Function(_, theirs)) => Arc::ptr_eq(ours, theirs),
            _ => false,
        }
    }
}

impl Worded for HeuristicChoice {
    fn worded(&self, voice: Voice) -> String {
        let term = |(weight, estimate): (f64, Estimate)| match (weight, estimate.worded(voice)) {
            (1.0, name) => name,
            (weight, name) => format!("{weight}*{name}"),
        };
        match self {
            Self::BuiltIn(_) | Self::Sum(_) => self.terms().into_iter().map(term).collect::<Vec<_>>().join("+"),
            Self::Values(values) if values.origin.is_some() => {
                Place { origin: values.origin.clone(), ..Place::default() }.in_words(Lang::En)
            }
            Self::Values(_) => "values".to_owned(),
            Self::Function(name, _) => name.to_string(),
        }
    }
}

impl fmt::Debug for HeuristicChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Voice::default()))
    }
}
