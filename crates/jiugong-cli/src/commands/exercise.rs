//! Bare `jiugong`: the 九宫重排 exercise.

use std::io::{self, IsTerminal, Write};

use jiugong::{Board, Outcome, ReadError};

use crate::arguments::Resources;
use crate::exit::{Ending, Exit, Failure};
use crate::input::Source;
use crate::output::{Lang, say};
use crate::setup;

pub fn run(lang: Lang) -> Ending {
    let (start, goal) = read(lang)?;
    let outcome =
        setup::quiet_solver(&Resources::default()).optimal(true).solve(&start, &goal).map_err(Failure::bad_input)?;
    match outcome {
        Outcome::Solved(solution) => writeln!(io::stdout(), "{}", solution.length())?,
        Outcome::Stopped(stopped) => return Err(Failure::new(stopped.limit.into(), stopped.limit)),
        _ => writeln!(io::stdout(), "-1")?,
    }
    Ok(Exit::Answered)
}

fn read(lang: Lang) -> Result<(Board, Board), Failure> {
    let source = Source::Stdin;
    let is_pause =
        |error: &ReadError| matches!(error, ReadError::Io(error) if error.kind() == io::ErrorKind::WouldBlock);
    let mut entries = source.reader(None)?.filter(|entry| !entry.as_ref().is_err_and(is_pause));
    let mut ask = |prompt: String, what: &str| {
        if io::stdin().is_terminal() {
            let _ = write!(io::stderr(), "{prompt}");
        }
        let missing = || {
            Failure::bad_input(format!(
                "{source}: the {what} is missing; give two boards such as 12345678. and 123.46758, or see `jiugong --help`"
            ))
        };
        entries.next().ok_or_else(missing)?.map_err(|error| source.failure(error))
    };
    let first = ask(
        say!(
            lang,
            "The fewest moves between two boards such as 13524678. (`jiugong --help` shows the rest)\nStart: ",
            "求两个局面之间的最少步数，局面形如 13524678.（其他功能见 `jiugong --help`）\n初始状态：",
        ),
        "start",
    )?;
    let goal = match first.goal {
        Some(goal) => goal,
        None => ask(say!(lang, "Goal:  ", "目标状态："), "goal")?.start,
    };
    Ok((first.start, goal))
}
