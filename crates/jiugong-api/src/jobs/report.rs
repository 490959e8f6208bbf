//! The rows of any number of comparisons, as one table or chart.

use serde::Serialize;

use super::row::{Measure, Row};
use crate::error::Error;
use crate::export::{self, Format, written};
use crate::messages::{Cause, Lang};
use crate::request::{Field, Value, request};
use crate::text::{self, TableFormat};

request! {
    ReportRequest {
        /// From any comparisons.
        rows: Vec<Row>,
        /// The default is "text". With "svg", it is a chart of the `measure`.
        format: Option<Format>,
        /// What a chart shows, and a table by distance.
        measure: Measure,
    }
}

impl Field for Row {
    fn read(value: Value) -> Result<Self, Error> {
        let Value::Object(fields) = value else { return Err(Cause::NotRows.into()) };
        serde_json::from_value(fields.into()).map_err(|_| Cause::NotRows.into())
    }

    #[cfg(test)]
    fn typescript() -> String {
        "ComparisonRow".to_owned()
    }
}

#[derive(Serialize)]
pub struct ReportRecord {
    pub cells: Vec<Vec<String>>,
    pub text: String,
}

pub fn report(request: &ReportRequest, lang: Lang) -> Result<ReportRecord, Error> {
    let ReportRequest { ref rows, format, measure } = *request;
    if rows.is_empty() {
        return Err(Error::from(Cause::NotRows).in_setting("rows"));
    }
    let format = format.unwrap_or(Format::Table(TableFormat::Text));
    Ok(ReportRecord {
        cells: text::comparison_table(rows, measure, lang).0,
        text: written(|out| export::comparison(out, rows, format, measure, lang))?,
    })
}
