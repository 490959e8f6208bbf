//! `jiugong scramble`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong::Difficulty;
use jiugong_api::jobs::{ScrambleRequest, Scrambles};

use crate::arguments::{Puzzle, Resources, RuleArguments, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::language::either;
use crate::output::stderr;
use crate::output::stdout::{json_line, stdout};
use crate::setup;
use crate::values::{one_of, seconds};

#[derive(Args)]
#[command(about = either("Print random solvable boards, one a line", "输出随机的有解局面，每行一个"))]
#[command(after_help = "\
Examples:
  jiugong scramble --size 4x4 --count 3 --seed 1
  jiugong scramble --size 3x3 --distance 31
  jiugong scramble --size 4x4 --difficulty easy
  jiugong scramble --goal '1 2 3 4/5 = 7 8/9 10 11 0'
  jiugong scramble --size 4x4 --count 100 | jiugong solve --format length")]
#[command(mut_arg("size", |size| size.help(either(
    "The boards' shape, width first",
    "棋盘的形状，宽在前"
))))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, default_value_t = 1, value_name = "N")]
    #[arg(help = either(
        "How many boards; they are drawn independently, so one may repeat",
        "生成多少个局面；各自独立抽取，因此可能重复"
    ))]
    count: u64,
    #[arg(long, value_name = "S")]
    #[arg(help = either(
        "The same seed gives the same boards, on every platform and in every release [default: a fresh one]",
        "种子相同，局面就相同，不随平台和版本而变 [默认：每次另取]"
    ))]
    seed: Option<u64>,
    #[arg(long, value_name = "D")]
    #[arg(help = either(
        "Only boards whose shortest solution has exactly this many moves",
        "只要最短解恰为这么多步的局面"
    ))]
    distance: Option<usize>,
    #[arg(long, value_parser = one_of(Difficulty::ALL))]
    #[arg(help = either("A distance that suits the size", "按尺寸选一个合适的距离"))]
    difficulty: Option<Difficulty>,
    #[arg(long, value_enum, default_value_t)]
    #[arg(help = either("How to print the boards", "局面的输出格式"))]
    format: TextOrJson,
    #[arg(long, default_value = "30", value_name = "SECONDS", value_parser = seconds, help_heading = either("Limits", "上限"))]
    #[arg(help = either(
        "With --distance or --difficulty: how long to look for each board",
        "与 --distance 或 --difficulty 连用：寻找每个局面的时间上限"
    ))]
    time_limit: Duration,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Ending {
    let Arguments { ref puzzle, count, seed, distance, difficulty, format, time_limit, ref resources, .. } = *arguments;
    let context = setup::context(resources);
    let goal = goals(puzzle, arguments.rules.rules(), context.memory)?.grid(puzzle.reading.size)?;
    let request = ScrambleRequest { seed, distance, difficulty, time_limit: Some(time_limit) };
    let mut scrambles = Scrambles::new(&context, &goal, &request)?;
    let mut out = stdout();
    for _ in 0..count {
        let record = scrambles.draw();
        stderr::clear();
        match format {
            TextOrJson::Text => writeln!(out, "{}", record?.start)?,
            TextOrJson::Json => json_line(&mut out, &record?)?,
        }
        // The next may be long in coming.
        if distance.is_some() || difficulty.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}
