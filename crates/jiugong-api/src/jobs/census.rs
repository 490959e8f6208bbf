//! How many boards lie at each distance from a goal.

use jiugong::lab::Census;
use jiugong::{Board, Metric};
use serde::Serialize;

use crate::context::{Context, Progress};
use crate::error::Error;
use crate::messages::Cause;
use crate::request::request;

request! {
    CensusRequest {
        /// What counts as one move.
        metric: Metric,
    }
}

#[derive(Serialize)]
pub struct CensusRecord {
    pub size: String,
    #[serde(serialize_with = "as_cells")]
    pub goal: Board,
    pub metric: &'static str,
    pub boards: u64,
    pub mean: f64,
    pub counts: Vec<u64>,
    pub farthest: Vec<Vec<u32>>,
    #[serde(skip)]
    pub census: Census,
}

pub fn census(context: &Context, goal: &Board, request: &CensusRequest) -> Result<CensusRecord, Error> {
    let metric = request.metric;
    let report =
        |counts: &[u64]| context.report(Progress::Counting { distance: counts.len() - 1, boards: counts.iter().sum() });
    let census = Census::take_unless(goal, metric, &context.cancel, report)
        .map_err(|error| Cause::NoSurvey { size: goal.size(), error })?;
    Ok(CensusRecord {
        size: goal.size().to_string(),
        goal: goal.clone(),
        metric: if metric == Metric::MultiTile { "mtm" } else { "stm" },
        boards: census.boards(),
        mean: census.mean(),
        counts: census.counts.clone(),
        farthest: census.farthest.iter().map(|board| board.tiles().to_vec()).collect(),
        census,
    })
}

fn as_cells<S: serde::Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    board.tiles().serialize(serializer)
}
