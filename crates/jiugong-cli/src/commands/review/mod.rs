//! `jiugong review`.

mod infer;
mod report;

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::Move;

use crate::arguments::{Effort, NotationName, Puzzle};
use crate::exit::{Ending, Exit, Failure};
use crate::input::{Case, Cases, MovesText, Source, replay};
use crate::interrupt;
use crate::output::table::TableFormat;
use crate::output::{Lang, notice, progress, stdout};
use report::Report;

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
    #[arg(long, value_enum)]
    notation: Option<NotationName>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,
    #[command(flatten)]
    effort: Effort,
}

struct Played {
    case: Case,
    moves: Vec<Move>,
    notation: NotationName,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let given = MovesText::new(&arguments.moves, arguments.notation)?;
    let may_guess = arguments.notation.is_none();
    let solves: Vec<_> = match &arguments.board {
        Some(board) => {
            let case = Cases::only(vec![Source::of(board, arguments.puzzle.size)], &arguments.puzzle)?;
            vec![on_board(case, &given, may_guess)]
        }
        None => infer::each_line(&given, &arguments.puzzle, may_guess)?,
    };
    let (solver, mut out, mut exit, mut written) = (arguments.effort.solver(), stdout(), Exit::Answered, 0);
    for played in solves {
        let played = match played {
            Ok(played) => played,
            Err(failure) => {
                report::write_invalid(&mut out, &failure.message, arguments.format)?;
                notice(failure.message);
                exit = exit.max(failure.exit);
                continue;
            }
        };
        interrupt::deferred(|| {
            let review =
                solver.review(&played.case.start, &played.case.goal, &played.moves).map_err(Failure::bad_input)?;
            progress::clear();
            Report::new(&played, &review, lang).write(&mut out, arguments.format, written, lang)?;
            let unsolved = if review.unfinished > 0 { Exit::No } else { Exit::Answered };
            exit = exit.max(Exit::from(&review.outcome)).max(unsolved).max(interrupt::exit());
            Ok::<_, Failure>(out.flush()?)
        })?;
        written += 1;
        if exit == Exit::Interrupted {
            break;
        }
    }
    out.flush()?;
    Ok(exit)
}

fn on_board(case: Case, given: &MovesText, may_guess: bool) -> Result<Played, Failure> {
    let moves = given.read(&case.start).map_err(|error| Failure::bad_input(format!("--moves: {error}")))?;
    let solves = |moves: &[Move]| replay(&case.start, moves.iter().copied()) == ((*case.goal).clone(), moves.len());
    let opposite: Vec<Move> = moves.iter().map(|step| step.opposite()).collect();
    if may_guess && given.notation == NotationName::Blank && !solves(&moves) && solves(&opposite) {
        return Ok(Played { case, moves: opposite, notation: NotationName::Tile });
    }
    match replay(&case.start, moves.iter().copied()).1 {
        legal if legal == moves.len() => Ok(Played { case, moves, notation: given.notation }),
        legal => Err(Failure::bad_input(format!(
            "--moves: move {} takes the blank off the board; --notation says whether letters name the blank's direction or the tile's",
            legal + 1
        ))),
    }
}
