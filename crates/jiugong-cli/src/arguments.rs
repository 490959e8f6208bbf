//! Arguments that several commands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiugong::Size;
use jiugong::lab::{Algorithm, Estimate};
use jiugong_api::jobs::MethodChoice;

use crate::values::{self, bytes, one_of, seconds, weight};

/// How boards are read.
#[derive(Args)]
pub struct Puzzle {
    /// standard (blank last, the default), blank-first, snail, or any board or file
    #[arg(long)]
    pub goal: Option<OsString>,
    /// The boards' shape, width first, where the input does not show it
    #[arg(long, value_name = "WxH", value_parser = values::size)]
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
    /// Memory to use in all, such as 512M or 8G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<u64>,
}

/// For commands that ask the solver one question.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Effort {
    /// How long to search [default: to the end on 4x4 and up to 12 cells, else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Textbook search")]
pub struct MethodArguments {
    /// A textbook algorithm; A* if only a heuristic or a weight is given
    #[arg(long, value_parser = one_of(Algorithm::ALL))]
    algorithm: Option<Algorithm>,
    /// Its estimate [default: manhattan]
    #[arg(long, value_parser = one_of(Estimate::ALL))]
    heuristic: Option<Estimate>,
    /// A* orders its nodes by g + W * h; above 1 it is quicker and proves nothing
    #[arg(long, value_name = "W", value_parser = weight, allow_negative_numbers = true)]
    weight: Option<f64>,
}

impl From<MethodArguments> for MethodChoice {
    fn from(MethodArguments { algorithm, heuristic, weight }: MethodArguments) -> Self {
        Self { algorithm, heuristic: heuristic.map(Into::into), weight }
    }
}

impl From<Limits> for jiugong_api::Limits {
    fn from(limits: Limits) -> Self {
        Self { time: limits.time_limit, nodes: limits.node_limit }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// A board that begins with `-` for its blank would be taken for a flag, so it gets another blank.
pub fn unhyphenate_board(argument: OsString) -> OsString {
    let rest = argument.to_str().and_then(|text| text.strip_prefix('-'));
    let is_board =
        |rest: &&str| rest.len() >= 8 && !rest.starts_with('-') && rest.bytes().filter(u8::is_ascii_digit).count() >= 3;
    rest.filter(is_board).map(|rest| format!("_{rest}").into()).unwrap_or(argument)
}
