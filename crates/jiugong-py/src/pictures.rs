//! A solution as a picture. It is drawn from the fields of a result, which can thus be plain data.

use jiugong::Notation;
use jiugong_api::messages::Cause;
use jiugong_api::picture::{self, Scene};
use jiugong_api::{Error, MovesText};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;

/// In moves a second.
const MIN_SPEED: f64 = 0.1;

/// A GIF if a `speed` is given, and otherwise an SVG.
#[pyfunction]
pub fn solution_picture(
    given: Bound<'_, PyDict>,
    moves: String,
    length: usize,
    lower_bound: usize,
) -> PyResult<Vec<u8>> {
    let mut arguments = Arguments::new(given)?;
    let case = arguments.case()?;
    let notation = Notation::Blank;
    let slides = MovesText { text: &moves, notation: Some(notation) }.slides(case.start());
    let slides = &arguments.checked(slides.map_err(|error| error.in_setting("moves")))?;
    let scene =
        Scene { start: case.start(), goal: case.goal(), slides, length, lower_bound, notation, lang: arguments.lang };
    let mut bytes = Vec::new();
    match arguments.read(|fields| fields.take("speed"))? {
        Some(speed @ MIN_SPEED..=picture::MAX_GIF_SPEED) => arguments.checked(picture::gif(scene, speed))?(&mut bytes)?,
        Some(_) => {
            let outside = Cause::NotWithin { least: MIN_SPEED, most: picture::MAX_GIF_SPEED };
            return arguments.checked(Err(Error::from(outside).in_setting("speed")));
        }
        None => arguments.checked(picture::strip(scene))?(&mut bytes)?,
    }
    Ok(bytes)
}
