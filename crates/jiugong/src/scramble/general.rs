//! Drawing a general board.

use std::time::Duration;

use super::ScrambleError;
use super::dice::Dice;
use crate::general::{Verdict, decide, orbits_of};
use crate::puzzle::{Cell, Grid, Metric, Problem, ProblemError, Slide};
use crate::report::Outcome;
use crate::solver::Solver;

const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// A walk of this many moves for each cell spreads the blanks and turns the rings.
const MIXING_MOVES: usize = 24;
/// A board that meets the goal is drawn again this often, since there may be no other.
const MAX_TRIES: usize = 20;

/// Draws [general](crate::general) boards that can reach a goal. A seed gives the same boards on every platform.
#[derive(Debug)]
pub struct GridScrambler {
    /// Its start meets its goal.
    solved: Problem,
    dice: Dice,
}

impl GridScrambler {
    /// A source of boards for `goal`. Its free cells get the tiles that the standard goal has there, as far as it does not
    /// name those elsewhere, and the last gets the blank if it names none.
    ///
    /// # Errors
    /// If the goal is too large, or has no room for a blank.
    pub fn new(goal: &Grid, seed: u64) -> Result<Self, ProblemError> {
        let count = goal.size().cells();
        (count <= Problem::MAX_CELLS).then_some(()).ok_or(ProblemError::TooLarge(goal.size()))?;
        let blank = goal.holding(Cell::Free).next_back().filter(|_| goal.holding(Cell::Blank).next().is_none());
        let is_spare = |&number: &usize| number > count || goal.at(number - 1) != Cell::Wall;
        let mut spare = (1..)
            .filter(is_spare)
            .map(|number| Cell::Tile(number as u32))
            .filter(|&it| goal.holding(it).next().is_none());
        let start = goal.map(|cell, wanted| match wanted {
            Cell::Free if Some(cell) == blank => Cell::Blank,
            Cell::Free => spare.next().unwrap_or(wanted),
            wanted => wanted,
        });
        Ok(Self { solved: Problem::new(start, goal)?, dice: Dice::new(seed) })
    }

    /// Makes random moves, of which none takes back the one before if there is another.
    fn walk(&mut self, grid: &mut Grid, moves: usize, last: &mut Option<Slide>) {
        let mut blanks: Vec<usize> = grid.holding(Cell::Blank).collect();
        for _ in 0..moves {
            let around =
                |&to: &usize| crate::Move::ALL.map(|step| Some(Slide { from: grid.size().neighbour(to, step)?, to }));
            let mut legal: Vec<Slide> = blanks.iter().flat_map(around).flatten().collect();
            let back = last.map(Slide::undone);
            legal.retain(|&slide| matches!(grid.at(slide.from), Cell::Tile(_)) && Some(slide) != back);
            let Some(slide) = self.dice.take(&mut legal).or(back) else { return };
            grid.slide(slide);
            blanks.iter_mut().filter(|blank| **blank == slide.to).for_each(|blank| *blank = slide.from);
            *last = Some(slide);
        }
    }

    fn unsolved(&mut self, mut draw: impl FnMut(&mut Self) -> Grid) -> Grid {
        (1..MAX_TRIES).fold(draw(self), |grid, _| if grid.meets(&self.solved.goal) { draw(self) } else { grid })
    }

    /// The board after a random walk of this many moves from the goal.
    pub fn walked(&mut self, moves: usize) -> Grid {
        self.unsolved(|own| {
            let mut grid = own.solved.start.clone();
            own.walk(&mut grid, moves, &mut None);
            grid
        })
    }

    /// A board in which all tiles that can take each other's places are shuffled.
    pub fn shuffled(&mut self) -> Grid {
        self.unsolved(|own| {
            let (mut grid, moves) = (own.solved.start.clone(), MIXING_MOVES * own.solved.start.size().cells());
            let moves = moves + own.dice.below(moves);
            own.walk(&mut grid, moves, &mut None);
            for orbit in orbits_of(&grid).into_iter().filter(|orbit| orbit.len() > 1) {
                let mut cells: Vec<Cell> = grid.cells().collect();
                (1..orbit.len()).rev().for_each(|last| cells.swap(orbit[last], orbit[own.dice.below(last + 1)]));
                // One more swap mends the parity. On a ring neither will do, and the walk has turned it.
                for _ in 0..2 {
                    let problem =
                        Problem { start: Grid::of(grid.size(), cells.iter().copied()), goal: own.solved.goal.clone() };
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

    /// A board whose shortest solution has exactly `distance` moves. The `solver`'s time limit, or else half a
    /// minute, is for the whole attempt.
    ///
    /// # Errors
    /// If none was found within the solver's limits.
    pub fn at_distance(&mut self, distance: usize, solver: &Solver) -> Result<Grid, ScrambleError> {
        let budget = solver.limits().budget(solver.limits().time.or(Some(DEFAULT_TIME)));
        let (mut problem, mut reached, mut last) = (self.solved.clone(), 0, None);
        while reached < distance {
            budget.check().map_err(ScrambleError::NotFound)?;
            // A move changes the distance by one at most, so this cannot go too far.
            self.walk(&mut problem.start, (distance - reached).min(Problem::MAX_CELLS), &mut last);
            let prover = solver.clone().metric(Metric::SingleTile).optimal(true);
            reached = match prover.time_limit(budget.time_left().unwrap_or(Duration::MAX)).solve_general(&problem) {
                Outcome::Stopped(stopped) => return Err(ScrambleError::NotFound(stopped.limit)),
                _ if last.is_none() => return Err(ScrambleError::TooFar { most: 0 }),
                outcome => outcome.solution().map_or(0, crate::Solution::length),
            };
        }
        Ok(problem.start)
    }
}
