//! Random solvable boards.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiugong::{Difficulty, Fault, Grid, Limit, ScrambleError, Scrambler, Solver};
use serde::Serialize;

use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::record::names;
use crate::request::{named_field, request};

named_field!(Difficulty);

request! {
    ScrambleRequest {
        /// The same seed gives the same boards.
        seed: Option<u64>,
        /// The length of the board's shortest solution.
        distance: Option<usize>,
        /// A distance that suits the goal.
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
    pub names: Option<Vec<char>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub distance: Option<usize>,
    pub seed: u64,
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
    Difficulty(Difficulty),
}

/// Boards without end.
pub struct Scrambles {
    scrambler: Scrambler<Grid>,
    solver: Solver,
    goal: Grid,
    seed: u64,
    spread: Spread,
}

impl Scrambles {
    pub fn new(context: &Context, goal: &Grid, request: &ScrambleRequest) -> Result<Self, Error> {
        let spread = match (request.distance, request.difficulty) {
            (Some(_), Some(_)) => return Err(Cause::DistanceAndDifficulty.into()),
            (Some(distance), None) => Spread::Distance(distance),
            (None, None) => Spread::Anywhere,
            (None, Some(difficulty)) => Spread::Difficulty(difficulty),
        };
        let seed = request.seed.unwrap_or_else(fresh_seed);
        let scrambler = Scrambler::try_new(goal, seed);
        Ok(Self {
            scrambler: scrambler.map_err(|error| Error::from(Fault::Problem(error)).in_setting("goal"))?,
            solver: context.solver(request.time_limit.into()),
            goal: goal.clone(),
            seed,
            spread,
        })
    }

    pub fn draw(&mut self) -> Result<ScrambleRecord, Error> {
        let (start, distance) = match self.spread {
            Spread::Anywhere => (self.scrambler.uniform(), None),
            Spread::Distance(distance) => {
                let drawn = self.scrambler.at_distance(distance, &self.solver);
                (drawn.map_err(|error| not_drawn(error, "distance"))?, Some(distance))
            }
            Spread::Difficulty(difficulty) => {
                let drawn = self.scrambler.at_difficulty(difficulty, &self.solver);
                let (start, distance) = drawn.map_err(|error| not_drawn(error, "difficulty"))?;
                (start, Some(distance))
            }
        };
        let size = self.goal.size().to_string();
        Ok(ScrambleRecord { size, names: names(&start), start, goal: self.goal.clone(), distance, seed: self.seed })
    }
}

fn not_drawn(error: ScrambleError, setting: &'static str) -> Error {
    let failure = Error::from(Cause::NoScramble { error }).in_setting(setting);
    if error == ScrambleError::NotFound(Limit::Time) { failure.advise(Notice::RaiseTime) } else { failure }
}
