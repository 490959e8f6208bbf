//! Trying the forms on the lines at the front, in the order that `docs/input.md` gives, and applying titles and sizes.

use std::collections::VecDeque;
use std::io;

use super::forms::found::{Found, Taken};
use super::forms::size_line::SizeLine;
use super::forms::table::Header;
use super::forms::{grid, named, one_line, positions, record, side_by_side, spaced};
use super::label::{Role, Skipped, is_closing, lettered_width, may_be_rule, two_roles};
use super::line::Line;
use super::marks::Dialect;
use super::shape::{MIN_FLAT_CELLS, square};
use super::window::Lines;
use crate::puzzle::{Board, Grid, Size};
use crate::report::{Fault, quoted};

/// For one board. Any number of titles may stand above it, and memory must not grow with them.
const MAX_SKIPPED: usize = 16;

/// What has been read above the next board.
#[derive(Clone, Default)]
struct Heading {
    role: Role,
    /// From the last title alone, since a word such as "output" may head something else than a board.
    weak_role: Role,
    /// For two boards side by side.
    two_roles: Option<[Role; 2]>,
    /// The first title and the size line, each with its line's number.
    title: Option<(usize, String)>,
    size: Option<(usize, SizeLine)>,
    last_title: String,
    /// Whether any title says more than that the input ends.
    needs_board: bool,
    skipped: Vec<Skipped>,
}

impl Heading {
    fn is_empty(&self) -> bool {
        let Self { role, weak_role, two_roles, title, size, last_title, needs_board, skipped } = self;
        let has_roles = *role != Role::Unstated || *weak_role != Role::Unstated || two_roles.is_some();
        let has_titles = title.is_some() || !last_title.is_empty() || *needs_board;
        !has_roles && !has_titles && size.is_none() && skipped.is_empty()
    }

    fn skip(&mut self, skipped: Skipped) {
        if self.skipped.len() < MAX_SKIPPED {
            self.skipped.push(skipped);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Boards {
    heading: Heading,
    /// An oblong size also serves later flat boards that fit it, unless they are rows of a grid.
    last_size: Option<Size>,
    last_board: Option<Size>,
    /// The line of the count of cases, and that count. A case may be one board or two.
    count: Option<(usize, usize)>,
    /// Boards so far, faulty ones too.
    found: usize,
    has_had_numbers: bool,
    table: Option<Header>,
    ready: VecDeque<Found>,
}

impl Boards {
    /// After a pause it takes up where it was.
    pub(super) fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Found>> {
        while self.ready.is_empty() {
            if let Some((line, board)) = self.next_quick(lines) {
                return Ok(Some(Found::new(line, Role::Unstated, Ok(board.into()))));
            }
            if lines.peek(0)?.is_none() {
                return Ok(self.leftover());
            }
            if self.found == 0
                && self.count.is_none()
                && let Some((line, size_line)) = self.heading.size
                && size_line.may_be_count
                && follows_count(lines, size_line)?
            {
                self.count = Some((line, size_line.sides[0]));
                self.heading.size = None;
            }
            let quick = if self.table.is_none() { quick_board(lines.get(0)) } else { None };
            let taken = if let Some(found) = quick {
                Taken::one_line(vec![found])
            } else {
                let size = self.flat_size(lines)?;
                self.first_form(lines, size)?
            };
            if !taken.boards.is_empty() {
                self.look_around(lines, &taken)?;
            }
            for found in taken.boards {
                let found = self.headed(found, lines.size);
                self.ready.push_back(found);
            }
            // Whatever a form says, reading moves on.
            lines.take(taken.lines.max(1));
        }
        Ok(self.ready.pop_front())
    }

    /// The next board and its line's number, if it takes the shortcut and nothing has been said of it.
    #[inline]
    pub(super) fn next_quick(&mut self, lines: &mut Lines) -> Option<(usize, Board)> {
        if !self.ready.is_empty() || self.table.is_some() || !self.heading.is_empty() {
            return None;
        }
        let (line, board) = lines.take_quick()?;
        self.found += 1;
        self.has_had_numbers = true;
        self.last_board = Some(board.size());
        Some((line, board))
    }

    /// Completes the heading with what the lines of these boards say, and the line after them.
    fn look_around(&mut self, lines: &mut Lines, taken: &Taken) -> io::Result<()> {
        // A word such as `END` that follows the board too is there to close each board.
        if self.heading.weak_role == Role::Goal
            && lines.peek(taken.lines)?.is_some_and(|next| next.text.trim() == self.heading.last_title)
        {
            self.heading.weak_role = Role::Unstated;
        }
        // A table's fields speak for themselves.
        if self.table.is_none() {
            for skipped in (0..taken.lines).filter_map(|index| lines.get(index).skipped.clone()) {
                self.heading.skip(skipped);
            }
        }
        Ok(())
    }

    /// The size that a flat board at the front would have.
    fn flat_size(&self, lines: &mut Lines) -> io::Result<Option<Size>> {
        let mut last =
            self.last_size.filter(|&last| lines.get(0).row().is_some_and(|row| row.flat(Some(last)).is_ok()));
        if last.is_some() && grid::read(lines, None, false)?.is_some_and(|taken| taken.lines > 1) {
            last = None;
        }
        // With equal tiles, only the board above shows that two flat boards are not the rows of one.
        let head = lines.get(0);
        if lines.dialect.may_repeat && !head.after_gap && self.heading.title.is_none() {
            last = last
                .or(square(head.width())
                    .filter(|&size| size.cells() >= MIN_FLAT_CELLS && Some(size) == self.last_board));
        }
        let stated = match self.heading.size {
            Some((_, size_line)) => size_line.size(),
            None => last,
        };
        Ok(lines.size.or(stated))
    }

    fn first_form(&mut self, lines: &mut Lines, size: Option<Size>) -> io::Result<Taken> {
        let (head, dialect) = (lines.get(0), &lines.dialect);
        if let Some(boards) = self.table_row(head, size, dialect).or_else(|| record::read(head, size, dialect)) {
            return Ok(Taken::one_line(boards));
        }
        if let Some(taken) = named::read(lines, size, self.has_had_numbers)? {
            return Ok(taken);
        }
        if let Some(taken) = positions::read(lines, size, self.heading.size.map(|(_, line)| line.sides))? {
            return Ok(taken);
        }
        if let Some(taken) = side_by_side::read(lines, 0, size, self.heading.two_roles)? {
            return Ok(taken);
        }
        if let Some(taken) = spaced::read(lines, size)? {
            return Ok(taken);
        }
        let is_marked = self.heading.role.unless(self.heading.weak_role).unless(lines.get(0).role()) != Role::Unstated;
        if let Some(taken) = grid::read(lines, size, is_marked)? {
            return Ok(taken);
        }
        if let Some(boards) = one_line::read(lines.get(0), size, is_marked) {
            return Ok(Taken::one_line(boards));
        }
        if self.take_size_line(lines)? || self.take_header(lines, size)? || self.take_title(lines)? {
            return Ok(Taken::one_line(Vec::new()));
        }
        match one_line::faulty(lines.get(0), size) {
            Some(errors) => Ok(Taken::one_line(errors)),
            None => grid::faulty(lines, size),
        }
    }

    fn table_row(&mut self, line: &Line, size: Option<Size>, dialect: &Dialect) -> Option<Vec<Found>> {
        if let Some(boards) = self.table.as_ref()?.read(line, size, dialect) {
            return Some(boards);
        }
        self.table = None;
        Some(vec![quick_board(line)?])
    }

    fn take_size_line(&mut self, lines: &mut Lines) -> io::Result<bool> {
        let Some(size_line) = lines.get(0).size else { return Ok(false) };
        if self.heading.size.is_some() {
            return Ok(false);
        }
        let has_next = lines.peek(1)?.is_some();
        let head = lines.get(0);
        if is_faulty_board(head, size_line, has_next.then(|| lines.get(1))) {
            return Ok(false);
        }
        self.heading.size = Some((head.number, size_line));
        self.heading.role = self.heading.role.unless(head.role_in_comments());
        Ok(true)
    }

    fn take_header(&mut self, lines: &mut Lines, size: Option<Size>) -> io::Result<bool> {
        if lines.peek(1)?.is_none() {
            return Ok(false);
        }
        let Some(header) = Header::of(&lines.get(0).text) else { return Ok(false) };
        // `Start` and `Goal` may also head two grids.
        if !header.fits(lines.get(1)) || side_by_side::read(lines, 1, size, None)?.is_some_and(|taken| taken.lines > 1)
        {
            return Ok(false);
        }
        self.table = Some(header);
        Ok(true)
    }

    fn take_title(&mut self, lines: &mut Lines) -> io::Result<bool> {
        if !lines.get(0).is_remark {
            return Ok(false);
        }
        // `W07` is a title, unless it is the first of some compact rows.
        if let Some(width) = lettered_width(&lines.get(0).text)
            && lines.peek(1)?.is_some_and(|next| !next.after_gap && next.is_compact() && next.width() == width)
        {
            return Ok(false);
        }
        let line = lines.get(0);
        let heading = &mut self.heading;
        heading.role = heading.role.unless(line.role_above).unless(Role::mentioned(&line.text));
        heading.weak_role = if line.text.contains(char::is_numeric) { Role::Unstated } else { Role::named(&line.text) };
        heading.two_roles = two_roles(&line.text);
        heading.title.get_or_insert_with(|| (line.number, quoted(&line.text)));
        line.text.trim().clone_into(&mut heading.last_title);
        heading.needs_board |= !is_closing(&line.text);
        if may_be_rule(&line.text) {
            heading.skip(Skipped::new(line.number, &line.text));
        }
        Ok(true)
    }

    /// Gives a board the heading above it, and checks its size.
    fn headed(&mut self, mut found: Found, wanted: Option<Size>) -> Found {
        let heading = std::mem::take(&mut self.heading);
        let size = found.board.as_ref().ok().map(Grid::size);
        self.found += 1;
        self.has_had_numbers |= found.board.as_ref().is_ok_and(|board| board.names().is_empty());
        self.last_board = size.or(self.last_board);
        if !heading.skipped.is_empty() {
            found.skipped.splice(..0, heading.skipped);
        }
        found.role = heading.role.unless(heading.weak_role).unless(found.role);
        if let (Some(size), Some(wanted)) = (size, wanted)
            && size != wanted
        {
            found.board = Err(Fault::OtherSize { found: size, wanted });
        }
        if let Some((line, size_line)) = heading.size {
            self.last_size = size_line.size().filter(|size| size.width() != size.height());
            if let Err(fault) = size_line.check(size) {
                found.board = Err(fault);
                found.line = line;
            } else if found.board.is_ok() {
                found.line = line;
            }
        }
        found
    }

    /// The error for a heading that no board follows, or for a count of cases that was wrong.
    fn leftover(&mut self) -> Option<Found> {
        let heading = std::mem::take(&mut self.heading);
        let wrong_count = self.count.take().filter(|&(_, count)| ![count, 2 * count].contains(&self.found));
        let (line, fault) = match (heading.size, heading.title, wrong_count) {
            (Some((line, _)), ..) => (line, Fault::LoneSizeLine),
            (_, Some((line, title)), _) if self.found == 0 || heading.needs_board => (line, Fault::NotABoard(title)),
            (.., Some((line, count))) => (line, Fault::CountDiffers { count, found: self.found }),
            _ => return None,
        };
        Some(Found { looks_whole: false, ..Found::new(line, heading.role, Err(fault)) })
    }
}

/// Whether the lines at the front begin with a board of another size than `size_line` gives, and go on with no other size.
fn follows_count(lines: &mut Lines, size_line: SizeLine) -> io::Result<bool> {
    let size = lines.size;
    // It spares a large board a second reading.
    if lines.get(0).width() == size_line.sides[0] && lines.get(0).row().is_some_and(|row| !row.may_be_flat()) {
        return Ok(false);
    }
    let head = lines.get(0);
    let on_one_line = quick_board(head).map(|found| vec![found]).or_else(|| one_line::read(head, size, false));
    let taken = match on_one_line {
        Some(boards) => Taken::one_line(boards),
        None => match grid::read(lines, size, false)? {
            Some(taken) => taken,
            None => return Ok(false),
        },
    };
    let Some(Ok(first)) = taken.boards.first().map(|found| &found.board) else { return Ok(false) };
    if size_line.check(Some(first.size())).is_ok() {
        return Ok(false);
    }
    let is_board = |next: &Line| next.size.is_none() || next.width() > 1;
    Ok(size_line.sides[0] == 1 || taken.boards.len() > 1 || lines.peek(taken.lines)?.is_some_and(is_board))
}

fn quick_board(line: &Line) -> Option<Found> {
    Some(Found::new(line.number, line.role_in_comments(), Ok(line.quick.clone()?.into())))
}

/// Whether a line that reads as a size is more likely part of a faulty board.
fn is_faulty_board(line: &Line, size_line: SizeLine, next: Option<&Line>) -> bool {
    let next_width = match next {
        Some(next) if next.quick.is_some() => MIN_FLAT_CELLS,
        Some(next) => next.width(),
        None => 0,
    };
    if size_line.sides.contains(&next_width) {
        return false;
    }
    let is_row_of_grid = line.width() > 1 && next.is_some_and(|next| line.is_like(next));
    // As `71340` is among flat boards: no square board has such a side.
    let is_among_flat = size_line.sides[0] > Size::MAX_CELLS.isqrt() && next_width + 1 >= MIN_FLAT_CELLS;
    let is_cut_short = line.width() > 2 && !size_line.is_width_first && (next.is_none() || is_among_flat);
    is_row_of_grid || is_cut_short
}
