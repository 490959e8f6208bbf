//! `jiugong solve`.

use std::ffi::OsString;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use jiugong::lab::Lab;
use jiugong::{Board, Checkpoint, CheckpointError, Limit, Outcome, SolveError, Solver, Tables};

use crate::arguments::{Limits, MetricName, NotationName, Puzzle, Resources};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, Chunk, Invalid, Source};
use crate::method::{Heuristics, Method, MethodArguments};
use crate::output::{Answers, Format, Lang, Listed, notice, text};
use crate::{interrupt, setup};

const TEXTBOOK: [&str; 3] = ["algorithm", "heuristic", "weight"];

/// Find the fewest moves from each board to the goal
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong solve 13524678. --goal 46758123.
  jiugong solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --notation tile
  jiugong solve boards.txt --goal blank-first --format csv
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
    method: MethodArguments,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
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
    let method = arguments.method.method()?;
    if let Some(method) = method.filter(|method| arguments.optimal && !method.always_finds_shortest()) {
        return Err(Failure::bad_input(format!(
            "--optimal asks for a proof, which {} cannot give",
            method.name(Lang::En)
        )));
    }
    let single_tile_flags = [
        ("--algorithm", method.is_some()),
        ("--checkpoint", arguments.checkpoint.is_some()),
        ("--tables", arguments.tables != Tables::default()),
    ];
    if let Some((flag, _)) =
        single_tile_flags.iter().find(|(_, is_given)| *is_given && arguments.metric == MetricName::Mtm)
    {
        return Err(Failure::bad_input(format!("{flag} is for single-tile moves, not for --metric mtm")));
    }
    let sources = Source::all_of(&arguments.inputs, arguments.puzzle.size);
    if arguments.inputs.is_empty() && io::IsTerminal::is_terminal(&io::stdin()) {
        notice("reading boards from the keyboard, such as 13524678. (Ctrl-D ends)");
    }
    let mut cases = Cases::new(sources, &arguments.puzzle, arguments.pairs)?;
    let mut searcher = match method {
        Some(method) => Searcher::Textbook(
            method,
            method.lab(&arguments.limits, setup::memory(&arguments.resources)),
            Heuristics::default(),
        ),
        None => Searcher::Engine(Box::new(arguments.solver())),
    };
    let answers = Answers::new(arguments.format, arguments.notation, lang, method, arguments.metric);
    let mut session =
        Session { arguments, is_textbook: method.is_some(), answers, exit: Exit::Answered, advised: false };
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

enum Searcher {
    Engine(Box<Solver>),
    Textbook(Method, Lab, Heuristics),
}

struct Session<'a> {
    arguments: &'a Arguments,
    is_textbook: bool,
    answers: Answers,
    exit: Exit,
    advised: bool,
}

impl Session<'_> {
    fn answer(&mut self, searcher: &mut Searcher, chunk: &Chunk) -> Result<(), Failure> {
        let pairs: Vec<(&Board, &Board)> = chunk.iter().flatten().map(|case| (&case.start, &*case.goal)).collect();
        let checkpoint = match self.arguments.checkpoint.as_deref().filter(|_| !pairs.is_empty()) {
            Some(path) => Some((path, Checkpoint::open(path, &pairs).map_err(|error| unusable(path, &error))?)),
            None => None,
        };
        let (mut unanswered, mut written) = (chunk.iter(), Ok(()));
        let mut each = |result| {
            written = self.write_through_next_case(&mut unanswered, &result);
            if written.is_err() || self.exit == Exit::Interrupted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match (searcher, &checkpoint) {
            (Searcher::Textbook(method, lab, heuristics), _) => {
                let _ = pairs.iter().try_for_each(|(start, goal)| each(heuristics.solve(method, lab, start, goal)));
            }
            (Searcher::Engine(solver), None) => solver.solve_all(&pairs, each),
            (Searcher::Engine(solver), Some((path, checkpoint))) => {
                solver.resume(checkpoint, each).map_err(|error| unusable(path, &error))?;
            }
        }
        written?;
        if interrupt::cancel().is_cancelled() {
            self.exit = Exit::Interrupted;
        } else {
            unanswered.filter_map(|case| case.as_ref().err()).try_for_each(|invalid| self.write_invalid(invalid))?;
        }
        Ok(self.answers.flush()?)
    }

    fn list(&mut self, solver: &Solver, chunk: &Chunk) -> Result<(), Failure> {
        let cap = self.arguments.max_solutions;
        for case in chunk.iter().take_while(|_| interrupt::exit() != Exit::Interrupted) {
            let listing = case
                .as_ref()
                .map_err(Failure::clone)
                .and_then(|case| Ok((case, solver.all_shortest(&case.start, &case.goal).map_err(Failure::bad_input)?)));
            let (case, all) = match listing {
                Ok(listing) => listing,
                Err(invalid) => {
                    self.write_invalid(&invalid)?;
                    continue;
                }
            };
            let outcome = all.outcome().clone();
            match self.answers.write_all_shortest(case, all, cap)? {
                Listed::Whole => self.conclude(&outcome),
                Listed::Capped => {
                    notice(format!("there are more than {cap} shortest solutions; --max-solutions raises the cap"));
                }
                Listed::Stopped(limit) => {
                    self.exit = self.exit.max(limit.into());
                    notice(format!("the list is not complete: {limit}"));
                }
            }
            self.answers.flush()?;
        }
        self.exit = self.exit.max(interrupt::exit());
        Ok(())
    }

    fn write_through_next_case<'c>(
        &mut self,
        cases: impl Iterator<Item = &'c Result<Case, Invalid>>,
        result: &Result<Outcome, SolveError>,
    ) -> io::Result<()> {
        for case in cases {
            match (case, result) {
                (Err(invalid), _) => self.write_invalid(invalid)?,
                (Ok(_), Err(error)) => return self.write_invalid(&Failure::bad_input(error)),
                (Ok(case), Ok(outcome)) => return self.write(case, outcome),
            }
        }
        Ok(())
    }

    fn write_invalid(&mut self, invalid: &Invalid) -> io::Result<()> {
        self.exit = self.exit.max(invalid.exit);
        self.answers.write_invalid(&invalid.message)
    }

    fn write(&mut self, case: &Case, outcome: &Outcome) -> io::Result<()> {
        self.answers.write(case, outcome)?;
        // The next answer may be long in coming, unless the boards are tiny.
        if case.start.size().cells() > 9 || matches!(outcome, Outcome::Stopped(_)) {
            self.answers.flush()?;
        }
        self.conclude(outcome);
        Ok(())
    }

    fn conclude(&mut self, outcome: &Outcome) {
        self.exit = self.exit.max(outcome.into());
        let Outcome::Stopped(stopped) = outcome else { return };
        if matches!(self.arguments.format, Format::Length | Format::Moves) {
            let best = outcome.best_known().map(|best| format!(" The best solution found has {}.", best.length()));
            notice(text::stop(stopped, Lang::En) + &best.unwrap_or_default());
        }
        let advice = match stopped.limit {
            Limit::Memory if self.is_textbook => {
                "this search keeps more nodes than fit; raise --memory, or try a stronger --heuristic, --algorithm idastar, or no --algorithm at all"
            }
            Limit::Memory if outcome.best_known().is_none() => {
                "a solution of this board is too long to hold; raise --memory"
            }
            Limit::Memory => "the search needs more memory; raise --memory, or choose smaller --tables",
            _ if self.arguments.checkpoint.is_some() => "the same command goes on from the checkpoint",
            _ => return,
        };
        if !std::mem::replace(&mut self.advised, true) {
            notice(advice);
        }
    }
}

fn unusable(path: &Path, error: &CheckpointError) -> Failure {
    let path = path.display();
    match error {
        CheckpointError::Io(error) => Failure::new(Exit::Io, format!("checkpoint {path}: {error}")),
        _ => Failure::bad_input(format!(
            "checkpoint {path}: {error}. It has been left as it is; name another file to start afresh"
        )),
    }
}
