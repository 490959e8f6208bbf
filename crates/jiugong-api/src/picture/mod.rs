//! A solution to look at: as an SVG strip, or as an animated GIF.

mod animation;
mod digits;
mod look;
mod scene;
mod strip;

pub use animation::{MOST_GIF_SPEED, gif};
pub use scene::{Scene, Step};
pub use strip::strip;
