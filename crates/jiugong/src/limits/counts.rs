//! Counting nodes.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The nodes of some work. A checkpoint holds them as a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub(crate) struct Counts {
    /// Nodes whose children were made.
    pub(crate) expanded: u64,
    /// Children made, whether or not they were then cut off.
    pub(crate) generated: u64,
}

impl From<(u64, u64)> for Counts {
    fn from((expanded, generated): (u64, u64)) -> Self {
        Self { expanded, generated }
    }
}

impl From<Counts> for (u64, u64) {
    fn from(counts: Counts) -> Self {
        (counts.expanded, counts.generated)
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { expanded: self.expanded + other.expanded, generated: self.generated + other.generated }
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { expanded: self.expanded - other.expanded, generated: self.generated - other.generated }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The work done while the proven lower bound stood at one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// The length of solution that was looked for.
    pub bound: usize,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// Children made.
    pub generated: u64,
}

impl Iteration {
    /// Adds the work done at `bound` to a search's list.
    pub(crate) fn count(iterations: &mut Vec<Self>, bound: usize, Counts { expanded, generated }: Counts) {
        match iterations.last_mut() {
            Some(last) if last.bound == bound => {
                last.expanded += expanded;
                last.generated += generated;
            }
            _ => iterations.push(Self { bound, expanded, generated }),
        }
    }

    pub(crate) fn total(iterations: &[Self]) -> Counts {
        Counts {
            expanded: iterations.iter().map(|iteration| iteration.expanded).sum(),
            generated: iterations.iter().map(|iteration| iteration.generated).sum(),
        }
    }
}

/// The work of one search, with that of earlier runs if it was resumed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose children were made.
    pub expanded: u64,
    /// Children made, whether or not they were then cut off.
    pub generated: u64,
    /// The most nodes held at once. Only the textbook algorithms count this.
    pub stored: Option<u64>,
    /// The counts bound by bound, where the search is iterative. The rest went to shortening a solution.
    pub iterations: Vec<Iteration>,
    /// Time spent searching, without building or loading tables.
    pub time: Duration,
}

impl Stats {
    /// `other` is the work done outside the iterations.
    pub(crate) fn new(iterations: Vec<Iteration>, other: Counts, time: Duration) -> Self {
        let Counts { expanded, generated } = Iteration::total(&iterations) + other;
        Self { expanded, generated, stored: None, iterations, time }
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts { expanded: self.expanded, generated: self.generated }
    }
}
