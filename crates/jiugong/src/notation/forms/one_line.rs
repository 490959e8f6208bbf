//! Whole boards on one line, each perhaps with a label.

use super::words::Written;
use super::{Fault, Found, Line, Role, Size, quoted};
use crate::notation::line::Part;

/// A comment at the line's end is about the last board.
fn boards(line: &Line, size: Option<Size>) -> Vec<Found> {
    let found = |(index, part): (usize, &Part)| {
        let read = part.written.board(part.size.or(size));
        let id = part.id.clone().or(read.as_ref().ok().and_then(|(_, index)| index.map(|index| index.to_string())));
        let beside = if index + 1 == line.parts.len() { line.role_beside } else { Role::Unstated };
        let role = beside.then(if index == 0 { line.role() } else { part.role });
        let name = if let Written::Name(name) = part.written { Some(name) } else { None };
        Found { id, name, ..Found::new(line.number, role, read.map(|(board, _)| board)) }
    };
    line.parts.iter().enumerate().map(found).collect()
}

pub(crate) fn read(line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
    let all = line.row().is_none().then(|| boards(line, size));
    all.filter(|all| all.iter().any(|found| found.board.is_ok() || found.name.is_some()))
}

/// The errors of a line that no form takes, unless it may be part of a grid.
pub(crate) fn faulty(line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
    let nothing = || vec![Found::new(line.number, Role::Unstated, Err(Fault::NotABoard(quoted(&line.text))))];
    line.row()
        .is_none()
        .then(|| if line.parts.is_empty() { nothing() } else { boards(line, size) })
        .filter(|_| line.fault().is_none())
}
