//! A batch that is solved on a thread of its own, while the caller takes the records that are finished.

use std::sync::{Mutex, PoisonError};

use jiugong_api::Record;
use jiugong_api::routes::json_line;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::solving::{solve_each, solve_request};
use crate::work::Started;

#[pyclass(module = "jiugong._engine", frozen)]
pub struct Batch {
    job: Mutex<Started<String>>,
    malformed: Option<PyErr>,
}

#[pymethods]
impl Batch {
    /// Begins to solve the cases before the first that is malformed.
    #[new]
    fn new(given: Bound<'_, PyDict>) -> PyResult<Self> {
        let mut arguments = Arguments::new(given)?;
        let request = solve_request(&mut arguments)?;
        let mut cases = Vec::new();
        let mut malformed = None;
        for case in arguments.cases()? {
            match case {
                Ok(case) => cases.push(case),
                // A checkpoint belongs to the whole list, so none is made for a part of it.
                Err(error) if request.checkpoint.is_some() => return Err(error),
                Err(error) => {
                    malformed = Some(error);
                    break;
                }
            }
        }
        let job = arguments.work()?.start(move |context, hand_over| {
            solve_each(context, &request, &cases, |case, outcome| {
                hand_over(json_line(&Record::new(case, outcome)));
                Ok(())
            })
        })?;
        Ok(Self { job: Mutex::new(job), malformed })
    }

    /// The exception of the first malformed case.
    #[getter]
    fn malformed(&self, py: Python<'_>) -> Option<PyErr> {
        self.malformed.as_ref().map(|error| error.clone_ref(py))
    }

    /// Waits for a record, and gives all that are ready. At the end there are none.
    fn take(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.job.lock().unwrap_or_else(PoisonError::into_inner).take(py)
    }

    fn close(&self, py: Python<'_>) {
        self.job.lock().unwrap_or_else(PoisonError::into_inner).close(py);
    }
}
