//! Moves that someone has played, and the board that they were played on.

use std::time::Duration;

use jiugong::{Cell, Fault, Grid, Metric, Mistake, Move, Notation, Size, Slide, Stages};

use crate::case::{Case, Goals};
use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::moves::{MovesText, after, steps};
use crate::puzzle::CaseFields;
use crate::request::{MovesInput, request};

/// A blank whose home is not in a corner may need more room than its path spans, so larger squares are tried too.
const MAX_EXTRA_LINES: usize = 8;

request! {
    ReviewRequest {
        /// The moves that were played. Without a `start`, the board is found by undoing them from the goal.
        moves: Option<MovesInput>,
        /// How they are written. The default is whichever fits, "blank" first.
        notation: Option<Notation>,
        /// What counts as one move.
        metric: Metric,
        /// How to split the solve. The default is the way that it seems to follow.
        stages: Option<Stages>,
        /// In seconds.
        time_limit: Option<Duration>,
    }
}

impl ReviewRequest {
    pub fn moves(&self) -> Result<MovesText<'_>, Error> {
        let moves = self.moves.as_ref().ok_or_else(|| in_moves(Cause::NoMoves))?;
        Ok(MovesText { text: &moves.0, notation: self.notation })
    }
}

fn in_moves(error: impl Into<Error>) -> Error {
    error.into().in_setting("moves")
}

pub struct Played {
    pub case: Case,
    pub slides: Vec<Slide>,
    pub notation: Notation,
}

impl Played {
    /// One solution, however many lines it has.
    pub fn one(context: &Context, boards: &CaseFields, request: &ReviewRequest) -> Result<Self, Error> {
        let given = request.moves()?;
        if boards.start.is_some() {
            return Self::on_board(context, boards.case()?, given);
        }
        check_can_undo(given)?;
        let goals = boards.goal.goals(None)?;
        Self::undone(context, given, &goals, boards.goal.size).map_err(in_moves)
    }

    /// Unless the notation is named, letters that solve the board only as the tile's direction are taken so.
    pub fn on_board(context: &Context, case: Case, given: MovesText) -> Result<Self, Error> {
        given.make_room(context).map_err(in_moves)?;
        let start = case.start();
        let solves = |slides: &Vec<Slide>| after(start, slides).meets(case.goal());
        let slides = given.slides(start);
        let is_open = given.notation.is_none() && given.notation() == Notation::Blank;
        if is_open
            && !slides.as_ref().is_ok_and(solves)
            && let Some(slides) =
                (MovesText { notation: Some(Notation::Tile), ..given }).slides(start).ok().filter(solves)
        {
            return Ok(Self { case, slides, notation: Notation::Tile });
        }
        let slides = slides.map_err(|error| match *error.cause {
            Cause::OffTheBoard { .. } => in_moves(error).advise(Notice::NameTheNotation),
            _ => in_moves(error),
        })?;
        Ok(Self { case, slides, notation: given.notation() })
    }

    /// Each line is a solution, and its board is the goal with the moves undone.
    pub fn on_each_line<'a>(
        context: &'a Context,
        given: MovesText<'a>,
        goals: Goals,
        size: Option<Size>,
    ) -> Result<impl Iterator<Item = Result<Self, Error>> + 'a, Error> {
        check_can_undo(given)?;
        let lines = (1..).zip(given.text.lines()).filter(move |&(_, text)| !MovesText { text, ..given }.is_empty());
        let has_several = lines.clone().nth(1).is_some();
        Ok(lines.map(move |(number, text)| {
            let played = Self::undone(context, MovesText { text, ..given }, &goals, size);
            played.map_err(|error| in_moves(if has_several { error.at_line(number) } else { error }))
        }))
    }

    /// Unless the notation is named, the letters are the blank's if they can be, and otherwise the tile's.
    fn undone(context: &Context, given: MovesText, goals: &Goals, size: Option<Size>) -> Result<Self, Error> {
        MovesText { notation: Some(Notation::Blank), ..given }.make_room(context)?;
        let size = size.or(goals.size());
        match undo(given.text, given.notation.unwrap_or(Notation::Blank), size, goals) {
            Err(error) if given.notation.is_none() => undo(given.text, Notation::Tile, size, goals).or(Err(error)),
            played => played,
        }
    }

    /// Calls `each` with the board before each mistake, and the move that was played there.
    pub(crate) fn at_each<T>(
        &self,
        mistakes: &[Mistake],
        metric: Metric,
        each: impl Fn(&Grid, &[Slide], &Mistake) -> T,
    ) -> Vec<T> {
        let mut board = self.case.start().clone();
        let mut mistakes = mistakes.iter().peekable();
        let mut all = Vec::new();
        for (index, run) in metric.moves(&self.slides).enumerate() {
            if let Some(mistake) = mistakes.next_if(|mistake| mistake.index == index) {
                all.push(each(&board, run, mistake));
            }
            for &slide in run {
                board.slide(slide);
            }
        }
        all
    }
}

fn check_can_undo(given: MovesText) -> Result<(), Error> {
    if given.notation() == Notation::Numbers {
        return Err(in_moves(Cause::NumbersNeedBoard));
    }
    if given.is_empty() {
        return Err(in_moves(Cause::NoMoves));
    }
    Ok(())
}

fn undo(text: &str, notation: Notation, size: Option<Size>, goals: &Goals) -> Result<Played, Error> {
    let moves = steps(text, notation)?;
    let sizes = match size {
        Some(size) => vec![size],
        None => squares_for(&moves)?,
    };
    let steps_back: Vec<Move> = moves.iter().rev().map(|step| step.opposite()).collect();
    let mut first_fault = None;
    for &size in &sizes {
        let goal = goals.grid(Some(size))?;
        if goal.only_blank().is_none() || goal.cells().any(|cell| cell == Cell::Free) {
            return Err(Cause::GoalNeedsBoard.into());
        }
        let way_back = goal.slides(&steps_back);
        if way_back.len() == moves.len() {
            let case = Case::new(after(&goal, &way_back), goal, None)?;
            let slides = way_back.into_iter().rev().map(Slide::undone).collect();
            return Ok(Played { case, slides, notation });
        }
        first_fault.get_or_insert(moves.len() - way_back.len());
    }
    Err(Cause::CannotUndo { shape: sizes[0], number: first_fault.unwrap_or_default() }.into())
}

/// The smallest square that the blank's path fits, and a few larger ones.
fn squares_for(moves: &[Move]) -> Result<Vec<Size>, Fault> {
    let side = span(moves, Move::Down).max(span(moves, Move::Right)).max(2);
    let mut sizes = vec![square(side)?];
    sizes.extend((1..=MAX_EXTRA_LINES).flat_map(|extra| square(side + extra)));
    Ok(sizes)
}

fn square(side: usize) -> Result<Size, Fault> {
    Ok(Size::new(side, side)?)
}

/// How many rows or columns the blank visits.
fn span(moves: &[Move], forward: Move) -> usize {
    let mut at = 0_i64;
    let mut low = 0;
    let mut high = 0;
    for &step in moves {
        at += i64::from(step == forward) - i64::from(step == forward.opposite());
        low = low.min(at);
        high = high.max(at);
    }
    (high - low) as usize + 1
}
