//! A heuristic against the true distance: on every board of a small size, or on a sample.

use std::time::Duration;

use jiugong::lab::{Audit, Distances, SurveyError};
use jiugong::{Board, Limit};
use serde::Serialize;
use serde_json::{Value, json};

use super::sample::{self, Sample};
use crate::context::Context;
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice};
use crate::messages::{Cause, Lang, Worded};

#[derive(Clone, Debug, Default)]
pub struct AuditRequest {
    pub heuristic: HeuristicChoice,
    /// The number of random boards to solve.
    pub sample: Option<usize>,
    pub seed: Option<u64>,
    /// For proving each.
    pub time: Option<Duration>,
    /// For all of them together.
    pub total_time: Option<Duration>,
}

impl AuditRequest {
    pub const DEFAULT_SAMPLE: usize = 100;
    const DEFAULT_TIME: Duration = Duration::from_secs(60);
}

enum Boards {
    All(Distances),
    Sample(Sample),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditRecord {
    pub admissible: bool,
    pub boards: u64,
    pub consistent: bool,
    pub exact: u64,
    #[serde(serialize_with = "super::read::as_cells")]
    #[cfg_attr(test, ts(type = "Array<number>"))]
    pub goal: Board,
    pub heuristic: String,
    pub inconsistencies: u64,
    pub mean_distance: f64,
    pub mean_value: f64,
    pub missing: u64,
    pub overestimates: u64,
    /// Whether the boards are only a sample, on which a fault may not show.
    pub sampled: bool,
    pub size: String,
    #[cfg_attr(test, ts(type = "{ board: Array<number>, move: string, before: number, after: number } | null"))]
    pub worst_inconsistency: Option<Value>,
    #[cfg_attr(test, ts(type = "{ board: Array<number>, value: number, distance: number } | null"))]
    pub worst_overestimate: Option<Value>,
    #[serde(skip)]
    pub(crate) choice: HeuristicChoice,
    #[serde(skip)]
    pub(crate) audit: Audit,
}

/// Where there are too many to visit, a file of values is its own sample.
fn boards(context: &Context, goal: &Board, request: &AuditRequest, values: Option<&ForGoal>) -> Result<Boards, Error> {
    let time = |count: usize| {
        let share = request.total_time.map_or(Duration::MAX, |total| total.div_f64(count.max(1) as f64));
        request.time.unwrap_or(AuditRequest::DEFAULT_TIME).min(share)
    };
    match (request.sample.is_none().then(|| Distances::new(goal)), values) {
        (Some(Ok(all)), _) => Ok(Boards::All(all)),
        (Some(Err(SurveyError::TooLarge { .. })), Some(ForGoal::Values(table))) => {
            let mut given: Vec<_> =
                table.keys().filter_map(|tiles| Board::new(goal.size(), tiles.to_vec()).ok()).collect();
            given.sort_by(|one, other| one.tiles().cmp(other.tiles()));
            let mut sample = Vec::new();
            sample::prove(context, (&given, goal), time(given.len()), |board, found| {
                sample.push((board.clone(), found.length()));
            })?;
            Ok(Boards::Sample(sample))
        }
        (None | Some(Err(SurveyError::TooLarge { .. })), _) => {
            let count = request.sample.unwrap_or(AuditRequest::DEFAULT_SAMPLE);
            sample::draw(context, goal, count, request.seed.unwrap_or(super::DEFAULT_SEED), time(count))
                .map(Boards::Sample)
        }
        (Some(Err(error)), _) => Err(Cause::NoSurvey { size: goal.size(), error }.into()),
    }
}

/// Hands on each board that an audit would ask the value of.
pub fn audit_list(
    context: &Context,
    goal: &Board,
    request: &AuditRequest,
    mut each: impl FnMut(&Board) -> Result<(), Error>,
) -> Result<(), Error> {
    match boards(context, goal, request, None)? {
        Boards::All(all) => all.boards().try_for_each(|(board, _)| each(&board)),
        Boards::Sample(sample) => sample.iter().try_for_each(|(board, _)| each(board)),
    }
}

pub fn audit(context: &Context, goal: &Board, request: &AuditRequest) -> Result<AuditRecord, Error> {
    let choice = request.heuristic.clone();
    let context = &context.after_spending(choice.bytes(goal.size()))?;
    let heuristic = choice.for_goal(goal)?;
    let value = |board: &Board| if context.cancel.is_cancelled() { None } else { heuristic.value(board.tiles()) };
    let (sampled, audit) = match boards(context, goal, request, Some(&heuristic))? {
        Boards::All(all) => (false, all.audit(value)),
        Boards::Sample(sample) => (true, Audit::of_sample(&sample, value)),
    };
    let Audit { boards, missing, overestimates, inconsistencies, exact, mean_value, mean_distance, .. } = audit;
    if context.cancel.is_cancelled() {
        return Err(Limit::Cancelled.into());
    } else if boards == 0 {
        return Err(choice.located(Cause::NothingToAudit { board: goal.clone() }));
    }
    Ok(AuditRecord {
        admissible: overestimates == 0,
        boards,
        // Without inconsistencies, an overestimate means a value above 0 at the goal.
        consistent: inconsistencies == 0 && overestimates == 0,
        exact,
        goal: goal.clone(),
        heuristic: choice.in_words(Lang::En),
        inconsistencies,
        mean_distance,
        mean_value,
        missing,
        overestimates,
        sampled,
        size: goal.size().to_string(),
        worst_inconsistency: audit.worst_inconsistency.as_ref().map(|worst| {
            json!({ "board": worst.board.tiles(), "move": worst.step.letter(), "before": worst.before, "after": worst.after })
        }),
        worst_overestimate: (audit.worst_overestimate.as_ref())
            .map(|worst| json!({ "board": worst.board.tiles(), "value": worst.value, "distance": worst.distance })),
        choice,
        audit,
    })
}
