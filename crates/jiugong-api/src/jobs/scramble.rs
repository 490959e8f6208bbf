//! Random solvable boards.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiugong::general::Grid;
use jiugong::{Board, Fault, GridScrambler, Limit, ScrambleError, Scrambler, Size};
use serde::Serialize;

use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Notice};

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

/// Boards without end.
pub fn scramble(
    context: &Context,
    goal: &Grid,
    ScrambleRequest { seed, distance, difficulty, time }: ScrambleRequest,
) -> Result<impl Iterator<Item = Result<ScrambleRecord, Error>> + use<>, Error> {
    let (setting, distance) = match (distance, difficulty) {
        (Some(_), Some(_)) => return Err(Cause::DistanceAndDifficulty.into()),
        (None, Some(difficulty)) => ("difficulty", difficulty.distance(goal.size())),
        (distance, None) => ("distance", distance),
    };
    let (seed, solver, goal) = (seed.unwrap_or_else(fresh_seed), context.solver(Some(time).into()), goal.clone());
    let mut source = match Board::try_from(goal.clone()) {
        Ok(goal) => Source::Ordinary(Scrambler::new(&goal, seed)),
        Err(goal) => Source::General(
            GridScrambler::new(&goal, seed).map_err(|error| Error::from(Fault::from(error)).in_setting("goal"))?,
        ),
    };
    // How far a general board can be from its goal is not known, so its difficulty is only the length of a walk.
    let walk = distance.filter(|_| difficulty.is_some() && !goal.is_ordinary());
    let distance = distance.filter(|_| walk.is_none());
    Ok(std::iter::repeat_with(move || {
        let start = match (&mut source, distance) {
            (Source::Ordinary(scrambler), None) => Ok(scrambler.uniform().into()),
            (Source::Ordinary(scrambler), Some(distance)) => scrambler.at_distance(distance, &solver).map(Grid::from),
            (Source::General(scrambler), None) => {
                Ok(if let Some(moves) = walk { scrambler.walked(moves) } else { scrambler.shuffled() })
            }
            (Source::General(scrambler), Some(distance)) => scrambler.at_distance(distance, &solver),
        };
        let start = start.map_err(|error| {
            let advice = matches!(error, ScrambleError::NotFound(Limit::Time)).then_some(Notice::RaiseTime);
            Error { advice, ..Error::from(Cause::NoScramble { error }).in_setting(setting) }
        })?;
        Ok(ScrambleRecord { size: goal.size().to_string(), start, goal: goal.clone(), distance, seed })
    }))
}

enum Source {
    Ordinary(Scrambler),
    General(GridScrambler),
}
