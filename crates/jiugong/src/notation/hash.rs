//! Whether a `#` begins a comment or is a cell, as in the row `# 7 6`.
//!
//! Unless the caller names it as a mark, such a cell is never taken for a wall. It is put back in its line, so that
//! its board is refused and not read without it.

use std::collections::VecDeque;
use std::io::{self, Read};

use rustc_hash::FxHashSet;

use super::forms::side_by_side::split_at_arrow;
use super::forms::table::Header;
use super::label::Role;
use super::line::Line;
use super::marks::Dialect;
use super::shape::{MIN_FLAT_CELLS, has_room};
use super::statement::{Statement, Statements, begins_prose};
use super::token::{Row, Token, is_ruling};
use crate::puzzle::{Cell, Problem, Size};

/// What is known before the next statement.
pub(super) struct Before<'a> {
    /// Those that no board has taken yet.
    pub(super) lines: &'a VecDeque<Line>,
    /// Whether an empty line follows them.
    pub(super) has_gap: bool,
    pub(super) size: Option<Size>,
    pub(super) dialect: &'a Dialect,
}

impl Before<'_> {
    /// Two boards side by side count as one here.
    fn line(&self, text: &str) -> Line {
        let joined = split_at_arrow(text).map(|(left, right)| format!("{left} {right}"));
        Line::new(0, joined.as_deref().unwrap_or(text), self.size, self.dialect)
    }

    /// Whether the text begins with a whole board, if each `#` in it is a wall.
    fn is_board(&self, text: &str) -> bool {
        let line = self.line(&split_at_arrow(text).map_or(text, |(left, _)| left).replace('#', "="));
        let mut boards = line.parts.iter().filter_map(|part| part.written.board(part.size.or(self.size)).ok());
        boards.any(|board| {
            let is_whole = self.size.is_some() || line.row().is_none() || board.grid.size().cells() >= MIN_FLAT_CELLS;
            let has_wall = board.grid.cells().any(|cell| cell == Cell::Wall);
            is_whole && has_room(&board.grid) && (has_wall || !text.contains('#'))
        })
    }

    /// The lines directly above `first` that are as wide.
    fn rows_above(&self, first: &Line, is_double_spaced: bool) -> Vec<Line> {
        let mut rows = Vec::new();
        let mut is_joined = first.role() == Role::Unstated && (is_double_spaced || !self.has_gap);
        for above in self.lines.iter().rev().take(Problem::MAX_CELLS / first.width()) {
            let line = self.line(&above.text);
            if !is_joined || !line.is_like(first) {
                break;
            }
            rows.push(line);
            is_joined = above.role() == Role::Unstated && (is_double_spaced || !above.after_gap);
        }
        rows
    }
}

#[derive(Default)]
pub(super) struct Hashes {
    /// Statements that were read to see what a `#` before them means.
    ahead: VecDeque<Statement>,
}

impl Hashes {
    pub(super) fn has_read_ahead(&self) -> bool {
        !self.ahead.is_empty()
    }

    /// The next statement, whose comment is then surely one. After a pause it takes up where it was.
    pub(super) fn next<R: Read + ?Sized>(
        &mut self,
        statements: &mut Statements<R>,
        before: &Before,
    ) -> io::Result<Option<Statement>> {
        if self.ahead.is_empty() {
            match statements.next()? {
                Some(statement) if statement.comment.starts_with('#') => self.ahead.push_back(statement),
                plain => return Ok(plain),
            }
        }
        let first = &mut self.ahead[0];
        if heads_a_column(first) {
            first.text += &std::mem::take(&mut first.comment);
        } else if let Some(text) = uncommented(first) {
            let (count, are_cells) = self.weigh(&text, statements, before)?;
            for statement in self.ahead.iter_mut().take(count) {
                match uncommented(statement) {
                    Some(text) if are_cells => {
                        statement.comment.drain(..text.len() - statement.text.len());
                        statement.text = text;
                    }
                    // Without its `#`, a comment is not weighed again.
                    Some(_) => statement.comment.replace_range(..1, " "),
                    None => {}
                }
            }
        }
        Ok(self.ahead.pop_front())
    }

    fn peek<R: Read + ?Sized>(
        &mut self,
        index: usize,
        statements: &mut Statements<R>,
    ) -> io::Result<Option<&Statement>> {
        if self.ahead.len() == index {
            self.ahead.extend(statements.next()?);
        }
        Ok(self.ahead.get(index))
    }

    /// The first statement has a comment that may be cells, and is this `text` with them. This gives how many
    /// statements stand or fall with it, and whether their comments are cells.
    fn weigh<R: Read + ?Sized>(
        &mut self,
        text: &str,
        statements: &mut Statements<R>,
        before: &Before,
    ) -> io::Result<(usize, bool)> {
        if before.is_board(text) {
            return Ok((1, true));
        }
        let first = before.line(text);
        if first.width() < 2 || before.is_board(&self.ahead[0].text) {
            return Ok((1, false));
        }
        let is_empty = |statement: &Statement| statement.text.trim().is_empty() && statement.comment.is_empty();
        let is_double_spaced =
            (before.has_gap || before.lines.is_empty()) && self.peek(1, statements)?.is_none_or(is_empty);
        let mut lines = before.rows_above(&first, is_double_spaced);
        let mut count = 1;
        while count < Problem::MAX_CELLS / first.width()
            && let Some(next) = self.peek(count, statements)?
        {
            let text = uncommented(next).unwrap_or_else(|| next.text.clone());
            let line = before.line(&text);
            let is_between_rows = is_ruling(&text) && text.contains('-') || is_double_spaced && is_empty(next);
            let is_size = line.size.is_some_and(|size| size.is_width_first && size.sides[0] == size.sides[1]);
            if line.is_like(&first) && line.role() == Role::Unstated && !is_size && !before.is_board(&next.text) {
                lines.push(line);
            } else if !is_between_rows {
                break;
            }
            count += 1;
        }
        let rows: Vec<&Row> = lines.iter().chain([&first]).filter_map(Line::row).collect();
        Ok((count, is_grid(&rows, before.dialect.may_repeat)))
    }
}

/// The statement's text, and as much of its comment as may be cells.
fn uncommented(statement: &Statement) -> Option<String> {
    if !statement.comment.starts_with('#') || statement.text.contains('\n') {
        return None;
    }
    let comment = statement.comment.split("//").next()?;
    let mut hashes = comment.match_indices('#').map(|(at, _)| at);
    let end = hashes.find(|&at| begins_prose(comment, at)).unwrap_or(comment.len());
    (end > 0).then(|| format!("{}{}", statement.text, &comment[..end]))
}

/// As in `| # | start | goal |`.
fn heads_a_column(statement: &Statement) -> bool {
    let Some(rest) = statement.comment.strip_prefix('#') else { return false };
    statement.text.trim_matches([' ', '|']).is_empty()
        && rest.trim_start_matches(' ').starts_with([',', ';', '|', '\t'])
        && Header::of(rest).is_some()
}

/// Whether these rows, which are equally wide and have a `#` in some, may be a board with walls.
fn is_grid(rows: &[&Row], may_repeat: bool) -> bool {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let has_room = cells().any(|&cell| cell.is_blank() || cell == Token::Free);
    let is_commented_out = rows.iter().all(|row| row.cells[0] == Token::Hash && !row.cells[1..].contains(&Token::Hash));
    if rows.len() < 2 || !has_room || is_commented_out {
        return false;
    }
    // Beside whole squares, `#10` has a tile too many, `# 14 32` one too high, and `###` only draws a line.
    let before_hash = |row: &&Row| row.cells.iter().take_while(|&&cell| cell != Token::Hash).count();
    let widths: Vec<usize> = rows.iter().map(before_hash).filter(|&width| width > 0).collect();
    let are_squares = widths.first().is_some_and(|&width| {
        width > 2 && widths.len().is_multiple_of(width) && widths.iter().all(|&other| other == width)
    });
    let mut seen = FxHashSet::default();
    let has_tile_twice = cells().any(|cell| !cell.is_general() && !seen.insert(cell));
    let count = cells().count();
    let has_high_tile = cells().any(|cell| !cell.is_general() && cell.value() as usize > count);
    let is_ruling = |row: &&Row| row.is_compact && row.cells.iter().all(|&cell| cell == Token::Hash);
    let are_rulings = rows.iter().filter(|row| row.cells.contains(&Token::Hash)).all(is_ruling);
    !(are_squares && (has_tile_twice && !may_repeat || has_high_tile || are_rulings))
}
