//! `jiugong audit`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong_api::jobs::{self, AuditRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text;

use crate::arguments::{HeuristicArguments, Puzzle, Resources, RuleArguments, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::language::{either, with_note};
use crate::output::stderr;
use crate::output::stdout::{print, stdout};
use crate::setup;
use crate::values::seconds;

#[derive(Args)]
#[command(about = either(
    "Test a heuristic against the true distance: on every board of up to 10 cells, or on a sample of larger ones",
    "用真实距离检验启发函数：10 格以内检验全部局面，更大的则抽样"
))]
#[command(after_help = with_note("\
Examples:
  jiugong audit --size 3x3 --heuristic inversions
  jiugong audit --size 4x4 --heuristic manhattan+0.5*misplaced
  jiugong audit --size 3x3 --list | ./my-heuristic > values.txt
  jiugong audit --size 3x3 --values values.txt",
    "Past 10 cells, a file of values is tested on the boards that it has.",
    "超过 10 格时，启发值文件只在它列出的局面上检验。"
))]
#[command(mut_arg("size", |size| size.help(either(
    "The boards' shape, width first",
    "棋盘的形状，宽在前"
))))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    #[arg(long, conflicts_with_all = ["heuristic", "values"])]
    #[arg(help = either(
        "Only print the boards that would be tested, one a line, for your program to read",
        "只输出将要检验的局面，每行一个，供你的程序读取"
    ))]
    list: bool,
    #[arg(long, value_name = "N")]
    #[arg(help = either(
        "Test N random boards, and those on a shortest solution of each [default: 100, past 10 cells]",
        "检验 N 个随机局面，以及各自一个最短解上的局面 [默认：超过 10 格时为 100]"
    ))]
    sample: Option<usize>,
    #[arg(long, value_name = "N")]
    #[arg(help = either("The same seed gives the same sample [default: 1]", "种子相同，样本就相同 [默认：1]"))]
    seed: Option<u64>,
    #[arg(long, value_enum, default_value_t)]
    #[arg(help = either("How to print the result", "结果的输出格式"))]
    format: TextOrJson,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = either("Limits", "上限"))]
    #[arg(help = either(
        "How long to search for each distance of a sample [default: 60]",
        "求样本中每个距离的时间上限 [默认：60]"
    ))]
    time_limit: Option<Duration>,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let goal =
        goals(&arguments.puzzle, arguments.rules.rules(), context.memory)?.grid(arguments.puzzle.reading.size)?;
    let request = AuditRequest {
        sample: arguments.sample,
        seed: arguments.seed,
        time_limit: arguments.time_limit,
        heuristic: arguments.heuristic.fields()?,
        total_time: None,
    };
    if arguments.list {
        let mut out = stdout();
        jobs::audit_list(&context, &goal, &request, |board| {
            Ok(writeln!(out, "{}", board.cells().map(|cell| board.label(cell)).collect::<Vec<_>>().join(" "))?)
        })?;
        stderr::clear();
        return Ok(out.flush().map(|()| Exit::Answered)?);
    }
    let record = jobs::audit(&context, &goal, &request)?;
    print(arguments.format, &record, || text::audit(&record, lang))?;
    Ok(Exit::Answered)
}
