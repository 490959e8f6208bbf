//! Boards and moves, to and from text. `docs/input.md` states the rules.
//!
//! Bytes are [`decode`]d, cut into lines of [`text`], and gathered into [`statement`]s. A [`line`] parts each
//! statement into [`label`]s and [`token`]s. [`boards`] tries the [`forms`] on the lines in the [`window`], [`pairs`]
//! gives each start its goal, and the [`reader`] hands them over. Every form ends in [`shape`] and then [`cells`].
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
mod cells;
mod columns;
mod decode;
mod forms;
mod hash;
mod label;
mod line;
mod marks;
mod moves;
mod pairs;
mod reader;
mod shape;
mod statement;
mod text;
mod token;
mod window;

pub use decode::{Encoding, read_text};
pub use label::Skipped;
pub use marks::Marks;
pub use moves::{MovesError, Notation};
pub use pairs::Entry;
pub use reader::Reader;
