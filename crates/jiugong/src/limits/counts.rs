//! Counting nodes.

use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Iteration {
    /// The length of solution that was looked for.
    pub bound: usize,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// Children made.
    pub generated: u64,
    /// What [`f`](Self::f) has beyond `bound`.
    #[serde(skip)]
    billionths: u32,
}

const BILLION: u64 = 1_000_000_000;

/// Its `bound` is [`Iteration::f`], and is written as a whole number where it is one.
impl Serialize for Iteration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Iteration", 3)?;
        if self.billionths == 0 {
            fields.serialize_field("bound", &self.bound)?;
        } else {
            fields.serialize_field("bound", &self.f())?;
        }
        fields.serialize_field("expanded", &self.expanded)?;
        fields.serialize_field("generated", &self.generated)?;
        fields.end()
    }
}

impl Iteration {
    pub(crate) fn new(bound: usize, Counts { expanded, generated }: Counts) -> Self {
        Self { bound, expanded, generated, billionths: 0 }
    }

    pub(crate) fn at_f(f: f64, counts: Counts) -> Self {
        let billionths = (f * BILLION as f64).round() as u64;
        Self { billionths: (billionths % BILLION) as u32, ..Self::new((billionths / BILLION) as usize, counts) }
    }

    /// The bound on f. It is `bound`, unless a textbook search has a heuristic or a weight with fractions.
    pub fn f(&self) -> f64 {
        (self.bound as f64 * BILLION as f64 + f64::from(self.billionths)) / BILLION as f64
    }

    /// Adds the work done at `bound` to a search's list.
    pub(crate) fn count(iterations: &mut Vec<Self>, bound: usize, counts: Counts) {
        match iterations.last_mut() {
            Some(last) if last.bound == bound => {
                last.expanded += counts.expanded;
                last.generated += counts.generated;
            }
            _ => iterations.push(Self::new(bound, counts)),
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
    /// Time spent searching, without building or loading tables. It is zero where a table of true distances gave the
    /// answer, which takes less than a microsecond.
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
