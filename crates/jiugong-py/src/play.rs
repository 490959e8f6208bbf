//! The jobs for someone who plays: hints, checks, reviews and scrambles.

use jiugong::general::Stages;
use jiugong_api::jobs::{self, Difficulty, Played, ScrambleRequest};
use jiugong_api::messages::Cause;
use jiugong_api::routes::line;
use jiugong_api::{Error, MovesText};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::board::PyBoard;

fn required_moves(arguments: &Arguments) -> PyResult<MovesText> {
    arguments.checked(arguments.moves("moves")?.ok_or_else(|| Error::from(Cause::NoMoves).in_setting("moves")))
}

#[pyfunction]
pub fn hint(given: Bound<'_, PyDict>) -> PyResult<String> {
    let arguments = Arguments::new(given)?;
    let (case, plan, time) = (arguments.any_case()?, arguments.moves("plan")?, arguments.limits()?.time);
    let metric = arguments.metric()?;
    arguments.work()?.run(false, |context| Ok(line(&jobs::hint(context, &case, plan.as_ref(), metric, time)?)))
}

#[pyfunction]
pub fn check(given: Bound<'_, PyDict>) -> PyResult<String> {
    let arguments = Arguments::new(given)?;
    let (case, moves, time) = (arguments.any_case()?, required_moves(&arguments)?, arguments.limits()?.time);
    let metric = arguments.metric()?;
    arguments.work()?.run(false, |context| Ok(line(&jobs::check(context, &case, &moves, metric, time)?)))
}

#[pyfunction]
pub fn review(given: Bound<'_, PyDict>) -> PyResult<String> {
    let arguments = Arguments::new(given)?;
    let case = arguments.value("start")?.map(|_| arguments.case()).transpose()?;
    let (mut moves, time, size) = (required_moves(&arguments)?, arguments.limits()?.time, arguments.size()?);
    let goals = arguments.goals(case.as_ref().map(|case| case.start.size()))?;
    let (metric, stages) = (arguments.metric()?, arguments.one_of("stages", Stages::ALL)?);
    // It is one solution, however many lines it has.
    moves.text = moves.text.replace(['\n', '\r'], " ");
    arguments.work()?.run(false, |context| {
        let played = match case {
            Some(case) => Played::on_board(context, case, &moves)?,
            None => Played::on_each_line(context, &moves, goals, size)?.next().ok_or(Cause::NoMoves)??,
        };
        Ok(line(&jobs::review(context, &played, metric, stages, time)?))
    })
}

#[pyfunction]
pub fn scramble(given: Bound<'_, PyDict>) -> PyResult<Vec<PyBoard>> {
    let arguments = Arguments::new(given)?;
    let goal = arguments.checked(arguments.goals(None)?.any(arguments.size()?))?;
    let count = arguments.get("count")?.unwrap_or(1);
    let time = arguments.limits()?.time.unwrap_or(std::time::Duration::MAX);
    let request = ScrambleRequest {
        seed: arguments.get("seed")?,
        distance: arguments.get("distance")?,
        difficulty: arguments.one_of("difficulty", Difficulty::ALL)?,
        time,
    };
    arguments.work()?.run(false, |context| {
        let records =
            jobs::scramble(context, &goal, request)?.take(count).take_while(|_| !context.cancel.is_cancelled());
        records.map(|record| Ok(PyBoard(record?.start))).collect()
    })
}
