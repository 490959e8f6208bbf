//! Trying the forms on the lines at the front, in the order that `docs/input.md` gives, and applying titles and sizes.

use std::collections::VecDeque;
use std::io;

use super::forms::size_line::SizeLine;
use super::forms::table::Header;
use super::forms::{Found, Reading, grid, one_line, positions, record, side_by_side};
use super::label::{Role, columns};
use super::line::Line;
use super::window::Lines;
use crate::puzzle::{Grid, Size};
use crate::report::{Fault, quoted};

/// What has been read above the next board.
#[derive(Clone, Default)]
struct Heading {
    role: Role,
    /// From the last title alone, since a word such as "output" may head something else than a board.
    weak_role: Role,
    columns: Option<[Role; 2]>,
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

/// The size is the one that a flat board would have.
type Form = fn(&mut Boards, &mut Lines, Option<Size>) -> Reading;
const FORMS: [Form; 10] = [
    |boards, lines, size| Ok(boards.table_row(lines.get(0), size).map(|found| (found, 1))),
    |_, lines, size| Ok(record::read(lines.get(0), size).map(|found| (found, 1))),
    |boards, lines, size| positions::read(lines, size, boards.heading.size.map(|(_, line)| line.sides)),
    |boards, lines, size| side_by_side::read(lines, 0, size, boards.heading.columns),
    |_, lines, size| grid::read(lines, size),
    |_, lines, size| Ok(one_line::read(lines.get(0), size).map(|found| (found, 1))),
    |boards, lines, _| boards.size_line(lines),
    Boards::header,
    |boards, lines, _| Ok(boards.title(lines.get(0))),
    |_, lines, size| {
        one_line::faulty(lines.get(0), size).map_or_else(|| grid::faulty(lines, size), |all| Ok(Some((all, 1))))
    },
];

impl Boards {
    /// After a pause it takes up where it was.
    pub(super) fn next(&mut self, lines: &mut Lines) -> io::Result<Option<Found>> {
        while self.ready.is_empty() {
            let wanted = lines.size;
            if let Some((line, board)) = self.table.is_none().then(|| lines.take_quick()).flatten() {
                return Ok(Some(self.headed(Found::new(line, Role::Unstated, Ok(board.into())), wanted)));
            }
            let Some(head) = lines.peek(0)? else { return Ok(self.leftover()) };
            if let Some(board) = head.quick.clone().filter(|_| self.table.is_none()) {
                let found = Found::new(head.number, head.role_above.then(head.role_beside), Ok(board.into()));
                lines.take(1);
                return Ok(Some(self.headed(found, wanted)));
            }
            let fits = |&last: &Size| head.row().is_some_and(|row| row.flat(Some(last)).is_ok());
            let last = self.last_size.filter(fits);
            let last = if last.is_some() && grid::read(lines, None)?.is_some_and(|it| it.1 > 1) { None } else { last };
            let size = wanted.or(self.heading.size.map_or(last, |(_, line)| line.size()));
            let reading = FORMS.iter().find_map(|form| form(self, lines, size).transpose());
            let (all, count) = reading.transpose()?.unwrap_or_default();
            for found in all {
                let found = self.headed(found, wanted);
                self.ready.push_back(found);
            }
            // Whatever a form says, reading moves on.
            lines.take(count.max(1));
        }
        Ok(self.ready.pop_front())
    }

    fn table_row(&mut self, line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
        let found = self.table.as_ref()?.read(line, size);
        self.table.take_if(|_| found.is_none());
        let role = line.role_above.then(line.role_beside);
        found.or_else(|| Some(vec![Found::new(line.number, role, Ok(line.quick.clone()?.into()))]))
    }

    fn size_line(&mut self, lines: &mut Lines) -> Reading {
        let Some(size) = lines.get(0).size.filter(|_| self.heading.size.is_none()) else { return Ok(None) };
        let kind = |line: &Line| line.row().map(|row| (row.cells.len(), row.is_compact));
        let is_last = lines.peek(1)?.is_none();
        let next = lines.peek(1)?.and_then(|next| kind(next).or(next.quick.as_ref().map(|_| (9, false))));
        let (head, width) = (lines.get(0), next.map_or(0, |next| next.0));
        // Above a row like itself it is a row of a faulty grid, and `71340` among flat boards is one cut short.
        let is_cut_short =
            |digits| digits > 2 && !size.is_width_first && (is_last || size.sides[0] > 2000 && width >= 8);
        let is_board = kind(head).is_some_and(|own| own.0 > 1 && next == Some(own) || is_cut_short(own.0));
        if is_board && !size.sides.contains(&width) {
            return Ok(None);
        }
        self.heading.size = Some((head.number, size));
        self.heading.role = self.heading.role.then(head.role_above).then(head.role_beside);
        Ok(Some((Vec::new(), 1)))
    }

    fn header(&mut self, lines: &mut Lines, size: Option<Size>) -> Reading {
        let header = lines.peek(1)?.is_some().then(|| Header::of(lines.get(0), lines.get(1))).flatten();
        // `Start` and `Goal` may also head two grids.
        if header.is_some() && side_by_side::read(lines, 1, size, None)?.is_none_or(|(_, rows)| rows == 1) {
            self.table = header;
        }
        Ok(self.table.as_ref().map(|_| (Vec::new(), 1)))
    }

    fn title(&mut self, line: &Line) -> Option<(Vec<Found>, usize)> {
        let heading = Some(&mut self.heading).filter(|_| line.is_remark)?;
        heading.role = heading.role.then(line.role_above).then(Role::mentioned(&line.text));
        heading.weak_role = if line.text.contains(char::is_numeric) { Role::Unstated } else { Role::named(&line.text) };
        heading.columns = columns(&line.text);
        heading.title.get_or_insert_with(|| (line.number, quoted(&line.text)));
        Some((Vec::new(), 1))
    }

    /// Gives a board the heading above it, and checks its size.
    fn headed(&mut self, mut found: Found, wanted: Option<Size>) -> Found {
        let (heading, size) = (std::mem::take(&mut self.heading), found.board.as_ref().ok().map(Grid::size));
        found.role = heading.role.then(heading.weak_role).then(found.role);
        if let Some((size, wanted)) = size.zip(wanted).filter(|(size, wanted)| size != wanted) {
            found.board = Err(Fault::OtherSize { found: size, wanted });
        }
        if let Some((line, size_line)) = heading.size {
            self.last_size = size_line.size().filter(|size| size.width() != size.height());
            let checked = SizeLine::check(size_line, size);
            found.line = if checked.is_ok() && found.board.is_err() { found.line } else { line };
            found.board = checked.and(found.board);
        }
        found
    }

    fn leftover(&mut self) -> Option<Found> {
        let Heading { role, title, size, .. } = std::mem::take(&mut self.heading);
        let title = title.map(|(line, title)| (line, Fault::NotABoard(title)));
        let (line, fault) = size.map(|(line, _)| (line, Fault::LoneSizeLine)).or(title)?;
        Some(Found { looks_whole: false, ..Found::new(line, role, Err(fault)) })
    }
}
