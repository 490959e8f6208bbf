//! A board as a request gives it. Lists become cells directly, and only text meets the reader.

use jiugong::{Board, Cell, Fault, Grid, Reader, Size};

use super::field::Field;
use super::value::Value;
use crate::error::Error;
use crate::messages::Cause;

/// What stands for the blank in a list of numbers, besides 0, -1, null and NaN.
const BLANK_MARKS: [&str; 13] = ["", ".", "x", "X", "_", "*", "-", "-1", "None", "null", "nil", "NaN", "空"];

#[derive(Clone)]
pub enum BoardInput {
    Text(String),
    /// Cells, or rows of cells.
    List(Vec<Value>),
    Grid(Grid),
}

/// A board, with what its text says of it.
pub struct Start {
    pub grid: Grid,
    pub goal: Option<Grid>,
    pub id: Option<String>,
    /// Whether the goal is only a second board, which the text does not call one.
    pub is_goal_assumed: bool,
}

impl Field for BoardInput {
    fn read(value: Value) -> Result<Self, Error> {
        Ok(match value {
            Value::Text(text) => Self::Text(text),
            Value::Board(grid) => Self::Grid(grid),
            Value::List(items) if !is_all_text(&items) => Self::List(items),
            // Strings such as ["412", "5.3"] are text as someone typed it, and so is 123456780.
            other => Self::Text(other.to_string()),
        })
    }

    #[cfg(test)]
    fn typescript() -> String {
        "Board".to_owned()
    }
}

fn is_all_text(items: &[Value]) -> bool {
    items.iter().all(|item| match item {
        Value::Text(_) => true,
        Value::List(inner) => is_all_text(inner),
        _ => false,
    })
}

impl BoardInput {
    /// One board, or in text also a start and its goal. `repeats` allows equal tiles and several blanks.
    pub fn pair(&self, size: Option<Size>, repeats: bool) -> Result<Start, Error> {
        let grid = match self {
            Self::Text(text) => return from_text(text, size, repeats),
            Self::List(items) => from_list(items, size, repeats)?,
            Self::Grid(grid) => grid.clone(),
        };
        if let Some(wanted) = size
            && wanted != grid.size()
        {
            return Err(Fault::OtherSize { found: grid.size(), wanted }.into());
        }
        Ok(Start { grid, goal: None, id: None, is_goal_assumed: false })
    }

    /// A second board is refused, unless the text calls it the goal.
    pub fn start(&self, size: Option<Size>, repeats: bool) -> Result<Start, Error> {
        let start = self.pair(size, repeats)?;
        if start.is_goal_assumed { Err(Fault::SeveralBoards.into()) } else { Ok(start) }
    }

    /// Any second board is refused.
    pub fn grid(&self, size: Option<Size>, repeats: bool) -> Result<Grid, Error> {
        let start = self.pair(size, repeats)?;
        if start.goal.is_some() { Err(Fault::SeveralBoards.into()) } else { Ok(start.grid) }
    }
}

fn from_text(text: &str, size: Option<Size>, repeats: bool) -> Result<Start, Error> {
    let mut entries = Reader::of_text(text).size(size).grids(repeats);
    let first = entries.next().ok_or(Fault::NoBoard)??;
    let mut start = Start { grid: first.start, goal: first.goal, id: first.id, is_goal_assumed: false };
    for entry in entries {
        let entry = entry?;
        if start.goal.is_some() || entry.goal.is_some() {
            return Err(Cause::MoreThanAPair.into());
        }
        start.goal = Some(entry.start);
        start.is_goal_assumed = true;
    }
    match &start.goal {
        Some(goal) if goal.size() != start.grid.size() => {
            Err(Cause::SizesDiffer { start: start.grid.size(), goal: goal.size() }.into())
        }
        _ => Ok(start),
    }
}

fn from_list(items: &[Value], size: Option<Size>, repeats: bool) -> Result<Grid, Fault> {
    let (size, values) = match items.first() {
        Some(Value::List(first)) if matches!(first.first(), Some(Value::List(_))) => return Err(Fault::SeveralBoards),
        Some(Value::List(first)) => (Size::new(first.len(), items.len())?, cells_of_rows(items, first.len())?),
        _ => (flat_size(items.len(), size)?, items.iter().collect()),
    };
    let mut cells = values.iter().map(|value| cell(value)).collect::<Result<Vec<_>, _>>()?;
    renumber(&mut cells);
    let cells: Vec<Cell> = cells.into_iter().map(ListCell::into_cell).collect();
    let numbers: Vec<u32> = cells.iter().filter_map(|cell| cell.number()).collect();
    if numbers.len() == cells.len() && (!repeats || cells.len() != size.cells()) {
        return Ok(Board::new(size, numbers)?.into());
    }
    if !repeats && let Some(tile) = first_repeated(numbers) {
        return Err(Fault::Twice(tile));
    }
    Grid::new(size, &cells).ok_or(Fault::NoShape(cells.len()))
}

fn flat_size(count: usize, given: Option<Size>) -> Result<Size, Fault> {
    let side = count.isqrt();
    match given {
        Some(size) => Ok(size),
        None if side * side == count => Ok(Size::new(side, side)?),
        None => Err(Fault::NotSquare(count)),
    }
}

fn cells_of_rows(rows: &[Value], width: usize) -> Result<Vec<&Value>, Fault> {
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let Value::List(row) = row else { return Err(Fault::Stray(shown(row))) };
        if row.len() != width {
            return Err(Fault::Ragged { row: number, cells: row.len(), width, lacks_blank: false });
        }
        cells.extend(row);
    }
    Ok(cells)
}

/// A number stays apart from a blank that is marked, since 0 is then a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ListCell {
    Number(u32),
    Marked(Cell),
}

impl ListCell {
    fn into_cell(self) -> Cell {
        match self {
            Self::Number(0) => Cell::Blank,
            Self::Number(tile) => Cell::Tile(tile),
            Self::Marked(cell) => cell,
        }
    }
}

fn cell(value: &Value) -> Result<ListCell, Fault> {
    let number = match value {
        Value::Null | Value::Number(-1.0) => return Ok(ListCell::Marked(Cell::Blank)),
        Value::Number(number) if number.is_nan() => return Ok(ListCell::Marked(Cell::Blank)),
        Value::Text(text) => match text.trim() {
            "=" => return Ok(ListCell::Marked(Cell::Wall)),
            "?" => return Ok(ListCell::Marked(Cell::Free)),
            mark if BLANK_MARKS.contains(&mark) => return Ok(ListCell::Marked(Cell::Blank)),
            digits => digits.parse().ok(),
        },
        other => other.whole(),
    };
    match number {
        Some(number) if number <= Cell::HIGHEST_TILE.into() => Ok(ListCell::Number(number as u32)),
        _ => Err(Fault::NotATile(shown(value))),
    }
}

/// Takes the two other ways to number an ordinary board: from 1 with the highest as the blank, and from 0 with a mark.
fn renumber(cells: &mut [ListCell]) {
    let count = cells.len() as u32;
    let mut numbers = Vec::new();
    for cell in cells.iter() {
        if let ListCell::Number(number) = *cell {
            numbers.push(number);
        }
    }
    numbers.sort_unstable();
    let is_from_one = numbers.iter().copied().eq(1..=count);
    let is_from_zero = cells.contains(&ListCell::Marked(Cell::Blank)) && numbers.iter().copied().eq(0..count - 1);
    for cell in cells {
        match cell {
            ListCell::Number(number) if is_from_one && *number == count => *number = 0,
            ListCell::Number(number) if is_from_zero => *number += 1,
            _ => {}
        }
    }
}

fn first_repeated(mut numbers: Vec<u32>) -> Option<u32> {
    numbers.sort_unstable();
    numbers.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

fn shown(value: &Value) -> String {
    value.to_string().chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(list: serde_json::Value) -> Result<String, String> {
        let grid = BoardInput::read(list.into()).and_then(|input| input.grid(None, false));
        grid.map(|grid| grid.to_string()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_list_is_its_cells() {
        for (list, board) in [
            (json!([1, 2, 3, 0]), "1 2/3 0"),
            (json!([[1, 2, 3, 0]]), "1 2 3 0/"),
            (json!([[1], [0], [2]]), "1/0/2"),
            (json!([[1.0, 2.0], [null, 3.0]]), "1 2/0 3"),
            (json!([[1, "x"], [2, 3]]), "1 0/2 3"),
            (json!([1, 4, 2, 3]), "1 0/2 3"),
            (json!([0, -1, 1, 2]), "1 0/2 3"),
            (json!([[1, "="], ["?", 0]]), "1 =/? 0"),
            (json!(["412", "503"]), "4 1 2/5 0 3"),
        ] {
            assert_eq!(read(list.clone()).as_deref(), Ok(board), "{list}");
        }
    }

    #[test]
    fn a_row_that_looks_like_a_compact_board_stays_a_row() {
        let mut tiles: Vec<u32> = (0..1000).filter(|tile| ![102, 345].contains(tile)).collect();
        tiles.splice(6..6, [102, 345]);
        let rows: Vec<&[u32]> = tiles.chunks(2).collect();
        let board = Board::new(Size::new(2, 500).unwrap(), tiles.clone()).unwrap();
        assert_eq!(read(json!(rows)), Ok(board.to_string()));
    }

    #[test]
    fn a_faulty_list_names_its_cause() {
        for (list, cause) in [
            (json!([[1, 2, 3], [4, 0]]), "row 2 has 2 cells"),
            (json!([[1, 2], 3]), "3 stands outside the rows"),
            (json!([9, 1, 2, 3, 0]), "5 cells make no square"),
            (json!([1, 1, 2, 0]), "tile 1 appears twice"),
            (json!([1, 1, "=", 0]), "tile 1 appears twice"),
            (json!([1, 2.5, 3, 0]), "2.5 is not a tile"),
            (json!([[[1, 2], [3, 0]], [[1, 2], [3, 0]]]), "several boards"),
        ] {
            assert!(read(list.clone()).unwrap_err().contains(cause), "{list}");
        }
    }
}
