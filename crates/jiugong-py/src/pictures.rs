//! A solution as a picture. It is drawn from the fields of a result, which can thus be plain data.

use jiugong::Notation;
use jiugong_api::catalogue::Cause;
use jiugong_api::picture::{self, Scene};
use jiugong_api::{Error, replay};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;

/// A GIF if a `speed` is given, and otherwise an SVG.
#[pyfunction]
pub fn solution_picture(given: Bound<'_, PyDict>, moves: &str, length: usize, lower_bound: usize) -> PyResult<Vec<u8>> {
    let arguments = Arguments::new(given)?;
    let (case, mut bytes) = (arguments.case()?, Vec::new());
    let moves = &arguments.checked(Notation::Blank.read(&case.start, moves))?;
    let legal = replay(&case.start, moves.iter().copied()).1;
    if legal < moves.len() {
        return arguments.checked(Err(Error::from(Cause::OffTheBoard { number: legal + 1 }).in_setting("moves")));
    }
    let scene = Scene { case: &case, moves, length, lower_bound, notation: Notation::Blank, lang: arguments.lang };
    match arguments.number("speed", 0.1, picture::MOST_GIF_SPEED)? {
        Some(speed) => arguments.checked(picture::gif(scene, speed))?(&mut bytes)?,
        None => arguments.checked(picture::strip(scene))?(&mut bytes)?,
    }
    Ok(bytes)
}
