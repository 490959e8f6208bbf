//! Running a textbook algorithm, and saying truly what its result proves.

use std::time::Duration;

use super::meter::Meter;
use super::recorder::Recorder;
use super::space::Space;
use super::state::State;
use super::trace::Trace;
use super::tree::Tree;
use super::weight::Weight;
use super::{Algorithm, astar, bfs, bidirectional, dfs, greedy, idastar, iddfs};
use crate::lab::heuristics::{Heuristic, Manhattan, Zero};
use crate::limits::{Cancel, Counts, Limit, Limits, Stats};
use crate::puzzle::{Board, Metric, Unsolvable};
use crate::report::{Outcome, Solution, SolveError, Stopped};
use crate::sys::Instant;

/// The depth-first searches recurse, and a deeper path could overflow the stack.
const MAX_PATH: u64 = 3000;
/// The other searches number their nodes in 32 bits.
const MAX_STORED: u64 = 1 << 30;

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
    limits: Limits,
}

impl Lab {
    /// No limit is set but on memory, at 1 GiB.
    pub fn new(algorithm: Algorithm) -> Self {
        Self { algorithm, weight: Weight::ONE, depth_limit: None, limits: Limits::default() }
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

    /// Solves one board. The `heuristic` must be one for this `goal`.
    ///
    /// # Errors
    /// If the boards differ in size.
    pub fn solve(
        &self,
        start: &Board,
        goal: &Board,
        heuristic: &(impl Heuristic + ?Sized),
    ) -> Result<Outcome, SolveError> {
        self.run(start, goal, heuristic, None)
    }

    /// As [`solve`](Self::solve), recording the first `steps` expansions. Each step has its own copy of
    /// the lists, so memory grows with the square of `steps`.
    ///
    /// # Errors
    /// If the boards differ in size.
    pub fn trace(
        &self,
        start: &Board,
        goal: &Board,
        heuristic: &(impl Heuristic + ?Sized),
        steps: usize,
    ) -> Result<Trace, SolveError> {
        SolveError::check_sizes(start, goal)?;
        let informed = self.algorithm.is_informed();
        let roots = [(start, if informed { heuristic.value(start.tiles()) } else { 0.0 }), (goal, 0.0)];
        let roots = &roots[..if self.algorithm == Algorithm::Bidirectional { 2 } else { 1 }];
        let mut recorder = Recorder::new(self.algorithm, self.weight_used(), steps, roots);
        let outcome = self.run(start, goal, heuristic, Some(&mut recorder))?;
        Ok(if informed { recorder.finish(outcome, heuristic) } else { recorder.finish(outcome, &Zero) })
    }

    fn run(
        &self,
        start: &Board,
        goal: &Board,
        heuristic: &(impl Heuristic + ?Sized),
        recorder: Option<&mut Recorder>,
    ) -> Result<Outcome, SolveError> {
        SolveError::check_sizes(start, goal)?;
        if let Some(unsolvable) = Unsolvable::between(start, goal) {
            return Ok(Outcome::Unsolvable(unsolvable));
        }
        Ok(if self.algorithm.is_informed() {
            self.search_packed(start, goal, heuristic, recorder)
        } else {
            self.search_packed(start, goal, &Zero, recorder)
        })
    }

    /// Searches with the smallest kind of state that holds the board.
    fn search_packed<H: Heuristic + ?Sized>(
        &self,
        start: &Board,
        goal: &Board,
        heuristic: &H,
        recorder: Option<&mut Recorder>,
    ) -> Outcome {
        match goal.size().cells() {
            ..=16 => self.search::<u64, H>(start, goal, heuristic, recorder),
            17..=25 => self.search::<u128, H>(start, goal, heuristic, recorder),
            _ => self.search::<Box<[u32]>, H>(start, goal, heuristic, recorder),
        }
    }

    fn search<S: State, H: Heuristic + ?Sized>(
        &self,
        start: &Board,
        goal: &Board,
        heuristic: &H,
        recorder: Option<&mut Recorder>,
    ) -> Outcome {
        let began = Instant::now();
        let cells = goal.size().cells();
        let budget = self.limits.budget(self.limits.time);
        let room = budget
            .memory
            .checked_sub(Space::<S, H>::bytes(cells))
            .map(|bytes| bytes / Tree::<S>::bytes_per_node(cells) as u64);
        let max_nodes =
            if matches!(self.algorithm, Algorithm::Iddfs | Algorithm::IdaStar) { MAX_PATH } else { MAX_STORED };
        let mut meter = Meter::new(budget, room.unwrap_or(0).min(max_nodes) as usize, cells, recorder);
        let searched = room.ok_or(Limit::Memory).and_then(|_| {
            let space = &Space::<S, H>::new(start, goal, heuristic);
            match self.algorithm {
                Algorithm::Bfs => bfs::search(space, &mut meter),
                Algorithm::Bidirectional => bidirectional::search(space, &mut meter),
                Algorithm::Iddfs => iddfs::search(space, &mut meter),
                Algorithm::Greedy => greedy::search(space, &mut meter),
                Algorithm::AStar => astar::search(space, self.weight, &mut meter),
                Algorithm::IdaStar => idastar::search(space, self.weight, &mut meter),
                Algorithm::Dfs => dfs::search(space, self.depth_limit, &mut meter),
            }
        });
        let Counts { expanded, generated } = meter.counts;
        let stored = Some(meter.stored as u64);
        let stats = Stats { expanded, generated, stored, iterations: meter.iterations(), time: began.elapsed() };
        let lower_bound = proven_bound(start, goal, self.admitted(start, heuristic, meter.reached));
        match searched {
            Ok(moves) => {
                // Only a heuristic that is wrongly called admissible can put the bound above a solution.
                let lower_bound = if lower_bound > moves.len() { proven_bound(start, goal, 0) } else { lower_bound };
                Outcome::Solved(
                    Solution::replayed(start, goal, Metric::SingleTile, moves, lower_bound, stats)
                        .expect("the search ends at the goal"),
                )
            }
            Err(limit) => Outcome::Stopped(Stopped { limit, lower_bound, is_solvable: true, best: None, stats }),
        }
    }

    fn weight_used(&self) -> Weight {
        if matches!(self.algorithm, Algorithm::AStar | Algorithm::IdaStar) { self.weight } else { Weight::ONE }
    }

    /// What an admissible estimate proves, by itself and by the f that the search has `reached`.
    fn admitted(&self, start: &Board, heuristic: &(impl Heuristic + ?Sized), reached: f64) -> usize {
        if !heuristic.is_admissible() {
            return 0;
        }
        Weight::ONE.lower_bound(heuristic.value(start.tiles())).max(self.weight_used().lower_bound(reached))
    }
}

/// The better of `admitted` and the Manhattan distance.
fn proven_bound(start: &Board, goal: &Board, admitted: usize) -> usize {
    let bound = admitted.max(Manhattan::new(goal).estimate(start.tiles()) as usize);
    // Every solution has the parity of the blank's distance from home.
    bound + (bound + goal.size().distance(start.blank(), goal.blank())) % 2
}
