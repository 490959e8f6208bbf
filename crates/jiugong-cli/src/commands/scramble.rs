//! `jiugong scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use clap::Args;
use jiugong::{Limit, ScrambleError, Scrambler};

use crate::arguments::{Puzzle, Resources, TextOrJson, seconds};
use crate::exit::{Ending, Exit, Failure};
use crate::input::Goals;
use crate::output::{ScrambleRecord, json_line, progress, stdout};
use crate::setup;

/// Print random solvable boards, one a line
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong scramble --size 4x4 --count 3 --seed 1
  jiugong scramble --size 3x3 --distance 31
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
    /// How to print the boards
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// With --distance: how long to look for each board
    #[arg(long, default_value = "30", value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    time_limit: Duration,
    #[command(flatten)]
    resources: Resources,
}

/// Short enough to type, and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) >> 16
}

pub fn run(arguments: &Arguments) -> Ending {
    let goal = Goals::board(arguments.puzzle.goal.as_deref(), arguments.puzzle.size)?;
    let (seed, distance) = (arguments.seed.unwrap_or_else(fresh_seed), arguments.distance);
    let solver = setup::solver(&arguments.resources).time_limit(arguments.time_limit);
    let mut scrambler = Scrambler::new(&goal, seed);
    let mut out = stdout();
    for _ in 0..arguments.count {
        let board = match distance {
            None => scrambler.uniform(),
            Some(distance) => {
                out.flush()?;
                let found = scrambler.at_distance(distance, &solver);
                progress::clear();
                found.map_err(|error| failure(distance, error))?
            }
        };
        match arguments.format {
            TextOrJson::Text => writeln!(out, "{board}")?,
            TextOrJson::Json => json_line(&mut out, &ScrambleRecord::new(&board, &goal, distance, seed))?,
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}

fn failure(distance: usize, error: ScrambleError) -> Failure {
    let (exit, advice) = match error {
        ScrambleError::NotFound(Limit::Time) => (Exit::Limit, "; raise --time-limit or ask for less"),
        ScrambleError::NotFound(limit) => (limit.into(), ""),
        _ => (Exit::BadInput, ""),
    };
    Failure::new(exit, format!("--distance {distance}: {error}{advice}"))
}
