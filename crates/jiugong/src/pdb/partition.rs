//! A division of the tiles into patterns.

use super::Cells;
use crate::puzzle::{Size, Symmetry};

/// The most patterns in a view that the ranked kernel has room for.
pub(crate) const MAX_PARTS: usize = 8;
/// The most views that it reads.
pub(crate) const MAX_VIEWS: usize = 2;

/// Disjoint sets of home cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Partition(Vec<Cells>);

impl Partition {
    /// Empty sets are dropped, and the order of the rest does not matter.
    pub(crate) fn new(parts: impl IntoIterator<Item = Cells>) -> Self {
        let mut parts: Vec<Cells> = parts.into_iter().filter(|part| part.len() > 0).collect();
        parts.sort_unstable();
        Self(parts)
    }

    pub(crate) fn parts(&self) -> &[Cells] {
        &self.0
    }

    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self::new(self.0.iter().map(|part| part.turned(symmetry)))
    }

    pub(crate) fn without(&self, cell: usize) -> Self {
        Self::new(self.0.iter().map(|part| part.without(cell)))
    }

    /// Whether every cell but the blank's home is in exactly one part.
    pub(crate) fn covers(&self, size: Size, blank_home: usize) -> bool {
        let union: Cells = self.0.iter().flat_map(|part| part.iter()).collect();
        let total: usize = self.0.iter().map(|part| part.len()).sum();
        union == Cells::all(size).without(blank_home) && total == size.cells() - 1
    }
}

/// The first `most` different partitions.
pub(crate) fn distinct(partitions: impl IntoIterator<Item = Partition>, most: usize) -> Vec<Partition> {
    let mut kept = Vec::new();
    for partition in partitions {
        if kept.len() < most && !kept.contains(&partition) {
            kept.push(partition);
        }
    }
    kept
}
