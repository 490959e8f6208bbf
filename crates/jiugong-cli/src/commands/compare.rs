//! `jiugong compare`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use jiugong::Fault;
use jiugong::lab::Algorithm;
use jiugong_api::export::{self, Format};
use jiugong_api::jobs::{CompareRequest, Comparison, Drawing, Measure};
use jiugong_api::messages::{Cause, Lang, Notice};
use jiugong_api::{Case, Context, Error, HeuristicChoice, Method, text};

use crate::arguments::{Limits, Puzzle, Resources};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Cases, goals, values_in};
use crate::output::pictures;
use crate::output::stderr::{self, notice};
use crate::output::stdout::{json_line, stdout};
use crate::values::{self, Report, one_of, weight};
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
    #[arg(long, value_delimiter = ',', value_parser = one_of(&Method::algorithms()))]
    algorithm: Vec<Algorithm>,
    /// Only these heuristics, or sums such as manhattan+2*misplaced [default: the first seven]
    #[arg(long, value_delimiter = ',', value_parser = values::Heuristic)]
    heuristic: Vec<HeuristicChoice>,
    /// Also your own: a file with a board and then its value on each line
    #[arg(long, value_name = "FILE")]
    values: Vec<OsString>,
    /// Also run A* with these weights, and IDA* if it is named
    #[arg(long, value_name = "W", value_delimiter = ',', value_parser = weight)]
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
    limits: Limits,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The same seed gives the same boards [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.resources);
    let request = CompareRequest {
        algorithms: arguments.algorithm.clone(),
        heuristics: arguments.heuristic.clone(),
        values: arguments.values.iter().map(|file| values_in(file)).collect::<Result<_, _>>()?,
        weights: arguments.weight.clone(),
        depth_limit: arguments.depth_limit,
        by_distance: arguments.grouping.by_distance,
        limits: arguments.limits.into(),
        total_time: None,
    };
    let mut comparison = Comparison::new(&context, &request);
    let exit = fill(&mut comparison, arguments, &context, lang)?;
    let (rows, measure, mut out) = (comparison.rows(), arguments.measure, stdout());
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
fn fill(comparison: &mut Comparison, arguments: &Arguments, context: &Context, lang: Lang) -> Ending {
    let Grouping { by_distance, ref distance, count, seed } = arguments.grouping;
    let drawing = Drawing { distances: distance.clone(), count: count.map(|count| count as usize), seed };
    let may_draw = by_distance && arguments.inputs.is_empty();
    if drawing.is_given() && !may_draw {
        return Err(Cause::NotForGivenBoards.into());
    }
    let mut cases =
        Cases::new(&arguments.inputs, &arguments.puzzle, arguments.pairs, context.memory)?.ordinary().peekable();
    let is_none = |case: &Result<Case, Error>| {
        case.as_ref().is_err_and(|error| matches!(*error.cause, Cause::Unreadable { fault: Fault::NoBoard }))
    };
    if may_draw && (drawing.is_given() || io::stdin().is_terminal() || cases.peek().is_none_or(is_none)) {
        if !drawing.is_given() {
            notice(&Notice::BoardsDrawn);
        }
        let mut goals = goals(&arguments.puzzle)?;
        let goal = goals.for_size(arguments.puzzle.size.or(goals.size()).unwrap_or_else(Drawing::usual_size))?;
        let drawn = interrupt::deferred(|| comparison.draw(&goal, &drawing));
        return Ok(drawn.map_or_else(|error| failed(&error), |()| Exit::Answered));
    }
    let mut exit = Exit::Answered;
    for case in cases {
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
    Ok(exit)
}
