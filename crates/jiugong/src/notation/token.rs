//! The tokeniser: text without labels or brackets, as rows of cells.

use std::borrow::Cow;

use crate::puzzle::Cell;
use crate::report::{Fault, quoted};

/// Compact words, a character a cell, go up to 5x5.
const MAX_COMPACT: usize = 25;
/// Up to 4x4, a compact word is hexadecimal.
const MAX_HEXADECIMAL: usize = 16;
/// From strongest to weakest. The strongest that is present parts rows if its fields hold several words, and
/// cells if not. A slash always parts rows.
const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];
const SIGNS: [&str; 14] = [".", "x", "_", "*", "-", "-1", "--", "..", "none", "null", "nil", "nan", "空", "空格"];

/// One cell, as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token {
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

impl Token {
    pub(super) fn of(word: &str) -> Option<Self> {
        match whole_number(word) {
            Some(number) => Some(Self::Number(number)),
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

    pub(super) fn is_blank(self) -> bool {
        self.value() == 0
    }

    /// Whether only a general board has it.
    pub(super) fn is_general(self) -> bool {
        matches!(self, Self::Wall | Self::Free)
    }

    /// What it means on a general board.
    pub(super) fn cell(self) -> Result<Cell, Fault> {
        match (self, self.value()) {
            (Self::Wall, _) => Ok(Cell::Wall),
            (Self::Free, _) => Ok(Cell::Free),
            (_, 0) => Ok(Cell::Blank),
            (_, tile @ ..=Cell::HIGHEST_TILE) => Ok(Cell::Tile(tile)),
            (_, number) => Err(Fault::NotATile(quoted(&number.to_string()))),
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

pub(super) fn has_several_words(text: &str) -> bool {
    words(text).nth(1).is_some()
}

/// A word read a character a cell. One letter that no such board has may be its blank, if there are digits too.
pub(super) fn compact(word: &str) -> Option<Row> {
    let token = |character: char| Token::of(character.encode_utf8(&mut [0; 4]));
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

pub(super) fn rows(text: &str) -> Result<Vec<Row>, Fault> {
    let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator));
    let fields = || text.split(move |character| Some(character) == separator);
    if separator == Some('/') || separator.is_some() && fields().any(has_several_words) {
        let mut all = Vec::new();
        for field in fields() {
            all.append(&mut rows(field.trim())?);
        }
        return Ok(all);
    }
    let mut row = Row::default();
    let mut empty_fields = 0;
    for field in fields() {
        if words(field).next().is_none() {
            empty_fields += 1;
        }
        for word in words(field) {
            if row.cells.is_empty() {
                row.empty_before = empty_fields;
            } else {
                row.cells.resize(row.cells.len() + empty_fields, Token::Empty);
            }
            empty_fields = 0;
            row.cells.push(Token::of(word).ok_or_else(|| Fault::NotATile(quoted(word)))?);
        }
    }
    row.empty_after = empty_fields;
    if separator.is_none() {
        row.spacing = Spacing::of(text);
    }
    Ok(if row.cells.is_empty() { Vec::new() } else { vec![row] })
}

/// Full-width forms, Chinese punctuation, odd spaces and table-drawing characters become ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'_' | b'a'..=b'~' | b'\t'));
    if is_plain { text.into() } else { text.chars().filter_map(plain_char).collect() }
}

fn plain_char(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    Some(match character {
        // Byte-order marks, zero-width and direction marks, and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => {
            return None;
        }
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?,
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
