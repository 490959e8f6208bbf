//! Solving one board, or an array.

use std::ops::ControlFlow;
use std::sync::Arc;

use jiugong::{Board, Fault, Grid, Outcome, Size};
use jiugong_api::jobs::{SolveJob, SolveRequest};
use jiugong_api::routes::json_line;
use jiugong_api::{Case, Context, Error, GoalFields, Origin, Progress, Record};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use pythonize::pythonize;

use crate::arguments::Arguments;

/// Boards of an array that are solved together.
const CHUNK: usize = 1 << 14;
/// In place of the distance of a board that was not finished.
const UNFINISHED: i32 = -2;
/// The engine often solves an ordinary board of this many cells in less time than it takes to start a thread.
const QUICK_CELLS: usize = 16;

pub fn solve_request(arguments: &mut Arguments) -> PyResult<SolveRequest> {
    Ok(SolveRequest { checkpoint: arguments.checkpoint()?, ..arguments.read(SolveRequest::read)? })
}

/// Hands each outcome to `each`, in order, until there is an error.
pub fn solve_each(
    context: &Context,
    request: &SolveRequest,
    cases: &[Case],
    mut each: impl FnMut(&Case, &Outcome) -> Result<(), Error>,
) -> Result<(), Error> {
    let all: Vec<&Case> = cases.iter().collect();
    let mut answered = 0;
    let mut result = Ok(());
    SolveJob::new(context, request)?.solve_all(&all, |outcome| {
        result = outcome.and_then(|outcome| each(&cases[answered], &outcome));
        answered += 1;
        if result.is_err() || context.cancel.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    result
}

#[pyfunction]
pub fn solve(given: Bound<'_, PyDict>) -> PyResult<Bound<'_, PyAny>> {
    let py = given.py();
    let mut arguments = Arguments::new(given)?;
    let case = arguments.case()?;
    let request = solve_request(&mut arguments)?;
    let work = arguments.work()?;
    if request.all {
        let listed = work.run(|context| Ok(json_line(&SolveJob::new(context, &request)?.list(&case)?.record())))?;
        return py.import("json")?.call_method1("loads", (listed,));
    }
    let job = |context: &Context| {
        let mut record = Record::default();
        solve_each(context, &request, std::slice::from_ref(&case), |case, outcome| {
            record = Record::new(case, outcome);
            Ok(())
        })?;
        Ok(record)
    };
    let is_plain = arguments.checked(request.method.method())?.is_none() && request.stages.is_none();
    let is_small = case.problem.boards().is_some() && case.size().cells() <= QUICK_CELLS;
    let record = if is_plain && is_small && !work.has_listener() { work.run_here(job) } else { work.run(job) }?;
    Ok(pythonize(py, &record)?)
}

/// `cells` has every board's as 32-bit numbers, and so has the result its distances. If any is missing, an
/// exception says why.
#[pyfunction]
pub fn distances<'py>(
    given: Bound<'py, PyDict>,
    cells: &[u8],
    width: usize,
    height: usize,
) -> PyResult<(Bound<'py, PyByteArray>, Option<PyErr>)> {
    let py = given.py();
    let mut arguments = Arguments::new(given)?;
    let size = arguments.checked(Size::new(width, height).map_err(Fault::Size))?;
    let goals = arguments.read(GoalFields::read)?.goals(Some(size));
    let goal = Arc::new(Grid::from(arguments.checked(goals.and_then(|goals| goals.board(Some(size))))?));
    let request = SolveRequest { optimal: true, ..arguments.read(SolveRequest::read)? };
    let case = |(index, bytes): (usize, &[u8])| {
        let tiles: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        let start =
            Board::new(size, tiles).map_err(|error| Error::from(Fault::Board(error)).in_origin(Origin::Item(index)))?;
        Case::new(start, Arc::clone(&goal), None)
    };
    let mut boards = cells.chunks(size_of::<u32>() * size.cells()).enumerate();
    let count = boards.len();
    let mut lengths = Vec::with_capacity(count);
    let ended = arguments.work()?.run(|context| {
        let mut first_stop = Ok(());
        while boards.len() > 0 && !context.cancel.is_cancelled() {
            let cases = boards.by_ref().take(CHUNK).map(case).collect::<Result<Vec<_>, Error>>()?;
            solve_each(context, &request, &cases, |_, outcome| {
                let length = match outcome {
                    Outcome::Solved(solution) => i32::try_from(solution.length()).unwrap_or(i32::MAX),
                    Outcome::Unsolvable(_) => -1,
                    Outcome::Stopped(stopped) => {
                        if first_stop.is_ok() {
                            first_stop = Err(Error::from(stopped.limit).in_origin(Origin::Item(lengths.len())));
                        }
                        UNFINISHED
                    }
                };
                lengths.push(length.to_ne_bytes());
                context.report(Progress::Solving { boards: lengths.len(), done: lengths.len() as f64 / count as f64 });
                Ok(())
            })?;
        }
        first_stop
    });
    lengths.resize(count, UNFINISHED.to_ne_bytes());
    Ok((PyByteArray::new(py, lengths.as_flattened()), ended.err()))
}
