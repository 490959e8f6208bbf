//! `jiugong judge`: answering an online judge's input, making test input for it, and marking an output.

mod answer;
mod generate;
mod rules;
mod traps;
mod verify;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use self::generate::{Kind, Wish};
use self::rules::Name;
use crate::arguments::Resources;
use crate::exit::{Ending, Exit};
use crate::input::Source;
use crate::output::stdout::stdout;
use crate::setup;

/// Answer in an online judge's exact format, or test your own program for that judge
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | jiugong judge poj1077
  jiugong judge hdu1043 --generate --seed 1 > input.txt
  ./my-program < input.txt | jiugong judge hdu1043 --verify input.txt")]
pub struct Arguments {
    /// The judge's problem
    #[arg(value_enum)]
    name: Name,
    /// Print a test input that has the nasty cases
    #[arg(long, conflicts_with = "verify")]
    generate: bool,
    /// With --generate: the same seed gives the same input. Where a judge takes one case, seeds in a row go through every kind
    #[arg(long, value_name = "S", requires = "generate")]
    seed: Option<u64>,
    /// With --generate: how many cases, where the judge takes several [default: 20]
    #[arg(long, value_name = "N", requires = "generate", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// With --generate: only cases of this kind
    #[arg(long, value_enum, requires = "generate")]
    kind: Option<Kind>,
    /// Mark an output against its input by replaying it; exit 1 if it is wrong [default OUTPUT: standard input]
    #[arg(long, num_args = 1..=2, value_names = ["INPUT", "OUTPUT"])]
    verify: Option<Vec<PathBuf>>,
    /// With --verify: accept any moves that reach the goal, even where the judge limits their number
    #[arg(long, requires = "verify")]
    allow_longer: bool,
}

pub fn run(arguments: &Arguments) -> Ending {
    let rules = arguments.name.rules();
    let solver = setup::quiet_context(&Resources::default()).solver(None.into());
    let mut out = stdout();
    let ending = if let Some(files) = &arguments.verify {
        verify::run(&rules, &solver, files, arguments.allow_longer, &mut out)
    } else if arguments.generate {
        let wish = Wish { kind: arguments.kind, count: arguments.count, seed: arguments.seed };
        generate::run(&rules, &solver, wish, &mut out).map(|()| Exit::Answered)
    } else {
        answer::run(&rules, &solver, &Source::Stdin, &mut out).map(|()| Exit::Answered)
    };
    out.flush()?;
    ending
}
