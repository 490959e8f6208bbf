//! Text that holds a start, and perhaps its goal.

use jiugong::general::Grid;
use jiugong::{Board, Fault, Reader, Size};
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::messages::Cause;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadRecord {
    pub size: String,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub start: Grid,
    #[cfg_attr(test, ts(type = "Array<Cell> | null"))]
    pub goal: Option<Grid>,
    #[serde(skip)]
    pub id: Option<String>,
    /// Whether the goal is only a second board, which the text does not call one.
    #[serde(skip)]
    pub is_goal_assumed: bool,
}

pub(super) fn as_cells<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    board.tiles().serialize(serializer)
}

pub fn read(text: &str, size: Option<Size>, repeats: bool) -> Result<ReadRecord, Error> {
    let entries: Vec<_> = Reader::new(text.as_bytes()).size(size).grids(repeats).take(3).collect::<Result<_, _>>()?;
    let (is_goal_assumed, id) = (entries.len() > 1, entries.first().and_then(|entry| entry.id.clone()));
    let mut boards = entries.into_iter().flat_map(|entry| [entry.start].into_iter().chain(entry.goal));
    let (start, goal) = (boards.next().ok_or(Fault::NoBoard)?, boards.next());
    boards.next().map_or(Ok(()), |_| Err(Cause::MoreThanAPair))?;
    match goal.as_ref().map(Grid::size).filter(|&size| size != start.size()) {
        Some(goal) => Err(Cause::SizesDiffer { start: start.size(), goal }.into()),
        None => Ok(ReadRecord { size: start.size().to_string(), start, goal, id, is_goal_assumed }),
    }
}
