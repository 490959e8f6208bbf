//! Tables for a terminal, a Markdown report or a spreadsheet.

use std::io::{self, Write};

use clap::ValueEnum;
use unicode_width::UnicodeWidthStr;

use super::csv_line;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
}

/// The first row is the header.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    /// JSON is the caller's to write, since its fields have types.
    pub fn write(&self, out: &mut impl Write, format: TableFormat) -> io::Result<()> {
        if format == TableFormat::Csv {
            return self.0.iter().try_for_each(|row| csv_line(out, row));
        }
        let markdown = format == TableFormat::Markdown;
        let rows: Vec<Vec<String>> = self
            .0
            .iter()
            .map(|row| row.iter().map(|cell| if markdown { cell.replace('*', "\\*") } else { cell.clone() }).collect())
            .collect();
        let columns = 0..rows[0].len();
        let widths: Vec<usize> =
            columns.clone().map(|column| rows.iter().map(|row| row[column].width()).fold(3, usize::max)).collect();
        let is_number = |cell: &str| cell.is_empty() || cell.parse::<f64>().is_ok();
        let numeric: Vec<bool> =
            columns.clone().map(|column| rows[1..].iter().all(|row| is_number(&row[column]))).collect();
        let line = |row: &[String]| {
            let padded = columns.clone().map(|column| {
                let (cell, padding) = (&row[column], " ".repeat(widths[column] - row[column].width()));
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
