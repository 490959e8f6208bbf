//! The routes for someone who has a puzzle to solve. Each reads its request, holds it to the bounds, and runs its job.

use std::time::Duration;

use jiugong::Metric;

use super::bounds::{self, MAX_CELLS, MAX_TEXTBOOK_CELLS};
use super::call::{Answer, Call, case_within, json_line};
use crate::case::Case;
use crate::jobs::{self, CheckRequest, HintRequest, Played, ReadRequest, ReviewRequest, ScrambleRequest};
use crate::jobs::{SolveJob, SolveRequest};
use crate::puzzle::{CaseFields, GoalFields};
use crate::record::Record;
use crate::request::Fields;

const SCRAMBLE_TIME: Duration = Duration::from_secs(10);

/// Whether the solver would go on to a proof, which on a general board has no bound that we know.
fn may_take_long(case: &Case, metric: Metric) -> bool {
    case.problem.boards().is_none() && case.problem.is_always_shortest(metric)
}

pub(super) fn read(call: &Call, mut fields: Fields) -> Answer {
    let request = ReadRequest::read(&mut fields)?;
    fields.finish()?;
    let record = jobs::read(&request)?;
    bounds::cells(record.start.size(), MAX_CELLS)?;
    Ok(call.noted(&record.skipped, &record))
}

pub(super) fn image(call: &Call, mut fields: Fields) -> Answer {
    let request = jobs::ImageRequest::read(&mut fields)?;
    fields.finish()?;
    Ok(super::call::json_line(&jobs::read_image(&request, call.context.memory)?))
}

pub(super) fn scramble(call: &Call, mut fields: Fields) -> Answer {
    let boards = GoalFields::read(&mut fields)?;
    let mut request = ScrambleRequest::read(&mut fields)?;
    fields.finish()?;
    let goal = boards.goals(None)?.grid(boards.size)?;
    bounds::cells(goal.size(), MAX_CELLS)?;
    request.time_limit = bounds::time(request.time_limit, call.max_time)?.or(Some(call.max_time.min(SCRAMBLE_TIME)));
    Ok(json_line(&jobs::Scrambles::new(call.context, &goal, &request)?.draw()?))
}

pub(super) fn solve(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = SolveRequest::read(&mut fields)?;
    fields.finish()?;
    let is_textbook = request.method.method()?.is_some();
    let case = case_within(&boards, if is_textbook { MAX_TEXTBOOK_CELLS } else { MAX_CELLS })?;
    let solutions = request.max_solutions.map(|count| count.try_into().unwrap_or(usize::MAX));
    bounds::count("max_solutions", solutions, SolveRequest::DEFAULT_MAX_SOLUTIONS as usize)?;
    // Named tables may be weak ones, with which even a 4x4 board has no end in sight.
    let has_own_tables = request.tables != jiugong::Tables::default();
    let is_open_ended = is_textbook || request.optimal || request.all || request.within.is_some() || has_own_tables;
    let is_open_ended = is_open_ended || request.stages.is_none() && may_take_long(&case, request.metric);
    request.limits.time_limit = call.search_time(request.limits.time_limit, is_open_ended)?;
    let mut job = SolveJob::new(call.context, &request)?;
    if request.all {
        return Ok(call.noted(&case.skipped, &job.list(&case)?.record()));
    }
    Ok(call.noted(&case.skipped, &Record::new(&case, &job.solve(&case)?)))
}

pub(super) fn hint(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = HintRequest::read(&mut fields)?;
    fields.finish()?;
    let case = case_within(&boards, MAX_CELLS)?;
    request.time_limit = call.search_time(request.time_limit, may_take_long(&case, request.metric))?;
    Ok(call.noted(&case.skipped, &jobs::hint(call.context, &case, &request)?))
}

pub(super) fn check(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = CheckRequest::read(&mut fields)?;
    fields.finish()?;
    let case = case_within(&boards, MAX_CELLS)?;
    request.time_limit = call.search_time(request.time_limit, may_take_long(&case, request.metric))?;
    Ok(call.noted(&case.skipped, &jobs::check(call.context, &case, &request)?))
}

pub(super) fn review(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = ReviewRequest::read(&mut fields)?;
    fields.finish()?;
    let played = Played::one(call.context, &boards, &request)?;
    bounds::cells(played.case.size(), MAX_CELLS)?;
    // Such a review proves a distance for every move, however many there are.
    request.time_limit =
        call.search_time(request.time_limit, played.case.problem.is_always_shortest(request.metric))?;
    Ok(call.noted(&played.case.skipped, &jobs::review(call.context, &played, &request)?))
}
