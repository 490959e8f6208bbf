//! Where a played solution lost moves.

use std::time::Duration;

use jiugong::{Board, Mistake, Move, Review};
use serde::Serialize;

use super::played::Played;
use crate::context::Context;
use crate::error::Error;
use crate::moves::{BYTES_PER_MOVE, letters};
use crate::record::Record;

/// A larger board at every mistake would swamp the report.
const MOST_CELLS_SHOWN: usize = 100;
/// A mistake's row in the record and in a table, without its board.
const BYTES_PER_MISTAKE: usize = 500;

#[derive(Serialize)]
pub struct ReviewRecord {
    /// The best known solution of the scramble.
    #[serde(flatten)]
    pub record: Record,
    pub played: String,
    pub played_length: usize,
    pub solved: bool,
    pub unfinished: usize,
    pub exact: bool,
    pub lost: usize,
    pub mistakes: Vec<MistakeRow>,
    #[serde(skip)]
    pub review: Review,
}

#[derive(Serialize)]
pub struct MistakeRow {
    /// Counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// Before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<u32>>,
    pub played: char,
    pub tile: Option<u32>,
    pub better: Option<char>,
    pub better_tile: Option<u32>,
    pub remaining: usize,
    pub lost: usize,
}

pub fn review(context: &Context, played: &Played, time: Option<Duration>) -> Result<ReviewRecord, Error> {
    let Played { case, moves, .. } = played;
    let (cells, for_moves) = (case.start.size().cells(), moves.len() as u64 * BYTES_PER_MOVE);
    let review = context.after_spending(for_moves)?.solver(time.into()).review(&case.start, &case.goal, moves)?;
    let for_rows = review.mistakes.len() * (BYTES_PER_MISTAKE + 8 * cells.min(MOST_CELLS_SHOWN));
    context.after_spending(for_moves + for_rows as u64)?;
    let row = |board: &Board, step: Move, mistake: &Mistake| {
        let tile = |step| board.clone().slide(step).ok();
        MistakeRow {
            number: mistake.index + 1,
            board: (cells <= MOST_CELLS_SHOWN).then(|| board.tiles().to_vec()),
            played: step.letter(),
            tile: tile(step),
            better: mistake.better.map(Move::letter),
            better_tile: mistake.better.and_then(tile),
            remaining: mistake.remaining,
            lost: mistake.lost,
        }
    };
    Ok(ReviewRecord {
        record: Record::new(case, &review.outcome),
        played: letters(moves),
        played_length: moves.len(),
        solved: review.unfinished == 0 && review.outcome.best_known().is_some(),
        unfinished: review.unfinished,
        exact: review.exact,
        lost: review.lost(),
        mistakes: played.at_each(&review.mistakes, row),
        review,
    })
}
