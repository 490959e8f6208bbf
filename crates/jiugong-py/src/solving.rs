//! Solving one board, a batch, or an array.

use std::ops::ControlFlow;
use std::path::PathBuf;

use jiugong::{Board, Fault, Outcome, Size, Tables};
use jiugong_api::jobs::{SolveJob, SolveRequest};
use jiugong_api::messages::Cause;
use jiugong_api::routes::line;
use jiugong_api::{AnyCase, Case, Context, Error, LimitName, Origin, Record, letters};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use serde::Serialize;

use crate::arguments::Arguments;
use crate::errors::in_checkpoint;

/// Boards of an array that are solved together.
const CHUNK: usize = 1 << 14;

#[derive(Serialize)]
struct Listing {
    #[serde(flatten)]
    record: Record,
    solutions: Vec<String>,
    complete: bool,
}

/// Hands each outcome to `each`, in order.
fn run(
    context: &Context,
    request: &SolveRequest,
    cases: &[AnyCase],
    checkpoint: Option<PathBuf>,
    mut each: impl FnMut(&AnyCase, &Outcome),
) -> Result<(), Error> {
    let all: Vec<_> = cases.iter().collect();
    let (mut job, mut cases, mut failure) = (SolveJob::new(context, request)?, cases.iter(), None);
    let next = |outcome: Result<Outcome, Error>| {
        match outcome {
            Ok(outcome) => cases.next().into_iter().for_each(|case| each(case, &outcome)),
            Err(error) => failure = Some(error),
        }
        if failure.is_some() || context.cancel.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    match checkpoint {
        None => job.solve_all(&all, next),
        Some(path) => job.resume(&path, &all, next).map_err(|error| in_checkpoint(error, &path))?,
    }
    failure.map_or(Ok(()), Err)
}

fn list(context: &Context, request: &SolveRequest, case: &AnyCase, cap: usize) -> Result<String, Error> {
    let job = SolveJob::new(context, request)?;
    let mut all = job.all_shortest(case)?;
    let mut listing = Listing { record: Record::of_any(case, all.outcome()), solutions: Vec::new(), complete: false };
    loop {
        match all.next() {
            Some(Ok(moves)) if listing.solutions.len() < cap => listing.solutions.push(letters(&moves)),
            last => {
                (listing.complete, listing.record.limit) =
                    (last.is_none(), last.and_then(Result::err).map(LimitName::from));
                return Ok(line(&listing));
            }
        }
    }
}

#[pyfunction]
pub fn solve(given: Bound<'_, PyDict>) -> PyResult<String> {
    let arguments = Arguments::new(given)?;
    let (case, request, checkpoint) = (arguments.any_case()?, arguments.solve_request()?, arguments.get("checkpoint")?);
    if arguments.flag("all")? {
        let cap = arguments.get("max_solutions")?.unwrap_or(usize::MAX);
        arguments.checked(checkpoint.map_or(Ok(()), |_| Err(Cause::NotWithAll)))?;
        return arguments.work()?.run(false, |context| list(context, &request, &case, cap));
    }
    let is_engine = arguments.checked(request.method.method())?.is_none() && request.tables == Tables::default();
    let is_tiny = case.as_ordinary().is_some() && case.size().cells() <= 9;
    let (is_quick, mut record) = (is_engine && is_tiny && checkpoint.is_none(), String::new());
    arguments.work()?.run(is_quick, |context| {
        run(context, &request, &[case], checkpoint, |case, outcome| record = line(&Record::of_any(case, outcome)))
    })?;
    Ok(record)
}

/// The records of the cases before the first that is malformed, and its exception.
#[pyfunction]
pub fn solve_batch(given: Bound<'_, PyDict>) -> PyResult<(Vec<String>, Option<PyErr>)> {
    let arguments = Arguments::new(given)?;
    let (request, checkpoint) = (arguments.solve_request()?, arguments.get::<PathBuf>("checkpoint")?);
    let (mut malformed, mut records) = (None, Vec::new());
    let sound = |case: PyResult<AnyCase>| case.map_err(|error| malformed = Some(error)).ok();
    let cases: Vec<AnyCase> = arguments.any_cases()?.into_iter().map_while(sound).collect();
    // A checkpoint belongs to the whole list, so none is made for a part of it.
    if let Some(error) = malformed.take_if(|_| checkpoint.is_some()) {
        return Err(error);
    }
    arguments.work()?.run(false, |context| {
        run(context, &request, &cases, checkpoint, |case, outcome| records.push(line(&Record::of_any(case, outcome))))
    })?;
    Ok((records, malformed))
}

/// `cells` has every board's as 32-bit numbers, and so has the result its distances.
#[pyfunction]
pub fn distances<'py>(
    given: Bound<'py, PyDict>,
    cells: &[u8],
    width: usize,
    height: usize,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (py, arguments) = (given.py(), Arguments::new(given)?);
    let size = arguments.checked(Size::new(width, height).map_err(Fault::Size))?;
    let goal = arguments.checked(arguments.goals(Some(size))?.for_size(size))?;
    let request = SolveRequest { optimal: true, ..arguments.solve_request()? };
    let case = |(index, bytes): (usize, &[u8])| {
        let tiles: Vec<u32> = bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect();
        let start =
            Board::new(size, tiles).map_err(|error| Error::from(Fault::Board(error)).in_origin(Origin::Item(index)))?;
        Ok(AnyCase::Ordinary(Case { start, goal: goal.clone(), id: None }))
    };
    let lengths = arguments.work()?.run(false, |context| {
        let (mut boards, mut lengths) = (cells.chunks(4 * size.cells()).enumerate(), Vec::new());
        let count = boards.len();
        while boards.len() > 0 && !context.cancel.is_cancelled() {
            let cases = boards.by_ref().take(CHUNK).map(case).collect::<Result<Vec<_>, Error>>()?;
            let mut stopped = None;
            run(context, &request, &cases, None, |_, outcome| {
                if let Outcome::Stopped(stop) = outcome {
                    stopped = stopped.or(Some((lengths.len(), stop.limit)));
                }
                lengths.push(
                    outcome.solution().and_then(|found| i32::try_from(found.length()).ok()).unwrap_or(-1).to_ne_bytes(),
                );
                context.report(jiugong_api::Progress::Solving {
                    boards: lengths.len(),
                    done: lengths.len() as f64 / count as f64,
                });
            })?;
            stopped.map_or(Ok(()), |(index, limit)| Err(Error::from(limit).in_origin(Origin::Item(index))))?;
        }
        Ok(lengths)
    })?;
    Ok(PyByteArray::new(py, lengths.as_flattened()))
}
