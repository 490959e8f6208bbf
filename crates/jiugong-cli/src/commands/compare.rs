//! `jiugong compare`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use jiugong::Fault;
use jiugong::lab::Algorithm;
use jiugong_api::export::{self, Format};
use jiugong_api::jobs::{CompareRequest, Comparison, Measure};
use jiugong_api::messages::{Cause, Lang, Notice};
use jiugong_api::{Case, Context, Error, HeuristicChoice, text};

use crate::arguments::{LimitArguments, Puzzle, Resources};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Cases, goals, own_values};
use crate::output::pictures;
use crate::output::stderr::{self, notice};
use crate::output::stdout::{json_line, stdout};
use crate::values::{self, Report, one_of};
use crate::{interrupt, setup};

/// Run textbook algorithms and heuristics on the same boards, and tabulate their work
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong compare 13524678. --goal 46758123.
  jiugong compare boards.txt --algorithm bfs,astar --heuristic misplaced,manhattan --format markdown
  jiugong compare --by-distance --seed 1 --svg nodes.svg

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
    /// Only these algorithms [default: all but dfs]
    #[arg(long, value_delimiter = ',', value_parser = values::AlgorithmParser)]
    algorithm: Vec<Algorithm>,
    /// Only these heuristics, or sums such as manhattan+2*misplaced [default: the first seven]
    #[arg(long, value_delimiter = ',', value_parser = values::HeuristicParser)]
    heuristic: Vec<HeuristicChoice>,
    /// Also your own: a file with a board and then its value on each line
    #[arg(long, value_name = "FILE")]
    values: Vec<OsString>,
    /// Also run A* with these weights, and IDA* if it is named
    #[arg(long, value_name = "W", value_delimiter = ',')]
    weight: Vec<f64>,
    /// Also run depth-first search, at most this many moves deep
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
    /// How to print the table
    #[arg(long, value_parser = values::report(), default_value = "text")]
    format: Report,
    /// Also draw a chart: a bar for each method, or with --by-distance a curve
    #[arg(long, value_name = "FILE", value_parser = pictures::file())]
    svg: Option<PathBuf>,
    /// What the chart shows, and the table by distance
    #[arg(long, value_parser = one_of(Measure::ALL), default_value = "generated")]
    measure: Measure,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    limits: LimitArguments,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Args)]
#[command(next_help_heading = "By distance")]
struct Grouping {
    /// Group the boards by their shortest length; the methods are then iddfs, and astar with misplaced and manhattan
    #[arg(long)]
    by_distance: bool,
    /// Without boards: draw random ones at these distances [default: 2,4,...,24]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    distance: Vec<usize>,
    /// How many at each [default: 100]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// The same seed gives the same boards [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let request = CompareRequest {
        algorithm: arguments.algorithm.clone(),
        heuristic: arguments.heuristic.clone(),
        values: arguments.values.iter().map(|file| own_values(file)).collect::<Result<_, _>>()?,
        weight: arguments.weight.clone(),
        depth_limit: arguments.depth_limit,
        by_distance: arguments.grouping.by_distance,
        distance: arguments.grouping.distance.clone(),
        count: arguments.grouping.count,
        seed: arguments.grouping.seed,
        limits: arguments.limits.into(),
        total_time: None,
    };
    let mut comparison = Comparison::new(&context, &request)?;
    let exit = fill(&mut comparison, arguments, request.chooses_boards(), &context, lang)?;
    let rows = comparison.rows();
    let measure = arguments.measure;
    let mut out = stdout();
    stderr::clear();
    match arguments.format {
        _ if rows.is_empty() => return Ok(exit.max(interrupt::exit())),
        Report::Json => rows.iter().try_for_each(|row| json_line(&mut out, row))?,
        Report::Table(format) => text::comparison(&mut out, &rows, format, measure, lang)?,
    }
    out.flush()?;
    if let Some(path) = &arguments.svg {
        pictures::save(path, b"<svg", |mut out| export::comparison(&mut out, &rows, Format::Svg, measure, lang))?;
    }
    Ok(exit.max(interrupt::exit()))
}

/// Adds the boards that are given, or random ones.
fn fill(
    comparison: &mut Comparison,
    arguments: &Arguments,
    chooses_boards: bool,
    context: &Context,
    lang: Lang,
) -> Ending {
    let may_draw = arguments.grouping.by_distance && arguments.inputs.is_empty();
    let cases = Cases::new(&arguments.inputs, &arguments.puzzle, arguments.pairs, context.memory)?;
    let mut cases = cases.only_ordinary()?.peekable();
    let is_none = |case: &Result<Case, Error>| {
        case.as_ref().is_err_and(|error| matches!(*error.cause, Cause::Unreadable { fault: Fault::NoBoard }))
    };
    if may_draw && (chooses_boards || io::stdin().is_terminal() || cases.peek().is_none_or(is_none)) {
        if !chooses_boards {
            notice(&Notice::BoardsDrawn);
        }
        let goal = Comparison::goal_to_draw_for(&goals(&arguments.puzzle)?, arguments.puzzle.size)?;
        return Ok(match interrupt::deferred(|| comparison.draw(&goal)) {
            Ok(()) => Exit::Answered,
            Err(error) => failed(&error),
        });
    }
    let mut exit = Exit::Answered;
    for case in cases {
        match case.and_then(|case| Ok((interrupt::deferred(|| comparison.add(&case))?, case))) {
            Ok((None, _)) => {}
            Ok((Some(unsolvable), case)) => {
                notice(&case.start().to_string());
                for line in text::no_way(&case, &unsolvable, lang).lines() {
                    notice(&line.to_owned());
                }
                exit = exit.max(Exit::No);
            }
            // The fault is the request's, so it would be the same for every board.
            Err(error) if matches!(*error.cause, Cause::NotForGivenBoards) => return Err(error),
            Err(error) => exit = exit.max(failed(&error)),
        }
        if context.cancel.is_cancelled() {
            break;
        }
    }
    Ok(exit)
}
