//! Arguments that several commands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiugong::Size;
use jiugong::lab::Algorithm;
use jiugong_api::jobs::{HeuristicFields, MethodFields};
use jiugong_api::request::{CellFields, Mark};
use jiugong_api::{Error, HeuristicChoice, SearchLimits};

use crate::input::{Reading, own_values};
use crate::values::{self, bytes, seconds};

/// How boards are read.
#[derive(Args)]
pub struct Puzzle {
    /// standard (blank last, the default), blank-first, snail, first-row, first-column, fringe, or any board or file, with ? where any tile may end
    #[arg(long)]
    pub goal: Option<OsString>,
    /// The boards' shape, width first, where the input does not show it
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<Size>,
    /// Equal numbers are interchangeable tiles, and there may be several blanks
    #[arg(long)]
    repeats: bool,
    /// What the input has for a wall, such as X or '#'
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    wall: Option<String>,
    /// What the input has for the blank, such as o
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    blank: Option<String>,
}

impl Puzzle {
    pub fn reading(&self) -> Result<Reading, Error> {
        let cells = CellFields {
            repeats: self.repeats,
            wall: self.wall.clone().map(Mark),
            blank: self.blank.clone().map(Mark),
        };
        Ok(Reading { size: self.size, marks: cells.marks()?, repeats: self.repeats })
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct LimitArguments {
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
    #[arg(long, value_parser = values::HeuristicParser)]
    heuristic: Option<HeuristicChoice>,
    /// Your own estimate: a file, or - for standard input, with a board and then its value on each line
    #[arg(long, value_name = "FILE")]
    values: Option<OsString>,
}

impl HeuristicArguments {
    pub fn fields(&self) -> Result<HeuristicFields, Error> {
        let values = self.values.as_deref().map(own_values).transpose()?;
        Ok(HeuristicFields { heuristic: self.heuristic.clone(), values })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Textbook search")]
pub struct MethodArguments {
    /// A textbook algorithm; A* if only an estimate or a weight is given
    #[arg(long, value_parser = values::AlgorithmParser)]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    /// A* and IDA* go by g + W * h; if h is admissible, a solution is at most W times the shortest
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Depth-first search goes at most this many moves deep
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
}

impl MethodArguments {
    pub fn fields(&self) -> Result<MethodFields, Error> {
        let Self { algorithm, weight, depth_limit, .. } = *self;
        Ok(MethodFields { algorithm, weight, depth_limit, heuristic: self.heuristic.fields()? })
    }
}

impl From<LimitArguments> for SearchLimits {
    fn from(LimitArguments { time_limit, node_limit }: LimitArguments) -> Self {
        Self { time_limit, node_limit }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// A board that begins with `-` for its blank would be taken for a flag, so it gets a space in front.
pub fn unhyphenate_board(argument: OsString) -> OsString {
    let Some(rest) = argument.to_str().and_then(|text| text.strip_prefix('-')) else { return argument };
    let is_board = rest.len() >= 8 && !rest.starts_with('-') && rest.bytes().filter(u8::is_ascii_digit).count() >= 3;
    if is_board { format!(" -{rest}").into() } else { argument }
}
