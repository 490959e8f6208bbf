//! A board, a solution, a search tree or a chart to look at.

mod animation;
mod chart;
mod digits;
mod look;
mod names;
mod painter;
mod scene;
mod strip;
mod svg;
mod tree;

pub use animation::{MAX_GIF_SPEED, gif};
pub(crate) use chart::chart;
pub use scene::{Scene, Step};
pub use strip::strip;
pub use svg::board;
pub(crate) use tree::tree;
