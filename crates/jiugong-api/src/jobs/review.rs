//! Where a played solution lost moves.

use jiugong::{Board, Metric, Mistake, Move, Review, Stage, Stages};
use serde::Serialize;

use super::played::{Played, ReviewRequest};
use crate::context::Context;
use crate::error::Error;
use crate::moves::{BYTES_PER_MOVE, last_tile, letters};
use crate::record::{Record, StageRecord};

/// A larger board at every mistake would swamp the report.
const MAX_CELLS_SHOWN: usize = 100;
/// A mistake's row in the record and in a table, without its board.
const BYTES_PER_MISTAKE: usize = 500;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeRow {
    /// Counted from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// Before the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub board: Option<Vec<u32>>,
    pub played: String,
    pub tile: Option<u32>,
    pub better: Option<String>,
    pub better_tile: Option<u32>,
    pub remaining: usize,
    pub lost: usize,
}

pub fn review(context: &Context, played: &Played, request: &ReviewRequest) -> Result<ReviewRecord, Error> {
    let Played { case, start, goal, moves, .. } = played;
    let metric = request.metric;
    let cells = start.size().cells();
    let for_moves = moves.len() as u64 * BYTES_PER_MOVE;
    let solver = context.after_spending(for_moves)?.solver(request.time_limit.into()).metric(metric);
    let review = solver.review(start, goal, moves)?;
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
    let mut mistakes = review.mistakes.iter().peekable();
    let mut splits = Vec::new();
    let mut end = 0;
    for stage in Stages::split(request.stages, start, goal, moves, metric) {
        end += stage.length;
        let mut lost = 0;
        while let Some(mistake) = mistakes.next_if(|mistake| mistake.index < end) {
            lost += mistake.lost;
        }
        splits.push((stage, lost));
    }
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
