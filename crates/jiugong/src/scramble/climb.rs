//! Reaching a distance on boards too many to list, by walking away from the goal.

use super::dice::Dice;
use super::{ScrambleError, uphill};
use crate::limits::Budget;
use crate::pdb::MAX_CELLS;
use crate::puzzle::{Board, Grid, Move};

/// Longer walks only cost more to measure.
const MAX_WALK: usize = 200;
/// After a walk that gains nothing, the next is two moves longer. After this many, they start short again.
const WALK_LENGTHS: usize = 8;
/// After this many walks that gain nothing, a loss of one move is taken, to get out of the trap.
const FAILURES_PER_LOSS: usize = 16;

/// Gives a board's proven distance from the goal.
type Measure<'a> = &'a dyn Fn(&Board) -> Result<usize, ScrambleError>;

pub(super) fn to_distance(
    goal: &Board,
    distance: usize,
    dice: &mut Dice,
    measure: Measure,
    budget: Budget,
) -> Result<Grid, ScrambleError> {
    if let Some(most) = farthest(goal)
        && distance > most
    {
        return Err(ScrambleError::TooFar { most });
    }
    if goal.size().cells() <= MAX_CELLS && !goal.size().is_line() {
        Ok(walk_and_measure(goal, distance, dice, measure, budget)?.into())
    } else {
        let goal = Grid::from(goal);
        uphill::walk(&goal, &goal, distance, dice, budget).map_err(ScrambleError::NotFound)
    }
}

/// No board is farther than this. For a blank at home in a corner the figures are exact, from complete
/// breadth-first searches: Korf and Schultze, 2005, for 4x4, and lightln2/SlidingTilesSolver for the rest.
pub(super) fn farthest(goal: &Board) -> Option<usize> {
    let size = goal.size();
    let corners = [0, size.width() - 1, size.cells() - size.width(), size.cells() - 1];
    let to_corners = corners.into_iter().map(|corner| size.distance(goal.blank(), corner));
    let from_corner = match (size.width().min(size.height()), size.width().max(size.height())) {
        (1, _) => return to_corners.max(),
        (2, 6) | (4, 4) => 80,
        (2, 7) => 108,
        (2, 8) => 140,
        (3, 4) => 53,
        (3, 5) => 84,
        _ => return None,
    };
    to_corners.min().map(|steps| from_corner + steps)
}

fn legal_moves(board: &Board) -> impl Iterator<Item = Move> {
    Move::ALL.into_iter().filter(|&step| board.size().neighbour(board.blank(), step).is_some())
}

/// Walks as many steps as are missing and measures the result, again and again.
fn walk_and_measure(
    goal: &Board,
    distance: usize,
    dice: &mut Dice,
    measure: Measure,
    budget: Budget,
) -> Result<Board, ScrambleError> {
    let mut board = goal.clone();
    let mut reached = 0;
    let mut failures = 0;
    while reached < distance {
        let mut next = board.clone();
        let mut back = None;
        for _ in 0..(distance - reached).min(MAX_WALK) + 2 * (failures % WALK_LENGTHS) {
            let mut onward = legal_moves(&next).filter(|&step| Some(step) != back).collect();
            let step = dice.take(&mut onward).expect("only a line has a dead end");
            next.slide(step).expect("the move is legal");
            back = Some(step.opposite());
        }
        budget.check().map_err(ScrambleError::NotFound)?;
        let measured = measure(&next)?;
        let gained = measured > reached && measured <= distance;
        if measured <= distance && measured + failures / FAILURES_PER_LOSS >= reached {
            if measured != reached {
                failures = 0;
            }
            board = next;
            reached = measured;
        }
        failures += usize::from(!gained);
    }
    Ok(board)
}
