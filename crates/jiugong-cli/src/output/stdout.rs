//! Writing results.

use std::io::{self, BufWriter, StdoutLock, Write};

use jiugong_api::messages::{Lang, Voice};
use jiugong_api::{Error, Record};
use serde::Serialize;

use super::stderr;
use crate::arguments::TextOrJson;

/// Enough to fill a pipe with one write.
const BUFFER_BYTES: usize = 64 << 10;

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Programs read records, so those are the same in every language.
pub fn invalid(error: &Error) -> Record {
    Record::invalid(error, Voice { lang: Lang::En, has_flags: true })
}

/// Prints a command's one result.
pub fn print(format: TextOrJson, record: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
    stderr::clear();
    let mut out = stdout();
    match format {
        TextOrJson::Json => json_line(&mut out, record)?,
        TextOrJson::Text => writeln!(out, "{}", text())?,
    }
    out.flush()
}
