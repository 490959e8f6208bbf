//! The three ways of writing moves.

use std::fmt::Write;

use super::token::plain;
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
    /// The numbers of the tiles that slide: `8 7 4 1`.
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

    /// The same for a general board. If it has several blanks, every notation writes a move as the
    /// tile's cell and the blank's, counted from 0: `4>5 3>4`.
    pub fn write_slides(self, start: &Grid, slides: &[Slide]) -> String {
        if start.only_blank().is_none() {
            return slides.iter().map(|Slide { from, to }| format!("{from}>{to}")).collect::<Vec<_>>().join(" ");
        }
        self.write_with(&slides.iter().map(|slide| slide.step(start.size())).collect::<Vec<_>>(), || {
            let mut grid = start.clone();
            slides.iter().map_while(move |&slide| grid.slide(slide))
        })
    }

    fn write_with<Tiles: Iterator<Item = u32>>(self, moves: &[Move], tiles: impl FnOnce() -> Tiles) -> String {
        let mut text = String::with_capacity(moves.len());
        match self {
            Self::Blank => text.extend(moves.iter().map(|step| step.letter())),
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

    /// Reads moves that are played from `start`, and returns the blank's steps. Case, spaces, commas,
    /// brackets and quotes do not matter. Both kinds of letters may carry run lengths, or be spelt out as
    /// `up`, `down`, `left`, `right` or `上下左右`. Letters are not checked against the board.
    ///
    /// # Errors
    /// If the text is malformed, or names a tile that cannot move.
    pub fn read(self, start: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        let mut scanner = Scanner { text: &plain(text), at: 0 };
        match self {
            Self::Blank => scanner.letters(),
            Self::Tile => Ok(scanner.letters()?.into_iter().map(Move::opposite).collect()),
            Self::Numbers => scanner.numbers(start.clone()),
        }
    }

    /// Reads moves that are played from a general board. It returns those before the first that is
    /// not legal, and how many there are in all. With several blanks, or in a list of pairs such as `[[4,5],[3,4]]`,
    /// a move is the tile's cell and the blank's.
    ///
    /// # Errors
    /// If the text is malformed, or a number names two tiles that could slide.
    pub fn read_slides(self, start: &Grid, text: &str) -> Result<(Vec<Slide>, usize), MovesError> {
        let mut scanner = Scanner { text: &plain(text), at: 0 };
        let are_pairs = start.only_blank().is_none() || regex!(r"^\s*\[\s*[\[(]").is_match(scanner.text);
        if are_pairs || self == Self::Numbers {
            return scanner.slides(start.clone(), are_pairs);
        }
        let turned = |step: Move| if self == Self::Tile { step.opposite() } else { step };
        let steps: Vec<Move> = scanner.letters()?.into_iter().map(turned).collect();
        Ok((start.slides(&steps), steps.len()))
    }
}

/// For each move, in the order of `Move::ALL`. A word comes before its first letter, which would match too.
const WORDS: [[&str; 3]; 4] = [["down", "d", "下"], ["left", "l", "左"], ["right", "r", "右"], ["up", "u", "上"]];

#[derive(Clone, Copy)]
struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Skips separators. False at the end of the text.
    fn more(&mut self) -> bool {
        let rest = self.rest().trim_start_matches(|each: char| each.is_whitespace() || ",;[]()\"'->→".contains(each));
        self.at = self.text.len() - rest.len();
        self.at < self.text.len()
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
            for word in words {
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

    /// The slide of the tile whose number comes next, if it has one. If `must_be_clear`, it may not have two.
    fn slide_of_tile(&mut self, grid: &Grid, must_be_clear: bool) -> Result<Option<Slide>, MovesError> {
        let began = *self;
        let tile = match self.take_number().map(Cell::Tile) {
            Some(tile) if grid.cells().any(|cell| cell == tile) => tile,
            _ => return Err(began.fault(Fault::NotOnTheBoard)),
        };
        let mut legal = grid.moves(Metric::SingleTile).concat();
        legal.retain(|slide| grid.at(slide.from) == tile);
        if must_be_clear && legal.len() > 1 {
            return Err(began.fault(Fault::WhichTile));
        }
        Ok(legal.first().copied())
    }

    fn numbers(&mut self, mut board: Board) -> Result<Vec<Move>, MovesError> {
        let mut moves = Vec::new();
        while self.more() {
            let (tile, digits) = self.number();
            let is_tile = |&tile: &u32| (1..board.size().cells()).contains(&(tile as usize));
            let tile = tile.filter(is_tile).ok_or_else(|| self.fault(Fault::NotOnTheBoard))?;
            self.at += digits;
            let size = board.size();
            let blank = board.blank();
            let holds_tile = |&step: &Move| size.neighbour(blank, step).is_some_and(|cell| board.tiles()[cell] == tile);
            let Some(step) = Move::ALL.into_iter().find(holds_tile) else {
                return Err(MovesError::Unreachable { tile, before: moves });
            };
            board.slide(step).expect("the tile is next to the blank");
            moves.push(step);
        }
        Ok(moves)
    }
}
