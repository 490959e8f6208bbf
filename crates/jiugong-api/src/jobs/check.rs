//! Whether some moves solve a board, and how far from shortest they are.

use std::time::Duration;

use jiugong::{Grid, Metric, Move, MovesError, Notation, Outcome, Slide, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::Case;
use crate::context::Context;
use crate::error::Error;
use crate::messages::Cause;
use crate::moves::{MovesText, after};
use crate::record::names;
use crate::request::{MovesInput, request};

request! {
    CheckRequest {
        /// The moves to replay.
        moves: Option<MovesInput>,
        /// How they are written. The default is "blank", or "numbers" if they begin with one.
        notation: Option<Notation>,
        /// What counts as one move.
        metric: Metric,
        /// In seconds.
        time_limit: Option<Duration>,
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckRecord {
    pub solved: bool,
    /// The moves that were given.
    pub length: usize,
    /// Of the legal ones, under costs. `shortest`, `lower_bound` and `best_known` are then costs too.
    pub cost: Option<usize>,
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
    pub names: Option<Vec<char>>,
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
    /// Where a letter is illegal: all the blank's steps.
    steps: Vec<Move>,
    end: Grid,
}

impl Replay {
    fn new(start: &Grid, text: &str, notation: Notation) -> Result<Self, MovesError> {
        let (slides, count) = notation.read_slides(start, text)?;
        let end = after(start, &slides);
        let mut steps = Vec::new();
        if slides.len() < count && notation != Notation::Numbers {
            steps = crate::moves::steps(text, notation).unwrap_or_default();
        }
        Ok(Self { slides, count, steps, end })
    }

    /// The moves that the first `steps` make. Steps past the legal ones have no cells.
    fn length_of(&self, steps: usize, metric: Metric) -> usize {
        match self.steps.get(..steps) {
            Some(steps) => metric.length(steps),
            None => metric.moves(&self.slides).count() + steps - self.slides.len(),
        }
    }

    /// The first illegal step, or else the tile that was named and is not beside the blank.
    fn illegal(&self, given: MovesText) -> Option<Result<Move, u32>> {
        let legal = self.slides.len();
        if let Some(&step) = self.steps.get(legal) {
            return Some(Ok(step));
        }
        if given.text.trim_start().starts_with("[[") {
            return None;
        }
        given.tile(legal).map(Err)
    }

    fn solves(&self, goal: &Grid) -> bool {
        self.slides.len() == self.count && self.end.meets(goal)
    }
}

fn opposite_solves(case: &Case, given: MovesText) -> bool {
    let opposite = match given.notation() {
        Notation::Blank => Notation::Tile,
        Notation::Tile => Notation::Blank,
        _ => return false,
    };
    Replay::new(case.start(), given.text, opposite).is_ok_and(|replay| replay.solves(case.goal()))
}

pub fn check(context: &Context, case: &Case, request: &CheckRequest) -> Result<CheckRecord, Error> {
    let moves = request.moves.as_ref().ok_or_else(|| Error::from(Cause::NoMoves).in_setting("moves"))?;
    let given = MovesText { text: &moves.0, notation: request.notation };
    let metric = request.metric;
    let notation = given.notation();
    let solver = given.make_room(context)?.solver(request.time_limit.into()).metric(metric);
    let replay = Replay::new(case.start(), given.text, notation).map_err(|error| Cause::InTheMoves { error })?;
    let solved = replay.solves(case.goal());
    let length = replay.length_of(replay.count, metric);
    let legal = replay.slides.len();
    let cost = case.has_costs().then(|| case.start().total(metric, &replay.slides));

    let outcome = solver.solve(case.start(), case.goal())?;
    let found = outcome.best_known().map(Solution::total);
    let (lower_bound, solvable) = match &outcome {
        Outcome::Solved(solution) => (Some(solution.lower_bound()), Some(true)),
        Outcome::Unsolvable(_) => (None, Some(false)),
        Outcome::Stopped(stopped) if stopped.is_solvable || solved => (Some(stopped.lower_bound), Some(true)),
        Outcome::Stopped(stopped) => (Some(stopped.lower_bound), None),
    };
    Ok(CheckRecord {
        solved,
        length,
        cost,
        names: names(case.start()),
        solvable,
        // The moves themselves may be what meets the bound.
        shortest: lower_bound.filter(|&bound| found == Some(bound) || solved && cost.unwrap_or(length) == bound),
        lower_bound,
        best_known: found.filter(|&length| Some(length) != lower_bound),
        illegal_move: (legal < replay.count).then(|| replay.length_of(legal + 1, metric)),
        opposite_solves: !solved && opposite_solves(case, given),
        notation,
        metric,
        illegal: if case.problem.boards().is_some() { replay.illegal(given) } else { None },
        end: replay.end,
    })
}
