//! The routes for someone who studies search. Each reads its request, holds it to the bounds, and runs its job.

use jiugong::Outcome;
use serde::Serialize;

use super::bounds::{self, MAX_BOARDS, MAX_CELLS, MAX_TEXTBOOK_CELLS, MAX_TRACE_STEPS};
use super::call::{Answer, Call, case_within, json_line};
use crate::export::{self, Format, written};
use crate::jobs::{self, AuditRequest, CompareRequest, Comparison, Estimator, HeuristicFields, Measure};
use crate::jobs::{ReportRequest, Row, TraceRequest};
use crate::messages::Voice;
use crate::puzzle::{CaseFields, GoalFields};
use crate::record::Record;
use crate::request::{Fields, request};

request! {
    TraceExport {
        /// Adds `text`: the table of open and closed lists, or the tree.
        format: Option<Format>,
    }
}

request! {
    ComparisonExport {
        /// Adds `text`: the table, or a chart of the `measure`.
        format: Option<Format>,
        /// What a chart shows, and a table by distance.
        measure: Measure,
    }
}

/// A record, and the same in the `format` that was asked for.
#[derive(Serialize)]
struct Exported<T> {
    #[serde(flatten)]
    record: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct Rows {
    rows: Vec<Row>,
}

pub(super) fn trace(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = TraceRequest::read(&mut fields)?;
    let TraceExport { format } = TraceExport::read(&mut fields)?;
    fields.finish()?;
    let case = case_within(&boards, MAX_TEXTBOOK_CELLS)?;
    bounds::count("steps", request.steps, MAX_TRACE_STEPS)?;
    request.limits = request.limits_or_default();
    request.limits.time_limit = call.search_time(request.limits.time_limit, true)?;
    let record = jobs::trace(call.context, &case, &request)?;
    let voice = Voice { lang: call.lang, has_flags: false };
    let text = format.map(|format| written(|out| export::trace(out, (&case, &record), format, None, voice)));
    Ok(call.noted(&case.skipped, &Exported { text: text.transpose()?, record }))
}

pub(super) fn compare(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let mut request = CompareRequest::read(&mut fields)?;
    let ComparisonExport { format, measure } = ComparisonExport::read(&mut fields)?;
    fields.finish()?;
    bounds::count("count", request.count, MAX_BOARDS)?;
    let time_each = call.max_time / request.methods().len() as u32;
    let usual =
        if request.limits.node_limit.is_some() { time_each } else { CompareRequest::DEFAULT_TIME.min(time_each) };
    request.limits.time_limit = bounds::time(request.limits.time_limit, time_each)?.or(Some(usual));
    request.total_time = Some(call.max_time);

    let mut comparison = Comparison::new(call.context, &request)?;
    let mut skipped = Vec::new();
    if request.by_distance && boards.start.is_none() {
        let goal = Comparison::goal_to_draw_for(&boards.goal.goals(None)?, boards.goal.size)?;
        bounds::cells(goal.size(), MAX_TEXTBOOK_CELLS)?;
        comparison.draw(&goal)?;
    } else {
        let case = case_within(&boards, MAX_TEXTBOOK_CELLS)?;
        if let Some(unsolvable) = comparison.add(&case)? {
            return Ok(call.noted(&case.skipped, &Record::new(&case, &Outcome::Unsolvable(unsolvable))));
        }
        skipped = case.skipped;
    }
    let rows = comparison.rows();
    let text = format.map(|format| written(|out| export::comparison(out, &rows, format, measure, call.lang)));
    Ok(call.noted(&skipped, &Exported { text: text.transpose()?, record: Rows { rows } }))
}

pub(super) fn report(call: &Call, mut fields: Fields) -> Answer {
    let request = ReportRequest::read(&mut fields)?;
    fields.finish()?;
    Ok(json_line(&jobs::report(&request, call.lang)?))
}

pub(super) fn estimate(call: &Call, mut fields: Fields) -> Answer {
    let boards = CaseFields::read(&mut fields)?;
    let request = HeuristicFields::read(&mut fields)?;
    fields.finish()?;
    let case = case_within(&boards, MAX_CELLS)?;
    Ok(call.noted(&case.skipped, &Estimator::new(call.context, &request)?.estimate(&case)?))
}

pub(super) fn audit(call: &Call, mut fields: Fields) -> Answer {
    let boards = GoalFields::read(&mut fields)?;
    let mut request = AuditRequest::read(&mut fields)?;
    fields.finish()?;
    let goal = boards.goals(None)?.grid(boards.size)?;
    bounds::cells(goal.size(), MAX_TEXTBOOK_CELLS)?;
    bounds::count("sample", request.sample, MAX_BOARDS)?;
    bounds::time(request.time_limit, call.max_time)?;
    request.total_time = Some(call.max_time);
    Ok(json_line(&jobs::audit(call.context, &goal, &request)?))
}
