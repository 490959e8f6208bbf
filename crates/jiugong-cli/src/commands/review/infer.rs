//! The scramble that a solution was played on: the goal with the moves undone.

use jiugong::{Board, Goal, Move, Notation, Size};

use super::Played;
use crate::arguments::{NotationName, Puzzle};
use crate::exit::Failure;
use crate::input::{Case, Goals, MovesText, replay};

const MOST_EXTRA_LINES: usize = 8;

pub(super) fn each_line(
    given: &MovesText,
    puzzle: &Puzzle,
    may_guess: bool,
) -> Result<Vec<Result<Played, Failure>>, Failure> {
    if given.notation == NotationName::Numbers {
        return Err(Failure::bad_input("--moves: tile numbers need the board that they were played on"));
    }
    let mut goals = Goals::new(puzzle.goal.as_deref(), puzzle.size)?;
    let size = puzzle.size.or(goals.size());
    let lines: Vec<_> = (1..).zip(given.text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
    if lines.is_empty() {
        return Err(Failure::bad_input("--moves: there are no moves"));
    }
    let notations = if may_guess { &[NotationName::Blank, NotationName::Tile][..] } else { &[given.notation] };
    let played = |&(number, line): &(usize, &str)| {
        let place = if lines.len() == 1 { "--moves".to_owned() } else { format!("--moves, line {number}") };
        let mut attempts = notations.iter().map(|&notation| undo(line, notation, size, &mut goals));
        let first = attempts.next().expect("there is a notation");
        let found = first.or_else(|cause| attempts.flatten().next().ok_or(cause));
        found.map_err(|cause| Failure::bad_input(format!("{place}: {cause}")))
    };
    Ok(lines.iter().map(played).collect())
}

fn undo(line: &str, notation: NotationName, size: Option<Size>, goals: &mut Goals) -> Result<Played, String> {
    // Letters are read without a look at the board.
    let any_board: Board = Goal::Standard.board(Size::new(2, 2).expect("that is a size"));
    let moves = Notation::from(notation).read(&any_board, line).map_err(|error| error.to_string())?;
    let least = size.map_or_else(|| smallest_square(&moves), Ok)?;
    // A blank whose home is not in a corner may need more room than its path spans.
    let larger = (1..=MOST_EXTRA_LINES)
        .filter(|_| size.is_none())
        .flat_map(|extra| Size::new(least.width() + extra, least.width() + extra));
    let mut first_fault = None;
    for size in [least].into_iter().chain(larger) {
        let goal = goals.for_size(size)?;
        match replay(&goal, moves.iter().rev().map(|step| step.opposite())) {
            (start, legal) if legal == moves.len() => {
                return Ok(Played { case: Case { start, goal }, moves, notation });
            }
            (_, legal) => first_fault = first_fault.or(Some(moves.len() - legal)),
        }
    }
    Err(format!(
        "these moves cannot end at the {least} goal, since the blank would be off the board before move {}; \
         check --notation, --size and --goal",
        first_fault.unwrap_or_default()
    ))
}

fn smallest_square(moves: &[Move]) -> Result<Size, String> {
    let span = |forward: Move| {
        let (mut at, mut low, mut high) = (0_i64, 0, 0);
        for &step in moves {
            at += i64::from(step == forward) - i64::from(step == forward.opposite());
            (low, high) = (low.min(at), high.max(at));
        }
        (high - low) as usize + 1
    };
    let side = span(Move::Down).max(span(Move::Right)).max(2);
    Size::new(side, side).map_err(|error| error.to_string())
}
