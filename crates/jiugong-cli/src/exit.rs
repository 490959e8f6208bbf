//! Exit codes.

use std::io::ErrorKind;

use jiugong::{Limit, Outcome};
use jiugong_api::messages::Cause;
use jiugong_api::{Error, Kind};

use crate::output::stderr::notice;

/// In rising order: a batch exits with the highest that it met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Io = 4,
    Interrupted = 130,
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Self {
        if limit == Limit::Cancelled { Self::Interrupted } else { Self::Limit }
    }
}

impl From<&Outcome> for Exit {
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Unsolvable(_) => Self::No,
            Outcome::Stopped(stopped) => stopped.limit.into(),
            Outcome::Solved(_) => Self::Answered,
        }
    }
}

/// How a command ends.
pub type Ending = Result<Exit, Error>;

/// Prints an error, and returns its exit code. A closed pipe is no failure: its reader has had all that it wants.
pub fn failed(error: &Error) -> Exit {
    if matches!(&*error.cause, Cause::CannotPrint { error } if error.kind() == ErrorKind::BrokenPipe) {
        return Exit::Answered;
    }
    notice(error);
    match error.kind() {
        Kind::BadInput | Kind::PastBound => Exit::BadInput,
        Kind::Limit(limit) => limit.into(),
        Kind::Io => Exit::Io,
    }
}
