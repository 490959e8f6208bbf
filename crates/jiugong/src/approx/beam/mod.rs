//! Beam search: breadth first, but of each level only the boards that score best are kept.
//!
//! The score is learnt ([`features`], `training.rs`). It is no lower bound, so nothing here proves anything.
//!
//! From the top down: [`run`] steers a whole search, and [`pace`] fits it to the budget. [`search`](mod@search) shares
//! each round among the threads. A [`worker`] expands its [`shard`] of a level, by moving one [`cursor`] from node to
//! node and making each one's [`children`]. The [`scorer`] says what each move is worth.

mod children;
mod cursor;
mod cut;
mod features;
mod geometry;
mod model;
mod pace;
mod phase;
mod run;
mod scorer;
mod search;
mod shard;
mod steps;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
#[cfg(any(test, feature = "training"))]
mod visit;
mod worker;

pub(super) use pace::{MOVES_PER_EXPANSION, affordable};
pub(super) use phase::starts_free;

use super::construct::Construction;
use super::instance::Instance;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move};

/// Searches for a solution of at most `max_length` moves, as widely as the budget and `max_width` allow. Returns the
/// steps as far as it got, which `construction` has followed.
pub(super) fn search(
    instance: &Instance,
    construction: &mut Construction,
    metric: Metric,
    max_length: usize,
    max_width: usize,
    budget: Budget,
) -> (Vec<Move>, Counts) {
    let Some(mut pace) = pace::Pace::new(instance.size, metric, construction.manhattan(), max_width, budget) else {
        return (Vec::new(), Counts::default());
    };
    run::run(&model::TRAINED, instance, construction, metric, max_length, &mut pace, &mut ())
}
