//! `jiugong check`.

use std::ffi::OsString;
use std::slice;

use clap::Args;
use jiugong::{Metric, Notation};
use jiugong_api::jobs::{self, CheckRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text;

use crate::arguments::{Effort, Puzzle, RuleArguments, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::{Cases, moves_in};
use crate::language::{either, with_note};
use crate::output::stdout::print;
use crate::{setup, values};

#[derive(Args)]
#[command(about = either(
    "Replay moves: do they solve the board, and how far from shortest are they?",
    "重放走法：能否解开局面，比最短解多几步？"
))]
#[command(after_help = with_note("\
Examples:
  jiugong check 1234.6758 DR
  jiugong check 1234.6758 UL --notation tile
  jiugong check 1234.6758 '5 8' --notation numbers
  jiugong check '1 0 2/0 3 4' '2>1 4>3 5>4' --repeats",
    "Exit 1 means that the moves are wrong.",
    "退出码 1 表示走法不对。"
))]
pub struct Arguments {
    #[arg(help = either("A board, a file, or - for standard input", "局面、文件，或 - 表示标准输入"))]
    board: OsString,
    #[arg(required = true)]
    #[arg(help = either("The moves, a file, or - for standard input", "走法、文件，或 - 表示标准输入"))]
    moves: Vec<String>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, value_parser = values::notation())]
    #[arg(help = either(
        "How the moves are written [default: blank, or numbers if they begin with one]",
        "走法的写法 [默认：blank；以数字开头时为 numbers]"
    ))]
    notation: Option<Notation>,
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    #[arg(help = either("What counts as one move", "怎样算一步"))]
    metric: Metric,
    #[arg(long, value_enum, default_value_t)]
    #[arg(help = either("How to print the result", "结果的输出格式"))]
    format: TextOrJson,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.effort.resources);
    let case = Cases::new(
        slice::from_ref(&arguments.board),
        &arguments.puzzle,
        arguments.rules.rules(),
        false,
        context.memory,
    )?
    .only()?;
    let request = CheckRequest {
        moves: Some(moves_in(&arguments.moves.join(" "), context.memory)?),
        notation: arguments.notation,
        metric: arguments.metric,
        time_limit: arguments.effort.time_limit,
    };
    let record = jobs::check(&context, &case, &request)?;
    print(arguments.format, &record, || text::check(&case, &record, lang))?;
    Ok(if record.solved { Exit::Answered } else { Exit::No })
}
