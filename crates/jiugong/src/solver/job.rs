//! One board's request, and the outcomes that need no search.

use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, Progress, Saved};
use super::proof::{SlideProof, StepProof};
use super::pursuit::Pursuit;
use super::{Cancel, Event, Outcome, Solution, SolveError, Solver, Stats};
use crate::engine::Walker;
use crate::puzzle::{Board, Metric, Move, Size, Unsolvable};

/// For a board that is not always solved shortest.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

fn is_always_shortest(size: Size) -> bool {
    size.cells() <= 12 || (size.width(), size.height()) == (4, 4)
}

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) solver: &'a Solver,
    pub(super) start: &'a Board,
    pub(super) goal: &'a Board,
    pub(super) metric: Metric,
    /// Whether only a proven solution is an answer. If not, there is a time limit.
    pub(super) insists: bool,
    /// What the caller knows already: a solution, and a length that none is below.
    pub(super) known: Option<&'a [Move]>,
    pub(super) floor: usize,
    pub(super) threads: usize,
    pub(super) time_limit: Option<Duration>,
    /// Boards of the batch that come after this one.
    pub(super) boards_after: usize,
    pub(super) abandoned: Option<&'a Cancel>,
    /// With this board's place in it.
    pub(super) checkpoint: Option<(&'a Checkpoint<'a>, usize)>,
}

impl<'a> Job<'a> {
    pub(super) fn alone(solver: &'a Solver, start: &'a Board, goal: &'a Board) -> Self {
        let insists = solver.optimal || solver.time_limit.is_none() && is_always_shortest(goal.size());
        Self {
            solver,
            start,
            goal,
            metric: solver.metric,
            insists,
            known: None,
            floor: 0,
            time_limit: solver.time_limit.or((!insists).then_some(DEFAULT_TIME)),
            threads: solver.threads,
            boards_after: 0,
            abandoned: None,
            checkpoint: None,
        }
    }

    /// `exact` carries a table of true distances from one board to the next, which then takes no lock.
    pub(super) fn run(self, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        let (start, goal) = (self.start, self.goal);
        SolveError::check_sizes(start, goal)?;
        if let Some(unsolvable) = Unsolvable::between(start, goal) {
            return Ok(Outcome::Unsolvable(unsolvable));
        }
        if self.metric == Metric::MultiTile {
            let job = Self { checkpoint: None, ..self };
            return Ok(Pursuit::new(job, SlideProof::new(job), Progress::default()).finish());
        }
        let earlier = match self.checkpoint.and_then(|(checkpoint, index)| checkpoint.saved(index)) {
            Some(Saved::Solved(solution)) => return Ok(Outcome::Solved(solution)),
            Some(Saved::Searching(progress)) => Some(progress),
            None => None,
        };
        let outcome = match exact.as_ref().and_then(|walker| self.descend(walker)) {
            Some(outcome) => outcome,
            None => self.search(earlier.unwrap_or_default(), exact)?,
        };
        if let Some(solution) = outcome.solution().filter(|solution| solution.is_optimal()) {
            self.save(|| Saved::Solved(solution.clone()));
        }
        Ok(outcome)
    }

    fn search(self, earlier: Progress, exact: &mut Option<Walker>) -> Result<Outcome, SolveError> {
        if let Some(solution) =
            self.time_limit.filter(|_| !self.insists).and_then(|limit| earlier.settled(self.start, self.goal, limit))
        {
            return Ok(Outcome::Solved(solution));
        }
        let mut pursuit = Pursuit::new(self, StepProof::new(self, earlier.search.clone())?, earlier);
        pursuit.equip();
        *exact = pursuit.proof.walker();
        Ok(exact.as_ref().and_then(|walker| self.descend(walker)).unwrap_or_else(|| pursuit.finish()))
    }

    /// `None` unless the walker knows the true distances to this goal.
    fn descend(&self, walker: &Walker) -> Option<Outcome> {
        let began = Instant::now();
        let (moves, iteration) = walker.descend(self.start, self.goal)?;
        if self.solver.node_limit.is_some_and(|limit| iteration.expanded > limit) {
            return None;
        }
        let stats = Stats::new(vec![iteration], [0; 2], began.elapsed());
        Some(Outcome::Solved(self.solution(moves, iteration.bound, stats)))
    }

    pub(super) fn solution(&self, moves: Vec<Move>, lower_bound: usize, stats: Stats) -> Solution {
        Solution::replayed(self.start, self.goal, self.metric, moves, lower_bound, stats)
            .expect("the search ends at the goal")
    }

    pub(super) fn save(&self, saved: impl FnOnce() -> Saved) {
        if let Some((checkpoint, index)) = self.checkpoint {
            checkpoint.update(index, saved());
            self.flush();
        }
    }

    pub(super) fn flush(&self) {
        if let Some(Err(error)) = self.checkpoint.map(|(checkpoint, _)| checkpoint.save_if_due()) {
            self.solver.tell(&Event::NotSaved { error: &error });
        }
    }
}
