//! The three ways of writing moves.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use regex_lite::Captures;

use super::text::plain;
use crate::puzzle::{Board, Cell, Grid, Metric, Move, Slide};
use crate::report::{Fault, quoted};

/// More than any solution needs, and few enough that a run such as `R999999999` cannot fill memory.
const MAX_MOVES: usize = 100_000_000;

/// A way of writing moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The direction of the blank, a letter a step, as judges and courses write it: `LLDDRU`.
    #[default]
    Blank,
    /// The direction of the tile, with run lengths, as speedsolvers write it: `R2U2LD`.
    Tile,
    /// The numbers of the tiles that slide: `8 7 4 1`. Each may be followed by its direction: `8R 7R 4D 1D`.
    Numbers,
}

/// Why some text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovesError {
    /// The text is not in this notation.
    #[error("at character {position}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Where the fault is, counted from 1.
        position: usize,
        /// What it is.
        fault: Fault,
        /// The same, as an English sentence.
        cause: String,
    },
    /// A tile was named that is not next to the blank at that point.
    #[error("move {}: tile {tile} is not next to the blank", before.len() + 1)]
    #[non_exhaustive]
    Unreachable {
        /// The tile.
        tile: u32,
        /// The moves up to there.
        before: Vec<Move>,
    },
}

impl Notation {
    /// Writes `moves`, which are played from `start`. Tile numbers end at the first move that is illegal.
    pub fn write(self, start: &Board, moves: &[Move]) -> String {
        self.write_with(moves, || {
            let mut board = start.clone();
            moves.iter().map_while(move |&step| board.slide(step).ok())
        })
    }

    /// The same for a general board. If it has several blanks, diagonals or links, every notation writes a move as the
    /// tile's cell and the blank's, counted from 0: `4>5 3>4`.
    pub fn write_slides(self, start: &Grid, slides: &[Slide]) -> String {
        let steps: Option<Vec<Move>> = slides.iter().map(|&slide| start.step(slide)).collect();
        let Some(steps) = steps.filter(|_| start.has_directions()) else {
            return slides.iter().map(|Slide { from, to }| format!("{from}>{to}")).collect::<Vec<_>>().join(" ");
        };
        self.write_with(&steps, || {
            let mut grid = start.clone();
            slides.iter().map_while(move |&slide| grid.slide(slide)).map(|tile| start.label(Cell::Tile(tile)))
        })
    }

    fn write_with<Tiles: Iterator<Item: Display>>(self, moves: &[Move], tiles: impl FnOnce() -> Tiles) -> String {
        let mut text = String::with_capacity(moves.len());
        match self {
            Self::Blank => {
                // As bytes, they are written without a test for each.
                let mut letters = text.into_bytes();
                letters.extend(moves.iter().map(|step| step.letter() as u8));
                return String::from_utf8(letters).expect("the letters are ASCII");
            }
            Self::Tile => {
                for run in moves.chunk_by(PartialEq::eq) {
                    text.push(run[0].opposite().letter());
                    if run.len() > 1 {
                        let _ = write!(text, "{}", run.len());
                    }
                }
            }
            Self::Numbers => {
                for tile in tiles() {
                    let _ = write!(text, "{}{tile}", if text.is_empty() { "" } else { " " });
                }
            }
        }
        text
    }

    /// How some moves are most likely written: as tiles if they begin with a number, and else as the blank's directions.
    pub fn of(text: &str) -> Self {
        let text = Self::bare(text);
        let mut scanner = Scanner::new(&text);
        if scanner.more() && scanner.number().1 > 0 { Self::Numbers } else { Self::Blank }
    }

    /// Only the moves in some text. Comments, and the numbers of steps as in `1. D 2. R`, become as many spaces.
    pub fn bare(text: &str) -> Cow<'_, str> {
        let spaces = |found: &str| " ".repeat(found.chars().count());
        let mut text = plain(text);
        if text.contains(['#', '/']) {
            text = regex!(r"(?:#|//).*").replace_all(&text, |found: &Captures| spaces(&found[0])).into_owned().into();
        }
        if regex!(r"^\s*1[.):] *[^\s\d]|^\s*1[.):] +\d").is_match(&text) {
            let mut step = 1_usize;
            let unnumbered = regex!(r"(\d+)[.):]").replace_all(&text, |found: &Captures| {
                if found[1].parse() != Ok(step) {
                    return found[0].to_owned();
                }
                step += 1;
                spaces(&found[0])
            });
            text = unnumbered.into_owned().into();
        }
        text
    }

    /// Reads moves that are played from `start`, and returns the blank's steps. Case, punctuation and comments do not
    /// matter. Both kinds of letters may carry run lengths, or be spelt out as `up`, `向上` or `↑`. Letters are not
    /// checked against the board.
    ///
    /// # Errors
    /// If the text is malformed, or names a tile that cannot move.
    pub fn read(self, start: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        let text = Self::bare(text);
        let mut scanner = Scanner::new(&text);
        match self {
            Self::Blank => scanner.letters(),
            Self::Tile => Ok(scanner.letters()?.into_iter().map(Move::opposite).collect()),
            Self::Numbers => scanner.numbers(start.clone()),
        }
    }

    /// Reads moves that are played from a general board. It returns those before the first that is
    /// not legal, and how many there are in all. With several blanks, or written as `4>5` or `[[4,5],[3,4]]`,
    /// a move is the tile's cell and the blank's.
    ///
    /// # Errors
    /// If the text is malformed, or a number names two tiles that could slide.
    pub fn read_slides(self, start: &Grid, text: &str) -> Result<(Vec<Slide>, usize), MovesError> {
        let text = Self::bare(text);
        let mut scanner = Scanner::new(&text);
        let mut ahead = scanner;
        let is_tile_and_direction = ahead.take_number().is_some() && ahead.more() && ahead.take_direction().is_some();
        let has_pairs = !start.has_directions() && regex!(r"^\s*\d+\s*>").is_match(&text);
        let may_be_pairs = start.only_blank().is_none() || has_pairs || regex!(r"^\s*\[\s*[\[(]").is_match(&text);
        let are_pairs = may_be_pairs && !is_tile_and_direction;
        if are_pairs || self == Self::Numbers {
            return scanner.slides(start.clone(), are_pairs);
        }
        let turned = |step: Move| if self == Self::Tile { step.opposite() } else { step };
        let steps: Vec<Move> = scanner.letters()?.into_iter().map(turned).collect();
        Ok((start.slides(&steps), steps.len()))
    }
}

/// For each move, in the order of `Move::ALL`. A word comes before its first letter, which would match too.
const WORDS: [&[&str]; 4] = [
    &["down", "d", "下", "↓", "⬇"],
    &["left", "l", "左", "←", "⬅"],
    &["right", "r", "右", "→", "➡"],
    &["up", "u", "上", "↑", "⬆"],
];
/// These say nothing, and nor do the words around a direction in `向上移动` or `往左2步`.
const SEPARATORS: &str = ",;[]()\"'->向往朝移动步格";

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Whether `→` only parts the moves, as in `L → U` or `5 → 8`.
    is_arrow_a_separator: bool,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let is_between = !text.trim_start().starts_with('→') && !text.trim_end().ends_with('→');
        let is_arrow_a_separator = text.contains('→')
            && !text.contains(['←', '↑', '↓', '⬅', '⬆', '⬇'])
            && (text.contains(char::is_alphabetic) || is_between && text.contains(char::is_numeric));
        Self { text, at: 0, is_arrow_a_separator }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips separators. False at the end of the text.
    fn more(&mut self) -> bool {
        while let Some(next) = self.rest().chars().next() {
            let is_separator = match next {
                '→' => self.is_arrow_a_separator,
                '.' => self.is_full_stop(),
                _ => !next.is_ascii_alphanumeric() && (next.is_whitespace() || SEPARATORS.contains(next)),
            };
            if !is_separator {
                return true;
            }
            self.at += next.len_utf8();
        }
        false
    }

    /// After a number, a point that has more on its line may be that of a fraction, or of a step's number.
    fn is_full_stop(&self) -> bool {
        let after = self.rest()[1..].trim_start_matches([' ', '\t']);
        !self.text[..self.at].ends_with(char::is_numeric) || after.is_empty() || after.starts_with('\n')
    }

    fn fault(&self, fault: fn(String) -> Fault) -> MovesError {
        let position = self.text[..self.at].chars().count() + 1;
        let fault = fault(quoted(self.rest()));
        MovesError::Malformed { position, cause: fault.to_string(), fault }
    }

    /// The number that comes next, and its length.
    fn number(&self) -> (Option<u32>, usize) {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        (self.rest()[..digits].parse().ok(), digits)
    }

    /// Takes the letter or the word that comes next, if it names a direction.
    fn take_direction(&mut self) -> Option<Move> {
        for (step, words) in Move::ALL.into_iter().zip(WORDS) {
            for &word in words {
                if self.rest().get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word)) {
                    self.at += word.len();
                    return Some(step);
                }
            }
        }
        None
    }

    fn letters(&mut self) -> Result<Vec<Move>, MovesError> {
        // Quotes are skipped, but one that opens nothing is a cuber's mark for the inverse.
        if let Some(at) = self.text.find('\'')
            && self.text[..at].ends_with(char::is_alphanumeric)
        {
            self.at = at;
            return Err(self.fault(Fault::Prime));
        }
        let mut moves = Vec::new();
        while self.more() {
            let step = self.take_direction().ok_or_else(|| self.fault(Fault::NotAMove))?;
            self.at = self.text.len() - self.rest().trim_start_matches(['移', '动']).len();
            let (count, digits) = match self.number() {
                (_, 0) => (1, 0),
                (Some(count @ 1..), digits) if moves.len() + count as usize <= MAX_MOVES => (count as usize, digits),
                _ => return Err(self.fault(Fault::NotARunLength)),
            };
            self.at += digits;
            moves.resize(moves.len() + count, step);
        }
        Ok(moves)
    }

    fn slides(&mut self, mut grid: Grid, are_pairs: bool) -> Result<(Vec<Slide>, usize), MovesError> {
        let mut slides = Vec::new();
        let mut count = 0;
        while self.more() {
            // After a move that is not legal, the rest are only counted.
            let is_playing = slides.len() == count;
            let slide = if are_pairs { Some(self.pair()?) } else { self.slide_of_tile(&grid, is_playing)? };
            if is_playing
                && let Some(slide) = slide
                && grid.slide(slide).is_some()
            {
                slides.push(slide);
            }
            count += 1;
        }
        Ok((slides, count))
    }

    /// Takes the number that comes next.
    fn take_number(&mut self) -> Option<u32> {
        self.more();
        let (number, digits) = self.number();
        self.at += digits;
        number
    }

    /// A tile's cell and the blank's.
    fn pair(&mut self) -> Result<Slide, MovesError> {
        let began = *self;
        match (self.take_number(), self.take_number()) {
            (Some(from), Some(to)) => Ok(Slide { from: from as usize, to: to as usize }),
            _ => Err(began.fault(Fault::NotASlide)),
        }
    }

    /// Takes a tile's number, and the direction after it if there is one. That comes back as the blank's step.
    fn take_tile(&mut self) -> Option<(u32, Option<Move>)> {
        let tile = self.take_number()?;
        self.more();
        Some((tile, self.take_direction().map(Move::opposite)))
    }

    /// Takes a tile's letter, and gives its number.
    fn take_name(&mut self, grid: &Grid) -> Option<(u32, Option<Move>)> {
        let name = self.rest().chars().next()?;
        let place = grid.names().binary_search(&name).ok()?;
        self.at += name.len_utf8();
        Some((place as u32 + 1, None))
    }

    /// The slide of the tile whose number comes next, if it has one. If `must_be_clear`, it may not have two.
    fn slide_of_tile(&mut self, grid: &Grid, must_be_clear: bool) -> Result<Option<Slide>, MovesError> {
        let began = *self;
        let is_on_board = |&(tile, _): &(u32, _)| grid.cells().any(|cell| cell == Cell::Tile(tile));
        let (tile, stated) = self
            .take_name(grid)
            .or_else(|| self.take_tile())
            .filter(is_on_board)
            .ok_or_else(|| began.fault(Fault::NotOnTheBoard))?;
        let mut legal = grid.moves(Metric::SingleTile).concat();
        legal.retain(|slide| grid.at(slide.from) == Cell::Tile(tile));
        if legal.is_empty() || !must_be_clear {
            return Ok(None);
        }
        legal.retain(|slide| stated.is_none_or(|step| Some(step) == grid.step(*slide)));
        match legal[..] {
            [] => Err(began.fault(Fault::OtherDirection)),
            [slide] => Ok(Some(slide)),
            _ => Err(began.fault(Fault::WhichTile)),
        }
    }

    fn numbers(&mut self, mut board: Board) -> Result<Vec<Move>, MovesError> {
        let mut moves = Vec::new();
        while self.more() {
            let began = *self;
            let size = board.size();
            let is_tile = |&(tile, _): &(u32, _)| (1..size.cells()).contains(&(tile as usize));
            let (tile, stated) = self.take_tile().filter(is_tile).ok_or_else(|| began.fault(Fault::NotOnTheBoard))?;
            let blank = board.blank();
            let holds_tile = |&step: &Move| size.neighbour(blank, step).is_some_and(|cell| board.tiles()[cell] == tile);
            let Some(step) = Move::ALL.into_iter().find(holds_tile) else {
                return Err(MovesError::Unreachable { tile, before: moves });
            };
            if stated.is_some_and(|stated| stated != step) {
                return Err(began.fault(Fault::OtherDirection));
            }
            board.slide(step).expect("the tile is next to the blank");
            moves.push(step);
        }
        Ok(moves)
    }
}
