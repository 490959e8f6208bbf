//! The methods of `jiugong.Board`.

use jiugong::{Cell, Fault, Metric, Notation, Slide};
use jiugong_api::export::written;
use jiugong_api::messages::Lang;
use jiugong_api::request::{CellFields, Field, Mark};
use jiugong_api::{Error, MovesText, text};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::board::PyBoard;
use crate::errors::{board_exception, exception, warn_of};
use crate::value::{board_input, value};

pub fn tuple_of(py: Python<'_>, cells: impl Iterator<Item = Cell>) -> PyResult<Bound<'_, PyTuple>> {
    let item = |cell: Cell| match cell.number() {
        Some(number) => number.into_py_any(py),
        None => cell.to_string().into_py_any(py),
    };
    PyTuple::new(py, cells.map(item).collect::<PyResult<Vec<_>>>()?)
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
    #[pyo3(signature = (board, size = None, repeats = false, *, wall = None, blank = None))]
    fn new(
        board: &Bound<'_, PyAny>,
        size: Option<&str>,
        repeats: bool,
        wall: Option<&Bound<'_, PyAny>>,
        blank: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let size = size.map(str::parse).transpose();
        let size = size.map_err(|error| exception(Error::from(Fault::Size(error)).in_setting("size"), Lang::En))?;
        let mark = |name, given| Mark::read(value(given)?).map_err(|error| exception(error.in_setting(name), Lang::En));
        let wall = wall.map(|given| mark("wall", given)).transpose()?;
        let blank = blank.map(|given| mark("blank", given)).transpose()?;
        let start = board_input(board)?.alone(size, &CellFields { repeats, wall, blank });
        let start = start.map_err(|error| board_exception(error, Lang::En))?;
        warn_of(board.py(), &start.skipped, Lang::En)?;
        Ok(Self(start.grid))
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
        Ok(self.slid(&MovesText { text: &moves, notation: None }.slides(&self.0).map_err(failure)?))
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
