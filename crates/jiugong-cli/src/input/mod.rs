//! From arguments, files and standard input to boards with their goals.

mod cases;
mod source;
mod stdin;

pub use cases::{Cases, Chunk, any_goals, goals};
pub use source::{Source, moves_text, values_in};
