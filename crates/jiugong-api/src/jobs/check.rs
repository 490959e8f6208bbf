//! Whether some moves solve a board, and how far from shortest they are.

use std::time::Duration;

use jiugong::{Board, Move, MovesError, Notation, Outcome, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::Case;
use crate::catalogue::Cause;
use crate::context::Context;
use crate::error::Error;
use crate::moves::{MovesText, opposite, replay};

#[skip_serializing_none]
#[derive(Serialize)]
pub struct CheckRecord {
    pub solved: bool,
    /// The moves that were given.
    pub length: usize,
    pub solvable: bool,
    pub shortest: Option<usize>,
    pub lower_bound: Option<usize>,
    /// The length of the best solution found, where that is not proven shortest.
    pub best_known: Option<usize>,
    /// Counted from 1.
    pub illegal_move: Option<usize>,
    /// Whether the letters solve the board only with their opposite meaning.
    pub opposite_solves: bool,
    /// The board after the last legal move.
    #[serde(serialize_with = "super::read::as_cells")]
    pub end: Board,
    #[serde(skip)]
    pub(crate) notation: Notation,
    /// The illegal move: a step, or else a tile that is not beside the blank.
    #[serde(skip)]
    pub(crate) illegal: Option<Result<Move, u32>>,
}

pub fn check(context: &Context, case: &Case, given: &MovesText, time: Option<Duration>) -> Result<CheckRecord, Error> {
    let (solver, notation) = (given.make_room(context)?.solver(time.into()), given.notation());
    let (length, moves, stuck_tile) = match notation.read(&case.start, &given.text) {
        Err(MovesError::Unreachable { tile, before, .. }) => (given.numbers().count(), before, Some(tile)),
        moves => moves.map(|moves| (moves.len(), moves, None)).map_err(|error| Cause::InTheMoves { error })?,
    };
    let (end, legal) = replay(&case.start, moves.iter().copied());
    let solved = legal == length && end == *case.goal;
    let opposite_solves = || replay(&case.start, opposite(&moves)) == ((*case.goal).clone(), length);

    let outcome = solver.solve(&case.start, &case.goal)?;
    let found = outcome.best_known().map(Solution::length);
    let lower_bound = match &outcome {
        Outcome::Stopped(stopped) => Some(stopped.lower_bound),
        _ => outcome.solution().map(Solution::lower_bound),
    };
    Ok(CheckRecord {
        solved,
        length,
        solvable: lower_bound.is_some(),
        // The moves themselves may be what meets the bound.
        shortest: lower_bound.filter(|&bound| found == Some(bound) || solved && length == bound),
        lower_bound,
        best_known: found.filter(|&length| Some(length) != lower_bound),
        illegal_move: (legal < length).then_some(legal + 1),
        opposite_solves: !solved && notation != Notation::Numbers && opposite_solves(),
        end,
        notation,
        illegal: moves.get(legal).copied().map(Ok).or(stuck_tile.map(Err)),
    })
}
