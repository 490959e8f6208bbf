//! `jiugong census`.

use std::io::Write;

use clap::Args;
use jiugong::Board;
use jiugong::lab::{Census, SurveyError};
use serde::Serialize;

use crate::arguments::{MetricName, Puzzle};
use crate::exit::{Ending, Exit, Failure};
use crate::input::Goals;
use crate::output::table::{Table, TableFormat};
use crate::output::{Lang, json_line, progress, say, stdout};

const BAR_WIDTH: u64 = 50;
const FARTHEST_SHOWN: usize = 25;

/// Count the boards at each distance from the goal, for sizes of up to 12 cells
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong census --size 3x3
  jiugong census --size 4x2 --metric mtm --format csv")]
#[command(mut_arg("size", |size| size.help("The boards' shape, width first")))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// What counts as one move
    #[arg(long, value_enum, default_value = "stm")]
    metric: MetricName,
    /// How to print the counts
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
}

#[derive(Serialize)]
struct Record<'a> {
    size: String,
    goal: &'a [u32],
    metric: MetricName,
    boards: u64,
    mean: f64,
    counts: &'a [u64],
    farthest: Vec<&'a [u32]>,
}

pub fn too_much(goal: &Board, error: SurveyError) -> Failure {
    let exit = if matches!(error, SurveyError::TooLarge { .. }) { Exit::BadInput } else { Exit::Limit };
    Failure::new(exit, format!("{}: {error}", goal.size()))
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let goal = Goals::board(arguments.puzzle.goal.as_deref(), arguments.puzzle.size)?;
    let metric = arguments.metric.into();
    let report = |counts: &[u64]| {
        progress::status(&format!("distance {}: {} boards so far", counts.len() - 1, counts.iter().sum::<u64>()));
    };
    let census = Census::take(&goal, metric, report);
    progress::clear();
    let census = census.map_err(|error| too_much(&goal, error))?;
    let mut out = stdout();
    if arguments.format == TableFormat::Json {
        let (size, metric, farthest) =
            (goal.size().to_string(), arguments.metric, census.farthest.iter().map(Board::tiles).collect());
        json_line(
            &mut out,
            &Record {
                size,
                goal: goal.tiles(),
                metric,
                boards: census.boards(),
                mean: census.mean(),
                counts: &census.counts,
                farthest,
            },
        )?;
    } else {
        table(&census, arguments.format == TableFormat::Text, lang).write(&mut out, arguments.format)?;
    }
    if matches!(arguments.format, TableFormat::Text | TableFormat::Markdown) {
        writeln!(out, "\n{}", summary(&census, &goal, lang))?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn table(census: &Census, with_bars: bool, lang: Lang) -> Table {
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let row = |cells: [String; 3]| cells[..if with_bars { 3 } else { 2 }].to_vec();
    let header = row([say!(lang, "distance", "距离"), say!(lang, "boards", "局面数"), String::new()]);
    let bar = |count: u64| "#".repeat(((count * BAR_WIDTH + most / 2) / most) as usize);
    let rows = census
        .counts
        .iter()
        .enumerate()
        .map(|(distance, &count)| row([distance.to_string(), count.to_string(), bar(count)]));
    Table([header].into_iter().chain(rows).collect())
}

fn summary(census: &Census, goal: &Board, lang: Lang) -> String {
    let (boards, mean, distance) = (census.boards(), census.mean(), census.counts.len() - 1);
    let count = census.counts[distance];
    let mut lines = vec![say!(
        lang,
        "{boards} boards can reach {goal}, in {mean:.3} moves on average.\nThe farthest, at {distance} moves ({count} in all):\n",
        "共有 {boards} 个局面可以到达 {goal}，平均需要 {mean:.3} 步。\n最远的局面需要 {distance} 步，共 {count} 个：\n",
    )];
    lines.extend(census.farthest.iter().take(FARTHEST_SHOWN).map(|board| format!("    {board}")));
    lines.extend((count > FARTHEST_SHOWN as u64).then(|| "    ...".to_owned()));
    lines.join("\n")
}
