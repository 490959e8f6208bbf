//! The cells of one row of a table: CSV, TSV or Markdown.

use std::borrow::Cow;

use csv_core::ReaderBuilder;

use crate::report::Fault;

/// The text of each cell, without its quotes and the spaces around it. A separator in quotes parts nothing, and nor
/// does one in brackets, since lists are often pasted into a table unquoted.
pub(super) fn split(row: &str, separator: u8) -> Result<Vec<Cow<'_, str>>, Fault> {
    let mut csv = None;
    let mut cells = Vec::new();
    let mut rest = row;
    loop {
        rest = rest.trim_start_matches(' ');
        let length = if rest.starts_with('"') {
            // Building the parser costs more than reading a row, and most rows have no quotes.
            let csv = csv.get_or_insert_with(|| ReaderBuilder::new().delimiter(separator).build());
            let (cell, length) = quoted_cell(csv, rest)?;
            cells.push(cell.into());
            length
        } else {
            let length = unquoted_length(rest, separator);
            cells.push(rest[..length].trim().into());
            length
        };
        match rest.get(length + 1..) {
            Some(after) => rest = after,
            None => return Ok(cells),
        }
    }
}

/// The cell that `text` begins with, and how many bytes it takes, without its separator.
fn quoted_cell(csv: &mut csv_core::Reader, text: &str) -> Result<(String, usize), Fault> {
    let mut bytes = Vec::new();
    let mut length = 0;
    // Once the text is used up, the empty input tells the parser that the row has ended.
    loop {
        let mut buffer = [0; 256];
        let (result, read, written) = csv.read_field(&text.as_bytes()[length..], &mut buffer);
        bytes.extend(&buffer[..written]);
        length += read;
        match result {
            csv_core::ReadFieldResult::InputEmpty | csv_core::ReadFieldResult::OutputFull => {}
            csv_core::ReadFieldResult::End => break,
            csv_core::ReadFieldResult::Field { .. } => {
                // What it read last, if anything, is the separator.
                length -= read.min(1);
                break;
            }
        }
    }
    let cell = String::from_utf8_lossy(&bytes);
    // The parser forgives a quote that is never closed, but over several lines that would hide whole rows.
    let quotes = |text: &str| text.matches('"').count();
    if cell.contains('\n') && quotes(&text[..length]) != 2 + 2 * quotes(&cell) {
        return Err(Fault::Unclosed('"'));
    }
    Ok((cell.trim().to_owned(), length))
}

fn unquoted_length(text: &str, separator: u8) -> usize {
    let mut depth = 0_isize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth -= 1,
            _ if byte == separator && depth <= 0 => return at,
            _ => {}
        }
    }
    text.len()
}
