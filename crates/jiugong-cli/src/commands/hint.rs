//! `jiugong hint`.

use std::ffi::OsString;
use std::slice;

use clap::Args;
use jiugong::{Metric, Notation};
use jiugong_api::jobs::{self, HintRequest};
use jiugong_api::messages::Lang;
use jiugong_api::{MovesText, text};

use crate::arguments::{Effort, Puzzle, RuleArguments, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::{Cases, moves_in};
use crate::language::{either, with_note};
use crate::output::stdout::print;
use crate::{interrupt, setup, values};

#[derive(Args)]
#[command(about = either("Which tile to slide next, and how many moves remain", "下一步该移哪个滑块，还剩多少步"))]
#[command(after_help = with_note("\
Examples:
  jiugong hint 7134.6258
  jiugong hint 1234.6758 --plan DR --format json",
    "Recent plans are kept in the cache folder, and one gives way only to a shorter one, so following hints always \
     reaches the goal.",
    "最近的方案保存在缓存目录中，且只会被更短的方案取代，因此跟着提示走总能到达目标。"
))]
pub struct Arguments {
    #[arg(help = either("A board, a file, or - for standard input", "局面、文件，或 - 表示标准输入"))]
    board: OsString,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, value_name = "MOVES")]
    #[arg(help = either(
        "A solution that you have already, a file, or - for standard input",
        "已有的解法、文件，或 - 表示标准输入"
    ))]
    plan: Option<String>,
    #[arg(long, value_parser = values::notation())]
    #[arg(help = either(
        "How moves are written; JSON always has the blank's letters [default: blank, or numbers for a plan that begins with one]",
        "走法的写法；JSON 中总是空格的方向 [默认：blank；方案以数字开头时为 numbers]"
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
    let request = HintRequest {
        plan: arguments.plan.as_deref().map(|plan| moves_in(plan, context.memory)).transpose()?,
        notation: arguments.notation,
        metric: arguments.metric,
        time_limit: arguments.effort.time_limit,
    };
    let notation = request.plan().map(MovesText::notation).or(arguments.notation).unwrap_or_default();
    interrupt::deferred(|| {
        let record = jobs::hint(&context, &case, &request)?;
        let text = || {
            format!(
                "{}\n{}",
                text::heading(&case, None, arguments.metric, lang),
                text::hint(&case, &record.hint, arguments.metric, notation, lang)
            )
        };
        print(arguments.format, &record, text)?;
        Ok(Exit::from(&record.hint.outcome).max(interrupt::exit()))
    })
}
