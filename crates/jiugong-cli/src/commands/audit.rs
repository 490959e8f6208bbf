//! `jiugong audit`.

use std::ffi::OsString;
use std::io::Write;

use clap::Args;
use jiugong::lab::Estimate;
use jiugong_api::catalogue::{Lang, Worded};
use jiugong_api::jobs::{self, Subject};
use jiugong_api::{Place, text};

use crate::arguments::{Puzzle, Resources, TextOrJson};
use crate::exit::{Ending, Exit};
use crate::input::{Source, goals};
use crate::output::stdout::{print, stdout};
use crate::setup;
use crate::values::one_of;

/// Test a heuristic against the true distance on every board of a size of up to 10 cells
#[derive(Args)]
#[command(after_help = "\
Examples:
  jiugong audit --size 3x3 --heuristic inversions
  jiugong audit --size 3x3 --list | ./my-heuristic > values.txt
  jiugong audit --size 3x3 --values values.txt")]
#[command(mut_arg("size", |size| size.help("The boards' shape, width first")))]
pub struct Arguments {
    #[command(flatten)]
    puzzle: Puzzle,
    /// A built-in heuristic
    #[arg(long, value_parser = one_of(Estimate::ALL), default_value = "manhattan", group = "subject")]
    heuristic: Estimate,
    /// Your own heuristic: a file, or - for standard input, with a board and then its value on each line
    #[arg(long, value_name = "FILE", group = "subject")]
    values: Option<OsString>,
    /// Only print every board that can reach the goal, one a line, for your program to read
    #[arg(long, group = "subject")]
    list: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

pub fn run(arguments: &Arguments, lang: Lang) -> Ending {
    let (goal, context) =
        (goals(&arguments.puzzle)?.only(arguments.puzzle.size)?, setup::context(&Resources::default()));
    let distances = jobs::reachable_boards(&goal)?;
    if arguments.list {
        let mut out = stdout();
        for (board, _) in distances.boards() {
            writeln!(out, "{}", board.tiles().iter().map(u32::to_string).collect::<Vec<_>>().join(" "))?;
        }
        return Ok(out.flush().map(|()| Exit::Answered)?);
    }
    let record = if let Some(source) = arguments.values.as_deref().map(Source::file) {
        let name = Place { origin: Some(source.origin()), ..Place::default() }.in_words(Lang::En);
        let record = jobs::read_values(&source.text(u64::MAX)?, goal.size()).and_then(|values| {
            jobs::audit(&context, &goal, &distances, Subject::Own(name, &mut |board| values.get(board).copied()))
        });
        record.map_err(|error| source.located(error))?
    } else {
        jobs::audit(&context, &goal, &distances, Subject::BuiltIn(arguments.heuristic))?
    };
    print(arguments.format, &record, || text::audit(&record, lang))?;
    Ok(Exit::Answered)
}
