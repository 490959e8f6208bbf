//! The routes for someone who studies search.

use jiugong::Outcome;
use serde::Serialize;

use super::fields::{Fields, within};
use super::{Answer, MAX_TEXTBOOK_CELLS, MAX_TRACE_STEPS, line};
use crate::context::{Context, Limits};
use crate::error::Error;
use crate::export::{self, Format, written};
use crate::jobs::{self, AuditRequest, CompareRequest, Comparison, Drawing, Estimator, Measure, Row, TraceRequest};
use crate::messages::{Cause, Voice};
use crate::record::Record;
use crate::text::{self, TableFormat};

/// Of boards that are drawn.
const MAX_BOARDS: usize = 1000;
const MAX_ROWS: usize = 1024;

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

pub(super) fn trace(context: &Context, mut fields: Fields) -> Answer {
    let (case, Limits { time, nodes }) = (fields.case()?, fields.limits()?);
    within(case.start.size(), MAX_TEXTBOOK_CELLS)?;
    let steps = fields.count("steps", MAX_TRACE_STEPS)?.unwrap_or(TraceRequest::DEFAULT_STEPS.into());
    let (method, format) = (fields.method()?, fields.one_of("format", Format::ALL)?);
    let nodes = nodes.or(time.is_none().then_some(TraceRequest::DEFAULT_NODES));
    let limits = Limits { time: time.or(Some(fields.most_time)), nodes };
    let voice = Voice { lang: fields.lang, has_flags: false };
    fields.finish()?;
    let record = jobs::trace(context, &case, &TraceRequest { method, steps, limits })?;
    let text = format.map(|format| written(|out| export::trace(out, (&case, &record), format, None, voice)));
    Ok(line(&Exported { text: text.transpose()?, record }))
}

pub(super) fn compare(context: &Context, mut fields: Fields) -> Answer {
    let mut request = CompareRequest {
        algorithms: fields.each("algorithm", Fields::algorithm)?,
        heuristics: fields.each("heuristic", Fields::heuristic)?,
        values: fields.each("values", Fields::values)?,
        weights: fields.each("weight", Fields::weight)?,
        depth_limit: fields.take("depth_limit", Cause::NotWhole)?,
        by_distance: fields.flag("by_distance")?,
        total_time: Some(fields.most_time),
        ..CompareRequest::default()
    };
    let drawing = Drawing {
        distances: fields.each("distance", |fields| fields.take("distance", Cause::NotWhole))?,
        count: fields.count("count", MAX_BOARDS)?,
        seed: fields.take("seed", Cause::NotWhole)?,
    };
    let case = (fields.has("start") || !request.by_distance).then(|| fields.case()).transpose()?;
    let goal = match &case {
        Some(_) if drawing.is_given() => return Err(Cause::NotForGivenBoards.into()),
        Some(case) => case.goal.clone(),
        None => fields.only_goal(Some(Drawing::usual_size()))?,
    };
    within(goal.size(), MAX_TEXTBOOK_CELLS)?;
    fields.most_time /= request.methods().len() as u32;
    let Limits { time, nodes } = fields.limits()?;
    let usual = if nodes.is_some() { fields.most_time } else { CompareRequest::DEFAULT_TIME.min(fields.most_time) };
    request.limits = Limits { time: time.or(Some(usual)), nodes };
    let (format, measure, lang) = (fields.one_of("format", Format::ALL)?, measure(&mut fields)?, fields.lang);
    fields.finish()?;
    let mut comparison = Comparison::new(context, &request);
    match case {
        None => comparison.draw(&goal, &drawing)?,
        Some(case) => {
            if let Some(unsolvable) = comparison.add(&case)? {
                return Ok(line(&Record::new(&case, &Outcome::Unsolvable(unsolvable))));
            }
        }
    }
    let rows = comparison.rows();
    let text = format.map(|format| written(|out| export::comparison(out, &rows, format, measure, lang)));
    Ok(line(&Exported { text: text.transpose()?, record: Rows { rows } }))
}

/// Rows from any number of comparisons, as one table or chart.
pub(super) fn report(_: &Context, mut fields: Fields) -> Answer {
    let rows: Option<Vec<Row>> = fields.take("rows", Cause::NotRows)?;
    let rows = rows.filter(|rows| !rows.is_empty()).ok_or_else(|| Error::from(Cause::NotRows).in_setting("rows"))?;
    if rows.len() > MAX_ROWS {
        return Err(Error::from(Cause::ListTooLong { most: MAX_ROWS }).in_setting("rows"));
    }
    let (format, measure, lang) = (fields.one_of("format", Format::ALL)?, measure(&mut fields)?, fields.lang);
    fields.finish()?;
    let format = format.unwrap_or(Format::Table(TableFormat::Text));
    let text = written(|out| export::comparison(out, &rows, format, measure, lang))?;
    Ok(line(&serde_json::json!({ "text": text, "cells": text::comparison_table(&rows, measure, lang).0 })))
}

fn measure(fields: &mut Fields) -> Result<Measure, Error> {
    Ok(fields.one_of("measure", Measure::ALL)?.unwrap_or_default())
}

pub(super) fn estimate(context: &Context, mut fields: Fields) -> Answer {
    let (case, heuristic) = (fields.case()?, fields.heuristic_or_values()?);
    fields.finish()?;
    Ok(line(&Estimator::new(context, heuristic.unwrap_or_default()).estimate(&case)?))
}

pub(super) fn audit(context: &Context, mut fields: Fields) -> Answer {
    let goal = fields.only_goal(None)?;
    within(goal.size(), MAX_TEXTBOOK_CELLS)?;
    let request = AuditRequest {
        heuristic: fields.heuristic_or_values()?.unwrap_or_default(),
        sample: fields.count("sample", MAX_BOARDS)?,
        seed: fields.take("seed", Cause::NotWhole)?,
        time: fields.time_limit()?,
        total_time: Some(fields.most_time),
    };
    fields.finish()?;
    Ok(line(&jobs::audit(context, &goal, &request)?))
}
