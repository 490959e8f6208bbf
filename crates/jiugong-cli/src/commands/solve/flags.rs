//! The flags of `jiugong solve`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use jiugong::{Metric, Notation, Stages, Tables};
use jiugong_api::Error;
use jiugong_api::jobs::SolveRequest;

use crate::arguments::{LimitArguments, MethodArguments, Puzzle, Resources, RuleArguments};
use crate::language::either;
use crate::output::answers::Format;
use crate::output::pictures::Pictures;
use crate::values;

#[derive(Args)]
#[command(about = either("Find the fewest moves from each board to the goal", "求每个局面到目标的最少步数"))]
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
    #[arg(value_name = "INPUT")]
    #[arg(help = either(
        "Boards, files of boards, images, or - for standard input [default: standard input]",
        "局面、存有局面的文件、图片，或 - 表示标准输入 [默认：标准输入]"
    ))]
    pub(super) inputs: Vec<OsString>,
    #[command(flatten)]
    pub(super) puzzle: Puzzle,
    #[arg(long, conflicts_with = "goal")]
    #[arg(help = either("The boards alternate: a start, then its goal", "局面交替给出：先是初始状态，再是它的目标"))]
    pub(super) pairs: bool,
    #[arg(long, value_enum, default_value_t)]
    #[arg(help = either("How to print the results", "结果的输出格式"))]
    pub(super) format: Format,
    #[arg(long, value_parser = values::notation(), default_value = "blank")]
    #[arg(help = either(
        "How to write moves; JSON always has the blank's letters",
        "走法的写法；JSON 中总是空格的方向"
    ))]
    pub(super) notation: Notation,
    #[arg(long)]
    #[arg(help = either(
        "Only a proven shortest solution will do, however long it takes; without this, a board past 4x4 gets two seconds",
        "只要已证明最短的解，无论多久；不加此项时，大于 4x4 的局面只搜两秒"
    ))]
    pub(super) optimal: bool,
    #[arg(long, value_name = "W")]
    #[arg(help = either(
        "Go on until the solution is proven to be at most W times as long as the shortest",
        "一直搜索，直到证明解最多是最短解的 W 倍"
    ))]
    pub(super) within: Option<f64>,
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    #[arg(help = either("What counts as one move", "怎样算一步"))]
    pub(super) metric: Metric,
    #[arg(long, value_parser = values::one_of(Stages::ALL))]
    #[arg(help = either(
        "Solve as a person does, a line or a fringe at a time, and never move a finished tile",
        "像人一样求解：每次完成一行或一圈边，已完成的滑块不再移动"
    ))]
    pub(super) stages: Option<Stages>,
    #[arg(long)]
    #[arg(help = either(
        "List every shortest solution, in the alphabetical order of the blank's letters",
        "列出全部最短解，按空格方向的字母顺序排列"
    ))]
    pub(super) all: bool,
    #[arg(long, value_name = "N", default_value_t = SolveRequest::DEFAULT_MAX_SOLUTIONS, requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help = either(
        "With --all: list at most this many for a board",
        "与 --all 连用：每个局面最多列出这么多个"
    ))]
    pub(super) max_solutions: u64,
    #[arg(long, value_name = "FILE")]
    #[arg(help = either(
        "Save progress in this file, and resume from it if it exists",
        "把进度保存到此文件；文件已存在则从中继续"
    ))]
    pub(super) checkpoint: Option<PathBuf>,
    #[arg(long, default_value = "auto", value_name = "SET", visible_alias = "partition", value_parser = values::tables)]
    #[arg(help = either(
        "auto, none, small, medium, large, or your own partition of the tiles, such as 1-5/6-10/11-15",
        "auto、none、small、medium、large，或自己对滑块的划分，如 1-5/6-10/11-15"
    ))]
    pub(super) tables: Tables,
    #[command(flatten)]
    pub(super) pictures: Pictures,
    #[command(flatten)]
    pub(super) rules: RuleArguments,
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
