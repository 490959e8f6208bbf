//! The api's errors as exceptions.

use jiugong::Skipped;
use jiugong_api::messages::{Cause, Lang, Notice, Worded};
use jiugong_api::{Error, Kind};
use pyo3::create_exception;
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

create_exception!(jiugong, BoardError, PyValueError, "A board or a goal is malformed, or their sizes differ.");
create_exception!(jiugong, MovesError, PyValueError, "Moves cannot be read, or cannot be played on their board.");
create_exception!(jiugong, LimitError, PyRuntimeError, "A limit was reached before there was any result to return.");

/// For a board that is an argument. Most are one line and the call's only board, so neither is named.
pub fn board_exception(mut error: Error, lang: Lang) -> PyErr {
    error.place.setting.take_if(|setting| setting.0 == "start");
    error.place.line.take_if(|line| *line == 1);
    exception(error, lang)
}

pub fn exception(error: impl Into<Error>, lang: Lang) -> PyErr {
    let error: Error = error.into();
    let message = error.in_words(lang);
    match (error.kind(), &*error.cause) {
        (Kind::Limit(_), _) => LimitError::new_err(message),
        (Kind::Io, _) | (_, Cause::IsAFolder) => PyOSError::new_err(message),
        (_, Cause::WrongType { .. }) => PyTypeError::new_err(message),
        (_, Cause::NoSuchFile) => PyFileNotFoundError::new_err(message),
        (_, Cause::InTheMoves { .. }) => MovesError::new_err(message),
        _ if error.place.setting.is_some_and(|setting| ["moves", "plan"].contains(&setting.0)) => {
            MovesError::new_err(message)
        }
        (
            _,
            Cause::Unreadable { .. }
            | Cause::SizesDiffer { .. }
            | Cause::OtherGoal
            | Cause::BadImage { .. }
            | Cause::NoNumbersSeen
            | Cause::NoPiecesSeen
            | Cause::NoBoardOfSize { .. }
            | Cause::InDoubt { .. }
            | Cause::MoreThanAPair
            | Cause::Refused { error: jiugong::SolveError::Problem(_) },
        ) => BoardError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// A `UserWarning` for each. Python shows one text only once, so it has no line's number that would set it apart.
pub fn warn_of(py: Python<'_>, skipped: &[Skipped], lang: Lang) -> PyResult<()> {
    for skipped in skipped {
        py.import("warnings")?.call_method1("warn", (Notice::from(skipped).in_words(lang),))?;
    }
    Ok(())
}
