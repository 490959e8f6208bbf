//! Boards inside other forms: in the named fields of a JSON object or of a table's row.

use super::{Fault, Found, Grid, Line, NamedGoal, Role, Size, quick, quoted};
use crate::notation::label::names_board;

/// The one board that the text holds, on one line or a row a line.
pub(super) fn one_board(text: &str, size: Option<Size>, may_repeat: bool) -> Result<Grid, Fault> {
    let text = if text.contains(['[', '(', '{']) { text.to_owned() } else { text.replace('\n', "/") };
    let read = || match &Line::new(0, &text, size, may_repeat).parts[..] {
        [part] => Ok(part.written.board(part.size.or(size))?.0),
        parts => Err(if parts.is_empty() { Fault::NoBoard } else { Fault::SeveralBoards }),
    };
    let board = quick::board(text.as_bytes(), size).map_or_else(read, |board| Ok(board.into()))?;
    let (found, wanted) = (board.size(), size.unwrap_or(board.size()));
    if found == wanted { Ok(board) } else { Err(Fault::OtherSize { found, wanted }) }
}

/// What a field is for, by its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    Start,
    /// The start, if no field is called that.
    Board,
    Goal,
    Size,
    Width,
    Height,
    Id,
    /// A field of our own records that can look like a board.
    Ours,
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
            "id" | "index" | "编号" | "序号" => Self::Id,
            "reachable_goal" | "slides" | "best_slides" | "stages" | "best_tiles" | "solved" | "error" => Self::Ours,
            _ if names_board(name) => Self::Board,
            _ => [Self::Other, Self::Start, Self::Goal][Role::named(name).then(Role::mentioned(name)) as usize],
        }
    }
}

/// A name, its purpose, and its text.
pub(super) type Field<'a> = (&'a str, Purpose, String);

/// A start, and its goal if there is one. A field that holds any further board is an error.
pub(super) fn read(line: &Line, fields: &[Field], size: Option<Size>) -> Vec<Found> {
    let (line, may_repeat) = (line.number, line.may_repeat);
    let text = |purpose| fields.iter().find(|field| field.1 == purpose && !field.2.is_empty()).map(|field| &*field.2);
    let read = || {
        let stated = text(Purpose::Size).map(|size| size.split_once(['x', 'X']).unwrap_or((size, size)));
        let sides = text(Purpose::Width).zip(text(Purpose::Height)).or(stated);
        let size = sides.map(|(width, height)| format!("{width}x{height}").parse()).transpose()?.or(size);
        // Of several fields such as `start_time` and `start`, the one that holds a board is meant.
        let starts = fields
            .iter()
            .filter(|field| field.1 <= Purpose::Board)
            .map(|field| (field, one_board(&field.2, size, may_repeat)));
        let (used, start) = starts.min_by_key(|(field, board)| (field.1, board.is_err())).ok_or(Fault::NoStartField)?;
        let (start, mut goal) = (start?, None);
        for (name, purpose, text) in
            fields.iter().filter(|field| ![used.0, "tiles"].contains(&field.0) && !field.2.is_empty())
        {
            let board = |may_repeat| one_board(text, Some(start.size()), may_repeat);
            if *purpose == Purpose::Goal && !matches!(goal, Some(Ok(_))) {
                goal =
                    Some(NamedGoal::from_name(text).map_or_else(|| board(may_repeat), |name| Ok(name.grid(&start)?)));
            } else if *purpose != Purpose::Ours && text.len() >= start.size().cells() && board(false).is_ok() {
                return Err(Fault::OtherField(quoted(name)));
            }
        }
        Ok((start, goal.transpose()?))
    };
    let (start, goal) = read().map_or_else(|fault| (Err(fault), None), |(start, goal)| (Ok(start), goal));
    let (id, role) = (text(Purpose::Id).map(str::to_owned), goal.as_ref().map_or(Role::Unstated, |_| Role::Start));
    let goal = goal.map(|goal| Found::new(line, Role::Goal, Ok(goal)));
    [Found { id, ..Found::new(line, role, start) }].into_iter().chain(goal).collect()
}
