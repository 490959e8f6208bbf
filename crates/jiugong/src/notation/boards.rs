//! Trying the forms on the lines at the front, in the order that `docs/input.md` gives, and applying titles and sizes.

use std::collections::VecDeque;
use std::io;

use super::forms::found::{Found, Taken};
use super::forms::size_line::SizeLine;
use super::forms::table::Header;
use super::forms::{grid, one_line, positions, record, side_by_side};
use super::label::{Role, two_roles};
use super::line::Line;
use super::shape::MIN_FLAT_CELLS;
use super::window::Lines;
use crate::puzzle::{Grid, Size};
use crate::report::{Fault, quoted};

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
}

#[derive(Clone, Default)]
pub(super) struct Boards {
    heading: Heading,
    /// An oblong size also serves later flat boards that fit it, unless they are rows of a grid.
    last_size: Option<Size>,
    table: Option<Header>,
    ready: VecDeque<Found>,
}

impl Boards {
    /// After a pause it takes up where it was.
    pub(super) fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Found>> {
        while self.ready.is_empty() {
            let wanted = lines.size;
            if self.table.is_none()
                && let Some((line, board)) = lines.take_quick()
            {
                return Ok(Some(self.headed(Found::new(line, Role::Unstated, Ok(board.into())), wanted)));
            }
            let Some(head) = lines.peek(0)? else { return Ok(self.leftover()) };
            if self.table.is_none()
                && let Some(found) = quick_board(head)
            {
                lines.take(1);
                return Ok(Some(self.headed(found, wanted)));
            }
            let size = self.flat_size(lines)?;
            let taken = self.first_form(lines, size)?;
            for found in taken.boards {
                let found = self.headed(found, wanted);
                self.ready.push_back(found);
            }
            // Whatever a form says, reading moves on.
            lines.take(taken.lines.max(1));
        }
        Ok(self.ready.pop_front())
    }

    /// The size that a flat board at the front would have.
    fn flat_size(&self, lines: &mut Lines) -> io::Result<Option<Size>> {
        let mut last =
            self.last_size.filter(|&last| lines.get(0).row().is_some_and(|row| row.flat(Some(last)).is_ok()));
        if last.is_some() && grid::read(lines, None)?.is_some_and(|taken| taken.lines > 1) {
            last = None;
        }
        let stated = match self.heading.size {
            Some((_, size_line)) => size_line.size(),
            None => last,
        };
        Ok(lines.size.or(stated))
    }

    fn first_form(&mut self, lines: &mut Lines, size: Option<Size>) -> io::Result<Taken> {
        if let Some(boards) = self.table_row(lines.get(0), size).or_else(|| record::read(lines.get(0), size)) {
            return Ok(Taken::one_line(boards));
        }
        if let Some(taken) = positions::read(lines, size, self.heading.size.map(|(_, line)| line.sides))? {
            return Ok(taken);
        }
        if let Some(taken) = side_by_side::read(lines, 0, size, self.heading.two_roles)? {
            return Ok(taken);
        }
        if let Some(taken) = grid::read(lines, size)? {
            return Ok(taken);
        }
        if let Some(boards) = one_line::read(lines.get(0), size) {
            return Ok(Taken::one_line(boards));
        }
        if self.take_size_line(lines)? || self.take_header(lines, size)? || self.take_title(lines.get(0)) {
            return Ok(Taken::one_line(Vec::new()));
        }
        match one_line::faulty(lines.get(0), size) {
            Some(errors) => Ok(Taken::one_line(errors)),
            None => grid::faulty(lines, size),
        }
    }

    fn table_row(&mut self, line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
        if let Some(boards) = self.table.as_ref()?.read(line, size) {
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

    fn take_title(&mut self, line: &Line) -> bool {
        if !line.is_remark {
            return false;
        }
        let heading = &mut self.heading;
        heading.role = heading.role.unless(line.role_above).unless(Role::mentioned(&line.text));
        heading.weak_role = if line.text.contains(char::is_numeric) { Role::Unstated } else { Role::named(&line.text) };
        heading.two_roles = two_roles(&line.text);
        heading.title.get_or_insert_with(|| (line.number, quoted(&line.text)));
        true
    }

    /// Gives a board the heading above it, and checks its size.
    fn headed(&mut self, mut found: Found, wanted: Option<Size>) -> Found {
        let heading = std::mem::take(&mut self.heading);
        let size = found.board.as_ref().ok().map(Grid::size);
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

    /// The error for a heading that no board follows.
    fn leftover(&mut self) -> Option<Found> {
        let heading = std::mem::take(&mut self.heading);
        let (line, fault) = match (heading.size, heading.title) {
            (Some((line, _)), _) => (line, Fault::LoneSizeLine),
            (None, Some((line, title))) => (line, Fault::NotABoard(title)),
            (None, None) => return None,
        };
        Some(Found { looks_whole: false, ..Found::new(line, heading.role, Err(fault)) })
    }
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
