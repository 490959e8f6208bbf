//! `jiugong compare`.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Limit, Outcome, Stats};
use serde::Serialize;

use crate::arguments::{Limits, Puzzle, Resources};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, Source};
use crate::method::{Heuristics, Method, heuristic_name, one_of, weight};
use crate::output::table::{Table, TableFormat};
use crate::output::{Lang, json_line, limit_name, notice, say, stdout, text};
use crate::{interrupt, setup};

const DEFAULT_TIME: Duration = Duration::from_millis(250);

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

/// One method's results, as means over the boards that it solved. If it solved none, the work up to its limit.
#[derive(Serialize)]
struct Row {
    algorithm: String,
    heuristic: Option<String>,
    weight: Option<f64>,
    /// `optimal` if every solution is proven shortest, else `solved` or `limit`.
    status: &'static str,
    limit: Option<&'static str>,
    boards: usize,
    solved: usize,
    length: Option<serde_json::Number>,
    expanded: u64,
    generated: u64,
    stored: u64,
    branching_factor: Option<f64>,
    seconds: f64,
}

struct Tally {
    method: Method,
    solved: Vec<(usize, Stats)>,
    all_proven: bool,
    stop: Option<(Limit, Stats)>,
}

impl Arguments {
    fn methods(&self) -> Vec<Method> {
        let algorithms = if self.algorithm.is_empty() { Algorithm::ALL } else { &self.algorithm };
        let heuristics = if self.heuristic.is_empty() { Estimate::ALL } else { &self.heuristic };
        let mut methods = Vec::new();
        for &algorithm in algorithms {
            let weights = self.weight.iter().copied().filter(|_| algorithm == Algorithm::AStar).map(Some);
            for weight in [None].into_iter().chain(weights) {
                let used = if algorithm.is_informed() { heuristics } else { &heuristics[..1] };
                methods.extend(used.iter().map(|&heuristic| Method::new(algorithm, heuristic, weight)));
            }
        }
        methods
    }
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let cases =
        Cases::new(Source::all_of(&arguments.inputs, arguments.puzzle.size), &arguments.puzzle, arguments.pairs)?;
    let mut limits = arguments.limits;
    limits.time_limit = limits.time_limit.or(limits.node_limit.is_none().then_some(DEFAULT_TIME));
    let memory = setup::memory(&arguments.resources);
    let start = |method| Tally { method, solved: Vec::new(), all_proven: true, stop: None };
    let mut tallies: Vec<Tally> = arguments.methods().into_iter().map(start).collect();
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
    for tally in tallies.iter_mut().filter(|tally| tally.stop.is_none()) {
        let lab = tally.method.lab(limits, memory);
        match heuristics.solve(&tally.method, &lab, &case.start, &case.goal).map_err(Failure::bad_input)? {
            Outcome::Solved(solution) => {
                tally.all_proven &= solution.is_optimal();
                tally.solved.push((solution.length(), solution.stats().clone()));
            }
            Outcome::Stopped(stopped) => tally.stop = Some((stopped.limit, stopped.stats)),
            Outcome::Unsolvable(unsolvable) => {
                return Err(Failure::new(
                    Exit::No,
                    format!("{}\n{}", case.start, text::no_way(case, &unsolvable, lang)),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The b for which a full tree of this depth has as many nodes below its root: b + b^2 + ... + b^depth.
fn branching_factor(depth: usize, generated: u64) -> Option<f64> {
    let (mut low, mut high) = (0.0, generated as f64);
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        *if (0..depth).fold(0.0, |below, _| middle * (below + 1.0)) < generated as f64 {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    (depth > 0).then_some(high)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

impl Tally {
    fn row(&self, boards: usize) -> Row {
        let stopped = self.stop.iter().map(|(_, stats)| stats).filter(|_| self.solved.is_empty());
        let of = |figure: fn(&Stats) -> f64| {
            mean(self.solved.iter().map(|(_, stats)| stats).chain(stopped.clone()).map(figure)).unwrap_or(0.0)
        };
        let length = mean(self.solved.iter().map(|&(length, _)| length as f64));
        Row {
            algorithm: self.method.algorithm.to_string(),
            heuristic: self.method.heuristic.map(|heuristic| heuristic.to_string()),
            weight: self.method.weight,
            status: if self.stop.is_some() {
                "limit"
            } else if self.all_proven {
                "optimal"
            } else {
                "solved"
            },
            limit: self.stop.as_ref().map(|&(limit, _)| limit_name(limit)),
            boards,
            solved: self.solved.len(),
            // Parsed from its shortest form, a whole number stays whole.
            length: length.and_then(|length| rounded(length, 2).to_string().parse().ok()),
            expanded: of(|stats| stats.expanded as f64).round() as u64,
            generated: of(|stats| stats.generated as f64).round() as u64,
            stored: of(|stats| stats.stored.unwrap_or(0) as f64).round() as u64,
            branching_factor: mean(
                self.solved.iter().filter_map(|(length, stats)| branching_factor(*length, stats.generated)),
            )
            .map(|factor| rounded(factor, 3)),
            seconds: rounded(of(|stats| stats.time.as_secs_f64()), 6),
        }
    }

    fn cells(&self, boards: usize, lang: Lang) -> Vec<String> {
        let row = self.row(boards);
        let solved = row.solved;
        let partly = if boards > 1 {
            say!(lang, " after {solved} of {boards}", "（解出 {solved}/{boards}）")
        } else {
            String::new()
        };
        let proven = match self.stop {
            None if self.all_proven => say!(lang, "yes", "是"),
            None => say!(lang, "no", "否"),
            Some((Limit::Time, _)) => say!(lang, "time limit{partly}", "超时{partly}"),
            Some((Limit::Nodes, _)) => say!(lang, "node limit{partly}", "节点超限{partly}"),
            Some((Limit::Memory, _)) => say!(lang, "memory limit{partly}", "内存超限{partly}"),
            Some(_) => say!(lang, "interrupted{partly}", "被中断{partly}"),
        };
        vec![
            self.method.algorithm_name(lang),
            self.method.heuristic.map(|heuristic| heuristic_name(heuristic, lang)).unwrap_or_default(),
            row.length.map(|length| length.to_string()).unwrap_or_default(),
            proven,
            row.expanded.to_string(),
            row.generated.to_string(),
            row.stored.to_string(),
            row.branching_factor.map(|factor| format!("{factor:.3}")).unwrap_or_default(),
            format!("{:.6}", row.seconds),
        ]
    }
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
