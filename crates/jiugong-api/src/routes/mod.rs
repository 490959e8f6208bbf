//! Jobs asked for in JSON, as `docs/server.md` describes. The answers are the command line's JSON records.

mod fields;
mod laboratory;

use std::time::Duration;

use jiugong::general::Stages;
use serde::Serialize;
use serde_json::{Value, json};

use crate::context::{Context, Limits};
use crate::error::Error;
use crate::jobs::{self, Difficulty, ScrambleRequest, SolveJob, SolveRequest};
use crate::messages::{Cause, Lang, Voice, Worded};
use crate::method::Method;
use crate::record::Record;
use fields::{Fields, MAX_CELLS, within};

const MAX_TEXTBOOK_CELLS: usize = 36;
const MAX_TRACE_STEPS: usize = 500;
const USUAL_TIME: Duration = Duration::from_secs(2);

type Answer = Result<String, Error>;

#[derive(Clone, Copy)]
pub struct Route {
    pub is_search: bool,
    run: fn(&Context, Fields) -> Answer,
}

impl Route {
    pub fn named(name: &str) -> Option<Self> {
        let run = match name {
            "read" => read,
            "scramble" => scramble,
            "solve" => solve,
            "hint" => hint,
            "check" => check,
            "trace" => laboratory::trace,
            "compare" => laboratory::compare,
            "report" => laboratory::report,
            "estimate" => laboratory::estimate,
            "audit" => laboratory::audit,
            _ => return None,
        };
        Some(Self { is_search: !matches!(name, "read" | "report"), run })
    }

    /// One line of JSON, or an error with the language that was asked for.
    pub fn answer(self, context: &Context, body: &[u8], most_time: Duration) -> Result<String, (Error, Lang)> {
        let fields = Fields::new(body, most_time).map_err(|error| (error, Lang::En))?;
        let lang = fields.lang;
        (self.run)(context, fields).map_err(|error| (error, lang))
    }
}

/// The bounds that hold wherever the routes run.
pub fn limits(context: &Context, most_time: Duration) -> Value {
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "cells": MAX_CELLS,
        "textbook_cells": MAX_TEXTBOOK_CELLS,
        "trace_steps": MAX_TRACE_STEPS,
        "time_limit": most_time.as_secs_f64(),
        "search_bytes": context.memory,
    })
}

/// One JSON object on a line.
///
/// # Panics
/// If `record` has keys that are not text, which none of ours has.
pub fn line(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records have only text for keys") + "\n"
}

pub fn refusal(error: &Error, lang: Lang) -> String {
    line(&Record {
        cause: Some(error.cause.in_words(lang)),
        line: error.place.line,
        ..Record::invalid(error, Voice { lang, has_flags: false })
    })
}

fn read(_: &Context, mut fields: Fields) -> Answer {
    let size = fields.size()?;
    let record = fields.boards("text", size)?;
    fields.finish()?;
    Ok(line(&record))
}

fn scramble(context: &Context, mut fields: Fields) -> Answer {
    let size = fields.size()?.ok_or(Cause::NoSize)?;
    let goal = fields.goals(size)?.any(Some(size))?;
    let request = ScrambleRequest {
        distance: fields.take("distance", Cause::NotWhole)?,
        difficulty: fields.one_of("difficulty", Difficulty::ALL)?,
        seed: fields.take("seed", Cause::NotWhole)?,
        time: fields.time_limit()?.unwrap_or(fields.most_time.min(5 * USUAL_TIME)),
    };
    fields.finish()?;
    jobs::scramble(context, &goal, request)?.take(1).map(|record| Ok(line(&record?))).collect()
}

/// Without a limit, the solver's own rule holds, as far as the server allows that.
fn search_time(fields: &mut Fields, is_open_ended: bool) -> Result<Option<Duration>, Error> {
    Ok(fields.time_limit()?.or((is_open_ended || fields.most_time < USUAL_TIME).then_some(fields.most_time)))
}

fn solve(context: &Context, mut fields: Fields) -> Answer {
    let (case, optimal, method) = (fields.any_case()?, fields.flag("optimal")?, fields.method()?);
    let (factor, is_textbook) = (fields.number("within", 1.0, Method::MAX_WEIGHT)?, method.method()?.is_some());
    within(case.size(), if is_textbook { MAX_TEXTBOOK_CELLS } else { MAX_CELLS })?;
    let (metric, stages) = (fields.metric()?, fields.one_of("stages", Stages::ALL)?);
    let time = search_time(&mut fields, optimal || is_textbook || factor.is_some())?;
    let limits = Limits { time, nodes: fields.take("node_limit", Cause::NotWhole)? };
    let request = SolveRequest { optimal, within: factor, metric, stages, method, limits, ..<_>::default() };
    fields.finish()?;
    Ok(line(&Record::of_any(&case, &SolveJob::new(context, &request)?.solve_any(&case)?)))
}

fn hint(context: &Context, mut fields: Fields) -> Answer {
    let (case, metric, time) = (fields.any_case()?, fields.metric()?, search_time(&mut fields, false)?);
    let plan = fields.moves("plan", &case)?;
    fields.finish()?;
    Ok(line(&jobs::hint(context, &case, plan.as_ref(), metric, time)?))
}

fn check(context: &Context, mut fields: Fields) -> Answer {
    let (case, metric, time) = (fields.any_case()?, fields.metric()?, search_time(&mut fields, false)?);
    let moves = fields.moves("moves", &case)?.ok_or_else(|| Error::from(Cause::NoMoves).in_setting("moves"))?;
    fields.finish()?;
    Ok(line(&jobs::check(context, &case, &moves, metric, time)?))
}
