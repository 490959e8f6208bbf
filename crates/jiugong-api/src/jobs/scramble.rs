//! Random solvable boards.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiugong::{Board, Limit, ScrambleError, Scrambler, Size};
use serde::Serialize;

use crate::catalogue::{Cause, Notice};
use crate::context::Context;
use crate::error::Error;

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

#[derive(Clone, Copy, Debug)]
pub struct ScrambleRequest {
    pub seed: Option<u64>,
    pub distance: Option<usize>,
    pub difficulty: Option<Difficulty>,
    /// For each board at a distance.
    pub time: Duration,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScrambleRecord {
    pub size: String,
    #[serde(serialize_with = "super::read::as_cells")]
    #[cfg_attr(test, ts(type = "Array<number>"))]
    pub start: Board,
    pub goal: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub distance: Option<usize>,
    pub seed: u64,
}

/// Short enough to type, and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

/// Boards without end.
pub fn scramble(
    context: &Context,
    goal: &Board,
    ScrambleRequest { seed, distance, difficulty, time }: ScrambleRequest,
) -> Result<impl Iterator<Item = Result<ScrambleRecord, Error>> + use<>, Error> {
    let (setting, distance) = match (distance, difficulty) {
        (Some(_), Some(_)) => return Err(Cause::DistanceAndDifficulty.into()),
        (None, Some(difficulty)) => ("difficulty", difficulty.distance(goal.size())),
        (distance, None) => ("distance", distance),
    };
    let (seed, solver, goal) = (seed.unwrap_or_else(fresh_seed), context.solver(Some(time).into()), goal.clone());
    let mut scrambler = Scrambler::new(&goal, seed);
    Ok(std::iter::repeat_with(move || {
        let start = match distance {
            None => scrambler.uniform(),
            Some(distance) => scrambler.at_distance(distance, &solver).map_err(|error| {
                let advice = matches!(error, ScrambleError::NotFound(Limit::Time)).then_some(Notice::RaiseTime);
                Error { advice, ..Error::from(Cause::NoScramble { error }).in_setting(setting) }
            })?,
        };
        Ok(ScrambleRecord { size: goal.size().to_string(), start, goal: goal.tiles().to_vec(), distance, seed })
    }))
}
