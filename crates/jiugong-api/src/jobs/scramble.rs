//! Random solvable boards.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use jiugong::{Board, Limit, ScrambleError, Scrambler};
use serde::Serialize;

use crate::catalogue::{Cause, Notice};
use crate::context::Context;
use crate::error::Error;

#[derive(Clone, Copy, Debug)]
pub struct ScrambleRequest {
    pub seed: Option<u64>,
    pub distance: Option<usize>,
    /// For each board at a `distance`.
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
    ScrambleRequest { seed, distance, time }: ScrambleRequest,
) -> impl Iterator<Item = Result<ScrambleRecord, Error>> + use<> {
    let (seed, solver, goal) = (seed.unwrap_or_else(fresh_seed), context.solver(Some(time).into()), goal.clone());
    let mut scrambler = Scrambler::new(&goal, seed);
    std::iter::repeat_with(move || {
        let start = match distance {
            None => scrambler.uniform(),
            Some(distance) => scrambler.at_distance(distance, &solver).map_err(|error| {
                let advice = matches!(error, ScrambleError::NotFound(Limit::Time)).then_some(Notice::RaiseTime);
                Error { advice, ..Error::from(Cause::NoScramble { error }).in_setting("distance") }
            })?,
        };
        Ok(ScrambleRecord { size: goal.size().to_string(), start, goal: goal.tiles().to_vec(), distance, seed })
    })
}
