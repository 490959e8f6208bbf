//! Deciding which lines make a board.
//!
//! At each point the first of these that holds is taken:
//!
//! 1. Rows that together make a valid grid are that grid; the longest such run wins.
//! 2. A row that is a valid board alone is that board.
//! 3. A size line binds the board after it.
//! 4. Prose is a title, if a board follows.
//! 5. Anything else is one error, which takes in the rows that seem to belong to it.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::body::Body;
use super::lines::Halt;
use super::piece::{Piece, SizeLine};
use super::reader::ParseError;
use super::row::{Row, too_many_cells};
use super::shape;
use super::title::Role;
use super::window::Window;
use crate::puzzle::{Board, Size};

/// A longer run of rows that makes no grid is one error, since searching it again from each row would be quadratic.
const LONG_SCAN: usize = 64;

/// A board, or the failure to make one, and what its title called it.
pub(super) struct Found {
    pub(super) line: usize,
    pub(super) role: Role,
    pub(super) board: Result<Board, ParseError>,
}

/// The outcome for some pieces at the front of the window, and how many.
type Taken = (Result<Board, ParseError>, usize);

pub(super) struct Boards<R> {
    pub(super) window: Window<R>,
    /// What has been read of the next board's heading.
    role: Role,
    title: Option<(usize, String)>,
    size_line: Option<(usize, SizeLine)>,
    /// How many rows the last search for a grid looked through.
    scanned: usize,
}

impl<R: Read> Boards<R> {
    pub(super) fn new(source: R) -> Self {
        Self { window: Window::new(source), role: Role::Unstated, title: None, size_line: None, scanned: 0 }
    }

    /// Whether part of the next board has been read.
    pub(super) fn is_midway(&self) -> bool {
        self.title.is_some() || self.size_line.is_some() || !self.window.is_empty()
    }

    /// After a pause it takes up where it was.
    pub(super) fn next(&mut self) -> Result<Option<Found>, Halt> {
        loop {
            let Some(head) = self.window.peek(0)? else { return Ok(self.leftover()) };
            let (mut line, role, is_title) = (head.line, head.role, head.title.is_some());
            let (board, count) = match self.valid_board()? {
                Some((board, count)) => (Ok(board), count),
                None if self.scanned > LONG_SCAN => (self.checked_grid(self.scanned), self.scanned),
                None if self.take_size_line()? => continue,
                None if is_title => {
                    let title = self.window.take(1).and_then(|piece| piece.title);
                    (self.role, self.title) =
                        (self.role.then(role), self.title.take().or(title.map(|title| (line, title))));
                    continue;
                }
                None => self.invalid_board()?,
            };
            self.window.take(count);
            self.title = None;
            let mut board = board.and_then(|board| self.check_size(board, line));
            if let Some((size_at, size_line)) = self.size_line.take() {
                line = size_at;
                board = check_size_line(board, size_at, size_line);
            }
            return Ok(Some(Found { line, role: std::mem::take(&mut self.role).then(role), board }));
        }
    }

    fn leftover(&mut self) -> Option<Found> {
        let unbound = self.size_line.take().map(|(line, _)| ParseError::new(line, "no board follows this size line"));
        let prose = self.title.take().map(|(line, title)| ParseError::new(line, format!("{title} is not a board")));
        unbound.or(prose).map(|error| Found {
            line: error.line,
            role: std::mem::take(&mut self.role),
            board: Err(error),
        })
    }

    /// The size that a board without row breaks must have.
    fn flat_size(&self) -> Option<Size> {
        let stated =
            self.size_line.map(|(_, line)| line).filter(|line| line.width_first || line.sides[0] == line.sides[1]);
        self.window.size.or_else(|| stated.and_then(|line| Size::new(line.sides[0], line.sides[1]).ok()))
    }

    fn check_size(&self, board: Board, line: usize) -> Result<Board, ParseError> {
        match self.window.size {
            Some(size) if size != board.size() => {
                Err(ParseError::new(line, format!("this board is {}, not {size} (width comes first)", board.size())))
            }
            _ => Ok(board),
        }
    }

    fn whole(&self, piece: &Piece) -> Option<Result<Board, String>> {
        match &piece.body {
            Body::Flat(row, size) => Some(shape::flat(row, size.or_else(|| self.flat_size()))),
            Body::Rows(rows) => Some(shape::grid(&rows.iter().collect::<Vec<_>>()).map_err(|(_, cause)| cause)),
            Body::Bad(cause) => Some(Err(cause.clone())),
            Body::Nothing | Body::Row(_) | Body::Board(_) => None,
        }
    }

    fn valid_board(&mut self) -> Result<Option<(Board, usize)>, Halt> {
        self.scanned = 0;
        if let Some(board) = self.window.take_quick_board() {
            return Ok(Some((board, 1)));
        }
        let head = self.window.get(0);
        let Some(row) = head.row() else { return Ok(self.whole(head).and_then(Result::ok).map(|board| (board, 1))) };
        let (alone, known) = (shape::flat(row, self.flat_size()).ok(), self.flat_size());
        if alone.is_some() && known.is_some() {
            return Ok(alone.map(|board| (board, 1)));
        }
        // A single number is a size line, unless the caller has said that boards are one cell wide.
        if row.cells.len() == 1 && known.is_none_or(|size| size.width() > 1) {
            return Ok(None);
        }
        let rows = self.longest_grid(alone.is_some())?;
        let grid = (rows > 1).then(|| self.grid(rows).ok()).flatten().map(|board| (board, rows));
        let Some((board, rows)) = grid.or(alone.map(|board| (board, 1))) else { return Ok(None) };
        Ok(self.ends_after(rows, &board).then_some((board, rows)))
    }

    fn grid(&self, rows: usize) -> Result<Board, (usize, String)> {
        shape::grid(&(0..rows).filter_map(|index| self.window.get(index).row()).collect::<Vec<_>>())
    }

    /// As `grid`, with an error placed on its row's line.
    fn checked_grid(&self, rows: usize) -> Result<Board, ParseError> {
        self.grid(rows).map_err(|(row, cause)| ParseError::new(self.window.get(row).line, cause))
    }

    /// How many rows from the front hold each tile of some board once. Reads on until a tile repeats.
    fn longest_grid(&mut self, first_is_board: bool) -> Result<usize, Halt> {
        let known = self.flat_size();
        let (mut seen, mut highest, mut width, mut longest) = (FxHashSet::default(), 0, 0, 0);
        let (compact, mut before_gap) = (self.window.get(0).row().is_some_and(|row| row.compact), None);
        for index in 0.. {
            // If the source pauses after what looks like a whole board, its writer awaits the answer.
            let looks_whole =
                longest == index && (index == width && index > 2 || index == 1 && first_is_board && width >= 9);
            let next = match self.window.peek(index) {
                Err(Halt::Pause) if looks_whole => None,
                next => next?,
            };
            let after_gap = next.is_some_and(|piece| piece.after_gap);
            let row = next.filter(|piece| index == 0 || piece.role == Role::Unstated).and_then(Piece::row);
            let Some(row) = row.filter(|row| row.compact == compact) else { break };
            if after_gap && longest == index && index > 0 {
                before_gap = Some(longest);
            }
            let fits =
                index == 0 || row.cells.len().abs_diff(width) <= 1 && seen.len() + row.cells.len() <= Size::MAX_CELLS;
            if !fits || !row.cells.iter().all(|&cell| seen.insert(cell)) {
                // Rows that run on from an empty line into a repeat are the next board, though they happened to fit.
                return Ok(before_gap.filter(|_| fits && !after_gap).unwrap_or(longest));
            }
            self.scanned = index + 1;
            (width, highest) = (width.max(row.cells.len()), row.cells.iter().copied().fold(highest, u32::max));
            let (cells, tiles) = (width * (index + 1), seen.len() - usize::from(seen.contains(&0)));
            if highest as usize == tiles && tiles + 1 >= cells || index == 0 && first_is_board {
                longest = index + 1;
                if known.is_some_and(|size| size.cells() == cells) && self.size_line.is_some() {
                    break;
                }
            }
        }
        Ok(longest)
    }

    /// Whether what follows a valid board is something else, and not the faulty rest of a larger one.
    fn ends_after(&self, rows: usize, board: &Board) -> bool {
        let Some(piece) = self.window.peeked(rows) else { return true };
        let last = self.window.get(rows - 1).row().map_or(0, |row| row.cells.len());
        let may_be_part = rows == 1 && last < 9 || board.size().width() != board.size().height();
        let Some(next) = piece.row() else {
            return !(may_be_part && matches!(piece.body, Body::Bad(_)) && !piece.after_gap);
        };
        let written_blank =
            (0..rows).filter_map(|index| self.window.get(index).row()).any(|row| row.cells.contains(&0));
        let doubtful = !written_blank && may_be_part;
        let set_apart = piece.role != Role::Unstated || piece.title.is_some() || piece.after_gap && !doubtful;
        let other_width = next.cells.len().abs_diff(last) > 1 || piece.is_plain_size() && next.cells.len() != last;
        set_apart || other_width || is_within(next, board.size().cells())
    }

    fn take_size_line(&mut self) -> Result<bool, Halt> {
        let head = self.window.get(0);
        let Some(size_line) = head.size.filter(|_| self.size_line.is_none()) else { return Ok(false) };
        let (line, digits) = (head.line, head.row().map_or(0, |row| row.cells.len()));
        // Beside a row of its own width, it is more likely a row of a faulty grid: `713`, `4x6`, `2 1`.
        let next_width = self.window.peek(1)?.and_then(Piece::row).map(|row| row.cells.len());
        let is_row = digits > 1 && next_width == Some(digits) && !size_line.sides.contains(&digits);
        // A bare `713` is a row too, unless rows of hundreds follow; a number past any size is refused as one.
        let is_compact = digits > 2
            && !size_line.width_first
            && next_width < Some(100)
            && size_line.sides[0].saturating_pow(2) <= Size::MAX_CELLS;
        if is_row || is_compact {
            return Ok(false);
        }
        self.size_line = Some((line, size_line));
        self.window.take(1);
        Ok(true)
    }

    fn invalid_board(&mut self) -> Result<Taken, Halt> {
        let head = self.window.get(0);
        let line = head.line;
        let Some(first) = head.row() else {
            let error = self.whole(head).unwrap_or_else(|| Err("a size line stands where a board should".to_owned()));
            let taken = (error.map_err(|cause| ParseError::new(line, cause)), 1);
            // A short line that failed to parse is a row, and takes its grid with it.
            return Ok(if self.size_line.is_some() { (taken.0, self.faulty_rows(1)?) } else { taken });
        };
        let width = first.cells.len();
        let is_flat =
            self.flat_size().map_or(width >= 8, |size| width > size.width() + 1) && is_within(first, width + 1);
        let flat = shape::flat(first, self.flat_size());
        let continued = |next: &Piece| {
            !next.after_gap && next.row().is_some_and(|next| next.cells.len() == width && !is_within(next, width + 1))
        };
        let rows = if is_flat && !self.window.peeked(1).is_some_and(continued) { 1 } else { self.faulty_rows(width)? };
        let bad = (1..rows).map(|index| self.window.get(index)).find_map(|piece| match &piece.body {
            Body::Bad(cause) => Some(ParseError::new(piece.line, cause.clone())),
            _ => None,
        });
        let board = match bad {
            Some(error) => Err(error),
            None if rows == 1 => flat.map_err(|cause| ParseError::new(line, cause)),
            None if rows * width > Size::MAX_CELLS => Err(ParseError::new(line, too_many_cells())),
            None => self.checked_grid(rows),
        };
        Ok((board, rows))
    }

    /// How far a faulty grid goes: to an empty line, a title, a board on one line, or its last row if it is square.
    fn faulty_rows(&mut self, width: usize) -> Result<usize, Halt> {
        let height = self.flat_size().map_or(width, Size::height);
        let mut all_within = true;
        for index in 0.. {
            let Some(piece) = self.window.peek(index)? else { return Ok(index) };
            let belongs = match &piece.body {
                Body::Row(row) => {
                    (!piece.is_plain_size() || width == 1 || row.compact && row.cells.len() == width)
                        && (row.cells.len() <= 2 * width.max(4) || index == 0)
                }
                Body::Bad(_) => index < height,
                _ => false,
            };
            let full = index == height
                && height > 1
                && all_within
                && piece.row().is_none_or(|row| is_within(row, width * height));
            if index > 0
                && (!belongs
                    || full
                    || piece.after_gap
                    || piece.role != Role::Unstated
                    || index * width > Size::MAX_CELLS)
            {
                return Ok(index);
            }
            all_within &= piece.row().is_none_or(|row| is_within(row, width * height));
        }
        unreachable!("the rows end, or pass the limit")
    }
}

/// Whether most of the row's tiles could belong to a board of this many cells.
fn is_within(row: &Row, cells: usize) -> bool {
    2 * row.cells.iter().filter(|&&cell| cell as usize <= cells).count() > row.cells.len()
}

/// A grid shows its own shape, so its size line may name the sides either way round.
fn check_size_line(board: Result<Board, ParseError>, line: usize, size_line: SizeLine) -> Result<Board, ParseError> {
    let [first, second] = size_line.sides;
    Size::new(first, second)
        .map_err(|error| ParseError::new(line, format!("as a size line this says {first}x{second}, but {error}")))?;
    let board = board?;
    let sides = [board.size().width(), board.size().height()];
    if sides == [first, second] || sides == [second, first] {
        return Ok(board);
    }
    Err(ParseError::new(
        line,
        format!("the size line says {first}x{second}, but the board after it is {}", board.size()),
    ))
}
