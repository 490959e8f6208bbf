//! Marking a program's output. Moves are replayed, since several answers can be right.

use std::io::Write;
use std::path::PathBuf;

use jiugong::{Move, Solver};
use jiugong_api::messages::{Lang, Worded};
use jiugong_api::replay;

use super::answer::{Question, expected, for_each_question};
use super::rules::{Rules, Wanted};
use crate::exit::{Ending, Exit};
use crate::input::Source;

const FAULTS_SHOWN: usize = 10;

pub fn run(rules: &Rules, solver: &Solver, files: &[PathBuf], allow_longer: bool, out: &mut impl Write) -> Ending {
    let source = |path: Option<&PathBuf>| path.map_or(Source::Stdin, |path| Source::file(path.as_os_str()));
    let output = source(files.get(1)).text(u64::MAX)?;
    // As on the judges, spaces at the ends of lines and empty lines at the end do not count.
    let mut lines = output.lines().map(str::trim_end);
    let (mut cases, mut wrong) = (0, 0);
    for_each_question(rules, &source(files.first()), |question| {
        cases += 1;
        let (right, shortest) = expected(rules, solver, cases, &question)?;
        let unspaced = rules.spaced && cases > 1 && lines.clone().next().is_some_and(|line| !line.is_empty());
        if rules.spaced && cases > 1 && !unspaced {
            lines.next();
        }
        let given: Vec<Option<&str>> = right.iter().map(|_| lines.next()).collect();
        let fault =
            fault(rules, &question, &right, shortest.filter(|_| rules.wanted != Wanted::Length), &given, allow_longer);
        if let Some(fault) = fault.or_else(|| unspaced.then(|| "an empty line must stand between answers".to_owned())) {
            wrong += 1;
            if wrong <= FAULTS_SHOWN {
                writeln!(
                    out,
                    "case {cases} ({}; {} to {}): {fault}",
                    question.place.in_words(Lang::En),
                    question.start,
                    question.goal
                )?;
            }
        }
        Ok(())
    })?;
    let extra = lines.find(|line| !line.is_empty());
    if let Some(extra) = extra {
        writeln!(out, "there is more output after the last case: {}", quoted(extra))?;
    }
    let accepted = wrong == 0 && extra.is_none();
    writeln!(out, "{}: {} of {cases} right", if accepted { "Accepted" } else { "Wrong answer" }, cases - wrong)?;
    Ok(if accepted { Exit::Answered } else { Exit::No })
}

fn quoted(line: &str) -> String {
    format!("{:?}", line.chars().take(100).collect::<String>())
}

/// `shortest` is given where the answer is moves.
fn fault(
    rules: &Rules,
    question: &Question,
    right: &[String],
    shortest: Option<usize>,
    given: &[Option<&str>],
    allow_longer: bool,
) -> Option<String> {
    let (right, given) = right.iter().zip(given).find(|(right, given)| right.as_str() != given.unwrap_or(""))?;
    let Some(given) = given else { return Some("the output ends before this case".to_owned()) };
    let differs = format!("expected {}, got {}", quoted(right), quoted(given));
    let Some(shortest) = shortest.filter(|_| !right.starts_with("Case")) else { return Some(differs) };
    let letters = if rules.wanted == Wanted::UpperCaseMoves { "UDLR" } else { "udlr" };
    let Some(moves) = given
        .chars()
        .map(|letter| Move::from_letter(letter).filter(|_| letters.contains(letter)))
        .collect::<Option<Vec<_>>>()
    else {
        return Some(format!(
            "expected moves in the letters {letters}, such as {}, got {}",
            quoted(right),
            quoted(given)
        ));
    };
    let solves = |(end, legal)| end == question.goal && legal == moves.len();
    let replayed = replay(&question.start, moves.iter().copied());
    if solves(replayed.clone()) {
        return match rules.wanted {
            Wanted::FirstMoves => Some(format!("not the alphabetically first shortest solution: {differs}")),
            _ => (moves.len() > shortest.max(rules.takes_moves) && !allow_longer)
                .then(|| format!("{} moves reach the goal, but the judge takes {}", moves.len(), rules.takes_moves)),
        };
    }
    Some(if solves(replay(&question.start, moves.iter().map(|step| step.opposite()))) {
        "the letters name the tile's direction, but the judge wants the blank's".to_owned()
    } else if replayed.1 < moves.len() {
        format!("move {} takes the blank off the board", replayed.1 + 1)
    } else {
        format!("the moves end at {}, not at the goal", replayed.0)
    })
}
