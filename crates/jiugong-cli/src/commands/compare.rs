//! `jiugong compare`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::lab::{Algorithm, Estimate};
use jiugong_api::catalogue::Lang;
use jiugong_api::jobs::{CompareRequest, Comparison};
use jiugong_api::say;
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{Limits, Puzzle, Resources};
use crate::exit::{Ending, Exit, failed};
use crate::input::Cases;
use crate::output::stderr::notice;
use crate::output::stdout::{json_line, stdout};
use crate::values::{self, Report, one_of, weight};
use crate::{interrupt, setup};

/// Run every textbook algorithm and heuristic on the same boards, and tabulate their work
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong compare 13524678. --goal 46758123.
  jiugong compare boards.txt --algorithm bfs,astar --heuristic misplaced,manhattan --format markdown

For several boards the figures are means. Unless a limit is given, a method gets a quarter of a second a board; \
once it meets a limit, it is not tried on later boards.")]
pub struct Arguments {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "BOARD")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// The boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// Only these algorithms
    #[arg(long, value_delimiter = ',', value_parser = one_of(Algorithm::ALL))]
    algorithm: Vec<Algorithm>,
    /// Only these heuristics
    #[arg(long, value_delimiter = ',', value_parser = one_of(Estimate::ALL))]
    heuristic: Vec<Estimate>,
    /// Also run A* with these weights
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = weight)]
    weight: Vec<f64>,
    /// How to print the table
    #[arg(long, value_parser = values::report(), default_value = "text")]
    format: Report,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let request = CompareRequest {
        algorithms: arguments.algorithm.clone(),
        heuristics: arguments.heuristic.iter().map(|&each| each.into()).collect(),
        weights: arguments.weight.clone(),
        limits: arguments.limits.into(),
    };
    let (mut comparison, mut exit) = (Comparison::new(&context, &request), Exit::Answered);
    for case in Cases::new(&arguments.inputs, &arguments.puzzle, arguments.pairs, context.memory)? {
        match case.and_then(|case| Ok((interrupt::deferred(|| comparison.add(&case))?, case))) {
            Ok((None, _)) => {}
            Ok((Some(unsolvable), case)) => {
                notice(&case.start);
                text::no_way(&case, &unsolvable, lang).lines().for_each(|line| notice(&line.to_owned()));
                exit = exit.max(Exit::No);
            }
            Err(error) => exit = exit.max(failed(&error)),
        }
        if context.cancel.is_cancelled() {
            break;
        }
    }
    let (boards, rows, mut out) = (comparison.boards, comparison.rows(), stdout());
    match arguments.format {
        _ if boards == 0 => {}
        Report::Json => rows.iter().try_for_each(|row| json_line(&mut out, row))?,
        Report::Table(format) => {
            if boards > 1 && format != TableFormat::Csv {
                writeln!(out, "{}\n", say!(lang, "Means over {boards} boards:", "{boards} 个局面的平均值："))?;
            }
            text::comparison(&rows, lang).write(&mut out, format)?;
        }
    }
    out.flush()?;
    Ok(exit.max(interrupt::exit()))
}
