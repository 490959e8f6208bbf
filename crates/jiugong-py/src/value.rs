//! Python objects as the values that the api reads its requests from.

use jiugong_api::request::{BoardInput, Field, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PySequence, PyString};

use crate::board::PyBoard;

/// No field takes lists that are nested deeper, and a list may hold itself.
const MAX_DEPTH: usize = 3;

pub fn value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    nested(object, 0)
}

fn nested(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    if object.is_none() {
        return Ok(Value::Null);
    }
    if let Ok(text) = object.cast::<PyString>() {
        return Ok(Value::Text(text.to_cow()?.into_owned()));
    }
    if let Ok(flag) = object.cast::<PyBool>() {
        return Ok(Value::Bool(flag.is_true()));
    }
    if object.is_instance_of::<PyInt>()
        && let Ok(whole) = object.extract()
    {
        return Ok(Value::Whole(whole));
    }
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>() {
        return Ok(Value::Number(object.extract()?));
    }
    if let Ok(board) = object.cast::<PyBoard>() {
        return Ok(Value::Board(board.get().0.clone()));
    }
    if depth <= MAX_DEPTH {
        // NumPy's arrays and scalars, and pandas's series.
        if object.hasattr("tolist")? {
            let plain = object.call_method0("tolist")?;
            if !plain.hasattr("tolist")? {
                return nested(&plain, depth);
            }
        }
        if object.cast::<PySequence>().is_ok() {
            return list(object, depth);
        }
    }
    match object.extract() {
        Ok(number) => Ok(Value::Number(number)),
        Err(_) => Ok(Value::Other(object.get_type().name()?.to_string())),
    }
}

/// Of anything that can be iterated.
pub fn list(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Value> {
    let items = object.try_iter()?.map(|item| nested(&item?, depth + 1));
    Ok(Value::List(items.collect::<PyResult<_>>()?))
}

/// A board is not a bare number here, as it may be in JSON.
pub fn board_value(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    let board = value(object)?;
    if matches!(board, Value::Text(_) | Value::List(_) | Value::Board(_)) {
        return Ok(board);
    }
    let kind = object.get_type().name()?;
    Err(PyTypeError::new_err(format!("a board is text, a list, an array or a Board, not {kind}")))
}

pub fn board_input(object: &Bound<'_, PyAny>) -> PyResult<BoardInput> {
    BoardInput::read(board_value(object)?).map_err(|error| PyTypeError::new_err(error.to_string()))
}
