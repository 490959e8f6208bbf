//! The jobs for someone who studies search.

use jiugong_api::export::{self, Format, written};
use jiugong_api::jobs::{
    self, AuditRequest, CompareRequest, Comparison, Drawing, Estimator, Measure, Row, TraceRequest,
};
use jiugong_api::messages::{Cause, Voice};
use jiugong_api::routes::line;
use jiugong_api::text::{self, TableFormat};
use jiugong_api::{Error, Method, Origin};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;

const MAX_STEPS: f64 = 2000.0;
const MAX_BOARDS: f64 = 1e9;

/// With its text, Markdown, CSV and SVG.
#[pyfunction]
pub fn trace(given: Bound<'_, PyDict>) -> PyResult<(String, Vec<String>)> {
    let arguments = Arguments::new(given)?;
    let steps = arguments.number("steps", 1.0, MAX_STEPS)?.unwrap_or(TraceRequest::DEFAULT_STEPS.into()) as usize;
    let request = TraceRequest { method: arguments.method()?, steps, limits: arguments.limits()? };
    let (case, voice) = (arguments.case()?, Voice { lang: arguments.lang, has_flags: false });
    let record = arguments.work()?.run(false, |context| jobs::trace(context, &case, &request))?;
    let export = |&format| written(|out| export::trace(out, (&case, &record), format, None, voice));
    Ok((line(&record), Format::ALL.iter().map(export).collect::<Result<_, _>>()?))
}

/// Without `cases`, it draws its own.
#[pyfunction]
pub fn compare(given: Bound<'_, PyDict>) -> PyResult<String> {
    let arguments = Arguments::new(given)?;
    let each = |name| Ok::<_, PyErr>(arguments.get::<Vec<Bound<PyAny>>>(name)?.unwrap_or_default().into_iter());
    let request = CompareRequest {
        algorithms: each("algorithm")?
            .map(|name| arguments.named("algorithm", &name, &Method::algorithms()))
            .collect::<PyResult<_>>()?,
        heuristics: each("heuristic")?.map(|value| arguments.heuristic(&value)).collect::<PyResult<_>>()?,
        values: each("values")?.map(|file| arguments.values(&file)).collect::<PyResult<_>>()?,
        weights: each("weight")?
            .map(|value| arguments.within("weight", &value, 0.0, Method::MAX_WEIGHT))
            .collect::<PyResult<_>>()?,
        depth_limit: arguments.get("depth_limit")?,
        by_distance: arguments.flag("by_distance")?,
        limits: arguments.limits()?,
        total_time: None,
    };
    let drawing = Drawing {
        distances: arguments.get("distance")?.unwrap_or_default(),
        count: arguments.number("count", 1.0, MAX_BOARDS)?.map(|count| count as usize),
        seed: arguments.get("seed")?,
    };
    let goal = if request.by_distance && arguments.value("cases")?.is_none() {
        let mut goals = arguments.goals(None)?;
        let size = arguments.size()?.or(goals.size()).unwrap_or_else(Drawing::usual_size);
        Some(arguments.checked(goals.for_size(size))?)
    } else {
        arguments.checked(if drawing.is_given() { Err(Cause::NotForGivenBoards) } else { Ok(None) })?
    };
    let cases = arguments.cases()?;
    arguments.work()?.run(false, |context| {
        let mut comparison = Comparison::new(context, &request);
        goal.iter().try_for_each(|goal| comparison.draw(goal, &drawing))?;
        for (index, case) in cases.iter().enumerate() {
            if comparison.add(case)?.is_some() {
                return Err(Error::from(Cause::NothingToCompare).in_origin(Origin::Item(index)));
            }
        }
        if goal.is_none() && cases.is_empty() {
            Err(jiugong::Fault::NoBoard.into())
        } else {
            Ok(line(&comparison.rows()))
        }
    })
}

/// A comparison's rows in a `format`, and the cells of their table.
#[pyfunction]
pub fn report(given: Bound<'_, PyDict>, rows: &str) -> PyResult<(String, Vec<Vec<String>>)> {
    let arguments = Arguments::new(given)?;
    let rows: Vec<Row> = arguments.checked(serde_json::from_str(rows).map_err(|_| Cause::NotRows))?;
    let format = arguments.one_of("format", Format::ALL)?.unwrap_or(Format::Table(TableFormat::Text));
    let (measure, lang) = (arguments.one_of("measure", Measure::ALL)?.unwrap_or_default(), arguments.lang);
    let exported = written(|out| export::comparison(out, &rows, format, measure, lang))?;
    Ok((exported, text::comparison_table(&rows, measure, lang).0))
}

#[pyfunction]
pub fn estimate(given: Bound<'_, PyDict>) -> PyResult<Vec<String>> {
    let arguments = Arguments::new(given)?;
    let heuristic = arguments.heuristic_or_values()?.unwrap_or_default();
    let cases = arguments.cases()?;
    arguments.work()?.run(false, |context| {
        let mut estimator = Estimator::new(context, heuristic);
        let wanted = cases.iter().take_while(|_| !context.cancel.is_cancelled());
        wanted.map(|case| Ok(line(&estimator.estimate(case)?))).collect()
    })
}

#[pyfunction]
pub fn audit(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let arguments = Arguments::new(given)?;
    let request = AuditRequest {
        heuristic: arguments.heuristic_or_values()?.unwrap_or_default(),
        sample: arguments.number("sample", 1.0, MAX_BOARDS)?.map(|count| count as usize),
        seed: arguments.get("seed")?,
        time: arguments.limits()?.time,
        total_time: None,
    };
    let goal = arguments.only_goal()?;
    let record = arguments.work()?.run(false, |context| jobs::audit(context, &goal, &request))?;
    Ok((line(&record), text::audit(&record, arguments.lang)))
}

#[pyfunction]
pub fn census(given: Bound<'_, PyDict>) -> PyResult<(String, String)> {
    let arguments = Arguments::new(given)?;
    let (goal, metric, lang) = (arguments.only_goal()?, arguments.metric()?, arguments.lang);
    let record = arguments.work()?.run(false, |context| jobs::census(context, &goal, metric))?;
    let table = written(|out| text::census_table(&record.census, true, lang).write(out, TableFormat::Text))?;
    Ok((line(&record), format!("{table}\n{}", text::census_summary(&record.census, &goal, lang))))
}
