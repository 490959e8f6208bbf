//! The `jiugong` command. It is a library too, only so that the Python package can hold it.

mod arguments;
mod commands;
mod exit;
mod input;
mod interrupt;
mod memory;
mod output;
mod setup;
mod values;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use jiugong::Encoding;
use jiugong_api::messages::Lang;

use crate::exit::Ending;
pub use crate::input::values_in;
pub use crate::memory::for_work as memory_for_work;
use crate::output::stderr::set_lang;
pub use crate::setup::solver;

/// Solves sliding-tile puzzles to any goal: the 8-, 15- and 24-puzzle in the fewest moves, and any size in few.
///
/// Without a command it is the 九宫重排 exercise: it reads a start and a goal from standard input, and
/// prints the fewest moves or -1.
#[derive(Parser)]
#[command(
    name = "jiugong",
    version,
    after_help = "\
Examples:
  jiugong solve 13524678. --goal 46758123.
  jiugong solve boards.txt --format json
  jiugong serve
  printf '12345678.\\n123.46758\\n' | jiugong

Exit codes: 0 answered, 1 the answer is no, 2 bad input, 3 a limit was reached, 4 input/output failure, \
130 interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of text results and of messages
    #[arg(long, global = true, value_parser = values::lang(), default_value = "en")]
    lang: Lang,
    /// The encoding of files and of standard input, such as gb18030 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, global = true, value_name = "LABEL", value_parser = values::encoding)]
    encoding: Option<Encoding>,
}

#[derive(Subcommand)]
enum Command {
    Solve(Box<commands::solve::Arguments>),
    Check(commands::check::Arguments),
    Hint(commands::hint::Arguments),
    Review(commands::review::Arguments),
    Serve(commands::serve::Arguments),
    Scramble(commands::scramble::Arguments),
    Judge(commands::judge::Arguments),
    Compare(commands::compare::Arguments),
    Trace(commands::trace::Arguments),
    Census(commands::census::Arguments),
    Estimate(commands::estimate::Arguments),
    Audit(commands::audit::Arguments),
    Tables(commands::tables::Arguments),
    Completions(commands::completions::Arguments),
}

fn run(Cli { command, lang, .. }: Cli) -> Ending {
    match command {
        None => commands::exercise::run(lang),
        Some(Command::Solve(arguments)) => commands::solve::run(&arguments, lang),
        Some(Command::Check(arguments)) => commands::check::run(&arguments, lang),
        Some(Command::Hint(arguments)) => commands::hint::run(&arguments, lang),
        Some(Command::Review(arguments)) => commands::review::run(&arguments, lang),
        Some(Command::Scramble(arguments)) => commands::scramble::run(&arguments),
        Some(Command::Judge(arguments)) => commands::judge::run(&arguments),
        Some(Command::Compare(arguments)) => commands::compare::run(&arguments, lang),
        Some(Command::Trace(arguments)) => commands::trace::run(&arguments, lang),
        Some(Command::Census(arguments)) => commands::census::run(&arguments, lang),
        Some(Command::Estimate(arguments)) => commands::estimate::run(&arguments),
        Some(Command::Audit(arguments)) => commands::audit::run(&arguments, lang),
        Some(Command::Serve(arguments)) => commands::serve::run(&arguments),
        Some(Command::Completions(arguments)) => commands::completions::run(&arguments, Cli::command()),
        Some(Command::Tables(arguments)) => commands::tables::run(&arguments),
    }
}

/// Runs the command with these arguments, the first of which is its name, and returns its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(arguments::unhyphenate_board).collect();
    let cli = Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        // Parsing has stopped at the fault, perhaps before it came to the language.
        let words = arguments.iter().filter_map(|word| word.to_str()).flat_map(|word| word.split('='));
        set_lang(words.skip_while(|&word| word != "--lang").nth(1).and_then(Lang::from_name).unwrap_or_default());
        error.exit()
    });
    set_lang(cli.lang);
    input::set_encoding(cli.encoding);
    run(cli).unwrap_or_else(|error| exit::failed(&error)) as u8
}
