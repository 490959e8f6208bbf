//! Boards inside other forms: in the named fields of a JSON object or of a table's row.

use super::found::Found;
use super::{named, quick};
use crate::notation::label::{Role, Skipped, mentions_rule, names_board};
use crate::notation::line::Line;
use crate::notation::marks::Dialect;
use crate::puzzle::{Cell, Goal, Grid, Size};
use crate::report::{Fault, quoted};

/// The one board that the text holds, on one line or a row a line.
pub(super) fn one_board(text: &str, size: Option<Size>, dialect: &Dialect) -> Result<Grid, Fault> {
    let lettered = named::in_field(text, size, dialect);
    let text = if text.contains(['[', '(', '{']) { text.to_owned() } else { text.replace('\n', "/") };
    let board: Grid = match (lettered, quick::board(text.as_bytes(), size, &dialect.marks)) {
        (Some(board), _) => board?,
        (_, Some(board)) => board.into(),
        (None, None) => match &Line::new(0, &text, size, dialect).parts[..] {
            [] => return Err(Fault::NoBoard),
            [part] => part.written.board(part.size.or(size))?.grid,
            _ => return Err(Fault::SeveralBoards),
        },
    };
    match size {
        Some(wanted) if wanted != board.size() => Err(Fault::OtherSize { found: board.size(), wanted }),
        _ => Ok(board),
    }
}

/// What a field is for, by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Start,
    /// The start, if no field is called that.
    Board,
    Goal,
    Size,
    Width,
    Height,
    Id,
    /// In our own records, the tiles' letters.
    Names,
    /// A field of our own records that can look like a board.
    Ours,
    /// It may state a rule, which is not applied.
    Rule,
    Other,
}

impl Purpose {
    pub(super) fn of(name: &str) -> Self {
        match &*name.to_lowercase() {
            "start" => Self::Start,
            "goal" => Self::Goal,
            "size" | "shape" | "尺寸" | "大小" => Self::Size,
            "width" | "cols" | "columns" => Self::Width,
            "height" | "rows" => Self::Height,
            "id" | "index" | "#" | "编号" | "序号" => Self::Id,
            "names" => Self::Names,
            "reachable_goal" | "slides" | "best_slides" | "stages" | "best_tiles" | "solved" | "error" => Self::Ours,
            _ if names_board(name) => Self::Board,
            _ => match Role::named(name).unless(Role::mentioned(name)) {
                Role::Start => Self::Start,
                Role::Goal => Self::Goal,
                Role::Unstated if mentions_rule(name) => Self::Rule,
                Role::Unstated => Self::Other,
            },
        }
    }

    pub(super) fn may_be_start(self) -> bool {
        matches!(self, Self::Start | Self::Board)
    }
}

pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    pub(super) purpose: Purpose,
    pub(super) text: String,
}

/// A start, and its goal if there is one. A field that holds any further board is an error.
pub(super) fn read(line: &Line, fields: &[Field], size: Option<Size>, dialect: &Dialect) -> Vec<Found> {
    let id = text_of(fields, Purpose::Id).map(str::to_owned);
    let rules = fields.iter().filter(|field| field.purpose == Purpose::Rule && !field.text.is_empty());
    let skipped = rules.map(|field| Skipped::new(line.number, &format!("{}: {}", field.name, field.text))).collect();
    let first = |role, board| Found { id, skipped, ..Found::new(line.number, role, board) };
    match start_and_goal(fields, size, dialect) {
        Ok((start, Some(goal))) => vec![first(Role::Start, Ok(start)), Found::new(line.number, Role::Goal, Ok(goal))],
        Ok((start, None)) => vec![first(Role::Unstated, Ok(start))],
        Err(fault) => vec![first(Role::Unstated, Err(fault))],
    }
}

fn text_of<'a>(fields: &'a [Field], purpose: Purpose) -> Option<&'a str> {
    fields.iter().find(|field| field.purpose == purpose && !field.text.is_empty()).map(|field| &*field.text)
}

fn stated_size(fields: &[Field]) -> Result<Option<Size>, Fault> {
    let sides = text_of(fields, Purpose::Width).zip(text_of(fields, Purpose::Height));
    let (width, height) = match (sides, text_of(fields, Purpose::Size)) {
        (Some(sides), _) => sides,
        (None, Some(size)) => size.split_once(['x', 'X']).unwrap_or((size, size)),
        (None, None) => return Ok(None),
    };
    Ok(Some(format!("{width}x{height}").parse()?))
}

fn start_and_goal(fields: &[Field], size: Option<Size>, dialect: &Dialect) -> Result<(Grid, Option<Grid>), Fault> {
    let size = stated_size(fields)?.or(size);
    // Of several fields such as `start_time` and `start`, the one that holds a board is meant.
    let (start_field, start) = fields
        .iter()
        .filter(|field| field.purpose.may_be_start())
        .map(|field| (field, one_board(&field.text, size, dialect)))
        .min_by_key(|(field, board)| (field.purpose != Purpose::Start, board.is_err()))
        .ok_or(Fault::NoStartField)?;
    let mut start = start?;
    let names: Vec<char> =
        text_of(fields, Purpose::Names).unwrap_or_default().chars().filter(|name| name.is_alphabetic()).collect();
    let is_named = |cell: Cell| cell.number().is_none_or(|number| number as usize <= names.len());
    if start.names().is_empty() && names.is_sorted_by(|one, next| one < next) && start.cells().all(is_named) {
        start = start.with_names(names);
    }
    let size = start.size();
    let mut goal = None;
    for Field { name, purpose, text } in fields {
        // In our own records, `tiles` lists the tiles that move.
        if *name == start_field.name || *name == "tiles" || *purpose == Purpose::Ours || text.is_empty() {
            continue;
        }
        if *purpose == Purpose::Goal && !matches!(goal, Some(Ok(_))) {
            goal = Some(match Goal::from_name(text) {
                Some(named) => named.grid(&start).map_err(Fault::from),
                None => one_board(text, Some(size), dialect),
            });
        } else if text.len() >= size.cells()
            && one_board(text, Some(size), &Dialect { may_repeat: false, ..dialect.clone() }).is_ok()
        {
            return Err(Fault::OtherField(quoted(name)));
        }
    }
    Ok((start, goal.transpose()?))
}
