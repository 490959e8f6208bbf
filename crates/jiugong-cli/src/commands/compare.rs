//! `jiugong compare`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::Outcome;
use jiugong::lab::{Algorithm, Estimate};

use crate::arguments::{Limits, Puzzle, Resources};
use crate::comparison::{DEFAULT_TIME, Tally};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, Source};
use crate::method::{Heuristics, Method, one_of, weight};
use crate::output::table::{Table, TableFormat};
use crate::output::{Lang, json_line, notice, say, stdout, text};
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
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    fn methods(&self) -> Vec<Method> {
        let algorithms = if self.algorithm.is_empty() { Algorithm::ALL } else { &self.algorithm };
        let heuristics = if self.heuristic.is_empty() { Estimate::ALL } else { &self.heuristic };
        Method::combinations(algorithms, heuristics, &self.weight)
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let cases =
        Cases::new(Source::all_of(&arguments.inputs, arguments.puzzle.size), &arguments.puzzle, arguments.pairs)?;
    let mut limits = arguments.limits;
    limits.time_limit = limits.time_limit.or(limits.node_limit.is_none().then_some(DEFAULT_TIME));
    let memory = setup::memory(&arguments.resources);
    let mut tallies: Vec<Tally> = arguments.methods().into_iter().map(Tally::new).collect();
    let (mut heuristics, mut exit, mut boards) = (Heuristics::default(), Exit::Answered, 0);
    for case in cases {
        let tried = case.and_then(|case| {
            interrupt::deferred(|| try_all(&mut tallies, &case, &limits, memory, &mut heuristics, lang))
        });
        match tried {
            Ok(()) => boards += 1,
            Err(failure) => {
                failure.message.lines().for_each(notice);
                exit = exit.max(failure.exit);
            }
        }
        if interrupt::cancel().is_cancelled() {
            exit = Exit::Interrupted;
            break;
        }
    }
    if boards > 0 {
        print(&tallies, boards, arguments.format, lang)?;
    }
    Ok(exit)
}

fn try_all(
    tallies: &mut [Tally],
    case: &Case,
    limits: &Limits,
    memory: u64,
    heuristics: &mut Heuristics,
    lang: Lang,
) -> Result<(), Failure> {
    for tally in tallies.iter_mut().filter(|tally| !tally.has_stopped()) {
        let lab = tally.method.lab(limits, memory, interrupt::cancel());
        match heuristics.solve(&tally.method, &lab, &case.start, &case.goal).map_err(Failure::bad_input)? {
            Outcome::Unsolvable(unsolvable) => {
                return Err(Failure::new(
                    Exit::No,
                    format!("{}\n{}", case.start, text::no_way(case, &unsolvable, lang)),
                ));
            }
            outcome => tally.add(outcome),
        }
    }
    Ok(())
}

fn print(tallies: &[Tally], boards: usize, format: TableFormat, lang: Lang) -> std::io::Result<()> {
    let mut out = stdout();
    if format == TableFormat::Json {
        tallies.iter().try_for_each(|tally| json_line(&mut out, &tally.row(boards)))?;
        return out.flush();
    }
    if boards > 1 && format != TableFormat::Csv {
        writeln!(out, "{}\n", say!(lang, "Means over {boards} boards:", "{boards} 个局面的平均值："))?;
    }
    let header = say!(
        lang,
        "algorithm,heuristic,length,proven,expanded,generated,stored,branching,seconds",
        "算法,启发函数,步数,已证明最短,扩展节点,生成节点,存储峰值,有效分支因子,用时（秒）"
    );
    let rows = tallies.iter().map(|tally| tally.cells(boards, lang));
    Table([header.split(',').map(str::to_owned).collect()].into_iter().chain(rows).collect())
        .write(&mut out, format)?;
    out.flush()
}
