//! Random solvable boards.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiugong::{Board, Fault, Grid, Limit, ScrambleError, Scrambler, Size, Solver};
use serde::Serialize;

use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::request::{named_field, request};

/// A distance that suits the size.
#[derive(Clone, Copy, Debug)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Every goal has boards this far, and they are found at once. A single line has too few boards to choose among.
    /// Seeds depend on these figures, so they never change.
    fn distance(self, size: Size) -> Option<usize> {
        let hard = match size.cells() {
            _ if size.width().min(size.height()) == 1 => return None,
            4 => 6,
            cells @ ..=16 => 3 * cells,
            ..=25 => 48,
            cells => (32 + cells).min(100),
        };
        let tenths = match self {
            Self::Easy => 3,
            Self::Medium => 6,
            Self::Hard => 10,
        };
        Some((hard * tenths + 5) / 10)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

named_field!(Difficulty);

request! {
    ScrambleRequest {
        /// The same seed gives the same boards.
        seed: Option<u64>,
        /// The length of the board's shortest solution.
        distance: Option<usize>,
        /// A distance that suits the size.
        difficulty: Option<Difficulty>,
        /// In seconds, for each board at a distance.
        time_limit: Option<Duration>,
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScrambleRecord {
    pub size: String,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub start: Grid,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub goal: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub distance: Option<usize>,
    pub seed: u64,
}

impl ScrambleRecord {
    pub(super) fn board(self) -> Result<Board, Error> {
        self.start.try_into().map_err(|_| Fault::NotOrdinary.into())
    }
}

/// Short enough to type, and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

/// How far from the goal the boards are to be.
#[derive(Clone, Copy)]
enum Spread {
    Anywhere,
    Distance(usize),
    /// How far a general board can be from its goal is not known, so its difficulty is only the length of a walk.
    Walk(usize),
}

/// Boards without end.
pub struct Scrambles {
    scrambler: Scrambler<Grid>,
    solver: Solver,
    goal: Grid,
    seed: u64,
    spread: Spread,
    /// The one that asked for the distance.
    setting: &'static str,
}

impl Scrambles {
    pub fn new(context: &Context, goal: &Grid, request: &ScrambleRequest) -> Result<Self, Error> {
        let spread = match (request.distance, request.difficulty) {
            (Some(_), Some(_)) => return Err(Cause::DistanceAndDifficulty.into()),
            (Some(distance), None) => Spread::Distance(distance),
            (None, None) => Spread::Anywhere,
            (None, Some(difficulty)) => match difficulty.distance(goal.size()) {
                None => Spread::Anywhere,
                Some(distance) if goal.is_ordinary() => Spread::Distance(distance),
                Some(moves) => Spread::Walk(moves),
            },
        };
        let seed = request.seed.unwrap_or_else(fresh_seed);
        let scrambler = Scrambler::try_new(goal, seed);
        Ok(Self {
            scrambler: scrambler.map_err(|error| Error::from(Fault::Problem(error)).in_setting("goal"))?,
            solver: context.solver(request.time_limit.into()),
            goal: goal.clone(),
            seed,
            spread,
            setting: if request.difficulty.is_some() { "difficulty" } else { "distance" },
        })
    }

    pub fn draw(&mut self) -> Result<ScrambleRecord, Error> {
        let (start, distance) = match self.spread {
            Spread::Anywhere => (self.scrambler.uniform(), None),
            Spread::Walk(moves) => (self.scrambler.walked(moves), None),
            Spread::Distance(distance) => (self.at_distance(distance)?, Some(distance)),
        };
        let size = self.goal.size().to_string();
        Ok(ScrambleRecord { size, start, goal: self.goal.clone(), distance, seed: self.seed })
    }

    fn at_distance(&mut self, distance: usize) -> Result<Grid, Error> {
        self.scrambler.at_distance(distance, &self.solver).map_err(|error| {
            let failure = Error::from(Cause::NoScramble { error }).in_setting(self.setting);
            if error == ScrambleError::NotFound(Limit::Time) { failure.advise(Notice::RaiseTime) } else { failure }
        })
    }
}
