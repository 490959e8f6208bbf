//! A board, a solution or a search tree to look at.

mod animation;
mod digits;
mod look;
mod scene;
mod strip;
mod svg;
mod tree;

pub use animation::{MOST_GIF_SPEED, gif};
pub use scene::{Scene, Step};
pub use strip::strip;
pub use svg::board;
pub use tree::tree;
