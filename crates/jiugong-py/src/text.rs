//! What the api writes, as a string.

use std::io::{self, Write};

use pyo3::PyResult;

pub fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
