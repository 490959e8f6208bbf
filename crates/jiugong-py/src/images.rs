//! Paths, bytes and arrays of pixels, where a board may stand.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use jiugong::{Fault, ReadError, Size};
use jiugong_api::jobs::{ReadRecord, Seen, Sought};
use jiugong_api::routes::json_line;
use jiugong_api::{Error, Origin};
use jiugong_image::{Image, ImageError, SIGNATURE_BYTES};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyString};

use crate::arguments::Arguments;
use crate::board::PyBoard;

const EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
/// A smaller array of three dimensions is a list of boards.
const MIN_SIDE: u32 = 16;

pub enum ImageSource {
    File(PathBuf),
    Bytes(Vec<u8>),
    Pixels { width: u32, height: u32, bytes: Vec<u8> },
}

fn is_image_file(path: &PathBuf) -> bool {
    let mut first_bytes = [0; SIGNATURE_BYTES];
    // Reading a pipe would take the bytes away.
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut first_bytes)).is_ok()
        && Image::is_file(&first_bytes)
}

fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, last)| EXTENSIONS.iter().any(|known| last.eq_ignore_ascii_case(known)))
}

impl ImageSource {
    /// `None` if the object is no image.
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        if let Ok(text) = object.cast::<PyString>() {
            let text = text.to_cow()?;
            return Ok((has_extension(&text) && !text.contains('\n')).then(|| Self::File(text.as_ref().into())));
        }
        if object.is_instance_of::<PyList>() || object.is_instance_of::<PyBoard>() {
            return Ok(None);
        }
        if object.is_instance_of::<PyBytes>() || object.is_instance_of::<PyByteArray>() {
            let bytes: Vec<u8> = object.extract()?;
            return Ok(Image::is_file(&bytes).then_some(Self::Bytes(bytes)));
        }
        if object.hasattr("__fspath__")? {
            let path: PathBuf = object.extract()?;
            return Ok((has_extension(&path.to_string_lossy()) || is_image_file(&path)).then_some(Self::File(path)));
        }
        // NumPy's arrays and Pillow's images.
        let Some(array) = object.getattr_opt("__array_interface__")? else { return Ok(None) };
        match array.get_item("shape")?.extract::<Vec<u32>>()?[..] {
            [height, width, _] if width.min(height) >= MIN_SIDE => {
                let is_bytes = array.get_item("typestr")?.extract::<String>()? == "|u1";
                let bytes = if is_bytes { object.call_method0("tobytes")?.extract()? } else { Vec::new() };
                Ok(Some(Self::Pixels { width, height, bytes }))
            }
            _ => Ok(None),
        }
    }

    fn decoded(self, memory: u64) -> Result<Image, Error> {
        match self {
            Self::Bytes(bytes) => Ok(Image::decode(&bytes, memory)?),
            Self::Pixels { width, height, bytes } => Ok(Image::from_pixels(width, height, bytes, memory)?),
            Self::File(path) => {
                let mut bytes = Vec::new();
                let read = File::open(&path).and_then(|file| file.take(memory).read_to_end(&mut bytes));
                let image =
                    read.map_err(|error| ReadError::Io(error).into()).and_then(|_| Self::Bytes(bytes).decoded(memory));
                image.map_err(|error| error.in_origin(Origin::File(path.display().to_string())))
            }
        }
    }

    /// Looks for boards, under the call's `picture` and `memory`.
    pub fn look<T: Send>(
        self,
        arguments: &Arguments,
        size: Option<Size>,
        look: impl FnOnce(Sought, &Image) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let in_picture = |error: Error| error.in_setting("picture");
        let picture = match arguments.object("picture") {
            Some(given) => {
                Some(arguments.checked(Self::of(&given)?.ok_or_else(|| in_picture(ImageError::OtherFormat.into())))?)
            }
            None => None,
        };
        let memory = jiugong_cli::memory_for_work(arguments.memory()?, 0, |_| ());
        let found = arguments.py().detach(|| {
            let picture = picture.map(|picture| picture.decoded(memory)).transpose().map_err(in_picture)?;
            look(Sought { picture: picture.as_ref(), size, corners: None }, &self.decoded(memory)?)
        });
        arguments.checked(found)
    }
}

#[pyfunction]
pub fn is_image(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(ImageSource::of(object)?.is_some())
}

/// Each board with any goal, and its record. `given` has `picture`, `size`, `memory`, `strict` and `lang`.
#[pyfunction]
pub fn read_image(
    image: &Bound<'_, PyAny>,
    given: Bound<'_, PyDict>,
) -> PyResult<Vec<(PyBoard, Option<PyBoard>, String)>> {
    let mut arguments = Arguments::new(given)?;
    let size = arguments.read(|fields| fields.take("size"))?;
    let is_strict: bool = arguments.read(|fields| fields.take("strict"))?;
    let source = arguments.checked(ImageSource::of(image)?.ok_or(Fault::NoBoard))?;
    let records: Vec<ReadRecord> = source.look(&arguments, size, |sought, image| {
        let all = sought.boards_in(image)?.into_iter();
        all.map(|seen| if is_strict { seen.sure() } else { Ok(seen) }.map(Seen::record)).collect()
    })?;
    let board = |record: ReadRecord| {
        let json = json_line(&record);
        (PyBoard(record.start), record.goal.map(PyBoard), json)
    };
    Ok(records.into_iter().map(board).collect())
}
