//! Tables for a terminal, a Markdown report or a spreadsheet.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Markdown's rule under a header has at least three characters.
const MIN_COLUMN_WIDTH: usize = 3;
/// Markdown needs no padding, so a longer cell does not widen its column, and with it every line.
const MAX_MARKDOWN_PADDING: usize = 60;
/// Each line has a writer of its own, and the default buffer would be slow to make.
const CSV_BUFFER_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    Markdown,
    Csv,
}

/// A table's cell, which is empty for `None`.
pub fn field(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => String::new(),
    }
}

/// A spreadsheet would run a field that begins like a formula, so it gets the apostrophe that marks text.
pub fn csv_line(out: &mut impl Write, fields: &[String]) -> io::Result<()> {
    let is_formula = |field: &str| field.starts_with(['=', '+', '-', '@', '\t', '\r']) && field.parse::<f64>().is_err();
    let mut line = csv::WriterBuilder::new().buffer_capacity(CSV_BUFFER_BYTES).from_writer(Vec::new());
    line.write_record(fields.iter().map(|field| if is_formula(field) { format!("'{field}") } else { field.clone() }))?;
    out.write_all(&line.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Text that stays text in Markdown.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\*_|`<[&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// The first row is the header.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    /// `header` has commas between its titles.
    pub(super) fn new(header: &str, rows: impl Iterator<Item = Vec<String>>) -> Self {
        let mut all = vec![header.split(',').map(str::to_owned).collect()];
        all.extend(rows);
        Self(all)
    }

    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        match format {
            TableFormat::Text => self.write_text(out),
            TableFormat::Markdown => self.write_markdown(out),
            TableFormat::Csv => self.write_csv(out),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let columns = columns(&self.0, usize::MAX);
        for row in &self.0 {
            writeln!(out, "{}", padded(row, &columns).join("  ").trim_end())?;
        }
        Ok(())
    }

    fn write_markdown(&self, out: &mut impl Write) -> io::Result<()> {
        let mut rows: Vec<Vec<String>> =
            self.0.iter().map(|row| row.iter().map(|cell| escaped(cell)).collect()).collect();
        let columns = columns(&rows, MAX_MARKDOWN_PADDING);
        let rule = |column: &Column| "-".repeat(column.width - 1) + if column.is_numeric { ":" } else { "-" };
        rows.insert(1, columns.iter().map(rule).collect());
        for row in &rows {
            writeln!(out, "| {} |", padded(row, &columns).join(" | "))?;
        }
        Ok(())
    }

    fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        // Without a byte-order mark, Excel takes Chinese for another encoding.
        if !self.0.iter().flatten().all(|cell| cell.is_ascii()) {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        for row in &self.0 {
            csv_line(out, row)?;
        }
        Ok(())
    }
}

struct Column {
    width: usize,
    /// Numbers are aligned to the right.
    is_numeric: bool,
}

/// Cells wider than `max_width` do not count towards their column's width.
fn columns(rows: &[Vec<String>], max_width: usize) -> Vec<Column> {
    let is_number = |cell: &str| cell.is_empty() || cell.parse::<f64>().is_ok();
    let mut columns = Vec::new();
    for index in 0..rows[0].len() {
        let widest = rows.iter().map(|row| row[index].width()).filter(|&width| width <= max_width).max();
        columns.push(Column {
            width: widest.unwrap_or(0).max(MIN_COLUMN_WIDTH),
            is_numeric: rows[1..].iter().all(|row| is_number(&row[index])),
        });
    }
    columns
}

fn padded(row: &[String], columns: &[Column]) -> Vec<String> {
    let pad = |(cell, column): (&String, &Column)| {
        let padding = " ".repeat(column.width.saturating_sub(cell.width()));
        if column.is_numeric { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
    };
    row.iter().zip(columns).map(pad).collect()
}
