//! Drawing a board: any solvable one, or one at a given distance.

use std::time::Duration;

use super::dice::Dice;
use super::layers::{self, Layers};
use super::{ScrambleError, climb};
use crate::puzzle::{Board, Metric, Unsolvable};
use crate::report::Outcome;
use crate::solver::Solver;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// Draws boards that can reach a goal. A seed gives the same boards on every platform and in every release.
///
/// ```
/// use jiugong::{Goal, Scrambler, Solver};
///
/// let goal = Goal::Standard.board("3x3".parse()?);
/// let solver = Solver::new();
/// let board = Scrambler::new(&goal, 7).at_distance(20, &solver)?;
/// assert_eq!(solver.solve(&board, &goal)?.solution().map(|solution| solution.length()), Some(20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scrambler {
    goal: Board,
    dice: Dice,
    layers: Option<Layers>,
}

impl Scrambler {
    /// A source of boards for `goal`.
    pub fn new(goal: &Board, seed: u64) -> Self {
        Self { goal: goal.clone(), dice: Dice::new(seed), layers: None }
    }

    /// Any of the boards that can reach the goal, all equally likely.
    pub fn uniform(&mut self) -> Board {
        let (size, mut tiles) = (self.goal.size(), self.goal.tiles().to_vec());
        if size.is_line() {
            tiles.remove(self.goal.blank());
            tiles.insert(self.dice.below(size.cells()), 0);
            return Board::from_permutation(size, tiles);
        }
        for last in (1..tiles.len()).rev() {
            tiles.swap(last, self.dice.below(last + 1));
        }
        let board = Board::from_permutation(size, tiles);
        if Unsolvable::can_reach(&board, &self.goal) {
            return board;
        }
        // Swapping two tiles pairs each unsolvable board with one solvable board, which keeps the odds even.
        Board::from_permutation(
            size,
            board.tiles().iter().map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile }).collect(),
        )
    }

    /// A board whose shortest solution has exactly `distance` moves. Up to 10 cells, all such boards
    /// are equally likely; beyond, it is found by walking away from the goal. The `solver`'s time limit,
    /// or else half a minute, is for the whole attempt.
    ///
    /// # Errors
    /// If there is no such board, or none was found within the solver's limits.
    pub fn at_distance(&mut self, distance: usize, solver: &Solver) -> Result<Board, ScrambleError> {
        if self.goal.size().cells() > layers::MAX_CELLS {
            let budget = solver.limits().budget(solver.limits().time.or(Some(DEFAULT_TIME)));
            let measure = |board: &Board| {
                let prover = solver.clone().metric(Metric::SingleTile).optimal(true);
                match prover.time_limit(budget.time_left().unwrap_or(Duration::MAX)).solve(board, &self.goal) {
                    Ok(Outcome::Solved(solution)) => Ok(solution.length()),
                    Ok(Outcome::Stopped(stopped)) => Err(ScrambleError::NotFound(stopped.limit)),
                    Ok(Outcome::Unsolvable(_) | Outcome::Barred(_)) => {
                        unreachable!("the board was reached from the goal")
                    }
                    Err(_) => Err(ScrambleError::UnfitTables),
                }
            };
            return climb::to_distance(&self.goal, distance, &mut self.dice, &measure, budget);
        }
        self.layers.get_or_insert_with(|| Layers::new(&self.goal)).draw(distance, &mut self.dice)
    }
}
