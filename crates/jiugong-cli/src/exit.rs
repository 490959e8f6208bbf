//! Exit codes, and the failures that end a command early.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use jiugong::{Limit, Outcome};

use crate::output::notice;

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
            _ => Self::Answered,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub exit: Exit,
    /// Empty if there is nothing to say.
    pub message: String,
}

pub type Ending = Result<Exit, Failure>;

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: message.to_string() }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }
}

/// For writing results. Every other input/output error is given its own message.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::new(Exit::Answered, "");
        }
        Self::new(Exit::Io, format!("cannot write the results: {error}"))
    }
}

pub fn finish(ending: Ending) -> ExitCode {
    let exit = ending.unwrap_or_else(|failure| {
        if !failure.message.is_empty() {
            notice(&failure.message);
        }
        failure.exit
    });
    ExitCode::from(exit as u8)
}
