//! `jiugong judge`: answering an online judge's input, making test input for it, and marking an output.

use std::io::{Read, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use jiugong_api::judge::{self, CaseKind, GenerateRequest, Input, Judge, Verdict, VerifyRequest};
use jiugong_api::{Error, SearchLimits};

use crate::arguments::Resources;
use crate::exit::{Ending, Exit};
use crate::input::Source;
use crate::output::stderr::notice;
use crate::output::stdout::stdout;
use crate::{setup, values};

/// Answer in an online judge's exact format, or test your own program for that judge
#[derive(Args)]
#[command(after_help = "\
Examples:
  echo '2 3 4 1 5 x 7 6 8' | jiugong judge poj1077
  jiugong judge hdu1043 --generate --seed 1 > input.txt
  ./my-program < input.txt | jiugong judge hdu1043 --verify input.txt")]
pub struct Arguments {
    /// The judge's problem
    #[arg(value_parser = values::one_of(&Judge::ALL))]
    name: Judge,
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

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// The start is the goal
    Solved,
    /// There is no way
    Unsolvable,
    /// As far from the goal as the judge's boards can be
    Longest,
    /// A* goes wrong here if its estimate counts the blank
    CountsBlank,
    /// A* goes wrong here if it closes boards when it generates them
    ClosesEarly,
    /// Any solvable board
    Random,
}

impl From<Kind> for CaseKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Solved => Self::Solved,
            Kind::Unsolvable => Self::Unsolvable,
            Kind::Longest => Self::Longest,
            Kind::CountsBlank => Self::CountsBlank,
            Kind::ClosesEarly => Self::ClosesEarly,
            Kind::Random => Self::Random,
        }
    }
}

pub fn run(arguments: &Arguments) -> Ending {
    let mut out = stdout();
    // What was written before an error is printed too.
    let ending = write(arguments, &mut out);
    out.flush()?;
    ending
}

fn write(arguments: &Arguments, out: &mut impl Write) -> Ending {
    let judge = arguments.name;
    let solver = setup::quiet_context(&Resources::default()).solver(SearchLimits::default());
    if let Some(files) = &arguments.verify {
        let output = source(files.get(1)).text(u64::MAX)?;
        let request = VerifyRequest { judge, output: &output, allow_longer: arguments.allow_longer };
        return match judge::verify(request, open(files.first())?, &solver, out)? {
            Verdict::Accepted => Ok(Exit::Answered),
            Verdict::WrongAnswer => Ok(Exit::No),
        };
    }
    if arguments.generate {
        let kind = arguments.kind.map(CaseKind::from);
        let request = GenerateRequest { judge, kind, count: arguments.count, seed: arguments.seed };
        judge::generate(request, &solver, &notice, out)?;
    } else {
        judge::answer(judge, open(None)?, &solver, out)?;
    }
    Ok(Exit::Answered)
}

/// Without a file, it is standard input.
fn source(file: Option<&PathBuf>) -> Source {
    match file {
        Some(path) => Source::file(path.as_os_str()),
        None => Source::Stdin,
    }
}

fn open(file: Option<&PathBuf>) -> Result<Input<impl Read>, Error> {
    let source = source(file);
    Ok(Input { reader: source.reader()?, origin: source.origin() })
}
