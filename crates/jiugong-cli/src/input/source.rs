//! One place that boards come from: an argument, a file or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use jiugong::{Encoding, Fault, Grid, Marks, Notation, ReadError, Reader, Size};
use jiugong_api::messages::{Bytes, Cause};
use jiugong_api::request::{MovesInput, OwnValues};
use jiugong_api::{Error, HeuristicChoice, Origin, Values};

use super::stdin::PatientStdin;

/// More than any honest input, and a stop to a program that prints for ever.
const MAX_TEXT_BYTES: u64 = 256 << 20;

const EXTENSIONS: [&str; 13] =
    ["txt", "csv", "tsv", "json", "jsonl", "md", "in", "dat", "log", "png", "jpg", "jpeg", "webp"];

/// What `--encoding` names. Like the language, it holds for the whole run.
static ENCODING: Mutex<Option<Encoding>> = Mutex::new(None);

pub fn set_encoding(encoding: Option<Encoding>) {
    *ENCODING.lock().unwrap_or_else(PoisonError::into_inner) = encoding;
}

fn encoding() -> Option<Encoding> {
    *ENCODING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the flags say of how boards are written.
#[derive(Clone)]
pub struct Reading {
    pub size: Option<Size>,
    pub marks: Marks,
    pub repeats: bool,
    /// The file of the finished picture, if an image's tiles are its pieces.
    pub picture: Option<OsString>,
    /// No board is read that would take more.
    pub memory: u64,
}

impl Reading {
    pub(super) fn of<R: Read>(&self, reader: Reader<R>) -> Reader<R, Grid> {
        reader.size(self.size).marks(self.marks.clone()).grids(self.repeats)
    }
}

#[derive(Clone)]
pub enum Source {
    Stdin,
    File(PathBuf),
    Argument(String),
}

impl Source {
    pub fn of(argument: &OsStr, reading: &Reading) -> Self {
        let first = |reading: &Reading, text: &str| reading.of(Reader::of_text(text)).next()?.ok();
        let lenient = Reading { repeats: true, ..reading.clone() };
        let is_board = |text: &str| match first(&lenient, text) {
            // Many a file's name could be a board of letters, with the point for its blank.
            Some(entry) if !entry.start.names().is_empty() => {
                let extension = text.rsplit_once('.').map(|(_, extension)| extension);
                extension.is_none_or(|extension| !EXTENSIONS.contains(&&*extension.to_lowercase()))
            }
            found => found.is_some(),
        };
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !Path::new(text).exists() && (!looks_like_path(text) || is_board(text)) => {
                Self::Argument(text.to_owned())
            }
            _ => Self::File(argument.into()),
        }
    }

    /// None means standard input. Words that make a board only together are one that was left unquoted.
    pub fn all_of(arguments: &[OsString], reading: &Reading) -> Vec<Self> {
        let sources: Vec<Self> = arguments.iter().map(|argument| Self::of(argument, reading)).collect();
        let strict = Reading { repeats: false, ..reading.clone() };
        let is_board = |text: &str| strict.of(Reader::of_text(text)).only().is_ok();
        let is_fragment = |source: &Self| matches!(source, Self::Argument(text) if !is_board(text));
        if sources.len() > 1 && sources.iter().all(is_fragment) {
            let joined = arguments.join(OsStr::new(" ")).to_string_lossy().into_owned();
            if is_board(&joined) {
                return vec![Self::Argument(joined)];
            }
        }
        if sources.is_empty() { vec![Self::Stdin] } else { sources }
    }

    /// For an argument that can only be a file or `-`.
    pub fn file(argument: &OsStr) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }

    /// All of it, for input that is not boards.
    pub fn text(&self, memory: u64) -> Result<String, Error> {
        self.text_in(encoding(), memory)
    }

    fn text_in(&self, encoding: Option<Encoding>, memory: u64) -> Result<String, Error> {
        let most = MAX_TEXT_BYTES.min(memory / 4);
        let source = if matches!(self, Self::Stdin) { Box::new(io::stdin()) } else { self.open()? };
        let mut source = source.take(most + 1);
        let text = jiugong::read_text(&mut source, encoding);
        if source.limit() > 0 {
            text.map_err(|error| self.located(error))
        } else if most == MAX_TEXT_BYTES {
            Err(self.located(Cause::FileTooLong { most: Bytes(most) }))
        } else {
            Err(self.located(Fault::OutOfMemory))
        }
    }

    pub fn reader(&self) -> Result<Reader<Box<dyn Read>>, Error> {
        Ok(self.reader_of(self.open()?))
    }

    pub(super) fn reader_of(&self, bytes: Box<dyn Read>) -> Reader<Box<dyn Read>> {
        // The system has decoded an argument already.
        let encoding = if matches!(self, Self::Argument(_)) { None } else { encoding() };
        Reader::with_encoding(bytes, encoding)
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read>, Error> {
        Ok(match self {
            Self::Stdin => Box::new(PatientStdin::new().map_err(|error| self.located(ReadError::Io(error)))?),
            Self::File(path) => Box::new(File::open(path).map_err(|error| self.located(ReadError::Io(error)))?),
            Self::Argument(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    pub fn origin(&self) -> Origin {
        match self {
            Self::Stdin => Origin::Stdin,
            Self::File(path) => Origin::File(path.display().to_string()),
            Self::Argument(text) => Origin::Argument(text.clone()),
        }
    }

    pub fn located(&self, error: impl Into<Error>) -> Error {
        error.into().in_origin(self.origin())
    }
}

/// The heuristic that a file of values holds.
///
/// # Errors
/// If the file cannot be read.
pub fn values_in(file: &OsStr, encoding: Option<Encoding>) -> Result<HeuristicChoice, Error> {
    let source = Source::file(file);
    Ok(Values { text: source.text_in(encoding, u64::MAX)?, origin: Some(source.origin()) }.into())
}

/// What `--values` names.
pub fn own_values(file: &OsStr) -> Result<OwnValues, Error> {
    values_in(file, encoding()).map(OwnValues)
}

/// Moves given as an argument, a file or standard input.
pub fn moves_in(argument: &str, memory: u64) -> Result<MovesInput, Error> {
    let path = Path::new(argument);
    // A point in a comment, or between moves, begins no extension.
    let has_extension = Notation::bare(argument).trim_end().rsplit_once('.').is_some_and(|(_, extension)| {
        extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && extension.contains(|letter: char| letter.is_alphabetic() && !"udlrUDLR".contains(letter))
    });
    let is_file = argument == "-" || path.is_file() || has_extension;
    let text = if is_file { Source::file(path.as_os_str()).text(memory)? } else { argument.to_owned() };
    Ok(MovesInput(text))
}

/// Whether an argument that is no board was more likely meant as a file: it has an extension, or a word in it.
fn looks_like_path(text: &str) -> bool {
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        (1..=5).contains(&extension.len())
            && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && extension.bytes().filter(u8::is_ascii_alphabetic).count() >= extension.len().min(2)
    });
    let is_list = text.contains([',', '[', '\n']) || text.split(' ').count() > 3;
    let has_word = text
        .chars()
        .filter(|&letter| letter.is_alphabetic() && !letter.is_ascii_hexdigit() && !"xX空".contains(letter))
        .count()
        > 1;
    has_extension || has_word && !is_list
}
