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
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<String>,
    pub size: String,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub start: Grid,
    #[cfg_attr(test, ts(type = "Array<Cell> | null"))]
    pub goal: Option<Grid>,
    /// The tiles' letters, for tile 1 first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub names: Option<Vec<char>>,
    /// In an image: the cells that a person should check, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub doubtful: Option<Vec<usize>>,
    /// In an image: the board's corners, clockwise from the top left, as shares of its width and height.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub corners: Option<[[f32; 2]; 4]>,
    /// In an image: any further boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub others: Option<Vec<ReadRecord>>,
    #[serde(skip)]
    pub skipped: Vec<Skipped>,
}

impl ReadRecord {
    pub fn new(start: Grid, mut goal: Option<Grid>) -> Result<Self, Error> {
        // Its letters must have the start's numbers.
        if let Some(lettered) = goal.take_if(|goal| !goal.names().is_empty()) {
            goal = Some(Problem::new(start.clone(), lettered).map_err(Fault::Problem)?.goal().clone());
        }
        Ok(Self::of_grids(start, goal))
    }

    pub(super) fn of_grids(start: Grid, goal: Option<Grid>) -> Self {
        Self {
            id: None,
            size: start.size().to_string(),
            names: names(&start),
            start,
            goal,
            doubtful: None,
            corners: None,
            others: None,
            skipped: Vec::new(),
        }
    }
}

pub fn read(request: &ReadRequest) -> Result<ReadRecord, Error> {
    request.cells.marks()?;
    let in_text = |error: Error| error.in_setting("text");
    let text = request.text.as_ref().ok_or_else(|| in_text(Fault::NoBoard.into()))?;
    let start = text.pair(request.size, &request.cells).map_err(in_text)?;
    Ok(ReadRecord { id: start.id, skipped: start.skipped, ..ReadRecord::new(start.grid, start.goal).map_err(in_text)? })
}
