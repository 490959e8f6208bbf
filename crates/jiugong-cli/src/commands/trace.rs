//! `jiugong trace`.

use std::ffi::OsString;
use std::io::Write;

use clap::{Args, ValueEnum};
use jiugong::Outcome;
use jiugong_api::export;
use jiugong_api::jobs::{self, TraceRequest};
use jiugong_api::messages::{Lang, Notice, Voice};
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{LimitArguments, MethodArguments, Puzzle, Resources};
use crate::exit::{Ending, Exit};
use crate::input::Cases;
use crate::output::stderr::notice;
use crate::output::stdout::{json_line, stdout};
use crate::{interrupt, setup};

/// Show a textbook search step by step, with its open and closed lists
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong trace 283164705 --goal snail --heuristic misplaced
  jiugong trace 283164705 --goal snail --format markdown
  jiugong trace 1234.6758 --algorithm bfs --format svg > tree.svg

The search goes on past the steps shown, up to 1,000,000 expansions unless a limit is given.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    #[arg(default_value = "-")]
    board: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// How many expansions to show
    #[arg(long, default_value_t = TraceRequest::DEFAULT_STEPS, value_name = "N")]
    steps: usize,
    /// How many nodes of each list to show [default: 12 in text, all in a table]
    #[arg(long, value_name = "N")]
    list_length: Option<usize>,
    /// How to print the trace
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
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
    /// The table of open and closed lists
    #[value(alias = "md")]
    Markdown,
    /// The same, for a spreadsheet
    Csv,
    /// The search tree, with the solution marked
    Svg,
    /// The same, for Graphviz
    #[value(alias = "graphviz")]
    Dot,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let case = Cases::new(&arguments.board, &arguments.puzzle, false, context.memory)?.only_ordinary()?.only()?;
    let request = TraceRequest {
        method: arguments.method.fields()?,
        steps: Some(arguments.steps),
        limits: arguments.limits.into(),
    };
    let record = interrupt::deferred(|| jobs::trace(&context, &case, &request))?;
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
