//! `jiugong scramble`.

use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong::Difficulty;
use jiugong_api::jobs::{ScrambleRequest, Scrambles};

use crate::arguments::{Puzzle, Resources, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::goals;
use crate::output::stderr;
use crate::output::stdout::{json_line, stdout};
use crate::setup;
use crate::values::{one_of, seconds};

/// Print random solvable boards, one a line
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong scramble --size 4x4 --count 3 --seed 1
  jiugong scramble --size 3x3 --distance 31
  jiugong scramble --size 4x4 --difficulty easy
  jiugong scramble --goal '1 2 3 4/5 = 7 8/9 10 11 0'
  jiugong scramble --size 4x4 --count 100 | jiugong solve --format length")]
#[command(mut_arg("size", |size| size.help("The boards' shape, width first")))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// How many boards; they are drawn independently, so one may repeat
    #[arg(long, default_value_t = 1, value_name = "N")]
    count: u64,
    /// The same seed gives the same boards, on every platform and in every release [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "D")]
    distance: Option<usize>,
    /// A distance that suits the size
    #[arg(long, value_parser = one_of(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// How to print the boards
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// With --distance or --difficulty: how long to look for each board
    #[arg(long, default_value = "30", value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Ending {
    let Arguments { ref puzzle, count, seed, distance, difficulty, format, time_limit, ref resources } = *arguments;
    let goal = goals(puzzle)?.grid(puzzle.size)?;
    let request = ScrambleRequest { seed, distance, difficulty, time_limit: Some(time_limit) };
    let mut scrambles = Scrambles::new(&setup::context(resources), &goal, &request)?;
    let mut out = stdout();
    for _ in 0..count {
        let record = scrambles.draw();
        stderr::clear();
        match format {
            TextOrJson::Text => writeln!(out, "{}", record?.start)?,
            TextOrJson::Json => json_line(&mut out, &record?)?,
        }
        // The next may be long in coming.
        if distance.is_some() || difficulty.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}
