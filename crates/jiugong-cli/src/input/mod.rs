//! From arguments, files and standard input to boards with their goals.

mod cases;
mod goal;
mod moves;
mod source;
mod stdin;

pub use cases::{Case, Cases, Chunk, Invalid};
pub use goal::Goals;
pub use moves::{MovesText, replay};
pub use source::Source;
