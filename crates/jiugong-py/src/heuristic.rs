//! A Python function as a heuristic.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use jiugong::Cell;
use jiugong_api::HeuristicChoice;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::board_methods::tuple_of;
use crate::work::Stop;

/// If the function raises or gives no distance, the work stops and the caller gets the exception.
pub fn from_function(function: &Bound<'_, PyAny>, stop: &Stop) -> PyResult<HeuristicChoice> {
    let name = match function.getattr("__name__") {
        Ok(name) => name.str()?.to_string(),
        Err(_) => function.get_type().name()?.to_string(),
    };
    stop.has_heuristic.store(true, Ordering::Relaxed);
    let function = function.clone().unbind();
    let stop = stop.clone();
    let shown: Arc<str> = name.as_str().into();
    let estimate = move |cells: &[u32], goal: &[u32]| {
        if stop.cancel.is_cancelled() {
            return 0.0;
        }
        Python::attach(|py| call(function.bind(py), &name, cells, goal)).unwrap_or_else(|error| {
            stop.raise(error);
            0.0
        })
    };
    Ok(HeuristicChoice::Function(shown, Arc::new(estimate)))
}

fn call(function: &Bound<'_, PyAny>, name: &str, cells: &[u32], goal: &[u32]) -> PyResult<f64> {
    let tuple = |codes: &[u32]| tuple_of(function.py(), codes.iter().copied().map(Cell::of_code));
    let value = function.call1((tuple(cells)?, tuple(goal)?))?;
    let refusal =
        || format!("the heuristic {name} gave {value:?} for {cells:?}; it must give a number that is 0 or more");
    let number: f64 = value.extract().map_err(|_| PyTypeError::new_err(refusal()))?;
    if number >= 0.0 { Ok(number) } else { Err(PyValueError::new_err(refusal())) }
}
