//! The `jiugong` command. It is a library too, only so that the Python package can hold it.

mod arguments;
mod commands;
mod exit;
mod input;
mod interrupt;
mod language;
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
use crate::language::{either, with_note};
pub use crate::memory::for_work as memory_for_work;
use crate::output::stderr::{set_lang, voice};
pub use crate::setup::solver;

#[derive(Parser)]
#[command(
    name = "jiugong",
    version,
    about = either(
        "Solves sliding-tile puzzles to any goal: the 8-, 15- and 24-puzzle in the fewest moves, and any size in few.\n\n\
         Without a command it is the 九宫重排 exercise: it reads a start and a goal from standard input, and prints the \
         fewest moves or -1.",
        "求解任意目标的滑块拼图：八数码、十五数码和二十四数码给出最少步数，任意尺寸给出较短的解。\n\n\
         不带命令时就是“九宫重排”这道题：从标准输入读取初始状态和目标状态，输出最少步数或 -1。"
    ),
    after_help = with_note("\
Examples:
  jiugong solve 13524678. --goal 46758123.
  jiugong solve boards.txt --format json
  jiugong solve shot.png
  jiugong serve
  printf '12345678.\\n123.46758\\n' | jiugong",
    "Exit codes: 0 answered, 1 the answer is no, 2 bad input, 3 a limit was reached, 4 input/output failure, \
     130 interrupted.",
    "退出码：0 已作答，1 答案是否定的，2 输入有误，3 达到上限，4 读写失败，130 被中断。"
)
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, value_parser = values::lang())]
    #[arg(help = either(
        "The language of text results, messages and help [default: the locale's]",
        "文字结果、消息和帮助的语言 [默认：随系统区域设置]"
    ))]
    lang: Option<Lang>,
    #[arg(long, global = true, value_name = "LABEL", value_parser = values::encoding)]
    #[arg(help = either(
        "The encoding of files and of standard input, such as gb18030 [default: UTF-8, or what a byte-order mark says]",
        "文件和标准输入的编码，如 gb18030 [默认：UTF-8，或按字节顺序标记]"
    ))]
    encoding: Option<Encoding>,
}

#[derive(Subcommand)]
enum Command {
    Solve(Box<commands::solve::Arguments>),
    Check(commands::check::Arguments),
    Hint(commands::hint::Arguments),
    Review(commands::review::Arguments),
    Read(commands::read::Arguments),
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

impl Command {
    /// Whether a program reads its output, and that has words in it. JSON and `solve`'s CSV are always in English.
    fn has_words_for_programs(&self) -> bool {
        match self {
            Self::Review(arguments) => arguments.is_csv(),
            Self::Compare(arguments) => arguments.is_csv(),
            Self::Trace(arguments) => arguments.is_csv(),
            Self::Census(arguments) => arguments.is_csv(),
            Self::Completions(_) => true,
            _ => false,
        }
    }
}

fn run(Cli { command, lang, .. }: Cli) -> Ending {
    // What a program reads must not change with the locale.
    let is_for_program = command.as_ref().is_some_and(Command::has_words_for_programs);
    let lang = lang.unwrap_or(if is_for_program { Lang::En } else { voice().lang });
    match command {
        None => commands::exercise::run(lang),
        Some(Command::Solve(arguments)) => commands::solve::run(&arguments, lang),
        Some(Command::Check(arguments)) => commands::check::run(&arguments, lang),
        Some(Command::Hint(arguments)) => commands::hint::run(&arguments, lang),
        Some(Command::Review(arguments)) => commands::review::run(&arguments, lang),
        Some(Command::Read(arguments)) => commands::read::run(&arguments),
        Some(Command::Scramble(arguments)) => commands::scramble::run(&arguments),
        Some(Command::Judge(arguments)) => commands::judge::run(&arguments),
        Some(Command::Compare(arguments)) => commands::compare::run(&arguments, lang),
        Some(Command::Trace(arguments)) => commands::trace::run(&arguments, lang),
        Some(Command::Census(arguments)) => commands::census::run(&arguments, lang),
        Some(Command::Estimate(arguments)) => commands::estimate::run(&arguments),
        Some(Command::Audit(arguments)) => commands::audit::run(&arguments, lang),
        Some(Command::Serve(arguments)) => commands::serve::run(&arguments),
        Some(Command::Completions(arguments)) => {
            set_lang(lang);
            commands::completions::run(&arguments, Cli::command())
        }
        Some(Command::Tables(arguments)) => commands::tables::run(&arguments, lang),
    }
}

/// Runs the command with these arguments, the first of which is its name, and returns its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(arguments::unhyphenate_board).collect();
    set_lang(language::named(&arguments).unwrap_or_else(language::of_locale));
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(said) => return language::print(&said),
    };
    input::set_encoding(cli.encoding);
    run(cli).unwrap_or_else(|error| exit::failed(&error)) as u8
}
