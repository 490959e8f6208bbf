//! A table with named columns, as CSV, TSV or Markdown. A board fills one column, or a run such as `t0,t1,...`.

use super::fields::{self, Field, Purpose};
use super::found::Found;
use super::named;
use crate::notation::columns::split;
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::notation::marks::Dialect;
use crate::puzzle::Size;
use crate::report::Fault;

/// The first of these that a header has is its table's.
const SEPARATORS: [u8; 4] = *b"\t|;,";
/// A longer line is no header, and is not worth searching.
const MAX_HEADER_BYTES: usize = 10_000;
/// Fewer numbered columns than the cells of a 2x2 board are fields of their own.
const MIN_RUN: usize = 4;

#[derive(Clone)]
pub(crate) struct Header {
    separator: u8,
    columns: Vec<Column>,
    has_goal: bool,
}

/// One column, or a run of numbered ones.
#[derive(Clone)]
struct Column {
    name: String,
    purpose: Purpose,
    cells: usize,
}

impl Header {
    /// `None` unless the text names several columns, and one of them is for a board.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let separator = SEPARATORS.into_iter().find(|each| text.as_bytes().contains(each))?;
        if text.len() >= MAX_HEADER_BYTES || has_number(text) {
            return None;
        }
        let names = split(text, separator).ok()?;
        let has_same_stem =
            |one: &str, next: &str| one.trim_end_matches(char::is_numeric) == next.trim_end_matches(char::is_numeric);
        let mut columns = Vec::new();
        for run in names.chunk_by(|one, next| one != next && has_same_stem(one, next)) {
            if run.len() >= MIN_RUN {
                let purpose = match Purpose::of(&run[0]) {
                    Purpose::Other => Purpose::Board,
                    purpose => purpose,
                };
                columns.push(Column { name: run[0].to_string(), purpose, cells: run.len() });
            } else {
                for name in run {
                    columns.push(Column { name: name.to_string(), purpose: Purpose::of(name), cells: 1 });
                }
            }
        }
        let has_board = columns.iter().any(|column| column.purpose.may_be_start());
        let has_goal = columns.iter().any(|column| column.purpose == Purpose::Goal);
        let has_several = names.iter().filter(|name| !name.is_empty()).count() > 1;
        (has_board && has_several).then_some(Self { separator, columns, has_goal })
    }

    pub(crate) fn separator(&self) -> char {
        self.separator.into()
    }

    fn cells(&self) -> usize {
        self.columns.iter().map(|column| column.cells).sum()
    }

    /// Whether the line was meant as a row of this table.
    pub(crate) fn fits(&self, line: &Line) -> bool {
        let Ok(cells) = split(&line.text, self.separator) else { return true };
        cells.len() == self.cells() || self.has_goal && line.text.contains(self.separator())
    }

    /// `None` if the table has ended.
    pub(crate) fn read(&self, line: &Line, size: Option<Size>, dialect: &Dialect) -> Option<Vec<Found>> {
        let error = |fault| Some(vec![Found::new(line.number, Role::Unstated, Err(fault))]);
        let cells = match split(&line.text, self.separator) {
            Ok(cells) => cells,
            Err(fault) => return error(fault),
        };
        let ends_input = line.text.is_empty() && line.fault().is_some();
        let has_letters =
            || cells.iter().any(|cell| named::in_field(cell, size, dialect).is_some_and(|board| board.is_ok()));
        if line.is_remark && !has_letters() || ends_input {
            return None;
        }
        if cells.len() != self.cells() {
            // Read in any other way, the row would lose its goal.
            if self.has_goal && !line.after_gap {
                return error(Fault::FieldCount { found: cells.len(), wanted: self.cells() });
            }
            return None;
        }
        let mut fields = Vec::new();
        let mut unread = &cells[..];
        for column in &self.columns {
            let (own, rest) = unread.split_at(column.cells);
            fields.push(Field { name: &column.name, purpose: column.purpose, text: own.join(",") });
            unread = rest;
        }
        Some(fields::read(line, &fields, size, dialect))
    }
}

/// Whether some word begins with a digit. The 0 of `t0` does not count.
fn has_number(text: &str) -> bool {
    let mut words = text.split(|each: char| !each.is_ascii_alphanumeric() && each != '_');
    words.any(|word| word.starts_with(|first: char| first.is_ascii_digit()))
}
