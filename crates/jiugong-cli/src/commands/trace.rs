//! `jiugong trace`.

use std::ffi::OsString;
use std::io::Write;

use clap::{Args, ValueEnum};
use jiugong::Outcome;
use jiugong_api::export;
use jiugong_api::jobs::{self, TraceRequest};
use jiugong_api::messages::{Lang, Notice, Voice};
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{LimitArguments, MethodArguments, Puzzle, Resources, RuleArguments};
use crate::exit::{Ending, Exit};
use crate::input::Cases;
use crate::language::{either, with_note};
use crate::output::stderr::notice;
use crate::output::stdout::{json_line, stdout};
use crate::{interrupt, setup};

#[derive(Args)]
#[command(about = either(
    "Show a textbook search step by step, with its open and closed lists",
    "逐步展示教科书算法的搜索过程及其 OPEN 表和 CLOSED 表"
))]
#[command(after_help = with_note("\
Examples:
  jiugong trace 283164705 --goal snail --heuristic misplaced
  jiugong trace 283164705 --goal snail --format markdown
  jiugong trace 1234.6758 --algorithm bfs --format svg > tree.svg",
    "The search goes on past the steps shown, up to 1,000,000 expansions unless a limit is given.",
    "展示的步骤之后搜索仍会继续；未指定上限时，最多扩展 1,000,000 次。"
))]
pub struct Arguments {
    #[arg(default_value = "-")]
    #[arg(help = either("A board, a file, or - for standard input", "局面、文件，或 - 表示标准输入"))]
    board: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[arg(long, default_value_t = TraceRequest::DEFAULT_STEPS, value_name = "N")]
    #[arg(help = either("How many expansions to show", "展示多少次扩展"))]
    steps: usize,
    #[arg(long, value_name = "N")]
    #[arg(help = either(
        "How many nodes of each list to show [default: 12 in text, all in a table]",
        "每个表展示多少个节点 [默认：文本中 12 个，表格中全部]"
    ))]
    list_length: Option<usize>,
    #[arg(long, value_enum, default_value = "text")]
    #[arg(help = either("How to print the trace", "搜索过程的输出格式"))]
    format: Format,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    method: MethodArguments,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(help = either("The table of open and closed lists", "OPEN 表和 CLOSED 表的表格"))]
    #[value(alias = "md")]
    Markdown,
    #[value(help = either("The same, for a spreadsheet", "同上，供电子表格使用"))]
    Csv,
    #[value(help = either("The search tree, with the solution marked", "搜索树，并标出解"))]
    Svg,
    #[value(help = either("The same, for Graphviz", "同上，供 Graphviz 使用"))]
    #[value(alias = "graphviz")]
    Dot,
}

impl Arguments {
    pub fn is_csv(&self) -> bool {
        matches!(self.format, Format::Csv)
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let case =
        Cases::new(&arguments.board, &arguments.puzzle, arguments.rules.rules(), false, context.memory)?.only()?;
    let request = TraceRequest {
        method: arguments.method.fields()?,
        steps: Some(arguments.steps),
        limits: arguments.limits.into(),
    };
    let record = interrupt::deferred(|| jobs::trace(&context, &case, &request))?;
    if let Some(caveat) = record.method.caveat(&case.problem) {
        notice(&caveat);
    }
    let mut out = stdout();
    let mut write = |format| {
        export::trace(&mut out, (&case, &record), format, arguments.list_length, Voice { lang, has_flags: true })
    };
    match arguments.format {
        Format::Text => write(export::Format::Table(TableFormat::Text))?,
        Format::Markdown => write(export::Format::Table(TableFormat::Markdown))?,
        Format::Csv => write(export::Format::Table(TableFormat::Csv))?,
        Format::Svg => write(export::Format::Svg)?,
        Format::Json => json_line(&mut out, &record)?,
        Format::Dot => text::dot(&mut out, &record.trace)?,
    }
    out.flush()?;
    if matches!(record.trace.outcome, Outcome::Unsolvable(_))
        && !matches!(arguments.format, Format::Text | Format::Json)
    {
        notice(&Notice::NothingToTrace);
    }
    Ok(match record.trace.outcome {
        Outcome::Unsolvable(_) => Exit::No,
        // The steps that were asked for are there, even if the search then ran out.
        Outcome::Stopped(stopped) if record.steps.len() < arguments.steps || context.cancel.is_cancelled() => {
            stopped.limit.into()
        }
        _ => Exit::Answered,
    })
}
