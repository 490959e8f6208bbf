//! `jiugong compare`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use jiugong::Fault;
use jiugong::lab::Algorithm;
use jiugong_api::export::{self, Format};
use jiugong_api::jobs::{CompareRequest, Comparison, Measure};
use jiugong_api::messages::{Cause, Lang, Notice};
use jiugong_api::text::{self, TableFormat};
use jiugong_api::{Case, Context, Error, HeuristicChoice};

use crate::arguments::{LimitArguments, OrderArguments, Puzzle, Resources, RuleArguments};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Cases, goals, own_values};
use crate::language::{either, with_note};
use crate::output::pictures;
use crate::output::stderr::{self, notice};
use crate::output::stdout::{json_line, stdout};
use crate::values::{self, Report, one_of};
use crate::{interrupt, setup};

#[derive(Args)]
#[command(about = either(
    "Run textbook algorithms and heuristics on the same boards, and tabulate their work",
    "在相同的局面上运行各种教科书算法和启发函数，并列表比较其工作量"
))]
#[command(after_help = with_note("\
Examples:
  jiugong compare 13524678. --goal 46758123.
  jiugong compare boards.txt --algorithm bfs,astar --heuristic misplaced,manhattan --format markdown
  jiugong compare --by-distance --seed 1 --svg nodes.svg",
    "For several boards the figures are means. Unless a limit is given, a method gets a quarter of a second a board; \
     once it meets a limit, it is not tried on later boards.",
    "有多个局面时，各数值为平均值。未指定上限时，每种方法在每个局面上有四分之一秒；一旦达到上限，就不再用于后面的局面。"
))]
pub struct Arguments {
    #[arg(value_name = "BOARD")]
    #[arg(help = either(
        "Boards, files of boards, images, or - for standard input [default: standard input]",
        "局面、存有局面的文件、图片，或 - 表示标准输入 [默认：标准输入]"
    ))]
    inputs: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, conflicts_with = "goal")]
    #[arg(help = either("The boards alternate: a start, then its goal", "局面交替给出：先是初始状态，再是它的目标"))]
    pairs: bool,
    #[arg(long, value_delimiter = ',', value_parser = values::AlgorithmParser)]
    #[arg(help = either("Only these algorithms [default: all but dfs]", "只用这些算法 [默认：除 dfs 以外的全部]"))]
    algorithm: Vec<Algorithm>,
    #[arg(long, value_delimiter = ',', value_parser = values::HeuristicParser)]
    #[arg(help = either(
        "Only these heuristics, or sums such as manhattan+2*misplaced [default: the first seven]",
        "只用这些启发函数，或 manhattan+2*misplaced 这样的和 [默认：前七个]"
    ))]
    heuristic: Vec<HeuristicChoice>,
    #[arg(long, value_name = "FILE")]
    #[arg(help = either(
        "Also your own: a file with a board and then its value on each line",
        "再加上自己的启发值：一个文件，每行是一个局面及其值"
    ))]
    values: Vec<OsString>,
    #[arg(long, value_name = "W", value_delimiter = ',')]
    #[arg(help = either(
        "Also run A* with these weights, and IDA* if it is named",
        "再用这些权重运行 A*；若指定了 IDA*，它也一样"
    ))]
    weight: Vec<f64>,
    #[arg(long, value_name = "N")]
    #[arg(help = either(
        "Also run depth-first search, at most this many moves deep",
        "再运行深度优先搜索，最多深入这么多步"
    ))]
    depth_limit: Option<u32>,
    #[command(flatten)]
    ordering: OrderArguments,
    #[arg(long, value_parser = values::report(), default_value = "text")]
    #[arg(help = either("How to print the table", "表格的输出格式"))]
    format: Report,
    #[arg(long, value_name = "FILE", value_parser = pictures::file())]
    #[arg(help = either(
        "Also draw a chart: a bar for each method, or with --by-distance a curve",
        "同时画图：每种方法一根柱；加 --by-distance 则各画一条曲线"
    ))]
    svg: Option<PathBuf>,
    #[arg(long, value_parser = one_of(Measure::ALL), default_value = "generated")]
    #[arg(help = either("What the chart shows, and the table by distance", "图中以及按距离分组的表格中显示的量"))]
    measure: Measure,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Args)]
#[command(next_help_heading = either("By distance", "按距离分组"))]
struct Grouping {
    #[arg(long)]
    #[arg(help = either(
        "Group the boards by their shortest length; the methods are then iddfs, and astar with misplaced and manhattan",
        "按最短步数给局面分组；此时的方法是 iddfs，以及分别用 misplaced 和 manhattan 的 astar"
    ))]
    by_distance: bool,
    #[arg(long, value_name = "N", value_delimiter = ',')]
    #[arg(help = either(
        "Without boards: draw random ones at these distances [default: 2,4,...,24]",
        "未给出局面时：按这些距离随机生成 [默认：2,4,...,24]"
    ))]
    distance: Vec<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = either("How many at each [default: 100]", "每个距离生成多少个 [默认：100]"))]
    count: Option<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = either("The same seed gives the same boards [default: 1]", "种子相同，局面就相同 [默认：1]"))]
    seed: Option<u64>,
}

impl Arguments {
    pub fn is_csv(&self) -> bool {
        self.format == Report::Table(TableFormat::Csv)
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let request = CompareRequest {
        algorithm: arguments.algorithm.clone(),
        heuristic: arguments.heuristic.clone(),
        values: arguments.values.iter().map(|file| own_values(file)).collect::<Result<_, _>>()?,
        weight: arguments.weight.clone(),
        depth_limit: arguments.depth_limit,
        by_distance: arguments.grouping.by_distance,
        distance: arguments.grouping.distance.clone(),
        count: arguments.grouping.count,
        seed: arguments.grouping.seed,
        ordering: arguments.ordering.into(),
        limits: arguments.limits.into(),
        total_time: None,
    };
    let mut comparison = Comparison::new(&context, &request)?;
    let exit = fill(&mut comparison, arguments, request.chooses_boards(), &context, lang)?;
    let rows = comparison.rows();
    let measure = arguments.measure;
    let mut out = stdout();
    stderr::clear();
    match arguments.format {
        _ if rows.is_empty() => return Ok(exit.max(interrupt::exit())),
        Report::Json => rows.iter().try_for_each(|row| json_line(&mut out, row))?,
        Report::Table(format) => text::comparison(&mut out, &rows, format, measure, lang)?,
    }
    out.flush()?;
    if let Some(path) = &arguments.svg {
        pictures::save(path, b"<svg", |mut out| export::comparison(&mut out, &rows, Format::Svg, measure, lang))?;
    }
    Ok(exit.max(interrupt::exit()))
}

/// Adds the boards that are given, or random ones.
fn fill(
    comparison: &mut Comparison,
    arguments: &Arguments,
    chooses_boards: bool,
    context: &Context,
    lang: Lang,
) -> Ending {
    let may_draw = arguments.grouping.by_distance && arguments.inputs.is_empty();
    let cases =
        Cases::new(&arguments.inputs, &arguments.puzzle, arguments.rules.rules(), arguments.pairs, context.memory)?;
    let mut cases = cases.peekable();
    let is_none = |case: &Result<Case, Error>| {
        case.as_ref().is_err_and(|error| matches!(*error.cause, Cause::Unreadable { fault: Fault::NoBoard }))
    };
    if may_draw && (chooses_boards || io::stdin().is_terminal() || cases.peek().is_none_or(is_none)) {
        if !chooses_boards {
            notice(&Notice::BoardsDrawn);
        }
        let goal = Comparison::goal_to_draw_for(
            &goals(&arguments.puzzle, arguments.rules.rules(), context.memory)?,
            arguments.puzzle.reading.size,
        )?;
        return Ok(match interrupt::deferred(|| comparison.draw(&goal)) {
            Ok(()) => Exit::Answered,
            Err(error) => failed(&error),
        });
    }
    let mut exit = Exit::Answered;
    if let Some(Ok(first)) = cases.peek() {
        for caveat in comparison.caveats(first) {
            notice(&caveat);
        }
    }
    for case in cases {
        match case.and_then(|case| Ok((interrupt::deferred(|| comparison.add(&case))?, case))) {
            Ok((None, _)) => {}
            Ok((Some(unsolvable), case)) => {
                notice(&case.start().to_string());
                for line in text::no_way(&case, &unsolvable, lang).lines() {
                    notice(&line.to_owned());
                }
                exit = exit.max(Exit::No);
            }
            // The fault is the request's, so it would be the same for every board.
            Err(error) if matches!(*error.cause, Cause::NotForGivenBoards) => return Err(error),
            Err(error) => exit = exit.max(failed(&error)),
        }
        if context.cancel.is_cancelled() {
            break;
        }
    }
    Ok(exit)
}
