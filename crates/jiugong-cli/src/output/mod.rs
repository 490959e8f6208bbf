//! Results on stdout, and everything else on stderr.

mod answers;
mod every;
mod lang;
mod parity;
pub mod progress;
mod record;
pub mod table;
pub mod text;
mod trace;

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

pub use answers::{Answers, Format};
pub use every::Listed;
pub use lang::Lang;
pub(crate) use lang::say;
pub use record::{HintRecord, Record, ScrambleRecord, letters, limit_name};
use serde::Serialize;
pub use trace::trace_record;

pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

/// One line on stderr. If that is closed, there is nobody to tell.
pub fn notice(message: impl Display) {
    let line: String =
        format!("jiugong: {message}").chars().map(|each| if each.is_control() { '?' } else { each }).collect();
    progress::above(|| _ = writeln!(io::stderr(), "{line}"));
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// A table's cell, which is empty for `None`.
pub fn field(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A spreadsheet would run a field that begins like a formula, so it gets the apostrophe that marks text.
pub fn csv_line(out: &mut impl Write, fields: &[String]) -> io::Result<()> {
    let is_formula = |field: &str| field.starts_with(['=', '+', '-', '@', '\t', '\r']) && field.parse::<f64>().is_err();
    let mut line = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    line.write_record(fields.iter().map(|field| if is_formula(field) { format!("'{field}") } else { field.clone() }))?;
    out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub fn readable_bytes(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        1_000_000..1_000_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
