//! Arguments that several commands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiugong::{Metric, Notation, Size, Solver};
use serde::{Deserialize, Serialize};

use crate::setup;

/// How boards are read.
#[derive(Args)]
pub struct Puzzle {
    /// standard (blank last, the default), blank-first, snail, or any board or file
    #[arg(long)]
    pub goal: Option<OsString>,
    /// The boards' shape, width first, where the input does not show it
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop each board after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Stop each board after expanding this many nodes
    #[arg(long, value_name = "N")]
    pub node_limit: Option<u64>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Memory to use in all, such as 512M or 8G; never more than is free [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

/// For commands that ask the solver one question.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Effort {
    /// How long to search [default: to the end on 4x4 and up to 12 cells, else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
}

impl Effort {
    pub fn solver(&self) -> Solver {
        let solver = setup::solver(&self.resources);
        match self.time_limit {
            Some(limit) => solver.time_limit(limit),
            None => solver,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MetricName {
    /// Single-tile moves
    #[default]
    Stm,
    /// Multi-tile moves: a slide of several tiles in one line counts one
    Mtm,
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Self {
        match name {
            MetricName::Stm => Self::SingleTile,
            MetricName::Mtm => Self::MultiTile,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum NotationName {
    /// The direction of the blank, as judges and courses write it: LLDDRU
    #[default]
    Blank,
    /// The direction of the tile, with run lengths, as speedsolvers write it: R2U2LD
    Tile,
    /// The tiles that slide: 8 7 4 1
    Numbers,
}

impl From<NotationName> for Notation {
    fn from(name: NotationName) -> Self {
        match name {
            NotationName::Blank => Self::Blank,
            NotationName::Tile => Self::Tile,
            NotationName::Numbers => Self::Numbers,
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a number of seconds, such as 2 or 0.5".to_owned())
}

fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.trim().to_ascii_uppercase();
    let bare = upper.trim_end_matches('B').trim_end_matches('I');
    let power = "KMGT".find(|unit| bare.ends_with(unit)).map_or(0, |place| place + 1);
    match bare[..bare.len() - power.min(1)].trim().parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok((number * (1_u64 << (10 * power)) as f64) as u64),
        _ => Err("give a size such as 512M or 8G".to_owned()),
    }
}

/// A board that begins with `-` for its blank would be taken for a flag, so it gets another blank.
pub fn unhyphenate_board(argument: OsString) -> OsString {
    let rest = argument.to_str().and_then(|text| text.strip_prefix('-'));
    let is_board =
        |rest: &&str| rest.len() >= 8 && !rest.starts_with('-') && rest.bytes().filter(u8::is_ascii_digit).count() >= 3;
    rest.filter(is_board).map(|rest| format!("_{rest}").into()).unwrap_or(argument)
}
