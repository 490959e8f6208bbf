//! The fields that the routes share. A board is always the text itself, never the name of a file.

use std::sync::Arc;
use std::time::Duration;

use jiugong::general::NamedGoal;
use jiugong::lab::Algorithm;
use jiugong::{Board, Fault, Metric, Notation, Reader, Size};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::case::{AnyCase, Case, Goals};
use crate::context::Limits;
use crate::error::Error;
use crate::heuristic::HeuristicChoice;
use crate::jobs::{self, MethodChoice, ReadRecord};
use crate::messages::{Cause, Lang};
use crate::method::Method;
use crate::moves::MovesText;
use crate::values::Values;

pub(super) const MAX_CELLS: usize = 1024;
/// Far more than a start and a goal of that size take, and little enough to read in a few megabytes.
const MAX_TEXT_BYTES: usize = 64 << 10;
const MAX_ITEMS: usize = 32;

/// A request's fields, which are taken out one by one so that a misspelt one is left over and refused.
pub(super) struct Fields {
    left: Map<String, Value>,
    pub(super) most_time: Duration,
    pub(super) lang: Lang,
    repeats: bool,
}

fn in_field(name: &'static str, error: impl Into<Error>) -> Error {
    error.into().in_setting(name)
}

fn as_text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

pub(super) fn within(size: Size, most: usize) -> Result<Size, Error> {
    if size.cells() <= most { Ok(size) } else { Err(Cause::TooManyCells { size, most }.into()) }
}

impl Fields {
    pub(super) fn new(body: &[u8], most_time: Duration) -> Result<Self, Error> {
        let left = serde_json::from_slice(body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body));
        let left = left.map_err(|at| Cause::NotAnObject { line: at.line(), column: at.column() })?;
        let (mut fields, names) =
            (Self { left, most_time, lang: Lang::En, repeats: false }, Lang::NAMES.map(|(names, _)| names).concat());
        fields.lang = fields.one_of("lang", &names)?.and_then(Lang::from_name).unwrap_or_default();
        fields.repeats = fields.flag("repeats")?;
        Ok(fields)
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

    pub(super) fn has(&self, name: &str) -> bool {
        self.left.get(name).is_some_and(|value| !value.is_null())
    }

    pub(super) fn flag(&mut self, name: &'static str) -> Result<bool, Error> {
        Ok(self.take(name, Cause::NotBoolean)?.unwrap_or(false))
    }

    pub(super) fn number(&mut self, name: &'static str, least: f64, most: f64) -> Result<Option<f64>, Error> {
        let outside = || Cause::NotWithin { least, most };
        let check =
            |number| (least..=most).contains(&number).then_some(number).ok_or_else(|| in_field(name, outside()));
        self.take(name, outside())?.map(check).transpose()
    }

    pub(super) fn count(&mut self, name: &'static str, most: usize) -> Result<Option<usize>, Error> {
        match self.take(name, Cause::NotWhole)? {
            Some(count) if !(1..=most).contains(&count) => Err(in_field(name, Cause::NotACount { most })),
            count => Ok(count),
        }
    }

    /// A list, or one value alone. `one` takes the field as if it held a single item.
    pub(super) fn each<T>(
        &mut self,
        name: &'static str,
        one: impl Fn(&mut Self) -> Result<Option<T>, Error>,
    ) -> Result<Vec<T>, Error> {
        let items = match self.left.remove(name) {
            Some(Value::Array(items)) if items.len() > MAX_ITEMS => {
                return Err(in_field(name, Cause::ListTooLong { most: MAX_ITEMS }));
            }
            Some(Value::Array(items)) => items,
            other => other.into_iter().collect(),
        };
        let item = |item| {
            self.left.insert(name.to_owned(), item);
            one(self).transpose()
        };
        items.into_iter().filter_map(item).collect()
    }

    pub(super) fn algorithm(&mut self) -> Result<Option<Algorithm>, Error> {
        self.one_of("algorithm", &Method::algorithms())
    }

    pub(super) fn heuristic(&mut self) -> Result<Option<HeuristicChoice>, Error> {
        let name = self.take::<String>("heuristic", Cause::NotAString)?;
        name.map(|name| name.parse().map_err(|cause| in_field("heuristic", cause))).transpose()
    }

    pub(super) fn values(&mut self) -> Result<Option<HeuristicChoice>, Error> {
        Ok(self.take("values", Cause::NotAString)?.map(|text| Values { text, origin: None }.into()))
    }

    pub(super) fn heuristic_or_values(&mut self) -> Result<Option<HeuristicChoice>, Error> {
        match (self.heuristic()?, self.values()?) {
            (Some(_), Some(_)) => Err(Cause::HeuristicAndValues.into()),
            (heuristic, values) => Ok(heuristic.or(values)),
        }
    }

    pub(super) fn weight(&mut self) -> Result<Option<f64>, Error> {
        self.number("weight", 0.0, Method::MAX_WEIGHT)
    }

    pub(super) fn method(&mut self) -> Result<MethodChoice, Error> {
        Ok(MethodChoice {
            algorithm: self.algorithm()?,
            heuristic: self.heuristic_or_values()?,
            weight: self.weight()?,
            depth_limit: self.take("depth_limit", Cause::NotWhole)?,
        })
    }

    pub(super) fn limits(&mut self) -> Result<Limits, Error> {
        Ok(Limits { time: self.time_limit()?, nodes: self.take("node_limit", Cause::NotWhole)? })
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        let unknown = |name: &String| Cause::NoSuchField { name: name.chars().take(40).collect() };
        self.left.keys().next().map_or(Ok(()), |name| Err(unknown(name).into()))
    }

    pub(super) fn size(&mut self) -> Result<Option<Size>, Error> {
        let parse =
            |text: String| within(text.parse().map_err(|error| in_field("size", Fault::Size(error)))?, MAX_CELLS);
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
        match self.left.remove(name).and_then(as_text) {
            Some(text) if text.len() > MAX_TEXT_BYTES => {
                Err(in_field(name, Cause::TooMuchText { most: MAX_TEXT_BYTES }))
            }
            text => Ok(text),
        }
    }

    pub(super) fn boards(&mut self, name: &'static str, size: Option<Size>) -> Result<ReadRecord, Error> {
        let record = jobs::read(&self.text(name)?.unwrap_or_default(), size, self.repeats)
            .map_err(|error| in_field(name, error))?;
        within(record.start.size(), MAX_CELLS).map(|_| record)
    }

    pub(super) fn goals(&mut self, size: Size) -> Result<Goals, Error> {
        let Some(text) = self.text("goal")? else { return Ok(Goals::default()) };
        let board = || {
            Reader::new(text.as_bytes())
                .size(Some(size))
                .grids(self.repeats)
                .only_grid()
                .map_err(|error| in_field("goal", error))
        };
        NamedGoal::from_name(&text).map_or_else(|| board().map(Goals::from), |name| Ok(name.into()))
    }

    /// `size` and `goal`, for a job that takes no start.
    pub(super) fn only_goal(&mut self, usual: Option<Size>) -> Result<Arc<Board>, Error> {
        let size = self.size()?.or(usual).ok_or(Cause::NoSize)?;
        self.goals(size)?.for_size(size)
    }

    pub(super) fn metric(&mut self) -> Result<Metric, Error> {
        Ok(if self.one_of("metric", &["stm", "mtm"])? == Some("mtm") { Metric::MultiTile } else { Metric::SingleTile })
    }

    /// The blank's letters, or for a general board also its slides.
    pub(super) fn moves(&mut self, name: &'static str, case: &AnyCase) -> Result<Option<MovesText>, Error> {
        let is_ordinary = case.as_ordinary().is_some();
        let text =
            if is_ordinary { self.take(name, Cause::NotAString)? } else { self.left.remove(name).and_then(as_text) };
        if text.as_ref().is_some_and(|text| is_ordinary && !text.bytes().all(|letter| b"UDLRudlr".contains(&letter))) {
            return Err(in_field(name, Cause::OnlyLetters));
        }
        Ok(text.map(|text| MovesText { text, notation: Some(Notation::Blank) }))
    }

    pub(super) fn case(&mut self) -> Result<Case, Error> {
        self.any_case()?.ordinary()
    }

    /// `size`, `start`, `goal` and `id`.
    pub(super) fn any_case(&mut self) -> Result<AnyCase, Error> {
        self.left.get("start").ok_or_else(|| in_field("start", Cause::NoStart))?;
        let size = self.size()?;
        let ReadRecord { start, goal: own, id, is_goal_assumed: false, .. } = self.boards("start", size)? else {
            return Err(in_field("start", Fault::SeveralBoards));
        };
        let id = self.text("id")?.or(id);
        self.goals(start.size())?.case(start, own, id)
    }
}
