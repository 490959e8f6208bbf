//! Marking a program's output. Moves are replayed, since several answers can be right.

use std::io::{Read, Write};

use jiugong::{Board, Move, Solver};

use super::answer::{Expected, expected};
use super::questions::{Input, Question, Questions};
use super::rules::{AnswerForm, Judge, Rules};
use crate::error::Error;
use crate::messages::{Lang, Worded};

/// A program that is wrong everywhere should not bury the verdict.
const MAX_FAULTS_SHOWN: usize = 10;
/// Nor should one endless line.
const MAX_CHARACTERS_QUOTED: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct VerifyRequest<'a> {
    pub judge: Judge,
    /// What the program printed.
    pub output: &'a str,
    /// Whether to accept any moves that reach the goal, even where the judge limits their number.
    pub allow_longer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
}

/// Writes each fault as it is found, and then the verdict.
pub fn verify(
    request: VerifyRequest<'_>,
    input: Input<impl Read>,
    solver: &Solver,
    out: &mut impl Write,
) -> Result<Verdict, Error> {
    let rules = request.judge.rules();
    let mut questions = Questions::new(&rules, input)?;
    // As on the judges, spaces at the ends of lines and empty lines at the end do not count.
    let mut lines = request.output.lines().map(str::trim_end).peekable();
    let mut cases = 0;
    let mut wrong = 0;
    while let Some(question) = questions.read()? {
        cases += 1;
        let expected = expected(&rules, solver, &question)?;
        let mut lacks_empty_line = false;
        if rules.is_spaced && question.number > 1 {
            lacks_empty_line = lines.peek().is_some_and(|line| !line.is_empty());
            if !lacks_empty_line {
                lines.next();
            }
        }
        let given: Vec<&str> = lines.by_ref().take(expected.lines.len()).collect();
        let fault = match fault_in_answer(&rules, &question, &expected, &given, request.allow_longer) {
            Some(fault) => fault,
            None if lacks_empty_line => "an empty line must stand between answers".to_owned(),
            None => continue,
        };
        wrong += 1;
        if wrong <= MAX_FAULTS_SHOWN {
            let Question { number, start, goal, place } = &question;
            writeln!(out, "case {number} ({}; {start} to {goal}): {fault}", place.in_words(Lang::En))?;
        }
    }
    let extra = lines.find(|line| !line.is_empty());
    if let Some(extra) = extra {
        writeln!(out, "there is more output after the last case: {}", quoted(extra))?;
    }
    let right = cases - wrong;
    if wrong == 0 && extra.is_none() {
        writeln!(out, "Accepted: {right} of {cases} right")?;
        Ok(Verdict::Accepted)
    } else {
        writeln!(out, "Wrong answer: {right} of {cases} right")?;
        Ok(Verdict::WrongAnswer)
    }
}

/// What is wrong with the `given` lines, if anything. They are too few if the output has ended.
fn fault_in_answer(
    rules: &Rules,
    question: &Question,
    expected: &Expected,
    given: &[&str],
    allow_longer: bool,
) -> Option<String> {
    // A missing line counts as an empty one, which is the answer to a solved board.
    let differs = |&index: &usize| expected.lines[index] != given.get(index).copied().unwrap_or("");
    let index = (0..expected.lines.len()).find(differs)?;
    let right = &expected.lines[index];
    let Some(given) = given.get(index) else { return Some("the output ends before this case".to_owned()) };
    let difference = format!("expected {}, got {}", quoted(right), quoted(given));

    let Some(distance) = expected.distance else { return Some(difference) };
    let letters = match rules.answer_form {
        AnswerForm::Length => return Some(difference),
        // That line is `Case K: N`.
        AnswerForm::FirstMoves if index == 0 => return Some(difference),
        AnswerForm::FirstMoves | AnswerForm::LowerCaseMoves => "udlr",
        AnswerForm::UpperCaseMoves => "UDLR",
    };
    let Some(moves) = read_moves(given, letters) else {
        return Some(format!(
            "expected moves in the letters {letters}, such as {}, got {}",
            quoted(right),
            quoted(given)
        ));
    };
    if let Some(fault) = fault_in_moves(question, &moves) {
        return Some(fault);
    }
    if rules.answer_form == AnswerForm::FirstMoves {
        return Some(format!("not the alphabetically first shortest solution: {difference}"));
    }
    if moves.len() > distance.max(rules.max_moves) && !allow_longer {
        return Some(format!("{} moves reach the goal, but the judge takes {}", moves.len(), rules.max_moves));
    }
    None
}

/// `None` if the line has anything but these `letters`.
fn read_moves(line: &str, letters: &str) -> Option<Vec<Move>> {
    if !line.chars().all(|letter| letters.contains(letter)) {
        return None;
    }
    line.chars().map(Move::from_letter).collect()
}

/// Why the moves do not solve the case, if they do not.
fn fault_in_moves(question: &Question, moves: &[Move]) -> Option<String> {
    let fault = match replay(&question.start, moves.iter().copied()) {
        Ok(end) if end == question.goal => return None,
        Ok(end) => format!("the moves end at {end}, not at the goal"),
        Err(number) => format!("move {number} takes the blank off the board"),
    };
    let opposites = moves.iter().map(|step| step.opposite());
    if replay(&question.start, opposites).is_ok_and(|end| end == question.goal) {
        return Some("the letters name the tile's direction, but the judge wants the blank's".to_owned());
    }
    Some(fault)
}

/// The board after the moves, or the number of the first illegal one, counted from 1.
fn replay(start: &Board, moves: impl Iterator<Item = Move>) -> Result<Board, usize> {
    let mut board = start.clone();
    for (number, step) in (1..).zip(moves) {
        if board.slide(step).is_err() {
            return Err(number);
        }
    }
    Ok(board)
}

fn quoted(line: &str) -> String {
    format!("{:?}", line.chars().take(MAX_CHARACTERS_QUOTED).collect::<String>())
}
