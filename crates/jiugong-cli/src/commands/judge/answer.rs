//! Reading a judge's input, and answering it.

use std::io::Write;

use jiugong::{Board, Move, Notation, Outcome, ReadError, Solver};
use jiugong_api::messages::Cause;
use jiugong_api::{Error, Place};

use super::rules::{Cases, Rules, Wanted};
use crate::input::Source;

pub struct Question {
    pub start: Board,
    pub goal: Board,
    pub place: Place,
}

fn patiently<T>(mut read: impl FnMut() -> Result<T, ReadError>) -> Result<T, ReadError> {
    loop {
        match read() {
            Err(error) if error.is_pause() => {}
            result => return result,
        }
    }
}

/// Hands each case to `each` as it is read. Like a judge's own program, it stops reading after the last.
pub fn for_each_question(
    rules: &Rules,
    source: &Source,
    mut each: impl FnMut(Question) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut reader = source.reader(Some(rules.size))?;
    let count = match rules.cases {
        Cases::One => Some(1),
        Cases::Counted => Some(patiently(|| reader.leading_number()).map_err(|error| source.located(error))?),
        Cases::UntilEnd => None,
    };
    let mut next = || patiently(|| reader.next().transpose()).map_err(|error| source.located(error));
    for case in 1..=count.unwrap_or(usize::MAX) {
        let Some(entry) = next()? else {
            return count.map_or(Ok(()), |_| Err(source.located(Cause::EndsBeforeBoard { case })));
        };
        let goal = match (entry.goal, rules.goal) {
            (Some(goal), _) => goal,
            (None, Some(goal)) => goal.board(rules.size),
            (None, None) => next()?.ok_or_else(|| source.located(Cause::EndsBeforeGoal { case }))?.start,
        };
        each(Question {
            start: entry.start,
            goal,
            place: Place { setting: None, origin: Some(source.origin()), line: Some(entry.line), id: None },
        })?;
    }
    Ok(())
}

/// `None` if there is no way.
pub fn shortest(solver: &Solver, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, Error> {
    match solver.solve(start, goal)? {
        Outcome::Stopped(stopped) => Err(stopped.limit.into()),
        outcome => Ok(outcome.solution().map(|solution| solution.moves().to_vec())),
    }
}

/// Improves a shortest solution step by step: wherever an earlier letter does as well, it is taken.
fn alphabetically_first(solver: &Solver, question: &Question, mut moves: Vec<Move>) -> Result<Vec<Move>, Error> {
    let mut board = question.start.clone();
    for index in 0..moves.len() {
        for step in [Move::Down, Move::Left, Move::Right, Move::Up] {
            let mut next = board.clone();
            if next.slide(step).is_err() {
                continue;
            }
            if step != moves[index] {
                let Some(rest) =
                    shortest(solver, &next, &question.goal)?.filter(|rest| index + 1 + rest.len() == moves.len())
                else {
                    continue;
                };
                moves.splice(index.., [step].into_iter().chain(rest));
            }
            board = next;
            break;
        }
    }
    Ok(moves)
}

/// The lines that the judge expects for case `number`, and a shortest solution if there is one.
pub fn expected(
    rules: &Rules,
    solver: &Solver,
    number: usize,
    question: &Question,
) -> Result<(Vec<String>, Option<usize>), Error> {
    let Some(moves) = shortest(solver, &question.start, &question.goal)? else {
        let never = || Error { place: Box::new(question.place.clone()), ..Cause::NeverUnsolvable.into() };
        return Ok((vec![rules.unsolvable.ok_or_else(never)?.to_owned()], None));
    };
    let (length, letters) = (moves.len(), |moves: &[Move]| Notation::Blank.write(&question.start, moves));
    let lines = match rules.wanted {
        Wanted::Length => vec![length.to_string()],
        Wanted::LowerCaseMoves => vec![letters(&moves).to_lowercase()],
        Wanted::UpperCaseMoves => vec![letters(&moves)],
        Wanted::FirstMoves => {
            vec![
                format!("Case {number}: {length}"),
                letters(&alphabetically_first(solver, question, moves)?).to_lowercase(),
            ]
        }
    };
    Ok((lines, Some(length)))
}

pub fn run(rules: &Rules, solver: &Solver, source: &Source, out: &mut impl Write) -> Result<(), Error> {
    let mut number = 0;
    for_each_question(rules, source, |question| {
        number += 1;
        let (lines, _) = expected(rules, solver, number, &question)?;
        writeln!(out, "{}{}", if rules.spaced && number > 1 { "\n" } else { "" }, lines.join("\n"))?;
        Ok(out.flush()?)
    })
}
