//! Random boards.
//!
//! A seed gives the same boards on every platform and in every release. So every choice here is made by
//! our own arithmetic on the `ChaCha8` stream, and depends on true distances only, never on which of
//! several shortest solutions the solver finds or on how fast it is.

mod climb;
mod dice;
mod layers;

use crate::puzzle::{Board, Unsolvable};
use crate::solver::{Limit, Solver};
use dice::Dice;
use layers::Layers;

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

/// Why no board at the asked-for distance came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// There is none.
    #[error("no board is more than {most} moves from this goal")]
    #[non_exhaustive]
    TooFar {
        /// No board is farther from the goal than this.
        most: usize,
    },
    /// There may be one, but it was not found.
    #[error("no board at that distance was found: {0}")]
    NotFound(Limit),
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
            return climb::to_distance(&self.goal, distance, &mut self.dice, solver);
        }
        self.layers.get_or_insert_with(|| Layers::new(&self.goal)).draw(distance, &mut self.dice)
    }
}
