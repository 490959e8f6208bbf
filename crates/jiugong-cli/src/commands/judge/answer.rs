//! Reading a judge's input, and answering it.

use std::io::{self, Write};

use jiugong::{Board, Move, Notation, Outcome, ReadError, Solver};

use super::rules::{Cases, Rules, Wanted};
use crate::exit::Failure;
use crate::input::Source;

pub struct Question {
    pub start: Board,
    pub goal: Board,
    pub place: String,
}

fn patiently<T>(mut read: impl FnMut() -> Result<T, ReadError>) -> Result<T, ReadError> {
    loop {
        match read() {
            Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
}

/// Hands each case to `each` as it is read. Like a judge's own program, it stops reading after the last.
pub fn for_each_question(
    rules: &Rules,
    source: &Source,
    mut each: impl FnMut(Question) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut reader = source.reader(Some(rules.size))?;
    let count = match rules.cases {
        Cases::One => Some(1),
        Cases::Counted => Some(patiently(|| reader.leading_number()).map_err(|error| source.failure(error))?),
        Cases::UntilEnd => None,
    };
    let mut next = || patiently(|| reader.next().transpose()).map_err(|error| source.failure(error));
    for number in 1..=count.unwrap_or(usize::MAX) {
        let missing = |what| Failure::bad_input(format!("{source}: the input ends before the {what} of case {number}"));
        let Some(entry) = next()? else { return count.map_or(Ok(()), |_| Err(missing("board"))) };
        let goal = match (entry.goal, rules.goal) {
            (Some(goal), _) => goal,
            (None, Some(goal)) => goal.board(rules.size),
            (None, None) => next()?.ok_or_else(|| missing("goal"))?.start,
        };
        each(Question { start: entry.start, goal, place: source.place(entry.line) })?;
    }
    Ok(())
}

/// `None` if there is no way.
pub fn shortest(solver: &Solver, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, Failure> {
    match solver.solve(start, goal).map_err(Failure::bad_input)? {
        Outcome::Stopped(stopped) => Err(Failure::new(stopped.limit.into(), stopped.limit)),
        outcome => Ok(outcome.solution().map(|solution| solution.moves().to_vec())),
    }
}

/// Improves a shortest solution step by step: wherever an earlier letter does as well, it is taken.
fn alphabetically_first(solver: &Solver, question: &Question, mut moves: Vec<Move>) -> Result<Vec<Move>, Failure> {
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
) -> Result<(Vec<String>, Option<usize>), Failure> {
    let Some(moves) = shortest(solver, &question.start, &question.goal)? else {
        let never =
            || Failure::bad_input(format!("{}: the board is unsolvable, which this judge never asks", question.place));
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

pub fn run(rules: &Rules, solver: &Solver, source: &Source, out: &mut impl Write) -> Result<(), Failure> {
    let mut number = 0;
    for_each_question(rules, source, |question| {
        number += 1;
        let (lines, _) = expected(rules, solver, number, &question)?;
        writeln!(out, "{}{}", if rules.spaced && number > 1 { "\n" } else { "" }, lines.join("\n"))?;
        Ok(out.flush()?)
    })
}
