//! Where a played solution lost moves.

use jiugong::{Grid, Metric, Mistake, Notation, Review, Slide};
use serde::Serialize;

use super::played::{Played, ReviewRequest};
use crate::context::Context;
use crate::error::Error;
use crate::moves::{BYTES_PER_MOVE, pushed_tile};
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
    #[cfg_attr(test, ts(optional, type = "Array<Cell>"))]
    pub board: Option<Grid>,
    pub played: String,
    pub tile: Option<u32>,
    pub better: Option<String>,
    pub better_tile: Option<u32>,
    pub remaining: usize,
    pub lost: usize,
}

pub fn review(context: &Context, played: &Played, request: &ReviewRequest) -> Result<ReviewRecord, Error> {
    let Played { case, slides, .. } = played;
    let start = case.start();
    let metric = request.metric;
    let cells = start.size().cells();
    let for_moves = slides.len() as u64 * BYTES_PER_MOVE;
    let solver = context.after_spending(for_moves)?.solver(request.time_limit.into()).metric(metric);
    let review = solver.review_in_stages(start, case.goal(), slides, request.stages)?;
    let for_rows = review.mistakes.len() * (BYTES_PER_MISTAKE + 8 * cells.min(MAX_CELLS_SHOWN));
    context.after_spending(for_moves + for_rows as u64)?;
    let row = |board: &Grid, played: &[Slide], mistake: &Mistake| MistakeRow {
        number: mistake.index + 1,
        board: (cells <= MAX_CELLS_SHOWN).then(|| board.clone()),
        played: Notation::Blank.write_slides(board, played),
        tile: pushed_tile(board, played),
        better: mistake.better.map(|_| Notation::Blank.write_slides(board, &mistake.better_slides)),
        better_tile: pushed_tile(board, &mistake.better_slides),
        remaining: mistake.remaining,
        lost: mistake.lost,
    };
    let stages = review.stages.iter().map(StageRecord::from).collect();
    Ok(ReviewRecord {
        record: Record { stages: Some(stages), ..Record::new(case, &review.outcome) },
        played: Notation::Blank.write_slides(start, slides),
        played_length: metric.moves(slides).count(),
        solved: review.unfinished == 0 && review.outcome.best_known().is_some(),
        unfinished: review.unfinished,
        exact: review.exact,
        lost: review.lost(),
        mistakes: played.at_each(&review.mistakes, metric, row),
        metric,
        review,
    })
}
