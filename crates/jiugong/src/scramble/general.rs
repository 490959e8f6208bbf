//! Drawing a board that may have walls, equal tiles and several blanks.

use super::ScrambleError;
use super::dice::Dice;
use super::pattern::PatternLayers;
use crate::limits::Budget;
use crate::pebble::{Verdict, decide, orbits_of};
use crate::puzzle::{Cell, Grid, Problem, Slide};

/// A walk of this many moves for each cell spreads the blanks and turns the rings.
const MIXING_MOVES: usize = 24;
/// A board that meets the goal is drawn again, but only this often, since there may be no other.
const MAX_TRIES: usize = 20;
/// A longer walk is cut into several, so that the time limit is looked at.
const MAX_WALK: usize = 1024;
/// After this many walks, it is worth asking whether any board is so far.
const WALKS_BEFORE_DOUBT: usize = 100;

/// A board in which all tiles that can take each other's places are shuffled.
pub(super) fn shuffled(solved: &Problem, dice: &mut Dice) -> Grid {
    until_unsolved(&solved.goal, || {
        let min_moves = MIXING_MOVES * solved.start.size().cells();
        let mut walk = Walk::from(&solved.start);
        walk.go_on(min_moves + dice.below(min_moves), dice);
        let mut grid = walk.grid;
        for orbit in orbits_of(&grid).into_iter().filter(|orbit| orbit.len() > 1) {
            let mut cells: Vec<Cell> = grid.cells().collect();
            for last in (1..orbit.len()).rev() {
                cells.swap(orbit[last], orbit[dice.below(last + 1)]);
            }
            // One more swap mends the parity. On a ring neither will do, and the walk has turned it.
            for _ in 0..2 {
                let problem = Problem::fitting(grid.with_cells(cells.iter().copied()), solved.goal.clone());
                if let Verdict::Solvable(_) = decide(&problem) {
                    grid = problem.start;
                    break;
                }
                cells.swap(orbit[0], orbit[1]);
            }
        }
        grid
    })
}

/// Walks away from `solved` until `measure` gives `distance`.
pub(super) fn at_distance(
    solved: &Problem,
    distance: usize,
    dice: &mut Dice,
    measure: &dyn Fn(&Grid) -> Result<usize, ScrambleError>,
    budget: Budget,
) -> Result<Grid, ScrambleError> {
    let mut walk = Walk::from(&solved.start);
    let mut reached = 0;
    let mut walks = 0;
    while reached < distance {
        walks += 1;
        if walks == WALKS_BEFORE_DOUBT {
            let layers = PatternLayers::new(solved, distance, budget).map_err(ScrambleError::NotFound)?;
            if layers.is_complete {
                return Err(ScrambleError::TooFar { most: layers.depth() });
            }
        }
        budget.check().map_err(ScrambleError::NotFound)?;
        // A move changes the distance by one at most, so this cannot go too far.
        walk.go_on((distance - reached).min(MAX_WALK), dice);
        if walk.last.is_none() {
            return Err(ScrambleError::TooFar { most: 0 });
        }
        reached = measure(&walk.grid)?;
    }
    Ok(walk.grid)
}

fn until_unsolved(goal: &Grid, mut draw: impl FnMut() -> Grid) -> Grid {
    for _ in 1..MAX_TRIES {
        let grid = draw();
        if !grid.meets(goal) {
            return grid;
        }
    }
    draw()
}

/// A random walk, in which no move takes back the one before if there is another.
struct Walk {
    grid: Grid,
    last: Option<Slide>,
}

impl Walk {
    fn from(grid: &Grid) -> Self {
        Self { grid: grid.clone(), last: None }
    }

    fn go_on(&mut self, moves: usize, dice: &mut Dice) {
        let mut blanks: Vec<usize> = self.grid.holding(Cell::Blank).collect();
        for _ in 0..moves {
            let back = self.last.map(Slide::undone);
            let mut onward = Vec::new();
            for &to in &blanks {
                for from in self.grid.ways(to).into_iter().map(|way| way.cell) {
                    if matches!(self.grid.at(from), Cell::Tile(_)) && Some(Slide { from, to }) != back {
                        onward.push(Slide { from, to });
                    }
                }
            }
            let Some(slide) = dice.take(&mut onward).or(back) else { return };
            self.grid.slide(slide);
            if let Some(blank) = blanks.iter_mut().find(|blank| **blank == slide.to) {
                *blank = slide.from;
            }
            self.last = Some(slide);
        }
    }
}
