//! The jobs for someone who studies search. Each also returns its result as text.

use jiugong::Board;
use jiugong::lab::Algorithm;
use jiugong_api::catalogue::{Cause, Voice};
use jiugong_api::jobs::{self, CompareRequest, Comparison, Subject, TraceRequest};
use jiugong_api::routes::line;
use jiugong_api::text::{self, TableFormat};
use jiugong_api::{Error, HeuristicChoice, Method, Origin, picture};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::text::written;

const MOST_STEPS: f64 = 2000.0;
const LIST_LENGTH: usize = 12;

/// With its tree as an SVG.
#[pyfunction]
pub fn trace(given: Bound<'_, PyDict>) -> PyResult<(String, String, String)> {
    let arguments = Arguments::new(given)?;
    let steps =
        arguments.value("steps")?.map(|steps| arguments.within("steps", &steps, 1.0, MOST_STEPS)).transpose()?;
    let steps = steps.map_or(TraceRequest::DEFAULT_STEPS.into(), |steps| steps as usize);
    let request = TraceRequest { method: arguments.method()?, steps, limits: arguments.limits()? };
    let (case, lang) = (arguments.case()?, arguments.lang);
    let record = arguments.work()?.run(false, |context| jobs::trace(context, &case, &request))?;
    let text = written(|mut out| text::trace(&mut out, &case, &record, LIST_LENGTH, Voice { lang, has_flags: false }))?;
    Ok((line(&record), text, written(|out| picture::tree(out, &record.trace, &case.goal, lang))?))
}

/// With the cells of its table.
#[pyfunction]
pub fn compare(given: Bound<'_, PyDict>) -> PyResult<(String, String, Vec<Vec<String>>)> {
    let arguments = Arguments::new(given)?;
    let each = |name| Ok::<_, PyErr>(arguments.get::<Vec<Bound<PyAny>>>(name)?.unwrap_or_default().into_iter());
    let request = CompareRequest {
        algorithms: each("algorithm")?
            .map(|name| arguments.named("algorithm", &name, Algorithm::ALL))
            .collect::<PyResult<_>>()?,
        heuristics: each("heuristic")?.map(|value| arguments.heuristic(&value)).collect::<PyResult<_>>()?,
        weights: each("weight")?
            .map(|value| arguments.within("weight", &value, 0.0, Method::MOST_WEIGHT))
            .collect::<PyResult<_>>()?,
        limits: arguments.limits()?,
    };
    let cases = arguments.cases()?.into_iter().collect::<PyResult<Vec<_>>>()?;
    let rows = arguments.work()?.run(false, |context| {
        let mut comparison = Comparison::new(context, &request);
        for (index, case) in cases.iter().enumerate() {
            if comparison.add(case)?.is_some() {
                return Err(Error::from(Cause::NothingToCompare).in_origin(Origin::Item(index)));
            }
        }
        if cases.is_empty() { Err(jiugong::Fault::NoBoard.into()) } else { Ok(comparison.rows()) }
    })?;
    let table = text::comparison(&rows, arguments.lang);
    Ok((line(&rows), written(|mut out| table.write(&mut out, TableFormat::Text))?, table.0))
}

#[pyfunction]
pub fn audit(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let arguments = Arguments::new(given)?;
    let heuristic = arguments.value("heuristic")?.map(|value| arguments.heuristic(&value)).transpose()?;
    let goal = arguments.only_goal()?;
    let record = arguments.work()?.run(false, |context| {
        let distances = jobs::reachable_boards(&goal)?;
        match heuristic.unwrap_or_default() {
            HeuristicChoice::BuiltIn(estimate) => jobs::audit(context, &goal, &distances, Subject::BuiltIn(estimate)),
            HeuristicChoice::Own(name, function) => {
                let mut value = |board: &Board| Some(function(board.tiles(), goal.tiles()).min(f64::from(u32::MAX)));
                jobs::audit(context, &goal, &distances, Subject::Own(name.to_string(), &mut value))
            }
        }
    })?;
    Ok((line(&record), text::audit(&record, arguments.lang)))
}

#[pyfunction]
pub fn census(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let arguments = Arguments::new(given)?;
    let (goal, metric, lang) = (arguments.only_goal()?, arguments.metric()?, arguments.lang);
    let record = arguments.work()?.run(false, |context| jobs::census(context, &goal, metric))?;
    let table = written(|mut out| text::census_table(&record.census, true, lang).write(&mut out, TableFormat::Text))?;
    Ok((line(&record), format!("{table}\n{}", text::census_summary(&record.census, &goal, lang))))
}
