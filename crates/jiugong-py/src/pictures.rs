//! A solution as a picture. It is drawn from the fields of a result, which can thus be plain data.

use jiugong::Notation;
use jiugong_api::MovesText;
use jiugong_api::picture::{self, Scene};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;

/// A GIF if a `speed` is given, and otherwise an SVG.
#[pyfunction]
pub fn solution_picture(
    given: Bound<'_, PyDict>,
    moves: String,
    length: usize,
    lower_bound: usize,
) -> PyResult<Vec<u8>> {
    let arguments = Arguments::new(given)?;
    let ([start, goal], mut bytes, notation) = (&arguments.any_case()?.grids(), Vec::new(), Notation::Blank);
    let slides = MovesText { text: moves, notation: Some(notation) }.slides(start);
    let slides = &arguments.checked(slides.map_err(|error| error.in_setting("moves")))?;
    let scene = Scene { start, goal, slides, length, lower_bound, notation, lang: arguments.lang };
    match arguments.number("speed", 0.1, picture::MAX_GIF_SPEED)? {
        Some(speed) => arguments.checked(picture::gif(scene, speed))?(&mut bytes)?,
        None => arguments.checked(picture::strip(scene))?(&mut bytes)?,
    }
    Ok(bytes)
}
