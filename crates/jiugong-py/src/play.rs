//! The jobs for someone who plays: hints, checks, reviews and scrambles.

use std::time::Duration;

use jiugong_api::CaseFields;
use jiugong_api::jobs::{self, CheckRequest, HintRequest, Played, ReviewRequest, ScrambleRequest, Scrambles};
use jiugong_api::routes::json_line;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::board::PyBoard;

#[pyfunction]
pub fn hint(given: Bound<'_, PyDict>) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let case = arguments.case()?;
    let request = arguments.read(HintRequest::read)?;
    arguments.work()?.run(|context| Ok(json_line(&jobs::hint(context, &case, &request)?)))
}

#[pyfunction]
pub fn check(given: Bound<'_, PyDict>) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let case = arguments.case()?;
    let request = arguments.read(CheckRequest::read)?;
    arguments.work()?.run(|context| Ok(json_line(&jobs::check(context, &case, &request)?)))
}

#[pyfunction]
pub fn review(given: Bound<'_, PyDict>) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let boards = arguments.read(CaseFields::read)?;
    let request = arguments.read(ReviewRequest::read)?;
    arguments.work()?.run(|context| {
        let played = Played::one(context, &boards, &request)?;
        Ok(json_line(&jobs::review(context, &played, &request)?))
    })
}

#[pyfunction]
pub fn scramble(given: Bound<'_, PyDict>) -> PyResult<Vec<PyBoard>> {
    let mut arguments = Arguments::new(given)?;
    let goal = arguments.goal()?;
    let count: Option<usize> = arguments.read(|fields| fields.take("count"))?;
    let mut request = arguments.read(ScrambleRequest::read)?;
    // The keyword has a default, so `None` asks for no limit.
    request.time_limit.get_or_insert(Duration::MAX);
    arguments.work()?.run(|context| {
        let mut scrambles = Scrambles::new(context, &goal, &request)?;
        let wanted = (0..count.unwrap_or(1)).take_while(|_| !context.cancel.is_cancelled());
        wanted.map(|_| Ok(PyBoard(scrambles.draw()?.start.with_rules(jiugong::Rules::default())))).collect()
    })
}
