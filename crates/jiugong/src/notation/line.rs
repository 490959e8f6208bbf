//! What one statement could be. Some could be several things, and the lines around them decide.

use super::forms::list;
use super::forms::size_line::SizeLine;
use super::forms::words::Written;
use super::label::{self, Role, is_remark};
use super::token::{Cell, Row};
use crate::puzzle::{Board, NamedGoal, Size};
use crate::report::Fault;

#[derive(Default)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
    /// Whether an empty line comes before it.
    pub(super) after_gap: bool,
    /// From a comment on a line of its own before this, and from one at its end.
    pub(super) role_above: Role,
    pub(super) role_beside: Role,
    /// The board, if the line took the shortcut. It then has no text and no parts.
    pub(super) quick: Option<Board>,
    pub(super) parts: Vec<Part>,
    pub(super) size: Option<SizeLine>,
    pub(super) is_remark: bool,
    /// The caller allows equal tiles and several blanks.
    pub(super) may_repeat: bool,
}

/// Some cells, and what their label says.
pub(super) struct Part {
    pub(super) role: Role,
    pub(super) id: Option<String>,
    /// From a label such as `4x3:`.
    pub(super) size: Option<Size>,
    pub(super) written: Written,
}

impl Line {
    /// `size` is the caller's.
    pub(super) fn new(number: usize, text: &str, size: Option<Size>, may_repeat: bool) -> Self {
        let mut line = Self { number, text: text.to_owned(), may_repeat, ..Self::default() };
        // Most lines are only numbers, and need no look for labels.
        let has_words = text.contains(|each| label::is_letter(each) || each == ':');
        let indexed = label::without_index(text).map(|(rest, index)| (rest, Some(index)));
        let (mut rest, mut id) = indexed.unwrap_or((text.strip_prefix(">>>").unwrap_or(text), None));
        let balance = list::check_brackets(rest);
        line.is_remark = has_words && is_remark(text);
        while !rest.is_empty() {
            let [label, body, later] = if has_words { label::split(rest) } else { ["", rest, ""] };
            let (role, name) = (Role::of_label(label), label.trim_matches([' ', ':']));
            let is_alone = line.parts.is_empty() && later.is_empty();
            if is_alone && (label.is_empty() || label::names_size(label)) && size.is_none_or(|size| size.width() > 1) {
                line.size = SizeLine::of(body);
            }
            let last_word =
                label.rsplit([' ', ':', '=']).next().filter(|_| role == Role::Goal && body.trim().is_empty());
            let goal = last_word.and_then(NamedGoal::from_name);
            // A start or a goal that is cut short is no remark.
            let is_cut_short = role != Role::Unstated && !body.contains(char::is_alphabetic) && body.trim().len() > 3;
            line.is_remark &= goal.is_none() && !is_cut_short;
            let own_size = name.contains(char::is_numeric).then(|| name.parse().ok()).flatten();
            let written = match (goal, &balance) {
                (Some(goal), _) => vec![Written::Name(goal)],
                (_, Err(fault)) => vec![Written::Faulty(fault.clone())],
                _ if role == Role::Unstated && !is_alone && is_remark(&rest[..rest.len() - later.len()]) => Vec::new(),
                _ => list::read(body, own_size.or(size)).unwrap_or_else(|fault| vec![Written::Faulty(fault)]),
            };
            let mut id = id.take().or(name.parse::<u64>().is_ok().then_some(name)).map(str::to_owned);
            line.parts.extend(written.into_iter().map(|written| Part { role, id: id.take(), size: own_size, written }));
            rest = if balance.is_ok() { later } else { "" };
        }
        line.parts.iter_mut().filter(|_| may_repeat).for_each(|part| part.written.allow_repeats());
        line
    }

    pub(super) fn faulty(number: usize, fault: Fault) -> Self {
        let part = Part { role: Role::Unstated, id: None, size: None, written: Written::Faulty(fault) };
        Self { number, parts: vec![part], ..Self::default() }
    }

    /// Its cells, if they may be one row of a grid.
    pub(super) fn row(&self) -> Option<&Row> {
        if let [Part { written: Written::Row(row), size: None, .. }] = &self.parts[..] { Some(row) } else { None }
    }

    pub(super) fn is_all_walls(&self) -> bool {
        self.row().is_some_and(|row| row.cells.iter().all(|&cell| cell == Cell::Wall))
    }

    /// Why its cells cannot be read.
    pub(super) fn fault(&self) -> Option<&Fault> {
        if let [Part { written: Written::Faulty(fault), .. }] = &self.parts[..] { Some(fault) } else { None }
    }

    /// What its label, or a comment above it, calls it. Either one begins a new board.
    pub(super) fn role(&self) -> Role {
        self.parts.first().map_or(self.role_above, |part| self.role_above.then(part.role))
    }
}
