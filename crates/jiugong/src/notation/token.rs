//! The tokeniser: text without labels or brackets, as rows of cells.

use std::fmt;

use super::marks::Marks;
use crate::puzzle::{Cell, Grid};
use crate::report::{Fault, quoted};

/// Compact words, a character a cell, go up to 5x5.
const MAX_COMPACT: usize = 25;
/// Up to 4x4, a compact word is hexadecimal.
const MAX_HEXADECIMAL: usize = 16;
/// From strongest to weakest. The strongest that is present parts rows if its fields hold several words, and
/// cells if not. A slash always parts rows.
const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];
/// The first that is spelt the same counts, and else the first that differs only in case.
const SIGNS: [&str; 15] = ["_", ".", "x", "X", "*", "-", "-1", "--", "..", "None", "null", "nil", "NaN", "空", "空格"];

/// One cell, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token {
    Number(u32),
    /// Among numbers it is a tile, counting on from 10, or the blank if nothing else can be. Without any, it is a name.
    Letter(char),
    /// One of the `SIGNS` for the blank, by its place among them.
    Sign(u8),
    /// The mark that the caller names as the blank.
    NamedBlank,
    /// An empty field or a gap.
    Empty,
    Wall,
    Free,
    /// A `#` that stands among cells, and that the caller has not named.
    Hash,
}

impl Token {
    const UNDERSCORE: Self = Self::Sign(0);

    pub(super) fn of(word: &str) -> Option<Self> {
        match whole_number(word) {
            Some(number) => Some(Self::Number(number)),
            _ if word == "=" => Some(Self::Wall),
            _ if word == "?" => Some(Self::Free),
            _ if word.bytes().all(|byte| byte == b'_') => Some(Self::UNDERSCORE),
            _ if word.bytes().all(|byte| byte == b'#') => Some(Self::Hash),
            _ => {
                let exact = SIGNS.iter().position(|&sign| sign == word);
                match exact.or_else(|| SIGNS.iter().position(|sign| sign.eq_ignore_ascii_case(word))) {
                    Some(place) => Some(Self::Sign(place as u8)),
                    None => word.parse().ok().filter(char::is_ascii_alphabetic).map(Self::Letter),
                }
            }
        }
    }

    /// The caller's marks come before any other meaning.
    pub(super) fn marked(word: &str, marks: &Marks) -> Option<Self> {
        // A number is the same mark when it is padded, or printed as a float.
        let is_word =
            |mark: &str| mark == word || whole_number(mark).is_some_and(|mark| whole_number(word) == Some(mark));
        if marks.wall.as_deref().is_some_and(is_word) {
            Some(Self::Wall)
        } else if marks.blank.as_deref().is_some_and(is_word) {
            Some(Self::NamedBlank)
        } else {
            let name = || word.parse().ok().filter(|letter: &char| marks.allows_names && letter.is_alphabetic());
            Self::of(word).or_else(|| name().map(Self::Letter))
        }
    }

    /// 0 for the blank, and past every tile for a wall or a free cell.
    pub(super) fn value(self) -> u32 {
        match self {
            Self::Number(value) => value,
            Self::Letter(letter) => letter.to_digit(36).unwrap_or(u32::MAX),
            Self::Sign(_) | Self::NamedBlank | Self::Empty => 0,
            Self::Wall | Self::Free | Self::Hash => u32::MAX,
        }
    }

    pub(super) fn is_blank(self) -> bool {
        self.value() == 0
    }

    /// Whether it is a sign for the blank that people also write for a wall.
    pub(super) fn may_be_wall(self) -> bool {
        matches!(self, Self::Sign(place) if matches!(SIGNS[usize::from(place)], "x" | "X" | "*"))
    }

    /// Its letter, if it is one. That may be a sign for the blank.
    pub(super) fn letter(self) -> Option<char> {
        match self {
            Self::Letter(letter) => Some(letter),
            Self::Sign(place) => SIGNS[usize::from(place)].parse().ok().filter(|sign: &char| sign.is_alphabetic()),
            _ => None,
        }
    }

    /// Whether only a general board has it.
    pub(super) fn is_general(self) -> bool {
        matches!(self, Self::Wall | Self::Free | Self::Hash)
    }

    /// What it means on a general board.
    pub(super) fn cell(self) -> Result<Cell, Fault> {
        match (self, self.value()) {
            (Self::Wall, _) => Ok(Cell::Wall),
            (Self::Free, _) => Ok(Cell::Free),
            (Self::Hash, _) => Err(Fault::WallOrComment),
            (_, 0) => Ok(Cell::Blank),
            (_, tile @ ..=Cell::HIGHEST_TILE) => Ok(Cell::Tile(tile)),
            (_, number) => Err(Fault::NotATile(quoted(&number.to_string()))),
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
            Self::Sign(place) => SIGNS[usize::from(place)].fmt(f),
            Self::NamedBlank | Self::Empty => "0".fmt(f),
            Self::Wall => "=".fmt(f),
            Self::Free => "?".fmt(f),
            Self::Hash => "#".fmt(f),
        }
    }
}

/// `7`, or `7.` or `7.0` as an array of floats has it.
fn whole_number(word: &str) -> Option<u32> {
    if word.starts_with('+') {
        return None;
    }
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    let (whole, fraction) = word.split_once('.')?;
    if fraction.bytes().all(|digit| digit == b'0') { whole.parse().ok() } else { None }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Token>,
    /// Written as one word, a character a cell.
    pub(super) is_compact: bool,
    /// The caller allows equal tiles and several blanks.
    pub(super) may_repeat: bool,
    /// Empty fields before and after the cells. They may be padding, a border, or the blank.
    pub(super) empty_before: usize,
    pub(super) empty_after: usize,
    pub(super) spacing: Spacing,
    /// The board that its numbers make a digit a cell, as `713 406 258` do. That counts unless it is a row of a larger one.
    pub(super) packed: Option<Box<Grid>>,
}

/// Where the words of a line stand. It is known only for a short line of words and spaces.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spacing {
    /// A bit for each column of text that is not a space, the first column lowest.
    pub(super) filled: u128,
    pub(super) length: usize,
}

impl Spacing {
    fn of(text: &str) -> Self {
        if text.len() >= u128::BITS as usize || !text.is_ascii() {
            return Self::default();
        }
        let mut filled = 0;
        for (column, byte) in text.bytes().enumerate() {
            filled |= u128::from(byte != b' ') << column;
        }
        Self { filled, length: text.len() }
    }

    /// A bit for the first column of each word.
    pub(super) fn word_starts(self) -> u128 {
        self.filled & !(self.filled << 1)
    }

    /// A bit for the last column of each word.
    pub(super) fn word_ends(self) -> u128 {
        self.filled & !(self.filled >> 1)
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', '\n', ',', ';', '|', '/', '"', '\'']).filter(|word| !word.is_empty())
}

/// Whether the line only draws a table's border, or is a spreadsheet's empty row. A lone sign may be a blank.
pub(super) fn is_ruling(text: &str) -> bool {
    text.bytes().all(|byte| b"-=+_*~|:,;\" \t\n".contains(&byte))
        && text.matches(['-', '=', '+', '_', '*', '~']).count() != 1
}

pub(super) fn has_several_words(text: &str) -> bool {
    words(text).nth(1).is_some()
}

/// A word read a character a cell. One letter that no such board has may be its blank, if there are digits too.
pub(super) fn compact(word: &str, marks: &Marks) -> Option<Row> {
    let token = |character: char| Token::marked(character.encode_utf8(&mut [0; 4]), marks);
    let cells: Vec<Token> = word.chars().take(MAX_COMPACT + 2).map(token).collect::<Option<_>>()?;
    let radix = if cells.len() > MAX_HEXADECIMAL { MAX_COMPACT } else { MAX_HEXADECIMAL };
    let strange = cells.iter().filter(|cell| cell.value() as usize >= radix && !cell.is_general()).count();
    let allowed = usize::from(word.contains(char::is_numeric));
    // One cell too many is still read, so that the error can count the cells.
    if strange > allowed || !(2..=MAX_COMPACT + 1).contains(&cells.len()) {
        return None;
    }
    Some(Row { cells, is_compact: true, ..Row::default() })
}

/// Whether the text is a row of boxes that are all as wide. An empty one was then drawn so, and is no slip.
fn is_drawn(text: &str) -> bool {
    let Some((inside, _)) = text.split_once('|').and_then(|(_, rest)| rest.rsplit_once('|')) else { return false };
    let mut widths = inside.split('|').map(str::len);
    widths.next().is_some_and(|first| first > 0 && widths.all(|width| width == first))
}

pub(super) fn rows(text: &str, marks: &Marks) -> Result<Vec<Row>, Fault> {
    let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator));
    let fields = || text.split(move |character| Some(character) == separator);
    if separator == Some('/') || separator.is_some() && fields().any(has_several_words) {
        let mut all = Vec::new();
        for field in fields() {
            all.append(&mut rows(field.trim(), marks)?);
        }
        return Ok(all);
    }
    let mut row = Row::default();
    let mut empty_fields = 0;
    let boxes = if separator == Some('|') && is_drawn(text) { 1..fields().count() - 1 } else { 0..0 };
    for (place, mut field) in fields().enumerate() {
        if words(field).next().is_none() {
            if boxes.contains(&place) {
                field = "_";
            } else {
                empty_fields += 1;
            }
        }
        for word in words(field) {
            if row.cells.is_empty() {
                row.empty_before = empty_fields;
            } else {
                row.cells.resize(row.cells.len() + empty_fields, Token::Empty);
            }
            empty_fields = 0;
            row.cells.push(Token::marked(word, marks).ok_or_else(|| Fault::NotATile(quoted(word)))?);
        }
    }
    row.empty_after = empty_fields;
    if separator.is_none() {
        row.spacing = Spacing::of(text);
    }
    Ok(if row.cells.is_empty() { Vec::new() } else { vec![row] })
}
