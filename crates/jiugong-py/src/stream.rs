//! The boards of a text or a file, read as they are asked for.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use jiugong::{Grid, ReadError, Reader};
use jiugong_api::messages::Lang;
use jiugong_api::{Error, GoalFields, Origin};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::Arguments;
use crate::board::PyBoard;
use crate::errors::{exception, warn_of};

type Source = Box<dyn Read + Send>;

/// A start, with any goal and id that the text gives it.
type Streamed = (PyBoard, Option<PyBoard>, Option<String>);

#[pyclass(module = "jiugong._engine", frozen)]
pub struct BoardStream {
    reader: Mutex<Reader<Source, Grid>>,
    origin: Option<Origin>,
    lang: Lang,
}

fn unreadable(error: ReadError, origin: Option<&Origin>, lang: Lang) -> PyErr {
    let mut error = Error::from(error);
    error.place.origin = origin.cloned();
    exception(error, lang)
}

#[pymethods]
impl BoardStream {
    /// `given` has `size`, `repeats`, `wall`, `blank`, `encoding` and `lang`.
    #[new]
    fn new(source: &Bound<'_, PyAny>, given: Bound<'_, PyDict>) -> PyResult<Self> {
        let mut arguments = Arguments::new(given)?;
        let GoalFields { size, cells, .. } = arguments.read(GoalFields::read)?;
        let marks = arguments.checked(cells.marks())?;
        let encoding = arguments.read(|fields| fields.take("encoding"))?;
        let lang = arguments.lang;
        let (reader, origin) = if source.is_instance_of::<PyString>() {
            let text: Source = Box::new(Cursor::new(source.extract::<String>()?));
            (Reader::new(text), None)
        } else {
            let path: PathBuf = source.extract()?;
            let origin = Origin::File(path.display().to_string());
            let file: Source =
                Box::new(File::open(path).map_err(|error| unreadable(error.into(), Some(&origin), lang))?);
            (Reader::with_encoding(file, encoding), Some(origin))
        };
        Ok(Self { reader: Mutex::new(reader.size(size).marks(marks).grids(cells.repeats)), origin, lang })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Streamed>> {
        let entry = self.reader.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        let entry = entry.map_err(|error| unreadable(error, self.origin.as_ref(), self.lang))?;
        if let Some(entry) = &entry {
            warn_of(py, &entry.skipped, self.lang)?;
        }
        Ok(entry.map(|entry| (PyBoard(entry.start), entry.goal.map(PyBoard), entry.id)))
    }
}
