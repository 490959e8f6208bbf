//! The values that flags take.

use std::ffi::OsStr;
use std::fmt;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Encoding, Fault, Metric, Notation, Size, Tables};
use jiugong_api::messages::{Bytes, Cause, Lang, Notice, Worded};
use jiugong_api::request::{Field, Value};
use jiugong_api::text::TableFormat;
use jiugong_api::{Error, HeuristicChoice, algorithm_named};

use crate::language::either;
use crate::output::stderr::voice;

/// Clap shows this, so it is worded only then, when the language is known.
#[derive(Debug)]
pub struct Unusable(Error);

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.worded(voice()))
    }
}

impl std::error::Error for Unusable {}

pub fn unusable(error: impl Into<Error>) -> Unusable {
    Unusable(error.into())
}

/// Text is read as a route reads it.
pub fn field<T: Field>(text: &str) -> Result<T, Unusable> {
    T::read(Value::Text(text.to_owned())).map_err(unusable)
}

fn choice<T: Copy + Send + Sync + 'static>(
    all: impl IntoIterator<Item = (PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    let all: Vec<_> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().map(|each| each.0.clone()))
        .try_map(move |name| all.iter().find(|each| each.0.matches(&name, false)).map(|each| each.1).ok_or("unknown"))
}

fn named(name: &'static str, help: &'static str) -> PossibleValue {
    PossibleValue::new(name).help(help)
}

/// Takes any of `all` by the name that it prints as.
pub fn one_of<T: ToString + Copy + Send + Sync + 'static>(all: &[T]) -> impl TypedValueParser<Value = T> + use<T> {
    choice(all.iter().map(|each| (PossibleValue::new(&*each.to_string().leak()), *each)).collect::<Vec<_>>())
}

/// Help and completions offer the short names, but any that a table prints will do.
#[derive(Clone)]
pub struct AlgorithmParser;

impl TypedValueParser for AlgorithmParser {
    type Value = Algorithm;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, text: &OsStr) -> Result<Self::Value, clap::Error> {
        match text.to_str().and_then(algorithm_named) {
            Some(algorithm) => Ok(algorithm),
            None => one_of(Algorithm::ALL).parse_ref(command, flag, text),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Algorithm::ALL.iter().map(|each| PossibleValue::new(&*each.to_string().leak()))))
    }
}

/// A name, which help and completions offer, or a sum.
#[derive(Clone)]
pub struct HeuristicParser;

impl TypedValueParser for HeuristicParser {
    type Value = HeuristicChoice;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, text: &OsStr) -> Result<Self::Value, clap::Error> {
        (|text: &str| text.parse::<HeuristicChoice>().map_err(unusable)).parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Estimate::ALL.iter().map(|each| PossibleValue::new(&*each.to_string().leak()))))
    }
}

pub fn lang() -> impl TypedValueParser<Value = Lang> {
    let value = |((names, lang), help): ((&[&'static str], _), _)| (named(names[0], help).aliases(&names[1..]), lang);
    choice(Lang::NAMES.into_iter().zip(["English", "简体中文"]).map(value))
}

pub fn metric() -> impl TypedValueParser<Value = Metric> {
    choice([
        (named("stm", either("Single-tile moves", "每移动一个滑块算一步")), Metric::SingleTile),
        (
            named(
                "mtm",
                either(
                    "Multi-tile moves: a slide of several tiles in one line counts one",
                    "同一直线上的几个滑块一起滑动只算一步",
                ),
            ),
            Metric::MultiTile,
        ),
    ])
}

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    choice([
        (
            named(
                "blank",
                either(
                    "The direction of the blank, as judges and courses write it: LLDDRU",
                    "空格的方向，评测题和课程的写法：LLDDRU",
                ),
            ),
            Notation::Blank,
        ),
        (
            named(
                "tile",
                either(
                    "The direction of the tile, with run lengths, as speedsolvers write it: R2U2LD",
                    "滑块的方向及重复次数，速拧玩家的写法：R2U2LD",
                ),
            ),
            Notation::Tile,
        ),
        (named("numbers", either("The tiles that slide: 8 7 4 1", "所移动滑块的编号：8 7 4 1")), Notation::Numbers),
    ])
}

/// A table's format, or JSON.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Report {
    Table(TableFormat),
    Json,
}

pub fn report() -> impl TypedValueParser<Value = Report> {
    choice([
        ("text".into(), Report::Table(TableFormat::Text)),
        (PossibleValue::new("markdown").alias("md"), Report::Table(TableFormat::Markdown)),
        ("csv".into(), Report::Table(TableFormat::Csv)),
        ("json".into(), Report::Json),
    ])
}

pub fn size(text: &str) -> Result<Size, Unusable> {
    text.parse().map_err(|error| unusable(Fault::Size(error)))
}

pub fn tables(text: &str) -> Result<Tables, Unusable> {
    text.parse().map_err(|error| unusable(Error::from(Cause::BadTables { error }).advise(Notice::NamedTables)))
}

pub fn number(text: &str, least: f64, most: f64) -> Result<f64, Unusable> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| unusable(Cause::NotWithin { least, most }))
}

pub fn encoding(label: &str) -> Result<Encoding, Unusable> {
    Encoding::from_label(label).ok_or_else(|| unusable(Cause::NotAnEncoding))
}

pub fn seconds(text: &str) -> Result<Duration, Unusable> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| unusable(Cause::NotSeconds))
}

pub fn bytes(text: &str) -> Result<u64, Unusable> {
    Bytes::from_text(text).map(|bytes| bytes.0).ok_or_else(|| unusable(Cause::NotBytes))
}
