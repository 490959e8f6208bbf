//! `jiugong audit`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong_api::jobs::{self, AuditRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text;

use crate::arguments::{HeuristicArguments, Puzzle, Resources, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::output::stderr;
use crate::output::stdout::{print, stdout};
use crate::setup;
use crate::values::seconds;

/// Test a heuristic against the true distance: on every board of up to 10 cells, or on a sample of larger ones
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong audit --size 3x3 --heuristic inversions
  jiugong audit --size 4x4 --heuristic manhattan+0.5*misplaced
  jiugong audit --size 3x3 --list | ./my-heuristic > values.txt
  jiugong audit --size 3x3 --values values.txt

Past 10 cells, a file of values is tested on the boards that it has.")]
#[command(mut_arg("size", |size| size.help("The boards' shape, width first")))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    heuristic: HeuristicArguments,
    /// Only print the boards that would be tested, one a line, for your program to read
    #[arg(long, conflicts_with_all = ["heuristic", "values"])]
    list: bool,
    /// Test N random boards, and those on a shortest solution of each [default: 100, past 10 cells]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The same seed gives the same sample [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// How long to search for each distance of a sample [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = "Limits")]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let goal = goals(&arguments.puzzle)?.board(arguments.puzzle.size)?;
    let context = setup::context(&arguments.resources);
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
            Ok(writeln!(out, "{}", board.tiles().iter().map(u32::to_string).collect::<Vec<_>>().join(" "))?)
        })?;
        stderr::clear();
        return Ok(out.flush().map(|()| Exit::Answered)?);
    }
    let record = jobs::audit(&context, &goal, &request)?;
    print(arguments.format, &record, || text::audit(&record, lang))?;
    Ok(Exit::Answered)
}
