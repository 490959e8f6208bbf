//! `jiugong.Board`, and boards from whatever Python has them in.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use jiugong::general::{Cell, Grid, Grids, Slide};
use jiugong::{Fault, Metric, Notation, ReadError, Reader, Size};
use jiugong_api::export::written;
use jiugong_api::messages::Lang;
use jiugong_api::{Error, MovesText, Origin, jobs, text};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySequence, PyString, PyTuple, PyType};

use crate::errors::exception;

/// A position of a sliding-tile puzzle. It cannot be changed, so it can be a key or a member of a set.
///
/// It is made from text in any form that the reader takes, a nested or flat list, a NumPy array or another board.
/// `size`, such as "4x3" with the width first, is needed only where the shape does not show. "=" is a wall, and in a
/// goal "?" is a free cell. `repeats` allows equal tiles and several blanks.
///
/// >>> board = Board("1234.6758")
/// >>> board
/// Board('1 2 3/4 0 6/7 5 8')
/// >>> board.neighbours()["D"].rows
/// ((1, 2, 3), (4, 5, 6), (7, 0, 8))
#[pyclass(name = "Board", module = "jiugong", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Grid);

fn tuple_of(py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Bound<'_, PyTuple>> {
    let item =
        |cell: Cell| cell.number().map_or_else(|| cell.to_string().into_py_any(py), |number| number.into_py_any(py));
    PyTuple::new(py, cells.map(item).collect::<PyResult<Vec<_>>>()?)
}

pub fn size_of(text: Option<&str>) -> Result<Option<Size>, Error> {
    text.map(str::parse).transpose().map_err(|error| Error::from(Fault::Size(error)).in_setting("size"))
}

/// A start, and the goal if its text has one.
pub fn read(
    value: &Bound<'_, PyAny>,
    size: Option<Size>,
    repeats: bool,
) -> PyResult<Result<(Grid, Option<Grid>), Error>> {
    if let Ok(board) = value.cast::<PyBoard>() {
        let (board, found) = (&board.get().0, board.get().0.size());
        let wanted = size.filter(|&wanted| wanted != found);
        return Ok(wanted.map_or(Ok((board.clone(), None)), |wanted| Err(Fault::OtherSize { found, wanted }.into())));
    }
    let (text, shape) = match value.cast::<PyString>() {
        Ok(text) => (text.to_cow()?.into_owned(), None),
        Err(_) => list_text(value)?,
    };
    Ok(match jobs::read(&text, size.or(shape), repeats) {
        Ok(record) if record.is_goal_assumed => Err(Fault::SeveralBoards.into()),
        Ok(record) => Ok((record.start, record.goal)),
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
pub fn read_one(value: &Bound<'_, PyAny>, size: Option<Size>, repeats: bool) -> PyResult<Result<Grid, Error>> {
    Ok(read(value, size, repeats)?
        .and_then(|(board, goal)| goal.map_or(Ok(board), |_| Err(Fault::SeveralBoards.into()))))
}

impl PyBoard {
    fn slid(&self, slides: &[Slide]) -> Self {
        let mut grid = self.0.clone();
        for &slide in slides {
            grid.slide(slide);
        }
        Self(grid)
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, size = None, repeats = false))]
    fn new(board: &Bound<'_, PyAny>, size: Option<&str>, repeats: bool) -> PyResult<Self> {
        let size = size_of(size).map_err(|error| exception(error, Lang::En))?;
        read_one(board, size, repeats)?.map(Self).map_err(|error| exception(error, Lang::En))
    }

    /// The tiles row by row, with 0 for the blank.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple_of(py, self.0.cells())
    }

    /// A tuple for each row.
    #[getter]
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rows = (0..self.height())
            .map(|row| tuple_of(py, (0..self.width()).map(|column| self.0.at(row * self.width() + column))));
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

    /// The blank's place in `cells`, or the first one's.
    #[getter]
    fn blank(&self) -> PyResult<usize> {
        let blank = self.0.cells().position(|cell| cell == Cell::Blank);
        blank.ok_or_else(|| pyo3::exceptions::PyValueError::new_err("this goal names no blank"))
    }

    /// The boards that are one move away, by the direction of the blank: "D", "L", "R" or "U". With several blanks,
    /// a move is the tile's place in `cells` and the blank's, such as "4>5".
    fn neighbours<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let all = PyDict::new(py);
        for slides in self.0.moves(Metric::SingleTile) {
            all.set_item(Notation::Blank.write_slides(&self.0, &slides), self.slid(&slides))?;
        }
        Ok(all)
    }

    /// The board after these moves, which are the blank's letters or the numbers of the tiles that slide.
    ///
    /// >>> Board("1234.6758").after("DR")
    /// Board('1 2 3/4 5 6/7 8 0')
    fn after(&self, moves: String) -> PyResult<Self> {
        let failure = |error: Error| exception(error.in_setting("moves"), Lang::En);
        Ok(self.slid(&MovesText { text: moves, notation: None }.slides(&self.0).map_err(failure)?))
    }

    /// The board in aligned columns, a line for each row.
    fn grid(&self) -> String {
        text::grid(self.0.clone())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let mut seen = std::collections::HashSet::new();
        let repeats = !self.0.is_ordinary() && !self.0.cells().filter_map(Cell::number).all(|tile| seen.insert(tile));
        format!("Board('{}'{})", self.0, if repeats { ", repeats=True" } else { "" })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String, bool)) {
        (py.get_type::<Self>(), (self.0.to_string(), self.size(), true))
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
    reader: Mutex<Grids<Box<dyn Read + Send>>>,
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
    fn new(source: &Bound<'_, PyAny>, size: Option<&str>, repeats: bool, lang: &str) -> PyResult<Self> {
        let lang = Lang::from_name(lang).unwrap_or_default();
        let size = size_of(size).map_err(|error| exception(error, lang))?;
        let (source, origin): (Box<dyn Read + Send>, _) = if source.is_instance_of::<PyString>() {
            (Box::new(Cursor::new(source.extract::<String>()?)), None)
        } else {
            let path: PathBuf = source.extract()?;
            let origin = Some(Origin::File(path.display().to_string()));
            (Box::new(File::open(path).map_err(|error| unreadable(error.into(), origin.clone(), lang))?), origin)
        };
        Ok(Self { reader: Mutex::new(Reader::new(source).size(size).grids(repeats)), origin, lang })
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
