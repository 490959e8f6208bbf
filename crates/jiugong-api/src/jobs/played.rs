//! Moves that someone has played, and the board that they were played on.

use jiugong::{Board, Fault, Metric, Mistake, Move, Notation, Size};

use crate::case::{Case, Goals};
use crate::context::Context;
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::moves::{MovesText, opposite, replay, steps};

const MAX_EXTRA_LINES: usize = 8;

pub struct Played {
    pub case: Case,
    pub moves: Vec<Move>,
    pub notation: Notation,
}

impl Played {
    /// Unless the notation is named, letters that solve the board only as the tile's direction are taken so.
    pub fn on_board(context: &Context, case: Case, given: &MovesText) -> Result<Self, Error> {
        let notation = given.notation();
        let moves = given.make_room(context).and_then(|_| Ok(notation.read(&case.start, &given.text)?));
        let moves = moves.map_err(|error| error.in_setting("moves"))?;
        let (played, solved) = (replay(&case.start, moves.iter().copied()), ((*case.goal).clone(), moves.len()));
        let may_be_tiles = given.notation.is_none() && notation == Notation::Blank && played != solved;
        if may_be_tiles && replay(&case.start, opposite(&moves)) == solved {
            return Ok(Self { case, moves: opposite(&moves).collect(), notation: Notation::Tile });
        }
        let off_the_board = || Error::from(Cause::OffTheBoard { number: played.1 + 1 }).in_setting("moves");
        let is_legal = played.1 == moves.len();
        is_legal
            .then_some(Self { case, moves, notation })
            .ok_or_else(|| off_the_board().advise(Notice::NameTheNotation))
    }

    /// Each line is a solution, and its board is the goal with the moves undone.
    pub fn on_each_line<'a>(
        context: &'a Context,
        given: &'a MovesText,
        mut goals: Goals,
        size: Option<Size>,
    ) -> Result<impl Iterator<Item = Result<Self, Error>> + 'a, Error> {
        let lines = (1..).zip(given.text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let has_several = match (given.notation(), lines.clone().take(2).count()) {
            (Notation::Numbers, _) => return Err(Error::from(Cause::NumbersNeedBoard).in_setting("moves")),
            (_, 0) => return Err(Error::from(Cause::NoMoves).in_setting("moves")),
            (_, count) => count > 1,
        };
        let size = size.or(goals.size());
        Ok(lines.map(move |(number, line)| {
            let found = MovesText { text: line.to_owned(), notation: Some(Notation::Blank) }.make_room(context);
            let found = found.and_then(|_| match undo(line, given.notation(), size, &mut goals) {
                Err(error) if given.notation.is_none() => undo(line, Notation::Tile, size, &mut goals).or(Err(error)),
                found => found,
            });
            found.map_err(|error| if has_several { error.at_line(number) } else { error }.in_setting("moves"))
        }))
    }

    /// Calls `each` with the board before each mistake, the move that was played there, and the better one.
    pub(crate) fn at_each<T>(
        &self,
        mistakes: &[Mistake],
        metric: Metric,
        each: impl Fn(&Board, [&[Move]; 2], &Mistake) -> T,
    ) -> Vec<T> {
        let (mut board, mut mistakes, mut all) = (self.case.start.clone(), mistakes.iter().peekable(), Vec::new());
        for (index, run) in self.moves.chunk_by(|one, next| metric == Metric::MultiTile && one == next).enumerate() {
            if let Some(mistake) = mistakes.next_if(|mistake| mistake.index == index) {
                let better = mistake.better.map(|step| vec![step; mistake.better_tiles]).unwrap_or_default();
                all.push(each(&board, [run, &better], mistake));
            }
            for &step in run {
                _ = board.slide(step);
            }
        }
        all
    }
}

fn undo(line: &str, notation: Notation, size: Option<Size>, goals: &mut Goals) -> Result<Played, Error> {
    let moves = steps(line, notation)?;
    let least = size.map_or_else(|| square(span(&moves, Move::Down).max(span(&moves, Move::Right)).max(2)), Ok)?;
    // A blank whose home is not in a corner may need more room than its path spans.
    let larger = (1..=MAX_EXTRA_LINES).filter(|_| size.is_none()).flat_map(|extra| square(least.width() + extra));
    let mut first_fault = None;
    for size in [least].into_iter().chain(larger) {
        let goal = goals.for_size(size)?;
        match replay(&goal, opposite(&moves).rev()) {
            (start, legal) if legal == moves.len() => {
                return Ok(Played { case: Case { start, goal, id: None }, moves, notation });
            }
            (_, legal) => first_fault = first_fault.or(Some(moves.len() - legal)),
        }
    }
    Err(Cause::CannotUndo { shape: least, number: first_fault.unwrap_or_default() }.into())
}

fn square(side: usize) -> Result<Size, Fault> {
    Ok(Size::new(side, side)?)
}

/// How many rows or columns the blank visits.
fn span(moves: &[Move], forward: Move) -> usize {
    let (mut at, mut low, mut high) = (0_i64, 0, 0);
    for &step in moves {
        at += i64::from(step == forward) - i64::from(step == forward.opposite());
        (low, high) = (low.min(at), high.max(at));
    }
    (high - low) as usize + 1
}
