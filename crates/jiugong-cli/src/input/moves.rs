//! Moves given as an argument, a file or standard input.

use std::path::Path;

use jiugong::{Board, Move, MovesError, Notation};

use super::Source;
use crate::arguments::NotationName;
use crate::exit::Failure;

pub struct MovesText {
    pub text: String,
    pub notation: NotationName,
}

impl MovesText {
    /// Without a `notation`, text that has no letters names tiles, and any other the blank's direction.
    pub fn new(argument: &str, notation: Option<NotationName>) -> Result<Self, Failure> {
        let path = Path::new(argument);
        let is_file =
            argument == "-" || path.is_file() || path.extension().is_some_and(|extension| !extension.is_empty());
        let text = if is_file { Source::file(path.as_os_str()).text()? } else { argument.to_owned() };
        let only_numbers = text.contains(char::is_numeric) && !text.contains(char::is_alphabetic);
        Ok(Self {
            text,
            notation: notation.unwrap_or(if only_numbers { NotationName::Numbers } else { NotationName::Blank }),
        })
    }

    pub fn read(&self, start: &Board) -> Result<Vec<Move>, MovesError> {
        Notation::from(self.notation).read(start, &self.text)
    }
}

/// The board after the legal moves at the front, and how many those are.
pub fn replay(start: &Board, moves: impl IntoIterator<Item = Move>) -> (Board, usize) {
    let mut board = start.clone();
    let legal = moves.into_iter().take_while(|&step| board.slide(step).is_ok()).count();
    (board, legal)
}
