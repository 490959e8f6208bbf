//! Work units, as text, for `jiugong.cluster`.

use std::path::PathBuf;

use jiugong::units::{Driver, MessageError};
use jiugong::{Limit, Outcome};
use jiugong_api::jobs::{SolveRequest, in_checkpoint};
use jiugong_api::messages::Lang;
use jiugong_api::routes::json_line;
use jiugong_api::{Case, Record, SearchLimits};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::errors::exception;

#[pyclass(name = "Driver", module = "jiugong._engine")]
pub struct PyDriver {
    driver: Driver,
    cases: Vec<Case>,
    checkpoint: Option<PathBuf>,
    lang: Lang,
}

fn unreadable(error: MessageError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

#[pymethods]
impl PyDriver {
    /// The workers' settings are checked here too, so that a mistake shows before any work is sent.
    #[new]
    fn new(given: Bound<'_, PyDict>) -> PyResult<Self> {
        let mut arguments = Arguments::new(given)?;
        arguments.read(SolveRequest::read)?;
        arguments.work()?;
        let cases = arguments.sound_cases()?;
        let mut pairs = Vec::new();
        for case in &cases {
            let (start, goal) = arguments.checked(case.boards())?;
            pairs.push((start.clone(), goal.clone()));
        }
        let mut driver = arguments.checked(Driver::new(pairs))?;
        let checkpoint = arguments.checkpoint()?;
        let lang = arguments.lang;
        if let Some(path) = &checkpoint {
            driver = driver.checkpoint(path).map_err(|error| exception(in_checkpoint(error, path), lang))?;
        }
        Ok(Self { driver, cases, checkpoint, lang })
    }

    /// A unit, and the place of its board.
    fn split(&mut self, workers: usize) -> Option<(String, usize)> {
        let unit = self.driver.split(workers)?;
        Some((unit.to_string(), self.driver.board_of(&unit)?))
    }

    fn merge(&mut self, result: &str) -> PyResult<bool> {
        Ok(self.driver.merge(&result.parse().map_err(unreadable)?))
    }

    fn is_done(&self, board: usize) -> bool {
        self.driver.is_done(board)
    }

    /// Its record then says that it has met the memory limit.
    fn give_up(&mut self, board: usize) {
        self.driver.give_up(board, Limit::Memory);
    }

    /// One that is not done is said to have met the time limit.
    fn record(&self, board: usize) -> String {
        let mut outcome = self.driver.outcome(board);
        if let Outcome::Stopped(stopped) = &mut outcome
            && !self.driver.is_done(board)
        {
            stopped.limit = Limit::Time;
        }
        json_line(&Record::new(&self.cases[board], &outcome))
    }

    fn save(&self) -> PyResult<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        self.driver.save().map_err(|error| exception(in_checkpoint(error, path), self.lang))
    }
}

/// The bytes that all units of this process may take together, where it may grow by only `room` more.
#[pyfunction]
pub fn memory_for_units(given: Bound<'_, PyDict>, room: Option<i64>) -> PyResult<u64> {
    Arguments::new(given)?.work()?.run_here(|context| {
        let held = context.solver(SearchLimits::default()).memory_held();
        Ok(context.memory.min(held.saturating_add_signed(room.unwrap_or(i64::MAX))))
    })
}

/// The keyword `threads` says how many units run at once in this process. They share the `memory`.
#[pyfunction]
pub fn run_unit(given: Bound<'_, PyDict>, unit: &str, memory: u64) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let unit = unit.parse().map_err(unreadable)?;
    let tables = arguments.read(SolveRequest::read)?.tables;
    let result = arguments.work()?.run(|context| {
        let solver = context.solver(SearchLimits::default()).memory(memory).tables(tables);
        Ok(solver.run_unit_on_one_thread(&unit)?)
    });
    Ok(result?.to_string())
}
