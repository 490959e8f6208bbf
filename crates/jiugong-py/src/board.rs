//! `jiugong.Board`, and boards from whatever Python has them in.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use jiugong::{Board, Fault, Move, ReadError, Reader, Size};
use jiugong_api::catalogue::{Cause, Lang};
use jiugong_api::export::written;
use jiugong_api::{Error, MovesText, Origin, jobs, replay, text};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySequence, PyString, PyTuple, PyType};

use crate::errors::exception;

/// A position of a sliding-tile puzzle. It cannot be changed, so it can be a key or a member of a set.
///
/// It is made from text in any form that the reader takes, a nested or flat list, a NumPy array or another board.
/// `size`, such as "4x3" with the width first, is needed only where the shape does not show.
///
/// >>> board = Board("1234.6758")
/// >>> board
/// Board('1 2 3/4 0 6/7 5 8')
/// >>> board.neighbours()["D"].rows
/// ((1, 2, 3), (4, 5, 6), (7, 0, 8))
#[pyclass(name = "Board", module = "jiugong", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

pub fn size_of(text: Option<&str>) -> Result<Option<Size>, Error> {
    text.map(str::parse).transpose().map_err(|error| Error::from(Fault::Size(error)).in_setting("size"))
}

/// A start, and the goal if its text has one.
pub fn read(value: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Result<(Board, Option<Board>), Error>> {
    if let Ok(board) = value.cast::<PyBoard>() {
        let (board, found) = (&board.get().0, board.get().0.size());
        let wanted = size.filter(|&wanted| wanted != found);
        return Ok(wanted.map_or(Ok((board.clone(), None)), |wanted| Err(Fault::OtherSize { found, wanted }.into())));
    }
    let (text, shape) = match value.cast::<PyString>() {
        Ok(text) => (text.to_cow()?.into_owned(), None),
        Err(_) => list_text(value)?,
    };
    Ok(match jobs::read(&text, size.or(shape)) {
        Ok(record) if record.is_goal_assumed => Err(Fault::SeveralBoards.into()),
        Ok(record) => Ok(record.boards),
        Err(mut error) => {
            error.place.line.take_if(|_| !text.trim_end().contains('\n'));
            Err(error)
        }
    })
}

/// The reader takes a list as Python prints it. A nested one also has a shape, even if it is a single row.
fn list_text(value: &Bound<'_, PyAny>) -> PyResult<(String, Option<Size>)> {
    let plain = |value: &Bound<'_, PyAny>| -> PyResult<Py<PyAny>> {
        Ok(if value.hasattr("tolist")? { value.call_method0("tolist")? } else { value.clone() }.unbind())
    };
    let (py, kind) = (value.py(), value.get_type().name()?);
    let Ok(sequence) = plain(value)?.into_bound(py).cast_into::<PySequence>() else {
        return Err(PyTypeError::new_err(format!("a board is text, a list, an array or a Board, not {kind}")));
    };
    let rows = sequence.try_iter()?.map(|row| plain(&row?)).collect::<PyResult<Vec<_>>>()?;
    let width = |row: &Py<PyAny>| row.bind(py).len().ok().filter(|_| !row.bind(py).is_instance_of::<PyString>());
    let shape = rows.first().and_then(width).filter(|&first| rows.iter().all(|row| width(row) == Some(first)));
    let shape = shape.and_then(|width| Size::new(width, rows.len()).ok());
    Ok((PyList::new(py, rows)?.to_string(), shape))
}

/// For where a goal cannot come along.
pub fn read_one(value: &Bound<'_, PyAny>, size: Option<Size>) -> PyResult<Result<Board, Error>> {
    Ok(read(value, size)?.and_then(|(board, goal)| goal.map_or(Ok(board), |_| Err(Fault::SeveralBoards.into()))))
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, size = None))]
    fn new(board: &Bound<'_, PyAny>, size: Option<&str>) -> PyResult<Self> {
        let size = size_of(size).map_err(|error| exception(error, Lang::En))?;
        read_one(board, size)?.map(Self).map_err(|error| exception(error, Lang::En))
    }

    /// The tiles row by row, with 0 for the blank.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.tiles())
    }

    /// A tuple for each row.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rows = self.0.tiles().chunks(self.width()).map(|row| PyTuple::new(py, row));
        PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// Such as "4x3", with the width first.
    #[getter]
    fn size(&self) -> String {
        self.0.size().to_string()
    }

    /// The blank's place in `cells`.
    #[getter]
    fn blank(&self) -> usize {
        self.0.blank()
    }

    /// The boards that are one move away, by the direction of the blank: "D", "L", "R" or "U".
    fn neighbours<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let all = PyDict::new(py);
        for step in [Move::Down, Move::Left, Move::Right, Move::Up] {
            if let (board, 1) = replay(&self.0, [step]) {
                all.set_item(step.letter(), Self(board))?;
            }
        }
        Ok(all)
    }

    /// The board after these moves, which are the blank's letters or the numbers of the tiles that slide.
    ///
    /// >>> Board("1234.6758").after("DR")
    /// Board('1 2 3/4 5 6/7 8 0')
    fn after(&self, moves: String) -> PyResult<Self> {
        let failure = |error: Error| exception(error.in_setting("moves"), Lang::En);
        let given = MovesText { text: moves, notation: None };
        let moves = given.notation().read(&self.0, &given.text).map_err(|error| failure(error.into()))?;
        match replay(&self.0, moves.iter().copied()) {
            (board, legal) if legal == moves.len() => Ok(Self(board)),
            (_, legal) => Err(failure(Cause::OffTheBoard { number: legal + 1 }.into())),
        }
    }

    /// The board in aligned columns, a line for each row.
    fn grid(&self) -> String {
        text::grid(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.size()))
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let _ = copy;
        py.import("numpy")?.call_method1("array", (self.rows(py)?, dtype))
    }

    /// A notebook shows the plain text of a board that is too large to draw.
    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        let is_small = self.0.size().cells() <= 2500;
        Ok(is_small.then(|| written(|out| jiugong_api::picture::board(out, &self.0))).transpose()?)
    }
}

/// The boards of a text or a file, each with its goal or `None`, read as they are asked for.
#[pyclass(module = "jiugong._engine", frozen)]
pub struct BoardStream {
    reader: Mutex<Reader<Box<dyn Read + Send>>>,
    origin: Option<Origin>,
    lang: Lang,
}

fn unreadable(error: ReadError, origin: Option<Origin>, lang: Lang) -> PyErr {
    exception(origin.into_iter().fold(error.into(), Error::in_origin), lang)
}

/// A start, with any goal and id that the text gives it.
type Streamed = (PyBoard, Option<PyBoard>, Option<String>);

#[pymethods]
impl BoardStream {
    #[new]
    fn new(source: &Bound<'_, PyAny>, size: Option<&str>, lang: &str) -> PyResult<Self> {
        let lang = Lang::from_name(lang).unwrap_or_default();
        let size = size_of(size).map_err(|error| exception(error, lang))?;
        let (source, origin): (Box<dyn Read + Send>, _) = if source.is_instance_of::<PyString>() {
            (Box::new(Cursor::new(source.extract::<String>()?)), None)
        } else {
            let path: PathBuf = source.extract()?;
            let origin = Some(Origin::File(path.display().to_string()));
            (Box::new(File::open(path).map_err(|error| unreadable(error.into(), origin.clone(), lang))?), origin)
        };
        Ok(Self { reader: Mutex::new(Reader::new(source).size(size)), origin, lang })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Streamed>> {
        let entry = self.reader.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        let entry = entry.map_err(|error| unreadable(error, self.origin.clone(), self.lang))?;
        Ok(entry.map(|entry| (PyBoard(entry.start), entry.goal.map(PyBoard), entry.id)))
    }
}
