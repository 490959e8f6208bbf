//! Text that holds a start, and perhaps its goal.

use jiugong::{Fault, Grid, Problem, Size, Skipped};
use serde::Serialize;

use crate::error::Error;
use crate::record::names;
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
    /// The tiles' letters, for tile 1 first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub names: Option<Vec<char>>,
    #[serde(skip)]
    pub skipped: Vec<Skipped>,
}

pub fn read(request: &ReadRequest) -> Result<ReadRecord, Error> {
    request.cells.marks()?;
    let in_text = |error: Error| error.in_setting("text");
    let text = request.text.as_ref().ok_or_else(|| in_text(Fault::NoBoard.into()))?;
    let start = text.pair(request.size, &request.cells).map_err(in_text)?;
    let goal = match start.goal {
        // Its letters must have the start's numbers.
        Some(goal) if !goal.names().is_empty() => Some(
            Problem::new(start.grid.clone(), goal)
                .map_err(|error| in_text(Fault::Problem(error).into()))?
                .goal()
                .clone(),
        ),
        goal => goal,
    };
    let size = start.grid.size().to_string();
    Ok(ReadRecord { size, names: names(&start.grid), start: start.grid, goal, skipped: start.skipped })
}
