//! Drawing a board: any solvable one, one after a walk, or one at a given distance.

use std::marker::PhantomData;
use std::time::Duration;

use super::dice::Dice;
use super::layers::{self, Layers};
use super::pattern::PatternLayers;
use super::{Difficulty, ScrambleError, climb, general, uphill};
use crate::limits::{Budget, Limit};
use crate::puzzle::{Board, Cell, Grid, Metric, Position, Problem, ProblemError, Rules, Unsolvable};
use crate::report::Outcome;
use crate::solver::Solver;

/// For a board at a given distance, unless the solver has a time limit.
const DEFAULT_TIME: Duration = Duration::from_secs(30);
/// Uphill walks serve a general goal if one gets a quarter past the hard distance within this many moves. Seeds depend
/// on it, so it never changes.
const TRIAL_MOVES: u64 = 5000;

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
pub struct Scrambler<P = Board> {
    source: Source,
    dice: Dice,
    /// The goal's. The source has them without their costs, since distances are in moves.
    rules: Rules,
    drawn: PhantomData<P>,
}

#[derive(Debug)]
enum Source {
    /// The `layers` are made when they are first needed.
    Ordinary { goal: Board, layers: Option<Layers> },
    /// The start of `solved` meets its goal. The `tiers` are worked out when they are first needed.
    General { solved: Problem, tiers: Option<Tiers> },
}

/// How boards of each difficulty are found for a general goal.
#[derive(Debug)]
struct Tiers {
    hard: usize,
    /// `None` where uphill walks get far enough, as they do on large boards whose tiles differ.
    layers: Option<PatternLayers>,
}

impl Tiers {
    fn new(solved: &Problem, budget: Budget) -> Result<Self, Limit> {
        let hard = Difficulty::hard_distance(solved.goal.cells().filter(|&cell| cell != Cell::Wall).count());
        let beyond = hard + hard / 4;
        let mut trial = budget;
        trial.nodes = TRIAL_MOVES;
        match uphill::walk(&solved.start, &solved.goal, beyond, &mut Dice::new(0), trial) {
            Ok(_) => return Ok(Self { hard, layers: None }),
            Err(Limit::Nodes) => {}
            Err(limit) => return Err(limit),
        }
        let layers = PatternLayers::new(solved, beyond, budget)?;
        // The last layers have too few boards to choose among.
        let hard = hard.min(layers.depth() - layers.depth() / 8);
        Ok(Self { hard, layers: Some(layers) })
    }
}

impl Scrambler {
    /// A source of boards for `goal`.
    pub fn new(goal: &Board, seed: u64) -> Self {
        let source = Source::Ordinary { goal: goal.clone(), layers: None };
        Self { source, dice: Dice::new(seed), rules: Rules::default(), drawn: PhantomData }
    }
}

impl<P: Position + TryFrom<Grid>> Scrambler<P> {
    /// A source of boards for a goal of either kind, with the tiles of [`Problem::solved`]. Distances are in moves,
    /// whatever those cost.
    ///
    /// # Errors
    /// If the goal is not an ordinary board, and is too large or has no room for a blank.
    pub fn try_new(goal: &P, seed: u64) -> Result<Self, ProblemError> {
        let mut goal = goal.to_grid().into_owned();
        let rules = goal.rules().clone();
        if rules.has_costs() {
            goal = Problem::solved(&goal)?.goal().clone().with_rules(rules.without_costs());
        }
        let source = match goal.as_board() {
            Some(board) if goal.names().is_empty() => Source::Ordinary { goal: board.clone(), layers: None },
            _ => Source::General { solved: Problem::solved(&goal)?, tiers: None },
        };
        Ok(Self { source, dice: Dice::new(seed), rules, drawn: PhantomData })
    }

    /// The board that was drawn, in the type that the goal came in.
    fn like_the_goal(&self, drawn: Grid) -> P {
        P::try_from(drawn.with_rules(self.rules.clone())).ok().expect("what can reach an ordinary board is ordinary")
    }

    /// Any of the boards that can reach the goal. For an ordinary goal, all are equally likely. For any other, all
    /// tiles that can take each other's places are shuffled.
    pub fn uniform(&mut self) -> P {
        let drawn = match &self.source {
            Source::Ordinary { goal, .. } => uniform(goal, &mut self.dice).into(),
            Source::General { solved, .. } => general::shuffled(solved, &mut self.dice),
        };
        self.like_the_goal(drawn)
    }

    /// A board of this difficulty, with the length of its shortest solution. The limits are those of
    /// [`at_distance`](Self::at_distance).
    ///
    /// # Errors
    /// If every board meets the goal, or none was found within the solver's limits.
    pub fn at_difficulty(&mut self, difficulty: Difficulty, solver: &Solver) -> Result<(P, usize), ScrambleError> {
        let (solved, tiers) = match &mut self.source {
            Source::General { solved, tiers } => (solved, tiers),
            Source::Ordinary { goal, .. } => {
                let hard = Difficulty::hard_distance(goal.size().cells());
                let distance = difficulty.distance(hard.min(climb::farthest(goal).unwrap_or(hard)));
                return Ok((self.at_distance(distance, solver)?, distance));
            }
        };
        let budget = budget_of(solver);
        let tiers = match tiers {
            Some(tiers) => tiers,
            None => tiers.insert(Tiers::new(solved, budget).map_err(ScrambleError::NotFound)?),
        };
        // Few boards are far from all of several goals.
        let hard = if solved.goal.has_other_goals() { (2 * tiers.hard).div_ceil(3) } else { tiers.hard };
        let distance = difficulty.distance(hard);
        let drawn = loop {
            let drawn = match &tiers.layers {
                Some(layers) => layers.draw(distance, &mut self.dice)?,
                None => uphill::walk(&solved.start, &solved.goal, distance, &mut self.dice, budget)
                    .map_err(ScrambleError::NotFound)?,
            };
            // That is its distance from the first goal, and another may be nearer.
            if !solved.goal.has_other_goals() || proven_distance(&drawn, solved.goal(), solver, budget)? == distance {
                break drawn;
            }
            budget.check().map_err(ScrambleError::NotFound)?;
        };
        Ok((self.like_the_goal(drawn), distance))
    }

    /// A board whose shortest solution has exactly `distance` moves. For an ordinary goal of up to 10 cells, all such
    /// boards are equally likely; otherwise it is found by walking away from the goal. The `solver`'s time limit, or
    /// else half a minute, is for the whole attempt.
    ///
    /// # Errors
    /// If there is no such board, or none was found within the solver's limits.
    pub fn at_distance(&mut self, distance: usize, solver: &Solver) -> Result<P, ScrambleError> {
        let budget = budget_of(solver);
        let dice = &mut self.dice;
        let drawn = match &mut self.source {
            Source::Ordinary { goal, layers } if goal.size().cells() <= layers::MAX_CELLS => {
                layers.get_or_insert_with(|| Layers::new(goal)).draw(distance, dice)?.into()
            }
            Source::Ordinary { goal, .. } => {
                let measure = |board: &Board| proven_distance(board, goal, solver, budget);
                climb::to_distance(goal, distance, dice, &measure, budget)?
            }
            Source::General { solved, .. } => {
                let measure = |grid: &Grid| proven_distance(grid, solved.goal(), solver, budget);
                general::at_distance(solved, distance, dice, &measure, budget)?
            }
        };
        Ok(self.like_the_goal(drawn))
    }
}

/// The solver's node limit is for each search that measures a board, not for the walks.
fn budget_of(solver: &Solver) -> Budget<'_> {
    let mut budget = solver.limits().budget(solver.limits().time.or(Some(DEFAULT_TIME)));
    budget.nodes = u64::MAX;
    budget
}

fn proven_distance<P: Position>(start: &P, goal: &P, solver: &Solver, budget: Budget) -> Result<usize, ScrambleError> {
    let time_limit = budget.time_left().unwrap_or(Duration::MAX);
    let prover = solver.clone().metric(Metric::SingleTile).optimal(true).time_limit(time_limit);
    match prover.solve(start, goal) {
        Ok(Outcome::Solved(solution)) => Ok(solution.length()),
        Ok(Outcome::Stopped(stopped)) => Err(ScrambleError::NotFound(stopped.limit)),
        Ok(Outcome::Unsolvable(_)) => unreachable!("the board was reached from the goal"),
        Err(_) => Err(ScrambleError::UnfitTables),
    }
}

fn uniform(goal: &Board, dice: &mut Dice) -> Board {
    let size = goal.size();
    let mut tiles = goal.tiles().to_vec();
    if size.is_line() {
        tiles.remove(goal.blank());
        tiles.insert(dice.below(size.cells()), 0);
        return Board::from_permutation(size, tiles);
    }
    for last in (1..tiles.len()).rev() {
        tiles.swap(last, dice.below(last + 1));
    }
    let board = Board::from_permutation(size, tiles);
    if Unsolvable::can_reach(&board, goal) {
        return board;
    }
    // Swapping two tiles pairs each unsolvable board with one solvable board, which keeps the odds even.
    board.with_tiles_swapped(1, 2)
}
