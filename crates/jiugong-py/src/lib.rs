//! The native part of the Python package. `python/jiugong` gives it signatures, docstrings and typed results.
//!
//! A job takes the Python function's arguments as one dictionary, and returns its record as JSON. `solve`, which
//! is called in loops, makes the dictionary itself.

#![allow(clippy::needless_pass_by_value, reason = "PyO3 hands arguments over by value")]
#![allow(clippy::doc_markdown, clippy::doc_link_with_quotes, reason = "the comments on `Board` are Python docstrings")]

mod arguments;
mod batch;
mod board;
mod board_methods;
mod errors;
mod heuristic;
mod images;
mod laboratory;
mod pictures;
mod play;
mod solving;
mod stream;
mod units;
mod value;
mod work;

#[pyo3::pymodule]
mod _engine {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        board::PyBoard,
        errors::{BoardError, LimitError, MovesError},
        images::{is_image, read_image},
        laboratory::{audit, census, compare, estimate, report, trace},
        pictures::solution_picture,
        play::{check, hint, review, scramble},
        solving::{distances, solve},
        stream::BoardStream,
        units::{PyDriver, memory_for_units, run_unit},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| jiugong_cli::main(arguments))
    }
}
