//! Where a played solution lost moves.

use std::time::Duration;

use jiugong::general::{Stage, Stages};
use jiugong::{Board, Metric, Mistake, Move, Review};
use serde::Serialize;

use super::played::Played;
use crate::context::Context;
use crate::error::Error;
use crate::moves::{BYTES_PER_MOVE, last_tile, letters};
use crate::record::{Record, StageRecord};

/// A larger board at every mistake would swamp the report.
const MAX_CELLS_SHOWN: usize = 100;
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
    /// The played moves in stages, each with the moves lost in it.
    #[serde(skip)]
    pub splits: Vec<(Stage, usize)>,
    #[serde(skip)]
    pub metric: Metric,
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
    pub played: String,
    pub tile: Option<u32>,
    pub better: Option<String>,
    pub better_tile: Option<u32>,
    pub remaining: usize,
    pub lost: usize,
}

/// Without `stages`, the moves are split in the way that the player seems to follow.
pub fn review(
    context: &Context,
    played: &Played,
    metric: Metric,
    stages: Option<Stages>,
    time: Option<Duration>,
) -> Result<ReviewRecord, Error> {
    let Played { case, moves, .. } = played;
    let (cells, for_moves) = (case.start.size().cells(), moves.len() as u64 * BYTES_PER_MOVE);
    let review =
        context.after_spending(for_moves)?.solver(time.into()).review_in(metric, &case.start, &case.goal, moves)?;
    let for_rows = review.mistakes.len() * (BYTES_PER_MISTAKE + 8 * cells.min(MAX_CELLS_SHOWN));
    context.after_spending(for_moves + for_rows as u64)?;
    let row = |board: &Board, [played, better]: [&[Move]; 2], mistake: &Mistake| MistakeRow {
        number: mistake.index + 1,
        board: (cells <= MAX_CELLS_SHOWN).then(|| board.tiles().to_vec()),
        played: letters(played),
        tile: last_tile(board, played),
        better: mistake.better.map(|_| letters(better)),
        better_tile: last_tile(board, better),
        remaining: mistake.remaining,
        lost: mistake.lost,
    };
    let (mut mistakes, mut end) = (review.mistakes.iter().peekable(), 0);
    let with_loss = |stage: Stage| {
        end += stage.length;
        (stage, std::iter::from_fn(|| mistakes.next_if(|mistake| mistake.index < end)).map(|it| it.lost).sum())
    };
    let splits: Vec<_> =
        Stages::split(stages, &case.start, &case.goal, moves, metric).into_iter().map(with_loss).collect();
    let stages = splits.iter().map(|(stage, lost)| StageRecord { lost: Some(*lost), ..stage.into() }).collect();
    Ok(ReviewRecord {
        record: Record { stages: Some(stages), ..Record::new(case, &review.outcome) },
        played: letters(moves),
        played_length: metric.length(moves),
        solved: review.unfinished == 0 && review.outcome.best_known().is_some(),
        unfinished: review.unfinished,
        exact: review.exact,
        lost: review.lost(),
        mistakes: played.at_each(&review.mistakes, metric, row),
        splits,
        metric,
        review,
    })
}
