//! Arguments that several commands share.

use std::ffi::OsString;
use std::time::Duration;

use clap::{Args, ValueEnum};
use jiugong::lab::{Algorithm, Ties};
use jiugong::{Costs, Link, Rules, Size};
use jiugong_api::jobs::{HeuristicFields, MethodFields, OrderFields};
use jiugong_api::request::{CellFields, Mark};
use jiugong_api::{Error, HeuristicChoice, Order, RuleFields, SearchLimits};

use crate::input::{Reading, own_values};
use crate::language::either;
use crate::values::{self, bytes, seconds};

/// The goal, and how boards are read.
#[derive(Args)]
pub struct Puzzle {
    #[arg(long)]
    #[arg(help = either(
        "standard (blank last, the default), blank-first, snail, first-row, first-column, fringe, or any board or file, with ? where any tile may end; if repeated, any will do",
        "standard（空格在最后，默认）、blank-first、snail、first-row、first-column、fringe，或任意局面或文件；? 表示该格可以是任何滑块；可重复给出，到达任何一个即可"
    ))]
    pub goal: Vec<OsString>,
    #[command(flatten)]
    pub reading: ReadingArguments,
}

#[derive(Args)]
pub struct ReadingArguments {
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    #[arg(help = either(
        "The boards' shape, width first, where the input does not show it",
        "棋盘的形状，宽在前；从输入看不出时才需要"
    ))]
    pub size: Option<Size>,
    #[arg(long)]
    #[arg(help = either(
        "Equal tiles are interchangeable and move one by one, and there may be several blanks",
        "相同的滑块可以互换（仍是逐个移动），也可以有多个空格"
    ))]
    repeats: bool,
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    #[arg(help = either("What the input has for a wall, such as X or '#'", "输入中表示墙的记号，如 X 或 '#'"))]
    wall: Option<String>,
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    #[arg(help = either("What the input has for the blank, such as o", "输入中表示空格的记号，如 o"))]
    blank: Option<String>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = either(
        "The finished picture, where an image shows a puzzle made of its pieces",
        "拼好的原图，用于识别图片中由它的碎片组成的拼图"
    ))]
    picture: Option<OsString>,
}

impl ReadingArguments {
    pub fn reading(&self, memory: u64) -> Result<Reading, Error> {
        let cells = CellFields {
            repeats: self.repeats,
            wall: self.wall.clone().map(Mark),
            blank: self.blank.clone().map(Mark),
        };
        Ok(Reading {
            size: self.size,
            marks: cells.marks()?,
            repeats: self.repeats,
            picture: self.picture.clone(),
            memory,
        })
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = either("Other rules", "其他规则"))]
pub struct RuleArguments {
    #[arg(long)]
    #[arg(help = either("A tile may leave by one edge and come in at the opposite one", "滑块可以从一边出去，从对边进来"))]
    wrap: bool,
    #[arg(long)]
    #[arg(help = either("A tile may slide diagonally, but not round an edge", "滑块可以斜向移动，但不能斜着越过边界"))]
    diagonal: bool,
    #[arg(long, value_name = "A-B", value_parser = values::field::<Link>)]
    #[arg(help = either(
        "Cells A and B, counted from 0, are neighbours too, or with A-B=COST at that cost; it may be repeated",
        "格子 A 和 B（从 0 数起）也相邻，写成 A-B=代价 则带代价；可重复给出"
    ))]
    link: Vec<Link>,
    #[arg(long, value_name = "LIST", value_parser = values::field::<Costs>)]
    #[arg(help = either(
        "Factors: tile (each tile's number), 7=30, U=3, wrap=2, diagonal=3; a move costs its tile's times its way's",
        "代价系数：tile（滑块自己的编号）、7=30、U=3、wrap=2、diagonal=3；一步的代价是滑块的系数乘以走法的系数"
    ))]
    cost: Option<Costs>,
}

impl RuleArguments {
    pub fn rules(&self) -> Rules {
        RuleFields { wrap: self.wrap, diagonal: self.diagonal, link: self.link.clone(), cost: self.cost.clone() }
            .rules()
    }
}

#[derive(Args, Clone, Copy)]
pub struct OrderArguments {
    #[arg(long, value_name = "UDLR", value_parser = values::field::<Order>)]
    #[arg(help = either(
        "The order in which the blank's directions are tried [default: DLRU]",
        "尝试空格各个方向的顺序 [默认：DLRU]"
    ))]
    order: Option<Order>,
    #[arg(long, value_parser = values::one_of(Ties::ALL))]
    #[arg(help = either(
        "Which of the open nodes with the lowest f goes first [default: lowest-h, and then the newest]",
        "f 最小的节点有多个时先扩展哪个：h 最小的、先生成的或后生成的 [默认：lowest-h，再相同则取后生成的]"
    ))]
    ties: Option<Ties>,
}

impl From<OrderArguments> for OrderFields {
    fn from(OrderArguments { order, ties }: OrderArguments) -> Self {
        Self { order, ties }
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = either("Limits", "上限"))]
pub struct LimitArguments {
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(help = either("Stop each board after this long", "每个局面最多用这么长时间"))]
    pub time_limit: Option<Duration>,
    #[arg(long, value_name = "N")]
    #[arg(help = either("Stop each board after expanding this many nodes", "每个局面最多扩展这么多节点"))]
    pub node_limit: Option<u64>,
}

#[derive(Args, Default)]
#[command(next_help_heading = either("Limits", "上限"))]
pub struct Resources {
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(help = either("Threads to work on [default: all cores]", "使用的线程数 [默认：全部核心]"))]
    pub threads: Option<u16>,
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    #[arg(help = either(
        "Memory to use in all, such as 512M or 8G [default: 1G]",
        "总共可用的内存，如 512M 或 8G [默认：1G]"
    ))]
    pub memory: Option<u64>,
}

/// For commands that ask the solver one question.
#[derive(Args)]
#[command(next_help_heading = either("Limits", "上限"))]
pub struct Effort {
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(help = either(
        "How long to search [default: to the end on 4x4 and up to 12 cells, else 2]",
        "搜索多长时间 [默认：4x4 及 12 格以内搜到底，其余 2 秒]"
    ))]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Args)]
pub struct HeuristicArguments {
    #[arg(long, value_parser = values::HeuristicParser)]
    #[arg(help = either(
        "An estimate of the moves left, or a sum such as manhattan+2*misplaced [default: manhattan]",
        "剩余步数的启发函数，或 manhattan+2*misplaced 这样的和 [默认：manhattan]"
    ))]
    heuristic: Option<HeuristicChoice>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = either(
        "Your own estimate: a file, or - for standard input, with a board and then its value on each line",
        "自己的启发值：一个文件（- 表示标准输入），每行是一个局面及其值"
    ))]
    values: Option<OsString>,
}

impl HeuristicArguments {
    pub fn fields(&self) -> Result<HeuristicFields, Error> {
        let values = self.values.as_deref().map(own_values).transpose()?;
        Ok(HeuristicFields { heuristic: self.heuristic.clone(), values })
    }
}

#[derive(Args)]
#[command(next_help_heading = either("Textbook search", "教科书算法"))]
pub struct MethodArguments {
    #[arg(long, value_parser = values::AlgorithmParser)]
    #[arg(help = either(
        "A textbook algorithm, also by a name such as A* or breadth-first; A* if only an estimate or a weight is given",
        "教科书算法，也可写作 A* 或 广度优先 等；只给出启发函数或权重时为 A*"
    ))]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    #[arg(help = either(
        "A* and IDA* go by g + W * h; if h is admissible, a solution is at most W times the shortest",
        "A* 和 IDA* 按 g + W * h 搜索；若 h 可采纳，解最多是最短解的 W 倍"
    ))]
    weight: Option<f64>,
    #[arg(long, value_name = "N")]
    #[arg(help = either("Depth-first search goes at most this many moves deep", "深度优先搜索最多深入这么多步"))]
    depth_limit: Option<u32>,
    #[command(flatten)]
    ordering: OrderArguments,
}

impl MethodArguments {
    pub fn fields(&self) -> Result<MethodFields, Error> {
        let Self { algorithm, weight, depth_limit, .. } = *self;
        Ok(MethodFields {
            algorithm,
            weight,
            depth_limit,
            heuristic: self.heuristic.fields()?,
            ordering: self.ordering.into(),
        })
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
