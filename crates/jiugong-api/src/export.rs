//! A trace or a comparison in the forms that go into a report.

use std::fmt;
use std::io::{self, Write};

use crate::case::Case;
use crate::jobs::{Measure, Row, TraceRecord};
use crate::messages::{Lang, Voice};
use crate::picture;
use crate::request::named_field;
use crate::text::{self, TableFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table(TableFormat),
    Svg,
}

impl Format {
    pub const ALL: &[Self] =
        &[Self::Table(TableFormat::Text), Self::Table(TableFormat::Markdown), Self::Table(TableFormat::Csv), Self::Svg];
}

named_field!(Format);

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Table(TableFormat::Text) => "text",
            Self::Table(TableFormat::Markdown) => "markdown",
            Self::Table(TableFormat::Csv) => "csv",
            Self::Svg => "svg",
        })
    }
}

/// Unless `list_length` is given, text has the first 12 nodes of each list, and a table has all.
pub fn trace(
    out: &mut impl Write,
    (case, record): (&Case, &TraceRecord),
    format: Format,
    list_length: Option<usize>,
    voice: Voice,
) -> io::Result<()> {
    match format {
        Format::Table(TableFormat::Text) => text::trace(out, case, record, list_length.unwrap_or(12), voice),
        Format::Table(format) => text::lists(record, list_length.unwrap_or(usize::MAX), voice.lang).write(out, format),
        Format::Svg => picture::tree(out, record, voice.lang),
    }
}

pub fn comparison(out: &mut impl Write, rows: &[Row], format: Format, measure: Measure, lang: Lang) -> io::Result<()> {
    match format {
        Format::Table(format) => text::comparison(out, rows, format, measure, lang),
        Format::Svg => picture::chart(out, rows, measure, lang),
    }
}

/// What any of our writers writes.
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}
