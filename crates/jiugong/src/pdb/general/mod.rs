//! Pattern databases for general boards: a byte for each placement of a few classes of tiles, on any graph.

mod build;
mod pattern;
mod table;

pub(crate) use pattern::{GeneralPattern, Members, Shape};
pub(crate) use table::GeneralTable;
