//! Running a textbook algorithm, and saying truly what its result proves.

use std::sync::Arc;
use std::time::Duration;

use super::exits::Exits;
use super::meter::{Meter, Searched};
use super::recorder::Recorder;
use super::space::Space;
use super::state::State;
use super::ties::Ties;
use super::trace::Trace;
use super::tree::Tree;
use super::weight::Weight;
use super::{Algorithm, astar, bfs, bidirectional, dfs, greedy, idastar, iddfs};
use crate::lab::goal_boards::goal_boards;
use crate::lab::heuristics::{Estimate, Heuristic, Zero};
use crate::limits::{Cancel, Counts, Limit, Limits, Stats};
use crate::puzzle::{Grid, Metric, Move, Obstacle, Position, Problem, Unsolvable};
use crate::report::{Outcome, Solution, SolveError, Stopped};
use crate::sys::Instant;

/// The depth-first searches recurse, and a deeper path could overflow the stack.
const MAX_PATH: u64 = 3000;
/// The other searches number their nodes in 32 bits.
const MAX_STORED: u64 = 1 << 30;
/// A two-way search sets out from every board that meets the goal. Those may have so many cells together.
const MAX_GOAL_CELLS: usize = 1 << 20;
/// A trace lists them all at each of its steps. This allows the 720 of a 3x3 board's first row.
const MAX_TRACED_ROOTS: usize = 1000;

/// Runs one textbook algorithm, on one thread, with any [`Heuristic`].
///
/// ```
/// use jiugong::Board;
/// use jiugong::lab::{Algorithm, Estimate, Lab};
///
/// let (start, goal): (Board, Board) = ("13524678.".parse()?, "46758123.".parse()?);
/// let outcome = Lab::new(Algorithm::AStar).solve(&start, &goal, &*Estimate::Manhattan.for_goal(&goal))?;
/// assert_eq!(outcome.solution().map(|solution| solution.length()), Some(22));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lab {
    algorithm: Algorithm,
    weight: Weight,
    depth_limit: Option<u32>,
    order: [Move; 4],
    ties: Ties,
    limits: Limits,
}

impl Lab {
    /// No limit is set but on memory, at 1 GiB.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            weight: Weight::ONE,
            depth_limit: None,
            order: Move::ALL,
            ties: Ties::default(),
            limits: Limits::default(),
        }
    }

    /// Has A* and IDA* go by g + `weight` * h. The weight is from 0 to 1000. With an admissible
    /// heuristic and a weight above 1, a solution is at most `weight` times as long as its lower bound.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Weight::new(weight), ..self }
    }

    /// Has depth-first search go at most this many moves deep.
    #[must_use]
    pub fn depth_limit(self, moves: u32) -> Self {
        Self { depth_limit: Some(moves), ..self }
    }

    /// Tries the blank's directions in this order. Diagonals and links come after them.
    #[must_use]
    pub fn order(self, order: [Move; 4]) -> Self {
        Self { order, ..self }
    }

    /// Has A* and greedy search break ties this way.
    #[must_use]
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Stops each board after this long.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: Limits { time: Some(limit), ..self.limits }, ..self }
    }

    /// Stops each board after expanding this many nodes.
    #[must_use]
    pub fn node_limit(self, expansions: u64) -> Self {
        Self { limits: Limits { nodes: Some(expansions), ..self.limits }, ..self }
    }

    /// Stops before the stored nodes could take more than this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { limits: Limits { memory: bytes, ..self.limits }, ..self }
    }

    /// Stops within a fraction of a second once `cancel` is set.
    #[must_use]
    pub fn cancel_with(self, cancel: Cancel) -> Self {
        Self { limits: Limits { cancel, ..self.limits }, ..self }
    }

    /// Solves one board of any kind. The `heuristic` must be one for this `goal`.
    ///
    /// # Errors
    /// If the start and the goal do not fit each other.
    pub fn solve(
        &self,
        start: &impl Position,
        goal: &impl Position,
        heuristic: &(impl Heuristic + ?Sized),
    ) -> Result<Outcome, SolveError> {
        let problem = Problem::new(start.to_grid().into_owned(), goal.to_grid().into_owned())?;
        Ok(self.run(&problem, None, heuristic))
    }

    /// As [`solve`](Self::solve), recording the first `steps` expansions. Each step has its own copy of
    /// the lists, so memory grows with the square of `steps`.
    ///
    /// # Errors
    /// If the start and the goal do not fit each other, or a two-way search would set out from too many boards.
    pub fn trace(
        &self,
        start: &impl Position,
        goal: &impl Position,
        heuristic: &(impl Heuristic + ?Sized),
        steps: usize,
    ) -> Result<Trace, SolveError> {
        let problem = Problem::new(start.to_grid().into_owned(), goal.to_grid().into_owned())?;
        let exits = Arc::new(Exits::new(problem.start(), self.order));
        let mut recorder = Recorder::new(self.algorithm, self.weight_used(), self.ties, exits, steps);
        let informed = self.algorithm.is_informed();
        recorder.add_root(problem.start(), if informed { heuristic.value(problem.start().codes()) } else { 0.0 });
        if self.algorithm == Algorithm::Bidirectional {
            for board in goal_boards(&problem, MAX_TRACED_ROOTS).ok_or(SolveError::TooManyRoots(MAX_TRACED_ROOTS))? {
                recorder.add_root(&board, 0.0);
            }
        }
        let outcome = self.run(&problem, Some(&mut recorder), heuristic);
        Ok(if informed { recorder.finish(outcome, heuristic) } else { recorder.finish(outcome, &Zero) })
    }

    fn run(
        &self,
        problem: &Problem,
        recorder: Option<&mut Recorder>,
        heuristic: &(impl Heuristic + ?Sized),
    ) -> Outcome {
        let is_solvable = match problem.solvability() {
            Err(unsolvable) => return Outcome::Unsolvable(unsolvable),
            Ok(is_known) => is_known,
        };
        let mut outcome = if self.algorithm.is_informed() {
            self.search_packed(problem, heuristic, recorder)
        } else {
            self.search_packed(problem, &Zero, recorder)
        };
        if let Outcome::Stopped(stopped) = &mut outcome {
            stopped.is_solvable = is_solvable;
        }
        outcome
    }

    /// Searches with the smallest kind of state that holds the board.
    fn search_packed<H: Heuristic + ?Sized>(
        &self,
        problem: &Problem,
        heuristic: &H,
        recorder: Option<&mut Recorder>,
    ) -> Outcome {
        match problem.start().size().cells() {
            ..=16 => self.search::<u64, H>(problem, heuristic, recorder),
            17..=25 => self.search::<u128, H>(problem, heuristic, recorder),
            _ => self.search::<Box<[u32]>, H>(problem, heuristic, recorder),
        }
    }

    fn search<S: State, H: Heuristic + ?Sized>(
        &self,
        problem: &Problem,
        heuristic: &H,
        recorder: Option<&mut Recorder>,
    ) -> Outcome {
        let began = Instant::now();
        let cells = problem.start().size().cells();
        let budget = self.limits.budget(self.limits.time);
        let room =
            budget.memory.checked_sub(Exits::bytes(cells)).map(|bytes| bytes / Tree::<S>::bytes_per_node(cells) as u64);
        let max_nodes =
            if matches!(self.algorithm, Algorithm::Iddfs | Algorithm::IdaStar) { MAX_PATH } else { MAX_STORED };
        let mut meter = Meter::new(budget, room.unwrap_or(0).min(max_nodes) as usize, cells, recorder);
        let searched = room.ok_or(Limit::Memory).and_then(|_| {
            let exits = &Exits::new(problem.start(), self.order);
            let space = &Space::<S, H>::new(problem, exits, self.algorithm.is_informed(), heuristic);
            match self.algorithm {
                Algorithm::Bfs => bfs::search(space, &mut meter),
                Algorithm::Bidirectional => {
                    let roots = goal_boards(problem, (MAX_GOAL_CELLS / cells).max(1)).ok_or(Limit::Memory)?;
                    bidirectional::search(space, &roots, &mut meter)
                }
                Algorithm::Iddfs => iddfs::search(space, &mut meter),
                Algorithm::Greedy => greedy::search(space, self.ties, &mut meter),
                Algorithm::AStar => astar::search(space, self.weight, self.ties, &mut meter),
                Algorithm::IdaStar => idastar::search(space, self.weight, &mut meter),
                Algorithm::Dfs => dfs::search(space, self.depth_limit, &mut meter),
            }
        });
        let Counts { expanded, generated } = meter.counts;
        let stored = Some(meter.stored as u64);
        let stats = Stats { expanded, generated, stored, iterations: meter.iterations(), time: began.elapsed() };
        outcome(problem, searched, self.admitted(problem.start(), heuristic, meter.reached), stats)
    }

    fn weight_used(&self) -> Weight {
        if matches!(self.algorithm, Algorithm::AStar | Algorithm::IdaStar) { self.weight } else { Weight::ONE }
    }

    /// What an admissible estimate proves, by itself and by the f that the search has `reached`.
    fn admitted(&self, start: &Grid, heuristic: &(impl Heuristic + ?Sized), reached: f64) -> usize {
        if !heuristic.is_admissible() {
            return 0;
        }
        Weight::ONE.lower_bound(heuristic.value(start.codes())).max(self.weight_used().lower_bound(reached))
    }
}

fn outcome(problem: &Problem, searched: Searched, admitted: usize, stats: Stats) -> Outcome {
    let metric = Metric::SingleTile;
    let lower_bound = proven_bound(problem, admitted);
    let slides = match searched {
        Ok(Some(slides)) => slides,
        Ok(None) => return Outcome::Unsolvable(Unsolvable::because(Obstacle::Exhausted)),
        Err(limit) => return Outcome::Stopped(Stopped { limit, lower_bound, is_solvable: true, best: None, stats }),
    };
    // Only a heuristic that is wrongly called admissible can put the bound above a solution.
    let is_too_high = lower_bound > problem.start().total(metric, &slides);
    let lower_bound = if is_too_high { proven_bound(problem, 0) } else { lower_bound };
    let solution = match problem.boards() {
        Some((start, goal)) => {
            let moves = slides.iter().map(|slide| slide.step(start.size())).collect();
            Solution::replayed(start, goal, metric, moves, lower_bound, stats)
        }
        None => Solution::from_slides(problem, metric, slides, lower_bound, stats),
    };
    Outcome::Solved(solution.expect("the search ends at the goal"))
}

/// The better of `admitted` and the Manhattan distance.
fn proven_bound(problem: &Problem, admitted: usize) -> usize {
    let manhattan = Estimate::Manhattan.for_problem(problem).map_or(0, |sum| sum.estimate(problem.start().codes()));
    let bound = admitted.max(manhattan as usize);
    match problem.boards() {
        // Every solution has the parity of the blank's distance from home.
        Some((start, goal)) => bound + (bound + goal.size().distance(start.blank(), goal.blank())) % 2,
        None => bound,
    }
}
