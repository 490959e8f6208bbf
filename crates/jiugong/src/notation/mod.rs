//! Boards and moves, to and from text. `docs/input.md` states the rules.
//!
//! Bytes are [`decode`]d and cut into [`statement`]s. A [`line`] parts each into [`label`]s and [`token`]s.
//! [`boards`] tries the [`forms`] on the lines in the [`window`], and the [`reader`] gives each start its goal.
//!
//! A form accounts for every token on the lines that it takes, or declines. What no form takes is an error, unless it
//! is a remark, which could not be a board or a row of one.

/// A regular expression, compiled when it is first used.
macro_rules! regex {
    ($($piece:expr),+) => {{
        static REGEX: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| regex_lite::Regex::new(&[$($piece),+].concat()).expect("the pattern is valid"))
    }};
}

mod boards;
mod decode;
mod forms;
mod label;
mod line;
mod moves;
mod reader;
mod shape;
mod statement;
mod token;
mod window;

pub use moves::{MovesError, Notation};
pub use reader::{Entry, Grids, Reader};
