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

    fn split(&mut self, workers: usize) -> Option<String> {
        self.driver.split(workers).map(|unit| unit.to_string())
    }

    fn merge(&mut self, result: &str) -> PyResult<bool> {
        Ok(self.driver.merge(&result.parse().map_err(unreadable)?))
    }

    /// One that is not finished is said to have met the time limit.
    fn record(&self, board: usize) -> String {
        let mut outcome = self.driver.outcome(board);
        if let Outcome::Stopped(stopped) = &mut outcome {
            stopped.limit = Limit::Time;
        }
        json_line(&Record::new(&self.cases[board], &outcome))
    }

    fn save(&self) -> PyResult<()> {
        let Some(path) = &self.checkpoint else { return Ok(()) };
        self.driver.save().map_err(|error| exception(in_checkpoint(error, path), self.lang))
    }
}

#[pyfunction]
pub fn run_unit(given: Bound<'_, PyDict>, unit: &str) -> PyResult<String> {
    let mut arguments = Arguments::new(given)?;
    let unit = unit.parse().map_err(unreadable)?;
    let tables = arguments.read(SolveRequest::read)?.tables;
    let result =
        arguments.work()?.run(|context| Ok(context.solver(SearchLimits::default()).tables(tables).run_unit(&unit)?));
    Ok(result?.to_string())
}
