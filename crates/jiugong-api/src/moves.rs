//! Moves as a user gives them.

use jiugong::{Goal, Grid, Move, MovesError, Notation, Size, Slide};

use crate::context::Context;
use crate::error::Error;
use crate::messages::Cause;

/// What reading, replaying and reviewing one move takes at most.
pub(crate) const BYTES_PER_MOVE: u64 = 96;

#[derive(Clone, Copy, Debug)]
pub struct MovesText<'a> {
    pub text: &'a str,
    /// The one that the user named.
    pub notation: Option<Notation>,
}

impl MovesText<'_> {
    /// The text shows it, unless one is named. `5U 8L` has the tiles' directions, but it is the tiles that are read.
    pub fn notation(self) -> Notation {
        match (self.notation, Notation::of(self.text)) {
            (None, shown) | (Some(Notation::Tile), shown @ Notation::Numbers) => shown,
            (Some(named), _) => named,
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        Notation::bare(self.text).trim().is_empty()
    }

    /// The moves, if all are legal on this board.
    pub fn slides(self, start: &Grid) -> Result<Vec<Slide>, Error> {
        let (slides, count) = self.notation().read_slides(start, self.text)?;
        if slides.len() == count {
            return Ok(slides);
        }
        let number = slides.len() + 1;
        if start.is_ordinary() && self.notation() != Notation::Numbers {
            Err(Cause::OffTheBoard { number }.into())
        } else {
            Err(Cause::CannotSlide { number }.into())
        }
    }

    /// The tile that this move names, counted from 0.
    pub(crate) fn tile(self, index: usize) -> Option<u32> {
        numbers(&Notation::bare(self.text)).nth(index)?.parse().ok()
    }

    /// The context without the memory for these moves. Run lengths let a few bytes ask for much.
    pub(crate) fn make_room(self, context: &Context) -> Result<Context, Error> {
        let text = Notation::bare(self.text);
        let moves = if self.notation() == Notation::Numbers {
            numbers(&text).count() as u64
        } else {
            let runs: u64 = numbers(&text).filter_map(|run| run.parse::<u32>().ok()).map(u64::from).sum();
            runs + text.matches(|each: char| each.is_alphabetic() || !each.is_ascii()).count() as u64
        };
        context.after_spending(moves.saturating_mul(BYTES_PER_MOVE))
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| !each.is_numeric()).filter(|number| !number.is_empty())
}

/// Letters, which are read without a look at the board.
pub(crate) fn steps(text: &str, notation: Notation) -> Result<Vec<Move>, MovesError> {
    let any_board = Goal::Standard.board(Size::new(2, 2).expect("that is a size"));
    notation.read(&any_board, text)
}

/// The blank's letters.
pub fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

/// The board after these legal slides.
pub(crate) fn after(start: &Grid, slides: &[Slide]) -> Grid {
    let mut board = start.clone();
    for &slide in slides {
        board.slide(slide);
    }
    board
}

/// The tile that a move slides, or the one to push if it slides several.
pub(crate) fn pushed_tile(board: &Grid, slides: &[Slide]) -> Option<u32> {
    board.at(slides.last()?.from).number()
}
