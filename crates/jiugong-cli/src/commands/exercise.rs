//! Bare `jiugong`: the 九宫重排 exercise.

use std::io::{self, IsTerminal, Write};

use jiugong::{Grid, Outcome, ReadError};
use jiugong_api::jobs::{SolveJob, SolveRequest};
use jiugong_api::messages::{Cause, Lang};
use jiugong_api::{Case, Error, say};

use crate::arguments::Resources;
use crate::exit::{Ending, Exit};
use crate::input::Source;
use crate::setup;

pub fn run(lang: Lang) -> Ending {
    let case = read(lang)?;
    let request = SolveRequest { optimal: true, ..SolveRequest::default() };
    match SolveJob::new(&setup::quiet_context(&Resources::default()), &request)?.solve(&case)? {
        Outcome::Solved(solution) => writeln!(io::stdout(), "{}", solution.length())?,
        Outcome::Stopped(stopped) => return Err(stopped.limit.into()),
        Outcome::Unsolvable(_) => writeln!(io::stdout(), "-1")?,
    }
    Ok(Exit::Answered)
}

fn read(lang: Lang) -> Result<Case, Error> {
    let source = Source::Stdin;
    let mut entries = source.reader()?.filter(|entry| !entry.as_ref().is_err_and(ReadError::is_pause));
    let mut ask = |prompt: String, missing: Cause| {
        if io::stdin().is_terminal() {
            let _ = write!(io::stderr(), "{prompt}");
        }
        entries.next().ok_or_else(|| source.located(missing))?.map_err(|error| source.located(error))
    };
    let first = ask(
        say!(
            lang,
            "The fewest moves between two boards such as 13524678. (`jiugong --help` shows the rest)\nStart: ",
            "求两个局面之间的最少步数，局面形如 13524678.（其他功能见 `jiugong --help`）\n初始状态：",
        ),
        Cause::NoExerciseStart,
    )?;
    let goal = match first.goal {
        Some(goal) => goal,
        None => ask(say!(lang, "Goal:  ", "目标状态："), Cause::NoExerciseGoal)?.start,
    };
    Case::new(first.start, Grid::from(goal), None)
}
