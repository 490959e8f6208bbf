//! `jiugong hint`.

use std::ffi::OsString;
use std::slice;

use clap::Args;
use jiugong::{Metric, Notation};
use jiugong_api::jobs::{self, HintRequest};
use jiugong_api::messages::Lang;
use jiugong_api::{MovesText, text};

use crate::arguments::{Effort, Puzzle, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::{Cases, moves_in};
use crate::output::stdout::print;
use crate::{interrupt, setup, values};

/// Which tile to slide next, and how many moves remain
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong hint 7134.6258
  jiugong hint 1234.6758 --plan DR --format json

Recent plans are kept in the cache folder, and one gives way only to a shorter one, so following hints always \
reaches the goal.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    board: OsString,
    #[command(flatten)]
    puzzle: Puzzle,
    /// A solution that you have already, a file, or - for standard input
    #[arg(long, value_name = "MOVES")]
    plan: Option<String>,
    /// How moves are written; JSON always has the blank's letters [default: blank, or numbers for a plan without letters]
    #[arg(long, value_parser = values::notation())]
    notation: Option<Notation>,
    /// What counts as one move
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    metric: Metric,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.effort.resources);
    let case = Cases::new(slice::from_ref(&arguments.board), &arguments.puzzle, false, context.memory)?.only()?;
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
