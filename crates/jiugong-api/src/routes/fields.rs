//! The fields that the routes share. A board is always the text itself, never the name of a file.

use std::time::Duration;

use jiugong::{Fault, Goal, Reader, Size};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::case::{Case, Goals};
use crate::catalogue::{Cause, Lang};
use crate::error::Error;
use crate::jobs::{self, ReadRecord};

pub(super) const MOST_CELLS: usize = 1024;
/// Far more than a start and a goal of that size take, and little enough to read in a few megabytes.
const MOST_TEXT_BYTES: usize = 64 << 10;

/// A request's fields, which are taken out one by one so that a misspelt one is left over and refused.
pub(super) struct Fields {
    left: Map<String, Value>,
    pub(super) most_time: Duration,
}

fn in_field(name: &'static str, error: impl Into<Error>) -> Error {
    error.into().in_setting(name)
}

pub(super) fn within(size: Size, most: usize) -> Result<Size, Error> {
    if size.cells() <= most { Ok(size) } else { Err(Cause::TooManyCells { size, most }.into()) }
}

impl Fields {
    pub(super) fn new(body: &[u8], most_time: Duration) -> Result<Self, Error> {
        let left = serde_json::from_slice(body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body));
        Ok(Self { left: left.map_err(|at| Cause::NotAnObject { line: at.line(), column: at.column() })?, most_time })
    }

    /// `expected` is the error if the field has another type.
    pub(super) fn take<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
        expected: Cause,
    ) -> Result<Option<T>, Error> {
        serde_json::from_value(self.left.remove(name).unwrap_or_default()).map_err(|_| in_field(name, expected))
    }

    /// Takes any of `all` by the name that it prints as.
    pub(super) fn one_of<T: ToString + Copy>(&mut self, name: &'static str, all: &[T]) -> Result<Option<T>, Error> {
        let unknown = || Cause::NotOneOf { names: all.iter().map(T::to_string).collect::<Vec<_>>().join(", ") };
        let find = |given: String| all.iter().copied().find(|each| each.to_string() == given);
        self.take(name, unknown())?.map(|given| find(given).ok_or_else(|| in_field(name, unknown()))).transpose()
    }

    pub(super) fn number(&mut self, name: &'static str, most: f64) -> Result<Option<f64>, Error> {
        let outside = || Cause::NotWithin { least: 0.0, most };
        let check = |number| (0.0..=most).contains(&number).then_some(number).ok_or_else(|| in_field(name, outside()));
        self.take(name, outside())?.map(check).transpose()
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        let unknown = |name: &String| Cause::NoSuchField { name: name.chars().take(40).collect() };
        self.left.keys().next().map_or(Ok(()), |name| Err(unknown(name).into()))
    }

    pub(super) fn lang(&mut self) -> Result<Lang, Error> {
        let names = Lang::NAMES.map(|(names, _)| names).concat();
        Ok(self.one_of("lang", &names)?.and_then(Lang::from_name).unwrap_or_default())
    }

    pub(super) fn size(&mut self) -> Result<Option<Size>, Error> {
        let parse =
            |text: String| within(text.parse().map_err(|error| in_field("size", Fault::Size(error)))?, MOST_CELLS);
        self.take("size", Cause::NotAString)?.map(parse).transpose()
    }

    pub(super) fn time_limit(&mut self) -> Result<Option<Duration>, Error> {
        let most = self.most_time;
        let check = |seconds: f64| match Duration::try_from_secs_f64(seconds) {
            Ok(limit) if limit <= most => Ok(limit),
            _ if seconds < 0.0 => Err(in_field("time_limit", Cause::NotSeconds)),
            _ => Err(in_field("time_limit", Cause::TooMuchTime { most: most.as_secs_f64() })),
        };
        self.take("time_limit", Cause::NotSeconds)?.map(check).transpose()
    }

    /// A list of cells is a form that the reader takes too.
    fn text(&mut self, name: &'static str) -> Result<Option<String>, Error> {
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self.left.remove(name).filter(|value| !value.is_null()).map(text) {
            Some(text) if text.len() > MOST_TEXT_BYTES => {
                Err(in_field(name, Cause::TooMuchText { most: MOST_TEXT_BYTES }))
            }
            text => Ok(text),
        }
    }

    pub(super) fn boards(&mut self, name: &'static str, size: Option<Size>) -> Result<ReadRecord, Error> {
        let record = jobs::read(&self.text(name)?.unwrap_or_default(), size).map_err(|error| in_field(name, error))?;
        within(record.boards.0.size(), MOST_CELLS).map(|_| record)
    }

    pub(super) fn goals(&mut self, size: Size) -> Result<Goals, Error> {
        let Some(text) = self.text("goal")? else { return Ok(Goals::default()) };
        let board =
            || Reader::new(text.as_bytes()).size(Some(size)).only_board().map_err(|error| in_field("goal", error));
        Goal::from_name(&text).map_or_else(|| board().map(Goals::from), |name| Ok(name.into()))
    }

    /// `size`, `start` and `goal`.
    pub(super) fn case(&mut self) -> Result<Case, Error> {
        self.left.get("start").ok_or_else(|| in_field("start", Cause::NoStart))?;
        let size = self.size()?;
        let ReadRecord { boards: (start, own), is_goal_assumed: false, .. } = self.boards("start", size)? else {
            return Err(in_field("start", Fault::SeveralBoards));
        };
        self.goals(start.size())?.case(start, own)
    }
}
