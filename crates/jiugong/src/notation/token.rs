//! The tokeniser: text without labels or brackets, as rows of cells.

use std::borrow::Cow;

use crate::puzzle;
use crate::report::{Fault, quoted};

/// Compact words, a character a cell, go up to 5x5.
const MAX_COMPACT: usize = 25;
/// From strongest to weakest. The strongest that is present parts rows if its fields hold several words, and
/// cells if not. A slash always parts rows.
const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];
const SIGNS: [&str; 14] = [".", "x", "_", "*", "-", "-1", "--", "..", "none", "null", "nil", "nan", "空", "空格"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Number(u32),
    /// With its value, counting on from 10. It is a tile, or the blank if nothing else can be.
    Letter(u32),
    /// A sign for the blank, such as `x`.
    Sign,
    /// An empty field or a gap.
    Empty,
    Wall,
    Free,
}

impl Cell {
    pub(super) fn of(word: &str) -> Option<Self> {
        let whole = || word.split_once('.').filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
        match word.parse().ok().or_else(|| whole()?.0.parse().ok()) {
            Some(number) if !word.starts_with('+') => Some(Self::Number(number)),
            _ if word == "=" => Some(Self::Wall),
            _ if word == "?" => Some(Self::Free),
            _ if SIGNS.iter().any(|sign| sign.eq_ignore_ascii_case(word)) => Some(Self::Sign),
            _ if word.bytes().all(|byte| byte == b'_') => Some(Self::Sign),
            _ => word.parse::<char>().ok()?.to_digit(36).map(Self::Letter),
        }
    }

    /// 0 for the blank, and past every tile for a wall or a free cell.
    pub(super) fn value(self) -> u32 {
        match self {
            Self::Number(value) | Self::Letter(value) => value,
            Self::Sign | Self::Empty => 0,
            Self::Wall | Self::Free => u32::MAX,
        }
    }

    /// Whether only a general board has it.
    pub(super) fn is_general(self) -> bool {
        matches!(self, Self::Wall | Self::Free)
    }

    pub(super) fn meaning(self) -> Result<puzzle::Cell, Fault> {
        Ok(match (self, self.value()) {
            (Self::Wall, _) => puzzle::Cell::Wall,
            (Self::Free, _) => puzzle::Cell::Free,
            (_, 0) => puzzle::Cell::Blank,
            (_, tile @ ..=puzzle::Cell::HIGHEST_TILE) => puzzle::Cell::Tile(tile),
            (_, number) => return Err(Fault::NotATile(quoted(&number.to_string()))),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub(super) cells: Vec<Cell>,
    /// Written as one word, a character a cell.
    pub(super) is_compact: bool,
    /// The caller allows equal tiles and several blanks.
    pub(super) may_repeat: bool,
    /// Empty fields before and after the cells. They may be padding, a border, or the blank.
    pub(super) margins: [usize; 2],
    /// For a short line of words and spaces: a bit for each column of text that is written on, and the line's length.
    pub(super) ink: (u128, usize),
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', '\n', ',', ';', '|', '/', '"', '\'']).filter(|word| !word.is_empty())
}

/// A word read a character a cell. One letter that no such board has may be its blank, if there are digits too.
pub(super) fn compact(word: &str) -> Option<Row> {
    let cell = |character: char| Cell::of(character.encode_utf8(&mut [0; 4]));
    let cells: Vec<Cell> = word.chars().take(MAX_COMPACT + 2).map(cell).collect::<Option<_>>()?;
    let radix = if cells.len() > 16 { MAX_COMPACT } else { 16 };
    let strange = cells.iter().filter(|cell| cell.value() as usize >= radix && !cell.is_general()).count();
    let is_board =
        strange <= usize::from(word.contains(char::is_numeric)) && (2..=MAX_COMPACT + 1).contains(&cells.len());
    is_board.then(|| Row { cells, is_compact: true, ..Row::default() })
}

pub(super) fn rows(text: &str) -> Result<Vec<Row>, Fault> {
    let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator));
    let fields = || text.split(move |character| Some(character) == separator);
    if separator == Some('/') || separator.is_some() && fields().any(|field| words(field).nth(1).is_some()) {
        return Ok(fields().map(|field| rows(field.trim())).collect::<Result<Vec<_>, _>>()?.concat());
    }
    let (mut row, mut empties) = (Row::default(), 0);
    for field in fields() {
        empties += usize::from(words(field).next().is_none());
        for word in words(field) {
            if row.cells.is_empty() {
                row.margins[0] = std::mem::take(&mut empties);
            }
            row.cells.resize(row.cells.len() + std::mem::take(&mut empties), Cell::Empty);
            row.cells.push(Cell::of(word).ok_or_else(|| Fault::NotATile(quoted(word)))?);
        }
    }
    row.margins[1] = empties;
    if separator.is_none() && text.len() < 128 && text.is_ascii() {
        row.ink = (text.bytes().rev().fold(0, |ink, byte| ink << 1 | u128::from(byte != b' ')), text.len());
    }
    Ok(if row.cells.is_empty() { Vec::new() } else { vec![row] })
}

/// Full-width forms, Chinese punctuation, odd spaces and table-drawing characters become ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'_' | b'a'..=b'~' | b'\t'));
    if is_plain { text.into() } else { text.chars().filter_map(plain_char).collect() }
}

fn plain_char(character: char) -> Option<char> {
    Some(match character {
        // Byte-order marks, zero-width and direction marks, and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => None?,
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0)?,
        '。' | '·' | '•' | '・' | '□' | '〇' => '.',
        '、' => ',',
        '【' | '〔' | '〖' | '《' | '「' | '『' => '[',
        '】' | '〕' | '〗' | '》' | '」' | '』' => ']',
        '“' | '”' | '‘' | '’' | '`' => '"',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2010}'..='\u{2015}' | '−' | '\u{2500}'..='\u{257F}' => '-',
        _ if character.is_whitespace() && !"\t\n".contains(character) => ' ',
        _ => character,
    })
}
