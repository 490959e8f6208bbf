//! Whole boards on one line, each perhaps with a label.

use super::found::Found;
use super::words::Written;
use crate::notation::label::Role;
use crate::notation::line::Line;
use crate::puzzle::Size;
use crate::report::{Fault, quoted};

/// `is_marked` is whether a title calls the first a start or a goal.
fn boards(line: &Line, size: Option<Size>, is_marked: bool) -> Vec<Found> {
    let mut boards = Vec::new();
    for (index, part) in line.parts.iter().enumerate() {
        let mut role = if index == 0 { line.role() } else { part.role };
        // A comment at the line's end is about the last board.
        if index + 1 == line.parts.len() {
            role = line.role_beside.unless(role);
        }
        let board = match part.written {
            Written::Wide(_) if role == Role::Unstated && !is_marked => Err(Fault::WideOrSeveral),
            _ => part.written.board(part.size.or(size)),
        };
        let mut found = Found::indexed(line.number, role, part.id.clone(), board);
        if let Written::Name(name) = part.written {
            found.name = Some(name);
        }
        boards.push(found);
    }
    boards
}

pub(crate) fn read(line: &Line, size: Option<Size>, is_marked: bool) -> Option<Vec<Found>> {
    if line.row().is_some() {
        return None;
    }
    let boards = boards(line, size, is_marked);
    let has_one = boards.iter().any(|found| found.board.is_ok() || found.name.is_some());
    has_one.then_some(boards)
}

/// The errors of a line that no form takes, unless it may be part of a grid.
pub(crate) fn faulty(line: &Line, size: Option<Size>) -> Option<Vec<Found>> {
    if line.row().is_some() || line.fault().is_some() {
        None
    } else if line.parts.is_empty() {
        Some(vec![Found::new(line.number, Role::Unstated, Err(Fault::NotABoard(quoted(&line.text))))])
    } else {
        Some(boards(line, size, false))
    }
}
