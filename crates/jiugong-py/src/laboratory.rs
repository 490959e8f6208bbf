//! The jobs for someone who studies search.

use jiugong::Fault;
use jiugong_api::export::{self, Format, written};
use jiugong_api::jobs::{
    self, AuditRequest, CensusRequest, CompareRequest, Comparison, Estimator, HeuristicFields, ReportRequest,
    TraceRequest,
};
use jiugong_api::messages::{Cause, Voice};
use jiugong_api::routes::json_line;
use jiugong_api::text::{self, TableFormat};
use jiugong_api::{Error, GoalFields, Origin};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;

/// With its text, Markdown, CSV and SVG.
#[pyfunction]
pub fn trace(given: Bound<'_, PyDict>) -> PyResult<(String, Vec<String>)> {
    let mut arguments = Arguments::new(given)?;
    let case = arguments.case()?;
    let request = arguments.read(TraceRequest::read)?;
    let record = arguments.work()?.run(|context| jobs::trace(context, &case, &request))?;
    let voice = Voice { lang: arguments.lang, has_flags: false };
    let export = |&format| written(|out| export::trace(out, (&case, &record), format, None, voice));
    Ok((json_line(&record), Format::ALL.iter().map(export).collect::<Result<_, _>>()?))
}

/// Without `cases`, a comparison by distance draws its own.
#[pyfunction]
pub fn compare(given: Bound<'_, PyDict>) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let request = arguments.read(CompareRequest::read)?;
    if request.by_distance && !arguments.has_cases() {
        let boards = arguments.read(GoalFields::read)?;
        return arguments.work()?.run(|context| {
            let mut comparison = Comparison::new(context, &request)?;
            comparison.draw(&Comparison::goal_to_draw_for(&boards.goals(None)?, boards.size)?)?;
            Ok(json_line(&comparison.rows()))
        });
    }
    let cases = arguments.sound_cases()?;
    arguments.work()?.run(|context| {
        let mut comparison = Comparison::new(context, &request)?;
        if cases.is_empty() {
            return Err(Fault::NoBoard.into());
        }
        for (index, case) in cases.iter().enumerate() {
            if comparison.add(case)?.is_some() {
                return Err(Error::from(Cause::NothingToCompare).in_origin(Origin::Item(index)));
            }
        }
        Ok(json_line(&comparison.rows()))
    })
}

/// A comparison's rows, given as JSON, in a `format`; and the cells of their table.
#[pyfunction]
pub fn report(given: Bound<'_, PyDict>, rows: &str) -> PyResult<(String, Vec<Vec<String>>)> {
    let mut arguments = Arguments::new(given)?;
    let mut request = arguments.read(ReportRequest::read)?;
    request.rows = arguments.checked(serde_json::from_str(rows).map_err(|_| Cause::NotRows))?;
    let record = arguments.checked(jobs::report(&request, arguments.lang))?;
    Ok((record.text, record.cells))
}

#[pyfunction]
pub fn estimate(given: Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    let mut arguments = Arguments::new(given)?;
    let request = arguments.read(HeuristicFields::read)?;
    let cases = arguments.sound_cases()?;
    arguments.work()?.run(|context| {
        let mut estimator = Estimator::new(context, &request)?;
        let wanted = cases.iter().take_while(|_| !context.cancel.is_cancelled());
        wanted.map(|case| Ok(json_line(&estimator.estimate(case)?))).collect()
    })
}

#[pyfunction]
pub fn audit(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let mut arguments = Arguments::new(given)?;
    let goal = arguments.goal()?;
    let request = arguments.read(AuditRequest::read)?;
    let record = arguments.work()?.run(|context| jobs::audit(context, &goal, &request))?;
    Ok((json_line(&record), text::audit(&record, arguments.lang)))
}

#[pyfunction]
pub fn census(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let mut arguments = Arguments::new(given)?;
    let boards = arguments.read(GoalFields::read)?;
    let goal = arguments.checked(boards.goals(None).and_then(|goals| goals.board(boards.size)))?;
    let request = arguments.read(CensusRequest::read)?;
    let record = arguments.work()?.run(|context| jobs::census(context, &goal, &request))?;
    let lang = arguments.lang;
    let table = written(|out| text::census_table(&record.census, true, lang).write(out, TableFormat::Text))?;
    Ok((json_line(&record), format!("{table}\n{}", text::census_summary(&record.census, &goal, lang))))
}
