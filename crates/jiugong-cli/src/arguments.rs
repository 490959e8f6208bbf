//! Arguments that several commands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiugong::Size;
use jiugong::lab::Algorithm;
use jiugong_api::jobs::MethodChoice;
use jiugong_api::{Error, HeuristicChoice, Method};

use crate::input::values_in;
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

/// How boards are read, where they may be general ones.
#[derive(Args)]
#[command(mut_arg("goal", |goal| goal.help(
    "standard (blank last, the default), blank-first, snail, first-row, first-column, fringe, or any board or file, with ? where any tile may end"
)))]
pub struct AnyPuzzle {
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// Equal numbers are interchangeable tiles, and there may be several blanks
    #[arg(long)]
    pub repeats: bool,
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

#[derive(Args)]
pub struct HeuristicArguments {
    /// An estimate of the moves left, or a sum such as manhattan+2*misplaced [default: manhattan]
    #[arg(long, value_parser = values::Heuristic)]
    heuristic: Option<HeuristicChoice>,
    /// Your own estimate: a file, or - for standard input, with a board and then its value on each line
    #[arg(long, value_name = "FILE", conflicts_with = "heuristic")]
    values: Option<OsString>,
}

impl HeuristicArguments {
    pub fn choice(&self) -> Result<Option<HeuristicChoice>, Error> {
        let own = self.values.as_deref().map(values_in).transpose()?;
        Ok(own.or_else(|| self.heuristic.clone()))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Textbook search")]
pub struct MethodArguments {
    /// A textbook algorithm; A* if only an estimate or a weight is given
    #[arg(long, value_parser = one_of(&Method::algorithms()))]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    /// A* and IDA* go by g + W * h; if h is admissible, a solution is at most W times the shortest
    #[arg(long, value_name = "W", value_parser = weight, allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Depth-first search goes at most this many moves deep
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
}

impl MethodArguments {
    pub fn choice(&self) -> Result<MethodChoice, Error> {
        let Self { algorithm, weight, depth_limit, .. } = *self;
        Ok(MethodChoice { algorithm, heuristic: self.heuristic.choice()?, weight, depth_limit })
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
