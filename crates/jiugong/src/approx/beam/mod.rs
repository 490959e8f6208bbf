//! Beam search: breadth first, but of each level only the boards that score best are kept.
//!
//! The score is learnt ([`features`], `training.rs`). It is no lower bound, so nothing here proves anything.

mod brood;
mod cursor;
mod features;
mod model;
mod pace;
mod phase;
mod run;
mod scorer;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
#[cfg(any(test, feature = "training"))]
mod visit;
mod worker;

pub(super) use pace::{MOVES_PER_EXPANSION, affordable};
pub(super) use run::starts_free;

use super::construct::Builder;
use super::instance::Instance;
use crate::limits::{Budget, Counts};
use crate::puzzle::{Metric, Move};

/// Searches for a solution of at most `most` moves, as widely as the budget and `widest` allow. Returns the steps as
/// far as it got, which `builder` has followed.
pub(super) fn search(
    instance: &Instance,
    builder: &mut Builder,
    (metric, most): (Metric, usize),
    widest: usize,
    budget: Budget,
) -> (Vec<Move>, Counts) {
    pace::Pace::new(instance.size, metric, builder.manhattan(), widest, budget)
        .map_or_else(Default::default, |mut pace| {
            (run::run(&model::TRAINED, instance, builder, (metric, most), &mut pace, &mut ()), pace.counts)
        })
}
