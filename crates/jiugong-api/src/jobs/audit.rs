//! A heuristic against the true distance: on every board of a small size, or on a sample.

use std::time::Duration;

use jiugong::lab::{Audit, Distances, GeneralDistances, SurveyError};
use jiugong::{Fault, Grid, Limit, Problem};
use serde::Serialize;
use serde_json::{Value, json};

use super::sample::{self, Sample};
use super::textbook::HeuristicFields;
use super::trace::move_name;
use crate::context::Context;
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice};
use crate::messages::{Cause, Lang, Worded};
use crate::record::names;
use crate::request::{request, within};
use crate::values::with_codes;

const DEFAULT_SAMPLE: usize = 100;
/// For proving each board of a sample.
const DEFAULT_TIME: Duration = Duration::from_secs(60);

request! {
    AuditRequest {
        /// How many random boards to test, with those on their shortest solutions. Past 10 cells the default is 100.
        sample: Option<usize>,
        /// The same seed gives the same sample.
        seed: Option<u64>,
        /// In seconds, for proving each board of a sample.
        time_limit: Option<Duration>,
    }
    with {
        heuristic: HeuristicFields,
    }
    local {
        /// For all the boards together.
        total_time: Option<Duration>,
    }
}

impl AuditRequest {
    /// For each of `count` boards.
    fn time_each(&self, count: usize) -> Duration {
        let own = self.time_limit.unwrap_or(DEFAULT_TIME);
        match self.total_time {
            Some(total) => own.min(total.div_f64(count.max(1) as f64)),
            None => own,
        }
    }
}

enum Boards {
    Ordinary(Distances),
    General(GeneralDistances),
    Sample(Sample),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditRecord {
    pub admissible: bool,
    pub boards: u64,
    pub consistent: bool,
    pub exact: u64,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub goal: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub names: Option<Vec<char>>,
    pub heuristic: String,
    pub inconsistencies: u64,
    pub mean_distance: f64,
    pub mean_value: f64,
    pub missing: u64,
    pub overestimates: u64,
    /// Whether the boards are only a sample, on which a fault may not show.
    pub sampled: bool,
    pub size: String,
    #[cfg_attr(test, ts(type = "{ board: Array<Cell>, move: string, before: number, after: number } | null"))]
    pub worst_inconsistency: Option<Value>,
    #[cfg_attr(test, ts(type = "{ board: Array<Cell>, value: number, distance: number } | null"))]
    pub worst_overestimate: Option<Value>,
    #[serde(skip)]
    pub(crate) choice: HeuristicChoice,
    #[serde(skip)]
    pub(crate) audit: Audit,
}

/// The problem that has the goal's tiles.
fn solved(goal: &Grid) -> Result<Problem, Error> {
    let problem = if goal.is_ordinary() { Problem::new(goal.clone(), goal.clone()) } else { Problem::solved(goal) };
    problem.map_err(|error| Error::from(Fault::Problem(error)).in_setting("goal"))
}

fn all_boards(context: &Context, solved: &Problem) -> Result<Result<Boards, SurveyError>, Error> {
    if let Some((_, goal)) = solved.boards() {
        return Ok(Distances::new(goal).map(Boards::Ordinary));
    }
    context.after_spending(GeneralDistances::bytes(solved).unwrap_or(0))?;
    Ok(GeneralDistances::new(solved, &context.cancel).map(Boards::General))
}

/// Where there are too many to visit, a file of values is its own sample.
fn boards(
    context: &Context,
    solved: &Problem,
    request: &AuditRequest,
    values: Option<&ForGoal>,
) -> Result<Boards, Error> {
    let goal = solved.goal();
    let draw = |count: usize| {
        within("sample", count as f64, 1.0, sample::MAX_BOARDS)?;
        let seed = request.seed.unwrap_or(super::DEFAULT_SEED);
        sample::draw(context, solved, count, seed, request.time_each(count)).map(Boards::Sample)
    };
    if let Some(count) = request.sample {
        return draw(count);
    }
    match (all_boards(context, solved)?, values) {
        (Ok(all), _) => Ok(all),
        (Err(SurveyError::TooLarge { .. }), Some(ForGoal::Values(table))) => {
            let mut given: Vec<Grid> = table.keys().map(|codes| with_codes(solved.start(), codes)).collect();
            given.sort_by(|one, other| one.codes().cmp(other.codes()));
            let mut sample = Vec::new();
            sample::prove(context, &given, goal, request.time_each(given.len()), |board, found| {
                sample.push((board.clone(), found.total()));
            })?;
            Ok(Boards::Sample(sample))
        }
        (Err(SurveyError::TooLarge { .. }), _) => draw(DEFAULT_SAMPLE),
        (Err(error), _) => Err(Cause::NoSurvey { size: goal.size(), error }.into()),
    }
}

/// Hands on each board that an audit would ask the value of.
pub fn audit_list(
    context: &Context,
    goal: &Grid,
    request: &AuditRequest,
    mut each: impl FnMut(&Grid) -> Result<(), Error>,
) -> Result<(), Error> {
    match boards(context, &solved(goal)?, request, None)? {
        Boards::Ordinary(all) => all.boards().try_for_each(|(board, _)| each(&Grid::from(board).like(goal))),
        Boards::General(all) => all.boards().try_for_each(|(board, _)| each(&board)),
        Boards::Sample(sample) => sample.iter().try_for_each(|(board, _)| each(board)),
    }
}

pub fn audit(context: &Context, goal: &Grid, request: &AuditRequest) -> Result<AuditRecord, Error> {
    let choice = request.heuristic.choice()?.unwrap_or_default();
    let context = &context.after_spending(choice.bytes(goal.size()))?;
    let solved = solved(goal)?;
    let heuristic = choice.for_problem(&solved)?;
    let value = |codes: &[u32]| if context.cancel.is_cancelled() { None } else { heuristic.value(codes) };
    let (sampled, audit) = match boards(context, &solved, request, Some(&heuristic))? {
        Boards::Ordinary(all) => (false, all.audit(|board| value(board.tiles()))),
        Boards::General(all) => (false, all.audit(|board| value(board.codes()))),
        Boards::Sample(sample) => (true, Audit::of_sample(&sample, |board| value(board.codes()))),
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
        goal: solved.goal().clone(),
        names: names(goal),
        heuristic: choice.in_words(Lang::En),
        inconsistencies,
        mean_distance,
        mean_value,
        missing,
        overestimates,
        sampled,
        size: goal.size().to_string(),
        worst_inconsistency: audit.worst_inconsistency.as_ref().map(|worst| {
            json!({ "board": worst.board, "move": move_name(&worst.board, worst.slide), "before": worst.before, "after": worst.after })
        }),
        worst_overestimate: (audit.worst_overestimate.as_ref())
            .map(|worst| json!({ "board": worst.board, "value": worst.value, "distance": worst.distance })),
        choice,
        audit,
    })
}
