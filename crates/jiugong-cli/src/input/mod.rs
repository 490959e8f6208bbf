//! From arguments, files and standard input to boards with their goals.

mod boards;
mod cases;
mod source;
mod stdin;

pub use boards::Boards;
pub use cases::{Cases, Chunk, goals};
pub use source::{Reading, Source, moves_in, own_values, set_encoding, values_in};
