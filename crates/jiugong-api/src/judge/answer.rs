//! The answers that a judge expects.

use std::io::{Read, Write};

use jiugong::{Board, Move, Outcome, Solver};

use super::questions::{Input, Question, Questions};
use super::rules::{AnswerForm, Judge, Rules};
use crate::error::Error;
use crate::messages::Cause;

const ALPHABETICAL_MOVES: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

/// The right answer to one case.
pub(super) struct Expected {
    pub lines: Vec<String>,
    /// The length of a shortest solution, if there is one.
    pub distance: Option<usize>,
}

/// Answers each case as soon as it is read.
pub fn answer(judge: Judge, input: Input<impl Read>, solver: &Solver, out: &mut impl Write) -> Result<(), Error> {
    let rules = judge.rules();
    let mut questions = Questions::new(&rules, input)?;
    while let Some(question) = questions.read()? {
        let expected = expected(&rules, solver, &question)?;
        if rules.is_spaced && question.number > 1 {
            writeln!(out)?;
        }
        writeln!(out, "{}", expected.lines.join("\n"))?;
        out.flush()?;
    }
    Ok(())
}

pub(super) fn expected(rules: &Rules, solver: &Solver, question: &Question) -> Result<Expected, Error> {
    let Some(moves) = shortest(solver, &question.start, &question.goal)? else {
        let Some(line) = rules.unsolvable_answer else {
            return Err(Error { place: Box::new(question.place.clone()), ..Cause::NeverUnsolvable.into() });
        };
        return Ok(Expected { lines: vec![line.to_owned()], distance: None });
    };
    let distance = moves.len();
    let lines = match rules.answer_form {
        AnswerForm::Length => vec![distance.to_string()],
        AnswerForm::LowerCaseMoves => vec![letters(&moves).to_lowercase()],
        AnswerForm::UpperCaseMoves => vec![letters(&moves)],
        AnswerForm::FirstMoves => {
            let first = alphabetically_first(solver, question, moves)?;
            vec![format!("Case {}: {distance}", question.number), letters(&first).to_lowercase()]
        }
    };
    Ok(Expected { lines, distance: Some(distance) })
}

/// `None` if the board is unsolvable.
pub(super) fn shortest(solver: &Solver, start: &Board, goal: &Board) -> Result<Option<Vec<Move>>, Error> {
    match solver.solve(start, goal)? {
        Outcome::Stopped(stopped) => Err(stopped.limit.into()),
        outcome => Ok(outcome.solution().map(|solution| solution.moves().to_vec())),
    }
}

/// Improves a shortest solution step by step: wherever an earlier letter does as well, it is taken.
fn alphabetically_first(solver: &Solver, question: &Question, mut moves: Vec<Move>) -> Result<Vec<Move>, Error> {
    let length = moves.len();
    let mut board = question.start.clone();
    for index in 0..length {
        for step in ALPHABETICAL_MOVES {
            let mut next = board.clone();
            if next.slide(step).is_err() {
                continue;
            }
            if step != moves[index] {
                let Some(rest) = shortest(solver, &next, &question.goal)? else { continue };
                if index + 1 + rest.len() != length {
                    continue;
                }
                moves.truncate(index);
                moves.push(step);
                moves.extend(rest);
            }
            board = next;
            break;
        }
    }
    Ok(moves)
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}
