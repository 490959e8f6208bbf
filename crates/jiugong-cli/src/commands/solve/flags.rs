//! The flags of `jiugong solve`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use jiugong::{Metric, Notation, Stages, Tables};
use jiugong_api::Error;
use jiugong_api::jobs::SolveRequest;

use crate::arguments::{LimitArguments, MethodArguments, Puzzle, Resources};
use crate::output::answers::Format;
use crate::output::pictures::Pictures;
use crate::values;

/// Find the fewest moves from each board to the goal
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong solve 13524678. --goal 46758123.
  jiugong solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --notation tile
  jiugong solve boards.txt --goal blank-first --format csv
  jiugong solve 7134.6258 --steps --svg steps.svg --gif moves.gif
  jiugong solve '4 1 2/7 = 3/8 0 6'
  jiugong solve '2 1 0/1 2 0' --repeats
  jiugong scramble --size 4x4 | jiugong solve --stages fringe
  jiugong solve 8672543.1 --all --metric mtm
  jiugong scramble --size 10x10 | jiugong solve --time-limit 0.5
  jiugong solve 7134.6258 --algorithm astar --heuristic misplaced
  jiugong solve hard-5x5.txt --optimal --checkpoint progress.jgc")]
pub struct Arguments {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT")]
    pub(super) inputs: Vec<OsString>,
    #[command(flatten)]
    pub(super) puzzle: Puzzle,
    /// The boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    pub(super) pairs: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    pub(super) format: Format,
    /// How to write moves; JSON always has the blank's letters
    #[arg(long, value_parser = values::notation(), default_value = "blank")]
    pub(super) notation: Notation,
    /// Only a proven shortest solution will do, however long it takes; without this, a board past 4x4 gets two seconds
    #[arg(long)]
    pub(super) optimal: bool,
    /// Go on until the solution is proven to be at most W times as long as the shortest
    #[arg(long, value_name = "W")]
    pub(super) within: Option<f64>,
    /// What counts as one move
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    pub(super) metric: Metric,
    /// Solve as a person does, a line or a fringe at a time, and never move a finished tile
    #[arg(long, value_parser = values::one_of(Stages::ALL))]
    pub(super) stages: Option<Stages>,
    /// List every shortest solution, in the alphabetical order of the blank's letters
    #[arg(long)]
    pub(super) all: bool,
    /// With --all: list at most this many for a board
    #[arg(long, value_name = "N", default_value_t = SolveRequest::DEFAULT_MAX_SOLUTIONS, requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) max_solutions: u64,
    /// Save progress in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub(super) checkpoint: Option<PathBuf>,
    /// auto, none, small, medium, large, or your own partition of the tiles, such as 1-5/6-10/11-15
    #[arg(long, default_value = "auto", value_name = "SET", visible_alias = "partition", value_parser = values::tables)]
    pub(super) tables: Tables,
    #[command(flatten)]
    pub(super) pictures: Pictures,
    #[command(flatten)]
    pub(super) method: MethodArguments,
    #[command(flatten)]
    pub(super) limits: LimitArguments,
    #[command(flatten)]
    pub(super) resources: Resources,
}

impl Arguments {
    pub(super) fn request(&self) -> Result<SolveRequest, Error> {
        Ok(SolveRequest {
            optimal: self.optimal,
            within: self.within,
            metric: self.metric,
            stages: self.stages,
            tables: self.tables.clone(),
            all: self.all,
            max_solutions: Some(self.max_solutions),
            method: self.method.fields()?,
            limits: self.limits.into(),
            checkpoint: self.checkpoint.clone(),
        })
    }
}
