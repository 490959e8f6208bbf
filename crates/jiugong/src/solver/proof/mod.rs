//! A search that raises a proven lower bound until it meets a solution, in either metric.

mod slides;
mod steps;

use std::time::Duration;

pub(super) use slides::{SlideProof, prepare_slides};
pub(super) use steps::StepProof;

use super::{Budget, Limit};
use crate::engine::{Iteration, Snapshot};
use crate::puzzle::Move;

pub(super) trait Proof {
    /// Gets the tables that it needs to begin.
    fn equip(&mut self, budget: Budget) -> Result<(), Limit>;

    /// Gets larger tables, if they would pay with this many expansions to come.
    fn reconsider(&mut self, expansions: u64, budget: Budget);

    /// Expands at most `expansions` nodes, and returns a shortest solution if it finds one.
    fn advance(&mut self, expansions: u64) -> Option<Vec<Move>>;

    fn lower_bound(&mut self) -> usize;

    fn iterations(&self) -> &[Iteration];

    /// Spent searching in this run, without getting tables.
    fn time(&self) -> Duration;

    /// A guess at the expansions that it will take from here to raise the bound to at least `length`.
    fn expected(&self, length: usize) -> Option<u64>;

    /// `None` where there is nothing new to save.
    fn snapshot(&self) -> Option<Snapshot> {
        None
    }
}
