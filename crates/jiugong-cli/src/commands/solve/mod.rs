//! `jiugong solve`.

mod session;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use clap::Args;
use jiugong::{Solver, Tables};

use crate::arguments::{Limits, MetricName, NotationName, Puzzle, Resources};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Cases, Source};
use crate::method::{Heuristics, Method, MethodArguments};
use crate::output::{Format, Lang, notice};
use crate::picture::Pictures;
use crate::{interrupt, setup};
use session::{Searcher, Session};

const TEXTBOOK: [&str; 3] = ["algorithm", "heuristic", "weight"];

/// Find the fewest moves from each board to the goal
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong solve 13524678. --goal 46758123.
  jiugong solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --notation tile
  jiugong solve boards.txt --goal blank-first --format csv
  jiugong solve 7134.6258 --steps --svg steps.svg --gif moves.gif
  jiugong solve 8672543.1 --all --metric mtm
  jiugong scramble --size 10x10 | jiugong solve --time-limit 0.5
  jiugong solve 7134.6258 --algorithm astar --heuristic misplaced
  jiugong solve hard-5x5.txt --optimal --checkpoint progress.jgc")]
pub struct Arguments {
    /// Boards, files of boards, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// The boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How to write moves; JSON always has the blank's letters
    #[arg(long, value_enum, default_value_t)]
    notation: NotationName,
    /// Only a proven shortest solution will do, however long it takes; without this, a board past 4x4 gets two seconds
    #[arg(long)]
    optimal: bool,
    /// What counts as one move
    #[arg(long, value_enum, default_value_t)]
    metric: MetricName,
    /// List every shortest solution, in the alphabetical order of the blank's letters
    #[arg(long, conflicts_with_all = TEXTBOOK, conflicts_with = "checkpoint")]
    all: bool,
    /// With --all: list at most this many for a board
    #[arg(long, value_name = "N", default_value_t = 100_000, requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    max_solutions: u64,
    /// Save progress in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", conflicts_with_all = TEXTBOOK)]
    checkpoint: Option<PathBuf>,
    /// auto, none, small, medium, large, or your own partition of the tiles, such as 1-5/6-10/11-15
    #[arg(long, default_value = "auto", value_name = "SET", visible_alias = "partition", conflicts_with_all = TEXTBOOK)]
    tables: Tables,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    method: MethodArguments,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    /// The textbook method, if one is named, once the flags are known to go together.
    fn checked_method(&self) -> Result<Option<Method>, Failure> {
        let method = self.method.method()?;
        if let Some(method) = method.filter(|method| self.optimal && !method.always_finds_shortest()) {
            return Err(Failure::bad_input(format!(
                "--optimal asks for a proof, which {} cannot give",
                method.name(Lang::En)
            )));
        }
        let single_tile_flags = [
            ("--algorithm", method.is_some()),
            ("--checkpoint", self.checkpoint.is_some()),
            ("--tables", self.tables != Tables::default()),
        ];
        if let Some((flag, _)) =
            single_tile_flags.iter().find(|(_, is_given)| *is_given && self.metric == MetricName::Mtm)
        {
            return Err(Failure::bad_input(format!("{flag} is for single-tile moves, not for --metric mtm")));
        }
        if let Some(flag) = self.pictures.text_flag().filter(|_| self.format != Format::Text) {
            return Err(Failure::bad_input(format!("{flag} is for --format text")));
        }
        Ok(method)
    }

    fn solver(&self) -> Solver {
        let mut solver =
            setup::solver(&self.resources).optimal(self.optimal).metric(self.metric.into()).tables(self.tables.clone());
        if let Some(limit) = self.limits.time_limit {
            solver = solver.time_limit(limit);
        }
        if let Some(limit) = self.limits.node_limit {
            solver = solver.node_limit(limit);
        }
        solver
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let method = arguments.checked_method()?;
    let sources = Source::all_of(&arguments.inputs, arguments.puzzle.size);
    if arguments.inputs.is_empty() && io::IsTerminal::is_terminal(&io::stdin()) {
        notice("reading boards from the keyboard, such as 13524678. (Ctrl-D ends)");
    }
    let mut cases = Cases::new(sources, &arguments.puzzle, arguments.pairs)?;
    let mut searcher = match method {
        Some(method) => Searcher::Textbook(
            method,
            method.lab(&arguments.limits, setup::memory(&arguments.resources), interrupt::cancel()),
            Heuristics::default(),
        ),
        None => Searcher::Engine(Box::new(arguments.solver())),
    };
    let mut session = Session::new(arguments, method, lang);
    while session.exit != Exit::Interrupted {
        // A checkpoint belongs to the whole list of boards, so that is read first.
        let chunk = if arguments.checkpoint.is_some() { cases.by_ref().collect() } else { cases.next_chunk() };
        if chunk.is_empty() {
            break;
        }
        interrupt::deferred(|| match &mut searcher {
            Searcher::Engine(solver) if arguments.all => session.list(solver, &chunk),
            searcher => session.answer(searcher, &chunk),
        })?;
    }
    if cases.looked_like_a_pair() {
        notice(
            "each of the two boards was solved to the standard goal; if the second is the first one's goal, add --pairs",
        );
    }
    Ok(session.exit)
}
