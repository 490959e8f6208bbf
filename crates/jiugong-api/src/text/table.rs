//! Tables for a terminal, a Markdown report or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    Markdown,
    Csv,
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

/// Text that stays text in Markdown.
pub(super) fn escaped(text: &str) -> String {
    let marked = |each: char| r"\*_|`<[&~".contains(each).then_some('\\').into_iter().chain([each]);
    text.replace(char::is_control, " ").chars().flat_map(marked).collect()
}

/// The first row is the header.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub(super) fn new(header: &str, rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self([header.split(',').map(str::to_owned).collect()].into_iter().chain(rows).collect())
    }

    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        if format == TableFormat::Csv {
            // Without a byte-order mark, Excel takes Chinese for another encoding.
            if !self.0.iter().flatten().all(|cell| cell.is_ascii()) {
                out.write_all("\u{FEFF}".as_bytes())?;
            }
            return self.0.iter().try_for_each(|row| csv_line(out, row));
        }
        let markdown = format == TableFormat::Markdown;
        let rows: Vec<Vec<String>> = self
            .0
            .iter()
            .map(|row| row.iter().map(|cell| if markdown { escaped(cell) } else { cell.clone() }).collect())
            .collect();
        let columns = 0..rows[0].len();
        // Markdown needs no padding, and one long cell should not lengthen every line.
        let is_padded = |width: &usize| !markdown || *width <= 60;
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).filter(is_padded).fold(3, usize::max);
        let widths: Vec<usize> = columns.clone().map(widest).collect();
        let is_number = |cell: &str| cell.is_empty() || cell.parse::<f64>().is_ok();
        let numeric: Vec<bool> =
            columns.clone().map(|column| rows[1..].iter().all(|row| is_number(&row[column]))).collect();
        let line = |row: &[String]| {
            let padded = columns.clone().map(|column| {
                let (cell, padding) = (&row[column], " ".repeat(widths[column].saturating_sub(row[column].width())));
                if numeric[column] { padding + cell } else { cell.clone() + &padding }
            });
            let cells: Vec<String> = padded.collect();
            if markdown { format!("| {} |", cells.join(" | ")) } else { cells.join("  ").trim_end().to_owned() }
        };
        writeln!(out, "{}", line(&rows[0]))?;
        if markdown {
            let rule = |column: usize| "-".repeat(widths[column] - 1) + if numeric[column] { ":" } else { "-" };
            writeln!(out, "{}", line(&columns.clone().map(rule).collect::<Vec<_>>()))?;
        }
        rows[1..].iter().try_for_each(|row| writeln!(out, "{}", line(row)))
    }
}
