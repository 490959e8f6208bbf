//! `jiugong review`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::slice;

use clap::Args;
use jiugong::{Metric, Notation, Stages};
use jiugong_api::jobs::{self, Played, ReviewRecord, ReviewRequest};
use jiugong_api::messages::Lang;
use jiugong_api::text::{self, TableFormat};

use crate::arguments::{Effort, Puzzle};
use crate::exit::{Ending, Exit, failed};
use crate::input::{Cases, goals, moves_in};
use crate::output::stderr;
use crate::output::stdout::{invalid, json_line, stdout};
use crate::values::{self, Report};
use crate::{interrupt, setup};

/// Where a played solution lost moves, and what was better there
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong review 1234.6758 --moves RDLURDLURDLUDR
  jiugong review --moves DR3ULDRUL2U2R2D2LULULR2DRULDL2DRULDR2ULURDLUL --notation tile
  jiugong review --moves solves.txt --notation tile --size 4x4 --format csv

Without a board, the scramble is found by undoing the moves from the goal, and each line is a solution of its own. \
Exit 1 means that the moves do not reach the goal.")]
#[command(mut_arg("size", |size| size.help("The board's shape [default without a board: the smallest square that the moves fit]")))]
#[command(mut_arg("time_limit", |limit| limit.help("For each solution [default: to the end on 4x4 and up to 12 cells, else 2]")))]
pub struct Arguments {
    /// The scramble: a board, a file, or - for standard input
    board: Option<OsString>,
    /// The moves played, a file, or - for standard input
    #[arg(long)]
    moves: String,
    #[command(flatten)]
    puzzle: Puzzle,
    /// How the moves are written; JSON always has the blank's letters [default: whichever fits, blank first]
    #[arg(long, value_parser = values::notation())]
    notation: Option<Notation>,
    /// How to split the solve [default: the way that it seems to follow]
    #[arg(long, value_parser = values::one_of(Stages::ALL))]
    stages: Option<Stages>,
    /// What counts as one move
    #[arg(long, value_parser = values::metric(), default_value = "stm")]
    metric: Metric,
    /// How to print the result
    #[arg(long, value_parser = values::report(), default_value = "text")]
    format: Report,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let context = &setup::context(&arguments.effort.resources);
    let puzzle = &arguments.puzzle;
    let request = ReviewRequest {
        moves: Some(moves_in(&arguments.moves, context.memory)?),
        notation: arguments.notation,
        metric: arguments.metric,
        stages: arguments.stages,
        time_limit: arguments.effort.time_limit,
    };
    let solves: Box<dyn Iterator<Item = _>> = match &arguments.board {
        Some(board) => {
            let case = Cases::new(slice::from_ref(board), puzzle, false, context.memory)?.only_ordinary()?.only()?;
            Box::new([Played::on_board(context, case, request.moves()?)].into_iter())
        }
        None => Box::new(Played::on_each_line(context, request.moves()?, goals(puzzle)?, puzzle.size)?),
    };
    let mut out = stdout();
    let mut exit = Exit::Answered;
    let mut number = 0;
    for played in solves.take_while(|_| !context.cancel.is_cancelled()) {
        interrupt::deferred(|| {
            let reviewed = played.and_then(|played| Ok((jobs::review(context, &played, &request)?, played)));
            stderr::clear();
            match reviewed {
                Ok((record, played)) => {
                    number += 1;
                    write(&mut out, &played, &record, number, arguments.format, lang)?;
                    exit = exit.max(Exit::from(&record.review.outcome));
                    if record.unfinished > 0 {
                        exit = exit.max(Exit::No);
                    }
                }
                Err(error) => {
                    exit = exit.max(failed(&error));
                    if arguments.format == Report::Json {
                        json_line(&mut out, &invalid(&error))?;
                    }
                }
            }
            out.flush()
        })?;
    }
    Ok(exit.max(interrupt::exit()))
}

/// `number` is the solution's in its batch, from 1.
fn write(
    out: &mut impl Write,
    played: &Played,
    record: &ReviewRecord,
    number: usize,
    format: Report,
    lang: Lang,
) -> io::Result<()> {
    match format {
        Report::Json => json_line(out, record),
        Report::Table(TableFormat::Csv) => text::review_csv(played, record, number).write(out, TableFormat::Csv),
        Report::Table(format) => {
            if number > 1 {
                writeln!(out)?;
            }
            text::review(out, played, record, format, lang)
        }
    }
}
