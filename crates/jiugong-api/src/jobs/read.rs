//! Text that holds a start, and perhaps its goal.

use jiugong::{Board, Fault, Grid, Size, Skipped};
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::request::{BoardInput, CellFields, request};

request! {
    ReadRequest {
        /// One board, or a start and its goal.
        text: Option<BoardInput>,
        /// Width first, such as "4x3". It is needed only where the shape does not show.
        size: Option<Size>,
    }
    with {
        cells: CellFields,
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadRecord {
    pub size: String,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub start: Grid,
    #[cfg_attr(test, ts(type = "Array<Cell> | null"))]
    pub goal: Option<Grid>,
    #[serde(skip)]
    pub skipped: Vec<Skipped>,
}

pub(super) fn as_cells<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    board.tiles().serialize(serializer)
}

pub fn read(request: &ReadRequest) -> Result<ReadRecord, Error> {
    request.cells.marks()?;
    let in_text = |error: Error| error.in_setting("text");
    let text = request.text.as_ref().ok_or_else(|| in_text(Fault::NoBoard.into()))?;
    let start = text.pair(request.size, &request.cells).map_err(in_text)?;
    Ok(ReadRecord { size: start.grid.size().to_string(), start: start.grid, goal: start.goal, skipped: start.skipped })
}
