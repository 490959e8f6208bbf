//! A heuristic given as a file, in which each line has a board and then its value.

use std::collections::HashMap;

use jiugong::{Board, Cell, Grid, ReadError, Reader};

use crate::error::{Error, Origin};
use crate::messages::Cause;

/// By a board's cells.
pub(crate) type ValueTable = HashMap<Box<[u32]>, f64>;

/// The text is read once the size is known, since a flat board does not show its shape.
pub struct Values {
    pub text: String,
    /// `None` for the text of a field.
    pub origin: Option<Origin>,
}

impl Values {
    /// Its boards are of the size and the kind of `start`.
    pub(crate) fn read(&self, start: &Grid) -> Result<ValueTable, Error> {
        let mut table = HashMap::new();
        for (number, line) in (1..).zip(self.text.lines()) {
            let line = line.split('#').next().unwrap_or("").trim();
            let is_header = table.is_empty() && !line.contains(|each: char| each.is_ascii_digit());
            if !line.is_empty() && !is_header {
                add(&mut table, line, start).map_err(|error| self.located(error.at_line(number)))?;
            }
        }
        Ok(table)
    }

    pub(crate) fn located(&self, error: Error) -> Error {
        match &self.origin {
            Some(origin) => error.in_origin(origin.clone()),
            None => error.in_setting("values"),
        }
    }
}

fn add(table: &mut ValueTable, line: &str, start: &Grid) -> Result<(), Error> {
    let is_separator = |each: char| each.is_whitespace() || ",;:=".contains(each);
    let (board, value) = line.rsplit_once(is_separator).ok_or(Cause::NoValue)?;
    let value = value.trim_matches('"').parse().ok().filter(|value: &f64| value.is_finite());
    let value = value.ok_or(Cause::ValueIsNoNumber)?;
    let reader = |text| Reader::of_text(text).size(Some(start.size()));
    let trimmed = board.trim_end_matches(is_separator);
    let board = if Board::new(start.size(), start.codes().to_vec()).is_ok() {
        reader(trimmed).only().map(Grid::from)
    } else {
        // A last `=` may be a wall.
        reader(trimmed)
            .grids(true)
            .only()
            .or_else(|_| reader(board.trim_end_matches([' ', ',', ';', ':'])).grids(true).only())
    };
    let board = match board {
        Err(ReadError::Parse(error)) => return Err(Cause::BeforeValue { fault: error.fault }.into()),
        board => board?,
    };
    let differs = table.insert(board.codes().into(), value).is_some_and(|earlier| earlier.total_cmp(&value).is_ne());
    if differs { Err(Cause::SecondValue.into()) } else { Ok(()) }
}

/// The board that has these [codes](Grid::codes), with the size, the rules and the names of `start`.
pub(crate) fn with_codes(start: &Grid, codes: &[u32]) -> Grid {
    let cells: Vec<Cell> = codes.iter().copied().map(Cell::of_code).collect();
    Grid::new(start.size(), &cells).expect("they are a board's").like(start)
}
