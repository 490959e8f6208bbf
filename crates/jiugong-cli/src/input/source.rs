//! One place that boards come from: an argument, a file or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use jiugong::{Board, ReadError, Reader, Size};

use super::stdin::PatientStdin;
use crate::exit::{Exit, Failure};

/// More than any honest input, and a stop to a program that prints for ever.
const MAX_TEXT_BYTES: u64 = 256 << 20;

pub type SourceReader = Reader<Box<dyn Read>>;

#[derive(Clone)]
pub enum Source {
    Stdin,
    File(PathBuf),
    Argument(String),
}

impl Source {
    pub fn of(argument: &OsStr, size: Option<Size>) -> Self {
        let is_board = |text: &str| Reader::new(text.as_bytes()).size(size).next().is_some_and(|entry| entry.is_ok());
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !Path::new(text).exists() && (!looks_like_path(text) || is_board(text)) => {
                Self::Argument(text.to_owned())
            }
            _ => Self::File(argument.into()),
        }
    }

    /// None means standard input. Words that make a board only together are one that was left unquoted.
    pub fn all_of(arguments: &[OsString], size: Option<Size>) -> Vec<Self> {
        let sources: Vec<Self> = arguments.iter().map(|argument| Self::of(argument, size)).collect();
        let is_fragment = |source: &Self| matches!(source, Self::Argument(_)) && source.only_board(size).is_err();
        if sources.len() > 1 && sources.iter().all(is_fragment) {
            let joined = Self::Argument(arguments.join(OsStr::new(" ")).to_string_lossy().into_owned());
            if joined.only_board(size).is_ok() {
                return vec![joined];
            }
        }
        if sources.is_empty() { vec![Self::Stdin] } else { sources }
    }

    /// For an argument that can only be a file or `-`.
    pub fn file(argument: &OsStr) -> Self {
        if argument == "-" { Self::Stdin } else { Self::File(argument.into()) }
    }

    /// All of it, for input that is not boards. A byte-order mark is followed, since Windows PowerShell
    /// saves redirected output as UTF-16.
    pub fn text(&self) -> Result<String, Failure> {
        let mut bytes = Vec::new();
        let source = if matches!(self, Self::Stdin) { Box::new(io::stdin()) } else { self.open()? };
        source.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(|error| self.failure(error.into()))?;
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            return Err(Failure::bad_input(format!("{self}: it is longer than {} MiB", MAX_TEXT_BYTES >> 20)));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub fn reader(&self, size: Option<Size>) -> Result<SourceReader, Failure> {
        Ok(Reader::new(self.open()?).size(size))
    }

    fn open(&self) -> Result<Box<dyn Read>, Failure> {
        Ok(match self {
            Self::Stdin => Box::new(PatientStdin::default()),
            Self::File(path) => Box::new(File::open(path).map_err(|error| self.failure(error.into()))?),
            Self::Argument(text) => Box::new(Cursor::new(text.clone())),
        })
    }

    pub fn only_board(&self, size: Option<Size>) -> Result<Board, Failure> {
        self.reader(size)?.only_board().map_err(|error| self.failure(error))
    }

    /// How messages name a line of this source.
    pub fn place(&self, line: usize) -> String {
        match self {
            Self::Argument(text) if !text.contains('\n') => self.to_string(),
            _ => format!("{self}, line {line}"),
        }
    }

    pub fn failure(&self, error: ReadError) -> Failure {
        match error {
            ReadError::Parse(error) => Failure::bad_input(format!("{}: {}", self.place(error.line), error.cause)),
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                Failure::bad_input(format!("{self}: there is no such file"))
            }
            ReadError::Io(error) if error.kind() == io::ErrorKind::IsADirectory => {
                Failure::bad_input(format!("{self}: this is a folder; name the files in it"))
            }
            error => Failure::new(Exit::Io, format!("{self}: cannot be read: {error}")),
        }
    }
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

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Argument(text) => {
                let shown: String = text.chars().take(60).collect();
                write!(f, "argument {shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
            }
        }
    }
}
