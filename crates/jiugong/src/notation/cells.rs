//! What the cells of a board mean, once its shape is known. Which is the blank is settled here, for every form.

use rustc_hash::FxHashSet;

use super::marks::Marks;
use super::text::plain;
use super::token::Token;
use crate::puzzle::{Board, BoardError, Cell, Grid, Problem, Size};
use crate::report::{Fault, quoted};

impl Grid {
    /// The board whose cells these are, row by row. Each is written as a [`Reader`](crate::Reader) takes it, and
    /// `repeats` allows equal tiles and several blanks.
    ///
    /// # Errors
    /// If a word is no cell, or the cells make no board of this size.
    pub fn from_words(
        size: Size,
        words: impl IntoIterator<Item = impl AsRef<str>>,
        marks: &Marks,
        repeats: bool,
    ) -> Result<Self, Fault> {
        let marks = &marks.with_names();
        let token = |word: &str| Token::marked(plain(word).trim(), marks).ok_or_else(|| Fault::NotATile(quoted(word)));
        let tokens = words.into_iter().map(|word| token(word.as_ref())).collect::<Result<Vec<_>, _>>()?;
        if tokens.len() != size.cells() {
            return Err(BoardError::CellCount { size, found: tokens.len() }.into());
        }
        any_board(size, &tokens, false, repeats)
    }

    /// Why it will not do where only a [`Board`] does, or `None` if it is one.
    pub fn why_not_ordinary(&self) -> Option<Fault> {
        if self.is_ordinary() {
            return None;
        }
        if self.has_twists() {
            return Some(Fault::NotOrdinary);
        }
        let numbers: Option<Vec<u32>> = self.cells().map(Cell::number).collect();
        Some(match numbers.map(|numbers| Board::new(self.size(), numbers)) {
            Some(Err(error @ BoardError::TooHigh { .. })) => error.into(),
            _ => Fault::NotOrdinary,
        })
    }
}

pub(super) fn any_board(size: Size, tokens: &[Token], is_compact: bool, may_repeat: bool) -> Result<Grid, Fault> {
    let has_numbers = tokens.iter().any(|token| matches!(token, Token::Number(1..)));
    if !has_numbers && tokens.iter().any(|token| matches!(token, Token::Letter(_))) {
        return named(size, tokens, may_repeat);
    }
    if may_repeat || tokens.iter().any(|token| token.is_general()) {
        return general(size, tokens, may_repeat);
    }
    let error = match ordinary(size, tokens, is_compact) {
        Ok(board) => return Ok(board.into()),
        Err(error) => error,
    };
    if let Some(mark) = second_blank(tokens).filter(|mark| mark.may_be_wall()) {
        return Err(Fault::WallOrBlank(quoted(&mark.to_string())));
    }
    if tokens.iter().any(|token| token.is_blank()) {
        check_letters(tokens, tokens.len() - 1)?;
    }
    // As when the first piece of a picture is taken out, and the others keep their numbers. It needs a goal of its own.
    let is_other_tile_out = matches!(error, BoardError::TooHigh { missing: 1.., .. })
        && tokens.iter().all(|token| token.value() as usize <= tokens.len())
        && tokens.len() <= Problem::MAX_CELLS;
    if is_other_tile_out && let Ok(grid) = general(size, tokens, false) {
        return Ok(grid);
    }
    Err(error.into())
}

/// Its tiles are letters, which are numbered in the order of their code points. An `x` or a `空` is one of them if the
/// board has another mark for the blank, or a free cell.
fn named(size: Size, tokens: &[Token], may_repeat: bool) -> Result<Grid, Fault> {
    let has_other_mark =
        tokens.iter().any(|&token| token == Token::Free || token.is_blank() && token.letter().is_none());
    let name = |token: Token| token.letter().filter(|_| has_other_mark || !token.is_blank());
    let mut names: Vec<char> = tokens.iter().copied().filter_map(name).collect();
    names.sort_unstable();
    if let Some(pair) = names.windows(2).find(|pair| !may_repeat && pair[0] == pair[1]) {
        return Err(Fault::NameTwice(pair[0]));
    }
    names.dedup();
    let numbered = |&token: &Token| match name(token) {
        Some(name) => Token::Number(1 + names.partition_point(|&other| other < name) as u32),
        None => token,
    };
    let tokens: Vec<Token> = tokens.iter().map(numbered).collect();
    Ok(general(size, &tokens, may_repeat)?.with_names(names))
}

pub(super) fn ordinary(size: Size, tokens: &[Token], is_compact: bool) -> Result<Board, BoardError> {
    let blanks = tokens.iter().filter(|token| token.is_blank()).count();
    let letters = tokens.iter().filter(|token| matches!(token, Token::Letter(_))).count();
    let read =
        |tile: &dyn Fn(Token) -> u32| Board::new(size, tokens.iter().map(|&token| tile(token)).collect::<Vec<_>>());
    let is_symbol = |token: Token| matches!(token, Token::Sign(_) | Token::NamedBlank) && !token.may_be_wall();
    match (blanks, letters) {
        // The highest number is the blank.
        (0, 0) => read(&|token| if token.value() as usize == tokens.len() { 0 } else { token.value() }),
        // The lone letter is the blank.
        (0, 1) => read(&|token| if let Token::Letter(_) = token { 0 } else { token.value() }),
        // Beside a symbol for the blank, 0 is the first tile. In a compact word it is more likely a slip.
        (2, 0) if tokens.contains(&Token::Number(0)) && tokens.iter().copied().any(is_symbol) => {
            let from_zero = |token: Token| if is_symbol(token) { 0 } else { token.value().saturating_add(1) };
            if is_compact && !tokens.contains(&Token::NamedBlank) {
                return read(&Token::value);
            }
            read(&from_zero).or_else(|_| read(&Token::value))
        }
        _ => read(&Token::value),
    }
}

/// A general board is taken as it is written. Any cells make one, so a mark that was meant otherwise must be caught here.
fn general(size: Size, tokens: &[Token], may_repeat: bool) -> Result<Grid, Fault> {
    let cells = tokens.iter().map(|token| token.cell()).collect::<Result<Vec<_>, _>>()?;
    if let Some(mark) = second_blank(tokens) {
        return Err(if mark == Token::Empty {
            Fault::EmptyEdge
        } else {
            Fault::WallOrBlank(quoted(&mark.to_string()))
        });
    }
    let mut seen = FxHashSet::default();
    for number in cells.iter().filter_map(|cell| cell.number()) {
        if !seen.insert(number) && !may_repeat {
            return Err(Fault::Twice(number));
        }
    }
    // Letters count on from 10, and only a wall or a free cell may stand for a number that is left out.
    if tokens.iter().any(|token| matches!(token, Token::Number(1..))) {
        seen.remove(&0);
        check_letters(tokens, seen.len() + tokens.iter().filter(|token| token.is_general()).count())?;
    }
    Ok(Grid::of(size, cells))
}

fn check_letters(tokens: &[Token], highest_tile: usize) -> Result<(), Fault> {
    match tokens.iter().find(|token| matches!(token, Token::Letter(_)) && token.value() as usize > highest_tile) {
        Some(letter) => Err(Fault::NotATile(quoted(&letter.to_string()))),
        None => Ok(()),
    }
}

/// If the blanks are written in two ways, the one that is more likely something else. Naming one as the blank
/// settles it, unless the other is often a wall.
fn second_blank(tokens: &[Token]) -> Option<Token> {
    let mut blanks = tokens.iter().copied().filter(|&token| token.is_blank() && token != Token::NamedBlank);
    let first = blanks.next()?;
    match blanks.find(|&other| other != first) {
        Some(other) if other.may_be_wall() || first == Token::Number(0) => Some(other),
        Some(_) => Some(first),
        None => Some(first).filter(|first| first.may_be_wall() && tokens.contains(&Token::NamedBlank)),
    }
}
