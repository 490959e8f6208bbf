//! The fields that the routes share. A board is always the text itself, never the name of a file.

use std::sync::Arc;
use std::time::Duration;

use jiugong::{Board, Entry, Goal, Reader, Size};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Refusal;
use crate::input::Case;

pub(super) const MAX_CELLS: usize = 1024;

/// A request's fields, which are taken out one by one so that a misspelt one is left over and refused.
pub(super) struct Fields(Map<String, Value>);

fn in_field(name: &str, cause: impl std::fmt::Display) -> Refusal {
    // The causes are worded for the command line.
    Refusal::malformed(
        format!("{name}: {cause}").replace("--size WxH", "the size").replace("expected f64", "expected a number"),
    )
}

pub(super) fn within(size: Size, most_cells: usize) -> Result<Size, Refusal> {
    let refusal =
        || Refusal::past_bound(format!("{size} is too large here, where a board may have {most_cells} cells at most"));
    (size.cells() <= most_cells).then_some(size).ok_or_else(refusal)
}

impl Fields {
    pub(super) fn new(body: &[u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(body)
            .map(Self)
            .map_err(|error| Refusal::malformed(format!("the body is not a JSON object: {error}")))
    }

    pub(super) fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Refusal> {
        serde_json::from_value(self.0.remove(name).unwrap_or_default()).map_err(|error| in_field(name, error))
    }

    /// Takes any of `all` by the name that it prints as.
    pub(super) fn one_of<T: ToString + Copy>(&mut self, name: &str, all: &[T]) -> Result<Option<T>, Refusal> {
        let names: Vec<String> = all.iter().map(T::to_string).collect();
        let find = |given: String| names.iter().position(|name| *name == given).map(|place| all[place]);
        self.take(name)?
            .map(|given| find(given).ok_or_else(|| in_field(name, format!("give one of {}", names.join(", ")))))
            .transpose()
    }

    pub(super) fn finish(self) -> Result<(), Refusal> {
        self.0.keys().next().map_or(Ok(()), |name| {
            Err(in_field(&name.chars().take(40).collect::<String>(), "this route has no such field"))
        })
    }

    pub(super) fn size(&mut self) -> Result<Option<Size>, Refusal> {
        let parse = |text: String| within(text.parse().map_err(|error| in_field("size", error))?, MAX_CELLS);
        self.take("size")?.map(parse).transpose()
    }

    pub(super) fn time_limit(&mut self, most: Duration) -> Result<Option<Duration>, Refusal> {
        let check = |seconds: f64| match Duration::try_from_secs_f64(seconds) {
            Ok(limit) if limit <= most => Ok(limit),
            _ if seconds < 0.0 => Err(in_field("time_limit", "give a number of seconds, such as 2 or 0.5")),
            _ => Err(Refusal::past_bound(format!(
                "time_limit: this server allows {} seconds at most; see --max-time",
                most.as_secs_f64()
            ))),
        };
        self.take("time_limit")?.map(check).transpose()
    }

    /// A list of cells is a form that the reader takes too.
    pub(super) fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        Ok(self.take(name)?.map(|value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    }

    pub(super) fn goal(&mut self, size: Size) -> Result<Option<Board>, Refusal> {
        let read = |text: String| match Goal::from_name(&text) {
            Some(name) => Ok(name.board(size)),
            None => Reader::new(text.as_bytes()).size(Some(size)).only_board().map_err(|error| in_field("goal", error)),
        };
        self.text("goal")?.map(read).transpose()
    }

    /// `size`, `start` and `goal`.
    pub(super) fn case(&mut self) -> Result<Case, Refusal> {
        let size = self.size()?;
        let text = self.text("start")?.ok_or_else(|| in_field("start", "give the board to start from"))?;
        let Ok([entry]) = <[Entry; 1]>::try_from(entries("start", &text, size)?) else {
            return Err(in_field("start", "there are several boards, where one is wanted"));
        };
        let goal = match (self.goal(entry.start.size())?, entry.goal) {
            (Some(named), Some(own)) if named != own => {
                return Err(in_field("goal", "the start comes with another goal"));
            }
            (named, own) => named.or(own).unwrap_or_else(|| Goal::Standard.board(entry.start.size())),
        };
        Ok(Case { start: entry.start, goal: Arc::new(goal) })
    }
}

/// One or two entries, of one size.
pub(super) fn entries(name: &str, text: &str, size: Option<Size>) -> Result<Vec<Entry>, Refusal> {
    let entries = Reader::new(text.as_bytes())
        .size(size)
        .take(3)
        .collect::<Result<Vec<_>, _>>()
        .map_err(|error| in_field(name, error))?;
    let size = within(entries.first().ok_or_else(|| in_field(name, "there is no board"))?.start.size(), MAX_CELLS)?;
    let boards: Vec<&Board> = entries.iter().flat_map(|entry| [&entry.start].into_iter().chain(&entry.goal)).collect();
    match boards[..] {
        [_, goal] if goal.size() != size => {
            Err(in_field(name, format!("the board is {size}, but the goal is {}", goal.size())))
        }
        [_] | [_, _] => Ok(entries),
        _ => Err(in_field(name, "there are more boards than a start and its goal")),
    }
}
