//! What one statement could be. Some could be several things, and the lines around them decide.

use super::forms::list;
use super::forms::size_line::SizeLine;
use super::forms::words::{Written, with_space_as_blank};
use super::label::{self, Labelled, Role, Skipped, is_remark};
use super::marks::Dialect;
use super::token::{Row, Token, words};
use crate::puzzle::{Board, Goal, Size};
use crate::report::Fault;

/// More than this after a start's or a goal's label is a board that was cut short, not a number in a title.
const MAX_TITLE_NUMBER_BYTES: usize = 3;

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
    /// A label, or a remark beside a board.
    pub(super) skipped: Option<Skipped>,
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
    pub(super) fn new(number: usize, text: &str, size: Option<Size>, dialect: &Dialect) -> Self {
        let mut line = Self { number, text: text.to_owned(), ..Self::default() };
        // Only a line that has nothing else shows that a space at its end is a cell, or that its letters are no label.
        if let Some(rows) = with_space_as_blank(text, size, &dialect.marks)
            && (text.len() > text.trim().len() || text.contains(char::is_alphabetic))
        {
            line.parts.push(Part { role: Role::Unstated, id: None, size: None, written: Written::of(rows) });
        } else {
            line.read_parts(text, size, dialect);
        }
        if dialect.may_repeat {
            for part in &mut line.parts {
                part.written.allow_repeats();
            }
        }
        line
    }

    fn read_parts(&mut self, text: &str, size: Option<Size>, dialect: &Dialect) {
        let masked = &*dialect.marks.masked(text);
        // Most lines are only numbers, and need no look for labels.
        let has_words =
            masked.contains(|each| label::is_letter(each) || each == ':') && !label::is_lettered_row(masked);
        self.is_remark = has_words && is_remark(masked);
        let (mut index, mut unread) = match label::split_index(masked) {
            Some((index, rest)) => (Some(index), rest),
            None => (None, masked.strip_prefix(">>>").unwrap_or(masked)),
        };
        let brackets = list::check_brackets(unread);
        while !unread.is_empty() {
            let Labelled { label, cells, rest } =
                if has_words { label::split(unread) } else { Labelled { label: "", cells: unread, rest: "" } };
            let labelled = &unread[..unread.len() - rest.len()];
            // The cells are read with their marks, which the mask has left in their places.
            let end = text.len() - rest.len();
            let cells = text.get(end - cells.len()..end).unwrap_or(cells);
            let role = Role::of_label(label);
            let is_alone = self.parts.is_empty() && rest.is_empty();
            // Where boards are one cell wide, a single number is a row.
            if is_alone && (label.is_empty() || label::names_size(label)) && size.is_none_or(|size| size.width() > 1) {
                let is_mark = |word: &str| dialect.marks.has(word) && !word.contains(char::is_numeric);
                self.size = SizeLine::of(cells).filter(|_| !words(cells).any(is_mark));
            }
            let goal = if role == Role::Goal && cells.trim().is_empty() { named_goal(label) } else { None };
            let is_cut_short = role != Role::Unstated
                && !cells.contains(char::is_alphabetic)
                && cells.trim().len() > MAX_TITLE_NUMBER_BYTES;
            if goal.is_some() || is_cut_short {
                self.is_remark = false;
            }
            // As in `7134.6258 moves: 14`.
            let is_beside_board = role == Role::Unstated && !is_alone && is_remark(labelled);
            let name = label.trim_matches([' ', ':']);
            let own_size = if name.contains(char::is_numeric) { name.parse().ok() } else { None };
            let mut all_written = match (goal, &brackets) {
                (Some(goal), _) => vec![Written::Name(goal)],
                (_, Err(fault)) => vec![Written::Faulty(fault.clone())],
                _ if is_beside_board => Vec::new(),
                _ => list::read(cells, own_size.or(size), dialect).unwrap_or_else(|fault| {
                    let has_hash = words(cells).any(|word| Token::marked(word, &dialect.marks) == Some(Token::Hash));
                    vec![Written::Faulty(if has_hash { Fault::WallOrComment } else { fault })]
                }),
            };
            if !label.is_empty() {
                // The numbers of `Red: 1 2 3` may be a grid's first row, but those of `Fixed: 1 2 3` are not.
                let is_short = matches!(&all_written[..], [Written::Row(row)] if row.flat(size).is_err());
                if is_short && is_alone && label::mentions_rule(label) {
                    self.is_remark = true;
                    all_written.clear();
                }
                if label::mentions_rule(label) || (is_short || is_beside_board) && label::may_be_rule(labelled) {
                    self.skipped.get_or_insert_with(|| Skipped::new(self.number, labelled));
                }
            }
            let mut id = index.take();
            if id.is_none() && name.parse::<u64>().is_ok() {
                id = Some(name);
            }
            for written in all_written {
                self.parts.push(Part { role, id: id.take().map(str::to_owned), size: own_size, written });
            }
            if brackets.is_err() {
                break;
            }
            unread = rest;
        }
    }

    pub(super) fn faulty(number: usize, fault: Fault) -> Self {
        let part = Part { role: Role::Unstated, id: None, size: None, written: Written::Faulty(fault) };
        Self { number, parts: vec![part], ..Self::default() }
    }

    /// Its cells, if they may be one row of a grid.
    pub(super) fn row(&self) -> Option<&Row> {
        if let [Part { written: Written::Row(row), size: None, .. }] = &self.parts[..] { Some(row) } else { None }
    }

    /// How many cells its row has, or 0 if it is no row.
    pub(super) fn width(&self) -> usize {
        self.row().map_or(0, |row| row.cells.len())
    }

    pub(super) fn is_compact(&self) -> bool {
        self.row().is_some_and(|row| row.is_compact)
    }

    /// Whether both are as wide, and both or neither compact.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.width() == other.width() && self.is_compact() == other.is_compact()
    }

    /// Whether it is a row of so many cells, with no label.
    pub(super) fn is_bare_row(&self, width: usize) -> bool {
        self.width() == width && words(&self.text).count() == if self.is_compact() { 1 } else { width }
    }

    /// Whether it is a board in short words, such as `713 406 258`.
    pub(super) fn is_packed(&self) -> bool {
        self.row().is_some_and(|row| row.packed.is_some())
    }

    pub(super) fn is_all_walls(&self) -> bool {
        self.row().is_some_and(|row| row.cells.iter().all(|&cell| cell == Token::Wall))
    }

    /// Why its cells cannot be read.
    pub(super) fn fault(&self) -> Option<&Fault> {
        if let [Part { written: Written::Faulty(fault), .. }] = &self.parts[..] { Some(fault) } else { None }
    }

    /// What its label, or a comment above it, calls it. Either one begins a new board.
    pub(super) fn role(&self) -> Role {
        match self.parts.first() {
            Some(part) => self.role_above.unless(part.role),
            None => self.role_above,
        }
    }

    /// What the comments above it and beside it call it.
    pub(super) fn role_in_comments(&self) -> Role {
        self.role_above.unless(self.role_beside)
    }
}

/// As in `goal: standard`, where the name is taken for the label's last word.
fn named_goal(label: &str) -> Option<Goal> {
    Goal::from_name(label.rsplit([' ', ':', '=']).next()?)
}
