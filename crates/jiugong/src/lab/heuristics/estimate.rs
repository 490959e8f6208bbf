//! The built-in heuristics, by name.

use std::fmt;

use super::Heuristic;
use super::euclidean::Euclidean;
use super::gaschnig::Gaschnig;
use super::general::{Measure, NearestGoal, TileSum};
use super::inversions::{InversionDistance, Inversions};
use super::linear_conflict::LinearConflict;
use super::manhattan::Manhattan;
use super::misplaced::Misplaced;
use super::nilsson::Nilsson;
use super::pattern::Patterns;
use super::walking_distance::WalkingDistance;
use super::zero::Zero;
use crate::puzzle::{Board, Problem, Size};

/// The built-in heuristics. None counts the blank, and all but `Inversions` and `Nilsson` are admissible and consistent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Estimate {
    /// The tiles that are not at home.
    Misplaced,
    /// Each tile's rows and columns from home, summed. With walls or other rules, each tile's cheapest way home.
    #[default]
    Manhattan,
    /// The pairs of tiles that are in the opposite order in the goal. This can be too high.
    Inversions,
    /// The moves that it takes to undo the inversions, along the rows and along the columns.
    InversionDistance,
    /// Manhattan, plus two moves for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The moves that sort the tiles into their rows, plus those that sort them into their columns.
    WalkingDistance,
    /// Additive pattern databases. On lines and past 25 cells, each pattern is one tile, which is Manhattan.
    Pattern,
    /// Always 0.
    Zero,
    /// Each tile's straight line to its home, summed.
    Euclidean,
    /// The moves that it would take if any tile could jump into the blank.
    Gaschnig,
    /// Manhattan, plus three times a score for the tiles that are out of sequence round the border. This can be too high.
    Nilsson,
}

impl Estimate {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Misplaced,
        Self::Manhattan,
        Self::Inversions,
        Self::InversionDistance,
        Self::LinearConflict,
        Self::WalkingDistance,
        Self::Pattern,
        Self::Zero,
        Self::Euclidean,
        Self::Gaschnig,
        Self::Nilsson,
    ];

    /// Whether it is never too high on an ordinary board, whatever the goal.
    pub fn is_admissible(self) -> bool {
        !matches!(self, Self::Inversions | Self::Nilsson)
    }

    /// How it measures each tile alone, if it does. It then has a meaning on any board.
    fn measure(self) -> Option<Measure> {
        match self {
            Self::Misplaced => Some(Measure::Misplaced),
            Self::Manhattan => Some(Measure::Way),
            Self::Euclidean => Some(Measure::StraightLine),
            _ => None,
        }
    }

    /// Whether it has a meaning for a problem. Most need each tile once, one blank, no walls and no free cells.
    pub fn applies_to(self, problem: &Problem) -> bool {
        let is_permutation = problem.goal().goals().iter().all(|goal| goal.cells_as_board().is_some());
        is_permutation || self == Self::Zero || self.measure().is_some()
    }

    /// Whether it is never too high for a problem. Costs only make moves dearer, but other neighbours make shortcuts,
    /// which most estimates know nothing of.
    pub fn is_admissible_for(self, problem: &Problem) -> bool {
        let allows_shortcuts = matches!(self, Self::Misplaced | Self::Manhattan | Self::Zero | Self::Gaschnig);
        self.is_admissible() && (allows_shortcuts || !problem.start().rules().adds_ways())
    }

    /// As [`for_goal`](Self::for_goal), for a problem of any kind and any other start with the same tiles. With several
    /// goals, it is the least of its values for each. `None` unless it [applies](Self::applies_to).
    pub fn for_problem(self, problem: &Problem) -> Option<Box<dyn Heuristic + Send + Sync>> {
        if let Some((_, goal)) = problem.boards() {
            return Some(self.for_goal(goal));
        }
        let for_one = |one: &Problem| -> Option<Box<dyn Heuristic + Send + Sync>> {
            match (self.measure(), one.goal().cells_as_board()) {
                (Some(measure), _) if one.boards().is_none() => Some(Box::new(TileSum::new(one, measure))),
                _ if self == Self::Zero => Some(Box::new(Zero)),
                (_, goal) => Some(self.for_goal(goal?)),
            }
        };
        let by_goal = problem.each_goal().iter().map(for_one).collect::<Option<_>>()?;
        Some(Box::new(NearestGoal { by_goal, is_admissible: self.is_admissible_for(problem) }))
    }

    /// About the most memory that this heuristic takes for a goal of this size, while it is made and after.
    pub fn bytes(self, size: Size) -> u64 {
        let cells = size.cells();
        let longer_side = size.width().max(size.height());
        let megabytes = match self {
            Self::WalkingDistance if cells <= 12 && longer_side <= 4 => 1,
            Self::WalkingDistance if longer_side <= 4 => 4,
            Self::WalkingDistance => 48,
            Self::Pattern if (10..=16).contains(&cells) => 32,
            Self::Pattern if (17..=25).contains(&cells) => 8,
            _ => 0,
        };
        megabytes << 20
    }

    /// This heuristic for one goal. Making it can take a tenth of a second, so keep it for many boards.
    pub fn for_goal(self, goal: &Board) -> Box<dyn Heuristic + Send + Sync> {
        match self {
            Self::Misplaced => Box::new(Misplaced::new(goal)),
            Self::Inversions => Box::new(Inversions::new(goal)),
            Self::InversionDistance => Box::new(InversionDistance::new(goal)),
            Self::LinearConflict => Box::new(LinearConflict::new(goal)),
            Self::WalkingDistance => Box::new(WalkingDistance::new(goal)),
            Self::Zero => Box::new(Zero),
            Self::Euclidean => Box::new(Euclidean::new(goal)),
            Self::Gaschnig => Box::new(Gaschnig::new(goal)),
            Self::Nilsson => Box::new(Nilsson::new(goal)),
            Self::Manhattan => Box::new(Manhattan::new(goal)),
            Self::Pattern => match Patterns::new(goal) {
                Some(patterns) => Box::new(patterns),
                None => Box::new(Manhattan::new(goal)),
            },
        }
    }
}

/// The name on the command line, such as `linear-conflict`.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::Inversions => "inversions",
            Self::InversionDistance => "inversion-distance",
            Self::LinearConflict => "linear-conflict",
            Self::WalkingDistance => "walking-distance",
            Self::Pattern => "pattern",
            Self::Zero => "zero",
            Self::Euclidean => "euclidean",
            Self::Gaschnig => "gaschnig",
            Self::Nilsson => "nilsson",
        })
    }
}
