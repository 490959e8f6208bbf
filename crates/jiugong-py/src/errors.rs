//! The api's errors as exceptions.

use std::path::Path;

use jiugong_api::messages::{Cause, Lang, Worded};
use jiugong_api::{Error, Kind, Origin};
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(jiugong, BoardError, PyValueError, "A board or a goal is malformed, or their sizes differ.");
create_exception!(jiugong, MovesError, PyValueError, "Moves cannot be read, or cannot be played on their board.");
create_exception!(jiugong, LimitError, PyRuntimeError, "A limit was reached before there was any result to return.");

/// Places an error in the file that the `checkpoint` argument names.
pub fn in_checkpoint(error: impl Into<Error>, path: &Path) -> Error {
    error.into().in_setting("checkpoint").in_origin(Origin::File(path.display().to_string()))
}

pub fn exception(error: impl Into<Error>, lang: Lang) -> PyErr {
    let error: Error = error.into();
    let message = error.in_words(lang);
    match (error.kind(), &*error.cause) {
        (Kind::Limit(_), _) => LimitError::new_err(message),
        (Kind::Io, _) | (_, Cause::IsAFolder) => PyOSError::new_err(message),
        (_, Cause::NoSuchFile) => PyFileNotFoundError::new_err(message),
        (_, Cause::InTheMoves { .. }) => MovesError::new_err(message),
        _ if error.place.setting.is_some_and(|setting| ["moves", "plan"].contains(&setting.0)) => {
            MovesError::new_err(message)
        }
        (_, Cause::Unreadable { .. } | Cause::SizesDiffer { .. } | Cause::OtherGoal | Cause::MoreThanAPair) => {
            BoardError::new_err(message)
        }
        _ => PyValueError::new_err(message),
    }
}
