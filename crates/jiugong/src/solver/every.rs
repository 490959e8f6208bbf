//! Every shortest solution of one board.

use std::fmt;

use super::job::Job;
use super::proof::{Proof, SlideProof};
use super::upgrade::{Outfit, Outlook};
use super::{Budget, Limit, Outcome, Solution, SolveError, Solver};
use crate::engine::Listing;
use crate::puzzle::{Board, Metric, Move};
use crate::slides::Pass;

/// The limits are looked at after this many expansions.
const SLICE: u64 = 1 << 14;
/// A listing costs about this many times the search for one solution.
const DEARER: u64 = 8;
/// What a solution that waits to be sorted takes besides its moves.
const BYTES_PER_WAITING: usize = 64;

/// Yields each shortest solution once, in alphabetical order, or the limit that ended the listing early.
/// See [`Solver::all_shortest`].
pub struct AllShortest<'a> {
    outcome: Outcome,
    source: Source,
    budget: Budget<'a>,
    nodes_left: u64,
    memory: u64,
}

enum Source {
    /// Finds them in order.
    Steps(Listing),
    /// Finds them in any order, so all are found before the first is yielded.
    Slides(Box<dyn Pass>),
    Found(std::vec::IntoIter<Vec<Move>>),
    Stopped(Limit),
}

impl<'a> AllShortest<'a> {
    pub(super) fn new(solver: &'a Solver, start: &Board, goal: &Board) -> Result<Self, SolveError> {
        let job = Job { insists: true, time_limit: solver.time_limit, ..Job::alone(solver, start, goal) };
        let budget = Budget::new(&solver.cancel, job.time_limit);
        let outcome = job.run(&mut None)?;
        let (source, expanded) = match &outcome {
            Outcome::Solved(solution) => (Source::new(job, solution, budget)?, solution.stats().expanded),
            Outcome::Stopped(stopped) => (Source::Stopped(stopped.limit), 0),
            Outcome::Unsolvable(_) => (Source::none(), 0),
        };
        let nodes_left = solver.node_limit.map_or(u64::MAX, |limit| limit.saturating_sub(expanded));
        Ok(Self { outcome, source, budget, nodes_left, memory: solver.memory / 2 })
    }

    /// What [`Solver::solve`] answers when a proof is insisted on.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    fn find(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let (mut waiting, mut bytes) = (Vec::new(), 0);
        loop {
            let (slice, mut counts) = (SLICE.min(self.nodes_left), [0; 2]);
            match &mut self.source {
                Source::Found(found) => return Ok(found.next()),
                Source::Stopped(limit) => return Err(*limit),
                Source::Steps(listing) if listing.is_over() => return Ok(None),
                Source::Slides(pass) if pass.is_over() => {
                    waiting.sort_unstable();
                    self.source = Source::Found(std::mem::take(&mut waiting).into_iter());
                }
                _ if slice == 0 => return Err(Limit::Nodes),
                Source::Steps(listing) => {
                    self.budget.check()?;
                    let found = listing.advance(slice, &mut counts[0]);
                    if found.is_some() {
                        self.nodes_left -= counts[0];
                        return Ok(found);
                    }
                }
                Source::Slides(pass) => {
                    self.budget.check()?;
                    if let Some(moves) = pass.advance(slice, &mut counts) {
                        bytes += (moves.capacity() + BYTES_PER_WAITING) as u64;
                        waiting.push(moves);
                    }
                }
            }
            self.nodes_left -= counts[0];
            if bytes > self.memory {
                return Err(Limit::Memory);
            }
        }
    }
}

impl Source {
    fn none() -> Self {
        Self::Found(Vec::new().into_iter())
    }

    fn new(job: Job, solution: &Solution, budget: Budget) -> Result<Self, SolveError> {
        let (length, expansions) = (solution.length(), solution.stats().expanded.saturating_mul(DEARER));
        if length == 0 {
            return Ok(Self::Found(vec![Vec::new()].into_iter()));
        }
        if job.metric == Metric::MultiTile {
            let mut proof = SlideProof::new(job);
            proof.reconsider(expansions / 2, budget);
            return Ok(Self::Slides(proof.open(length)));
        }
        let mut outfit = Outfit::at_hand(job.solver, job.start, job.goal);
        if let Err(limit) = outfit.fetch(outfit.named_orders()?, budget) {
            return Ok(Self::Stopped(limit));
        }
        outfit.reconsider(Outlook { expansions, boards: 0, threads: 1, bound: length }, budget);
        Ok(Self::Steps(Listing::new(job.start, job.goal, outfit.equipment.forward.as_deref(), length)))
    }
}

impl Iterator for AllShortest<'_> {
    type Item = Result<Vec<Move>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find().inspect_err(|_| self.source = Source::none()).transpose()
    }
}

impl fmt::Debug for AllShortest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortest").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}
