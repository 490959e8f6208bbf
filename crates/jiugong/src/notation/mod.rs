//! Boards and moves, to and from text. `docs/input.md` states the rules.
//!
//! Text passes through four layers, each of which knows only the one before:
//! [`lines`] decodes bytes, [`piece`] says what each line could be, [`boards`] decides which lines
//! make a board, and [`reader`] gives boards their goals.

mod boards;
mod body;
mod brackets;
mod clean;
mod lines;
mod moves;
mod piece;
mod quick;
mod reader;
mod record;
mod row;
mod shape;
mod title;
mod window;

pub use moves::{MovesError, Notation};
pub use reader::{Entry, ParseError, ReadError, Reader};
