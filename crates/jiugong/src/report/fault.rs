//! Why text cannot be read.

use std::io;

use crate::puzzle::{BoardError, ProblemError, Size, SizeError};

/// What is wrong with the text of a board or of moves. A `String` is the start of the text at fault, in quotes.
///
/// It is exhaustive on purpose: a translation that lacks one of these must fail to compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Fault {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error("{} appears twice", if *.0 == 0 { "the blank".to_owned() } else { format!("tile {}", .0) })]
    Twice(u32),
    #[error("tile {0} appears twice")]
    NameTwice(char),
    #[error(
        "only an ordinary board will do here, without walls, free cells, equal tiles, other rules or several goals"
    )]
    NotOrdinary,
    #[error("this line may be a size or the board's first row")]
    SizeOrRow,
    #[error("an empty field may be a blank or nothing; write each blank as 0, and leave no field empty")]
    EmptyEdge,
    #[error("these rows may be one tall board or several square ones")]
    TallOrSeveral,
    #[error("these rows may be one wide board or several flat ones")]
    WideOrSeveral,
    #[error("a # among the cells may be a wall or begin a comment")]
    WallOrComment,
    #[error("{0} may be a wall or a blank, since the board has another mark for the blank")]
    WallOrBlank(String),
    #[error("{0} cannot be a mark, which is a word with no space, separator, bracket or quote in it")]
    NotAMark(String),
    #[error("{0} cannot mark both a wall and the blank")]
    SameMark(String),
    #[error(
        "{0} does not begin with two cells, the tile's and the blank's; with several blanks, diagonals or links, a move is written as 4>5"
    )]
    NotASlide(String),
    #[error("{0} begins with the number of two tiles that could both slide; write directions instead")]
    WhichTile(String),
    #[error("this is not text; a spreadsheet must be saved as CSV")]
    NotText,
    #[error("these bytes are not valid text in the encoding that was assumed")]
    NotDecodable,
    #[error("a line may be at most {0} MiB long")]
    TooLong(usize),
    #[error("this is too long to read within the memory limit")]
    OutOfMemory,
    #[error("there is no board")]
    NoBoard,
    #[error("there are several boards, where one is wanted")]
    SeveralBoards,
    #[error("{0} is not a board")]
    NotABoard(String),
    #[error("{0} is not a tile or a blank")]
    NotATile(String),
    #[error("{0} is not the number of cases")]
    NotACount(String),
    #[error("the number of cases is missing")]
    NoCount,
    #[error("{count} is neither the boards' size nor the number of cases: {found} boards follow")]
    CountDiffers { count: usize, found: usize },
    #[error("{0} cells in a row do not show the board's shape")]
    NoShape(usize),
    #[error("{0} cell{ending} no square board", ending = if *.0 == 1 { " makes" } else { "s make" })]
    NotSquare(usize),
    #[error("{0} cells make no square, and after a leading index, {1}")]
    AfterIndex(usize, BoardError),
    #[error("this may be one row or one flat board")]
    RowOrFlat,
    #[error("row {row} has {cells} cells, but others have {width}{}", if *lacks_blank { "; write the blank as 0" } else { "" })]
    Ragged { row: usize, cells: usize, width: usize, lacks_blank: bool },
    #[error("this board is {found}, not {wanted} (width comes first)")]
    OtherSize { found: Size, wanted: Size },
    #[error("the size line says {}x{}, but the board after it is {found}", sides[0], sides[1])]
    SizeLineDiffers { sides: [usize; 2], found: Size },
    #[error("as a size line this says {}x{}, but {error}", sides[0], sides[1])]
    BadSizeLine { sides: [usize; 2], error: SizeError },
    #[error("no board follows this size line")]
    LoneSizeLine,
    #[error("no start goes with this goal")]
    LoneGoal,
    #[error("the board here was answered during a pause, but the text after the pause belongs to it")]
    AnsweredEarly,
    #[error("lists may be nested at most {0} deep")]
    TooDeep(usize),
    #[error("this {0} closes nothing")]
    Unopened(char),
    #[error("a closing {0} is missing")]
    Unclosed(char),
    #[error("{0} stands outside the rows")]
    Stray(String),
    #[error("this is not valid JSON, at character {0} of its line")]
    NotJson(usize),
    #[error("no field is called \"start\" or \"board\"")]
    NoStartField,
    #[error("the field {0} holds another board; call one field \"start\" and one \"goal\"")]
    OtherField(String),
    #[error("this row has {found} fields, but the header has {wanted}")]
    FieldCount { found: usize, wanted: usize },
    #[error("these are not the positions of a board's tiles, each once")]
    NotPositions,
    #[error("{0} does not begin with U, D, L or R")]
    NotAMove(String),
    #[error("{0} does not begin with a possible run length")]
    NotARunLength(String),
    #[error("{0} does not begin with one of the board's tiles")]
    NotOnTheBoard(String),
    #[error("{0} begins with a prime; write the opposite letter instead")]
    Prime(String),
    #[error(
        "{0} begins with a tile and a direction, but that tile slides another way; a run length follows its letter, as in U2"
    )]
    OtherDirection(String),
}

/// The start of some text, fit to stand in a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let text = text.trim();
    let shown: String = text.chars().take(SHOWN).map(|each| if each.is_control() { '?' } else { each }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}

/// Text that is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is.
    pub fault: Fault,
    /// The same, as an English sentence.
    pub cause: String,
    /// The malformed board's leading index, or its `id` field.
    pub id: Option<String>,
}

impl Fault {
    pub(crate) fn at(self, line: usize) -> ParseError {
        ParseError { line, cause: self.to_string(), fault: self, id: None }
    }
}

/// Why a [`Reader`](crate::Reader) has no board to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// This board is malformed. Later ones can still be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ReadError {
    /// Whether the source only has nothing more for now.
    pub fn is_pause(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::WouldBlock)
    }
}
