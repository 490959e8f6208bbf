//! A board as a request gives it. Lists become cells directly, and only text meets the reader.

use jiugong::{Fault, Grid, Marks, Reader, Size, Skipped};

use super::field::Field;
use super::request;
use super::value::Value;
use crate::error::Error;
use crate::messages::Cause;

request! {
    /// How a board's cells are written.
    CellFields {
        /// Equal numbers are interchangeable tiles, and there may be several blanks.
        repeats: bool,
        /// What the boards have for a wall, such as "X", "#" or -1.
        wall: Option<Mark>,
        /// What the boards have for the blank, such as "o".
        blank: Option<Mark>,
    }
}

/// Text or a number.
#[derive(Clone)]
pub struct Mark(pub String);

impl Field for Mark {
    fn read(value: Value) -> Result<Self, Error> {
        Ok(Self(if value.number().is_some() { value.to_string() } else { String::read(value)? }))
    }

    #[cfg(test)]
    fn typescript() -> String {
        "string | number".to_owned()
    }
}

impl CellFields {
    pub fn marks(&self) -> Result<Marks, Error> {
        let mut marks = Marks::default();
        if let Some(Mark(mark)) = &self.wall {
            marks = marks.wall(mark).map_err(|fault| Error::from(fault).in_setting("wall"))?;
        }
        if let Some(Mark(mark)) = &self.blank {
            marks = marks.blank(mark).map_err(|fault| Error::from(fault).in_setting("blank"))?;
        }
        Ok(marks)
    }
}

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
    pub skipped: Vec<Skipped>,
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
    /// One board, or in text also a start and its goal.
    pub fn pair(&self, size: Option<Size>, cells: &CellFields) -> Result<Start, Error> {
        let marks = cells.marks()?;
        let grid = match self {
            Self::Text(text) => return from_text(text, size, marks, cells.repeats),
            Self::List(items) => from_list(items, size, &marks, cells.repeats)?,
            Self::Grid(grid) => grid.clone(),
        };
        if let Some(wanted) = size
            && wanted != grid.size()
        {
            return Err(Fault::OtherSize { found: grid.size(), wanted }.into());
        }
        Ok(Start { grid, goal: None, id: None, is_goal_assumed: false, skipped: Vec::new() })
    }

    /// A second board is refused, unless the text calls it the goal.
    pub fn start(&self, size: Option<Size>, cells: &CellFields) -> Result<Start, Error> {
        let start = self.pair(size, cells)?;
        if start.is_goal_assumed { Err(Fault::SeveralBoards.into()) } else { Ok(start) }
    }

    /// Any second board is refused.
    pub fn alone(&self, size: Option<Size>, cells: &CellFields) -> Result<Start, Error> {
        let start = self.pair(size, cells)?;
        if start.goal.is_some() { Err(Fault::SeveralBoards.into()) } else { Ok(start) }
    }

    pub fn grid(&self, size: Option<Size>, cells: &CellFields) -> Result<Grid, Error> {
        Ok(self.alone(size, cells)?.grid)
    }
}

fn from_text(text: &str, size: Option<Size>, marks: Marks, repeats: bool) -> Result<Start, Error> {
    let mut entries = Reader::of_text(text).size(size).marks(marks).grids(repeats);
    let first = entries.next().ok_or(Fault::NoBoard)??;
    let mut start =
        Start { grid: first.start, goal: first.goal, id: first.id, is_goal_assumed: false, skipped: first.skipped };
    for entry in entries {
        let entry = entry?;
        if start.goal.is_some() || entry.goal.is_some() {
            return Err(Cause::MoreThanAPair.into());
        }
        start.goal = Some(entry.start);
        start.is_goal_assumed = true;
        start.skipped.extend(entry.skipped);
    }
    match &start.goal {
        Some(goal) if goal.size() != start.grid.size() => {
            Err(Cause::SizesDiffer { start: start.grid.size(), goal: goal.size() }.into())
        }
        _ => Ok(start),
    }
}

fn from_list(items: &[Value], size: Option<Size>, marks: &Marks, repeats: bool) -> Result<Grid, Fault> {
    let (size, values) = match items.first() {
        Some(Value::List(first)) if matches!(first.first(), Some(Value::List(_))) => return Err(Fault::SeveralBoards),
        Some(Value::List(first)) => (Size::new(first.len(), items.len())?, cells_of_rows(items, first.len())?),
        _ => (flat_size(items.len(), size)?, items.iter().collect()),
    };
    Grid::from_words(size, values.into_iter().map(Value::word), marks, repeats)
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

fn shown(value: &Value) -> String {
    value.to_string().chars().take(40).collect()
}

#[cfg(test)]
mod tests {
    use jiugong::Board;
    use serde_json::json;

    use super::*;

    fn read(list: serde_json::Value) -> Result<String, String> {
        let grid = BoardInput::read(list.into()).and_then(|input| input.grid(None, &CellFields::default()));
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
            (json!([1, 2.5, 3, 0]), "\"2.5\" is not a tile"),
            (json!([1, "X", 2, 0]), "may be a wall or a blank"),
            (json!([1, "#", 2, 0]), "a # among the cells"),
            (json!([[[1, 2], [3, 0]], [[1, 2], [3, 0]]]), "several boards"),
        ] {
            assert!(read(list.clone()).unwrap_err().contains(cause), "{list}");
        }
    }
}
