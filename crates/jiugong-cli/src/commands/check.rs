//! `jiugong check`.

use std::ffi::OsString;
use std::slice;

use clap::Args;
use jiugong::{Metric, Notation};
use jiugong_api::jobs::{self, CheckRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text;

use crate::arguments::{Effort, Puzzle, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::{Cases, moves_in};
use crate::output::stdout::print;
use crate::{setup, values};

/// Replay moves: do they solve the board, and how far from shortest are they?
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong check 1234.6758 DR
  jiugong check 1234.6758 UL --notation tile
  jiugong check 1234.6758 '5 8' --notation numbers
  jiugong check '1 0 2/0 3 4' '2>1 4>3 5>4' --repeats

Exit 1 means that the moves are wrong.")]
pub struct Arguments {
    /// A board, a file, or - for standard input
    board: OsString,
    /// The moves, a file, or - for standard input
    #[arg(required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    puzzle: Puzzle,
    /// How the moves are written [default: blank, or numbers if there are no letters]
    #[arg(long, value_parser = values::notation())]
    notation: Option<Notation>,
    /// What counts as one move
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    metric: Metric,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = setup::context(&arguments.effort.resources);
    let case = Cases::new(slice::from_ref(&arguments.board), &arguments.puzzle, false, context.memory)?.only()?;
    let request = CheckRequest {
        moves: Some(moves_in(&arguments.moves.join(" "), context.memory)?),
        notation: arguments.notation,
        metric: arguments.metric,
        time_limit: arguments.effort.time_limit,
    };
    let record = jobs::check(&context, &case, &request)?;
    print(arguments.format, &record, || text::check(&case, &record, lang))?;
    Ok(if record.solved { Exit::Answered } else { Exit::No })
}
