//! An error is a cause, the place that it is about, and perhaps some advice.

use std::{fmt, io};

use jiugong::lab::SurveyError;
use jiugong::{
    BoardError, CheckpointError, Fault, Limit, MovesError, ProblemError, ReadError, ScrambleError, SolveError,
};
use jiugong_image::ImageError;

use crate::messages::{Cause, Notice, Setting, Voice, Worded};
use crate::say;

#[derive(Debug)]
pub struct Error {
    pub cause: Box<Cause>,
    pub place: Box<Place>,
    pub advice: Option<Notice>,
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub setting: Option<Setting>,
    pub origin: Option<Origin>,
    pub line: Option<usize>,
    /// The board's, for its record.
    pub id: Option<String>,
}

/// Where some text came from.
#[derive(Clone, Debug)]
pub enum Origin {
    Stdin,
    File(String),
    Argument(String),
    /// One of a list of boards, counted from 0.
    Item(usize),
}

/// What decides an exit code or an HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    BadInput,
    /// The request is well formed, but asks for more than there is.
    PastBound,
    Limit(Limit),
    Io,
}

impl Error {
    #[must_use]
    pub fn in_setting(mut self, name: &'static str) -> Self {
        self.place.setting = Some(Setting(name));
        self
    }

    #[must_use]
    pub fn in_origin(mut self, origin: Origin) -> Self {
        self.place.origin = Some(origin);
        self
    }

    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.place.line = Some(line);
        self
    }

    #[must_use]
    pub fn with_id(mut self, id: Option<String>) -> Self {
        self.place.id = id;
        self
    }

    #[must_use]
    pub fn advise(self, advice: Notice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub fn kind(&self) -> Kind {
        match *self.cause {
            Cause::Stopped { limit }
            | Cause::NotProven { limit, .. }
            | Cause::Refused { error: SolveError::Unprepared(limit) }
            | Cause::NoScramble { error: ScrambleError::NotFound(limit) }
            | Cause::NoSurvey { error: SurveyError::Stopped(limit), .. } => Kind::Limit(limit),
            Cause::Unreadable { fault: Fault::OutOfMemory }
            | Cause::BadImage { error: ImageError::OutOfMemory(_) }
            | Cause::NeedsMemory { .. }
            | Cause::TooManyToSave { .. } => Kind::Limit(Limit::Memory),
            Cause::NoScramble { .. }
            | Cause::Unreadable { fault: Fault::Problem(ProblemError::TooLarge(_)) }
            | Cause::Refused { error: SolveError::Problem(ProblemError::TooLarge(_)) }
            | Cause::TooManyCells { .. }
            | Cause::BadImage { error: ImageError::TooLarge(_) }
            | Cause::TooMuchTime { .. }
            | Cause::TooMuchText { .. }
            | Cause::NotACount { .. } => Kind::PastBound,
            Cause::BadCheckpoint { error: CheckpointError::Io(_) }
            | Cause::CannotRead { .. }
            | Cause::CannotWrite { .. }
            | Cause::CannotPrint { .. }
            | Cause::CannotServe { .. }
            | Cause::CannotListen { .. }
            | Cause::NoHome
            | Cause::TablesNotSaved => Kind::Io,
            _ => Kind::BadInput,
        }
    }
}

impl Worded for Error {
    fn worded(&self, voice: Voice) -> String {
        let place = self.place.worded(voice);
        let cause = self.cause.worded(voice);
        let said = if place.is_empty() { cause } else { say!(voice.lang, "{place}: {cause}", "{place}：{cause}") };
        let Some(advice) = &self.advice else { return said };
        let advice = advice.worded(voice);
        say!(voice.lang, "{said}; {advice}", "{said}；{advice}")
    }
}

/// A notice about a place in the input.
impl Worded for (Place, Notice) {
    fn worded(&self, voice: Voice) -> String {
        let (place, notice) = (self.0.worded(voice), self.1.worded(voice));
        say!(voice.lang, "{place}: {notice}", "{place}：{notice}")
    }
}

impl Worded for Place {
    fn worded(&self, voice: Voice) -> String {
        let lang = voice.lang;
        let origin = self.origin.as_ref().map(|origin| match origin {
            Origin::Stdin => say!(lang, "standard input", "标准输入"),
            Origin::File(path) => path.clone(),
            Origin::Item(index) => format!("boards[{index}]"),
            Origin::Argument(text) => {
                let shown: String = text.chars().take(60).collect();
                let more = if shown.len() < text.len() { "..." } else { "" };
                say!(lang, "argument {shown:?}{more}", "参数 {shown:?}{more}")
            }
        });
        let mut parts = Vec::new();
        if let Some(setting) = self.setting {
            parts.push(setting.worded(voice));
        }
        parts.extend(origin);
        let is_one_line = matches!(&self.origin, Some(Origin::Argument(text)) if !text.contains('\n'));
        if let Some(line) = self.line
            && !is_one_line
        {
            let line = say!(lang, "line {line}", "第 {line} 行");
            // A line goes with its file or flag, but a field is named apart from the line in it.
            match parts.last_mut() {
                Some(last) if voice.has_flags || self.origin.is_some() => {
                    *last = say!(lang, "{last}, {line}", "{last}，{line}");
                }
                _ => parts.push(line),
            }
        }
        parts.join(&say!(lang, ": ", "："))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Voice::default()))
    }
}

impl std::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), place: Box::default(), advice: None }
    }
}

macro_rules! from_library {
    ($($type:ty => $variant:ident.$field:ident),*) => {$(
        impl From<$type> for Error {
            fn from($field: $type) -> Self {
                Cause::$variant { $field }.into()
            }
        }
    )*};
}
// A bare `io::Error` comes from writing results. Every other is given its own cause where it happens.
from_library!(
    MovesError => BadMoves.error, SolveError => Refused.error, Limit => Stopped.limit,
    ImageError => BadImage.error, CheckpointError => BadCheckpoint.error, io::Error => CannotPrint.error
);

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        let advice = match &fault {
            Fault::Twice(_) | Fault::NameTwice(_) | Fault::Board(BoardError::Repeated { .. }) => {
                Some(Notice::MayRepeat)
            }
            Fault::NotDecodable => Some(Notice::NameTheEncoding),
            Fault::WallOrComment => Some(Notice::NameTheHash),
            Fault::WallOrBlank(_) => Some(Notice::NameTheMark),
            // One character, and its two quotes.
            Fault::NotATile(text) if text.chars().count() == 3 => Some(Notice::NameTheMark),
            _ => None,
        };
        Self { advice, ..Cause::Unreadable { fault }.into() }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Parse(error) => Self::from(error.fault).at_line(error.line).with_id(error.id),
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => Cause::NoSuchFile.into(),
            ReadError::Io(error) if error.kind() == io::ErrorKind::IsADirectory => Cause::IsAFolder.into(),
            error => Cause::CannotRead { error: io::Error::other(error) }.into(),
        }
    }
}
