//! `jiugong trace`.

mod dot;
mod steps;

use std::ffi::OsString;
use std::io::Write;

use clap::{Args, ValueEnum};
use jiugong::Outcome;

use crate::arguments::{Limits, Puzzle, Resources};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Cases, Source};
use crate::method::{Heuristics, MethodArguments};
use crate::output::{Lang, json_line, stdout, trace_record};
use crate::{interrupt, setup};

pub const DEFAULT_STEPS: u16 = 20;
pub const DEFAULT_NODE_LIMIT: u64 = 1_000_000;
const MAX_CELLS: usize = 400;

/// Show a textbook search step by step, with its open and closed lists
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong trace 283164705 --goal snail --heuristic misplaced
  jiugong trace 1234.6758 --algorithm bfs --format dot | dot -Tsvg > tree.svg

The search goes on past the steps shown, up to 1,000,000 expansions unless a limit is given.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    #[arg(default_value = "-")]
    board: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// How many expansions to show
    #[arg(long, default_value_t = DEFAULT_STEPS, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2000))]
    steps: u16,
    /// How many nodes of each list to show in text
    #[arg(long, default_value_t = 12, value_name = "N")]
    list_length: usize,
    /// How to print the trace
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    method: MethodArguments,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The search tree for Graphviz, with the solution marked
    #[value(alias = "graphviz")]
    Dot,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let method = arguments.method.method()?.unwrap_or_default();
    let case = Cases::only(Source::all_of(&arguments.board, arguments.puzzle.size), &arguments.puzzle)?;
    if case.start.size().cells() > MAX_CELLS {
        return Err(Failure::bad_input(format!(
            "a trace shows every node's board, so it is for boards of up to {MAX_CELLS} cells"
        )));
    }
    let mut limits = arguments.limits;
    limits.node_limit = limits.node_limit.or(limits.time_limit.is_none().then_some(DEFAULT_NODE_LIMIT));
    let (lab, mut heuristics) =
        (method.lab(&limits, setup::memory(&arguments.resources), interrupt::cancel()), Heuristics::default());
    let heuristic = heuristics.get(&method, &case.goal);
    let trace = interrupt::deferred(|| lab.trace(&case.start, &case.goal, heuristic, arguments.steps.into()))
        .map_err(Failure::bad_input)?;
    let mut out = stdout();
    match arguments.format {
        Format::Text => steps::write(&mut out, &case, &method, &trace, arguments.list_length, lang)?,
        Format::Json => json_line(&mut out, &trace_record(&case, &method, &trace))?,
        Format::Dot => dot::write(&mut out, &trace)?,
    }
    out.flush()?;
    Ok(match trace.outcome {
        Outcome::Unsolvable(_) => Exit::No,
        // The steps that were asked for are there, even if the search then ran out.
        Outcome::Stopped(stopped)
            if trace.steps.len() < arguments.steps.into() || interrupt::cancel().is_cancelled() =>
        {
            stopped.limit.into()
        }
        _ => Exit::Answered,
    })
}
