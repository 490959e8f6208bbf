//! Jobs asked for in JSON, as `docs/server.md` describes. The answers are the command line's JSON records.

mod bounds;
mod call;
mod laboratory;
mod play;

use std::time::Duration;

use serde_json::{Map, Value, json};

use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Lang, Voice, Worded};
use crate::record::Record;
use crate::request::Fields;
pub use call::json_line;
use call::{Answer, Call};
#[cfg(test)]
pub(crate) use laboratory::{ComparisonExport, TraceExport};

#[derive(Clone, Copy)]
pub struct Route {
    pub is_search: bool,
    pub takes_images: bool,
    run: fn(&Call, Fields) -> Answer,
}

impl Route {
    /// It is not among the [named](Self::named) ones, so that a module that offers only those is without its code.
    pub const IMAGE: Self = Self { is_search: true, takes_images: true, run: play::image };

    pub fn named(name: &str) -> Option<Self> {
        let run = match name {
            "read" => play::read,
            "scramble" => play::scramble,
            "solve" => play::solve,
            "hint" => play::hint,
            "check" => play::check,
            "review" => play::review,
            "trace" => laboratory::trace,
            "compare" => laboratory::compare,
            "report" => laboratory::report,
            "estimate" => laboratory::estimate,
            "audit" => laboratory::audit,
            _ => return None,
        };
        Some(Self { is_search: !matches!(name, "read" | "report"), takes_images: false, run })
    }

    /// One line of JSON, or an error with the language that was asked for.
    pub fn answer(self, context: &Context, body: &[u8], max_time: Duration) -> Result<String, (Error, Lang)> {
        let object = json_object(body).map_err(|error| (error, Lang::En))?;
        let mut fields = Fields::default();
        let mut within_bounds = Ok(());
        for (name, value) in object {
            within_bounds = within_bounds.and_then(|()| bounds::field(&name, &value));
            fields.insert(name, value.into());
        }
        let lang = fields.take("lang").map_err(|error| (error, Lang::En))?;
        let answer = within_bounds.and_then(|()| (self.run)(&Call { context, max_time, lang }, fields));
        answer.map_err(|error| (error, lang))
    }
}

fn json_object(body: &[u8]) -> Result<Map<String, Value>, Error> {
    let body = body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body);
    serde_json::from_slice(body).map_err(|at| Cause::NotAnObject { line: at.line(), column: at.column() }.into())
}

/// The bounds that hold wherever the routes run.
pub fn limits(context: &Context, max_time: Duration) -> Value {
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "cells": bounds::MAX_CELLS,
        "textbook_cells": bounds::MAX_TEXTBOOK_CELLS,
        "trace_steps": bounds::MAX_TRACE_STEPS,
        "time_limit": max_time.as_secs_f64(),
        "search_bytes": context.memory,
    })
}

pub fn refusal(error: &Error, lang: Lang) -> String {
    json_line(&Record {
        cause: Some(error.cause.in_words(lang)),
        line: error.place.line,
        ..Record::invalid(error, Voice { lang, has_flags: false })
    })
}
