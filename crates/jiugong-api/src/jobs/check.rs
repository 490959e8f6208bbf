//! Whether some moves solve a board, and how far from shortest they are.

use std::time::Duration;

use jiugong::general::{Grid, Slide};
use jiugong::{Metric, Move, MovesError, Notation, Outcome, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::AnyCase;
use crate::context::Context;
use crate::error::Error;
use crate::messages::Cause;
use crate::moves::MovesText;

#[skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckRecord {
    pub solved: bool,
    /// The moves that were given.
    pub length: usize,
    /// Only a general board can leave this open.
    pub solvable: Option<bool>,
    pub shortest: Option<usize>,
    pub lower_bound: Option<usize>,
    /// The length of the best solution found, where that is not proven shortest.
    pub best_known: Option<usize>,
    /// Counted from 1.
    pub illegal_move: Option<usize>,
    /// Whether the letters solve the board only with their opposite meaning.
    pub opposite_solves: bool,
    /// The board after the last legal move.
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub end: Grid,
    #[serde(skip)]
    pub(crate) notation: Notation,
    #[serde(skip)]
    pub(crate) metric: Metric,
    /// On an ordinary board, the illegal move: a step, or else a tile that is not beside the blank.
    #[serde(skip)]
    pub(crate) illegal: Option<Result<Move, u32>>,
}

struct Replay {
    /// Those before the first that is not legal.
    slides: Vec<Slide>,
    /// Of all single steps.
    count: usize,
    /// The blank's steps, as far as they can be told.
    steps: Vec<Move>,
    end: Grid,
}

impl Replay {
    fn new(start: &Grid, text: &str, notation: Notation) -> Result<Self, MovesError> {
        let ((slides, count), mut end) = (notation.read_slides(start, text)?, start.clone());
        for &slide in &slides {
            end.slide(slide);
        }
        let letters =
            (slides.len() < count && notation != Notation::Numbers).then(|| crate::moves::steps(text, notation));
        Ok(Self { steps: letters.and_then(Result::ok).unwrap_or_default(), slides, count, end })
    }

    fn solves(&self, goal: &Grid) -> bool {
        self.slides.len() == self.count && self.end.meets(goal)
    }
}

pub fn check(
    context: &Context,
    case: &AnyCase,
    given: &MovesText,
    metric: Metric,
    time: Option<Duration>,
) -> Result<CheckRecord, Error> {
    let (solver, notation) = (given.make_room(context)?.solver(time.into()).metric(metric), given.notation());
    let [start, goal] = case.grids();
    let replay = Replay::new(&start, &given.text, notation).map_err(|error| Cause::InTheMoves { error })?;
    let (solved, legal) = (replay.solves(&goal), replay.slides.len());
    let opposite =
        [(Notation::Blank, Notation::Tile), (Notation::Tile, Notation::Blank)].into_iter().find(|it| it.0 == notation);
    let opposite_solves = |(_, other)| Replay::new(&start, &given.text, other).is_ok_and(|other| other.solves(&goal));
    // The moves that the first steps make, where steps past the legal ones have no cells.
    let length_of = |steps: usize| match replay.steps.get(..steps) {
        Some(steps) => metric.length(steps),
        None => metric.moves(&replay.slides).count() + steps - legal,
    };

    let outcome = match case {
        AnyCase::Ordinary(case) => solver.solve(&case.start, &case.goal)?,
        AnyCase::General { problem, .. } => solver.solve_general(problem),
    };
    let (found, length) = (outcome.best_known().map(Solution::length), length_of(replay.count));
    let (lower_bound, solvable) = match &outcome {
        Outcome::Stopped(stopped) => (Some(stopped.lower_bound), (stopped.is_solvable || solved).then_some(true)),
        _ => (outcome.solution().map(Solution::lower_bound), Some(found.is_some())),
    };
    let stuck_tile = || given.numbers().nth(legal)?.parse().ok().filter(|_| !given.text.trim_start().starts_with("[["));
    Ok(CheckRecord {
        solved,
        length,
        solvable,
        // The moves themselves may be what meets the bound.
        shortest: lower_bound.filter(|&bound| found == Some(bound) || solved && length == bound),
        lower_bound,
        best_known: found.filter(|&length| Some(length) != lower_bound),
        illegal_move: (legal < replay.count).then(|| length_of(legal + 1)),
        opposite_solves: !solved && opposite.is_some_and(opposite_solves),
        notation,
        metric,
        illegal: case
            .as_ordinary()
            .and_then(|_| replay.steps.get(legal).copied().map(Ok).or_else(|| stuck_tile().map(Err))),
        end: replay.end,
    })
}
