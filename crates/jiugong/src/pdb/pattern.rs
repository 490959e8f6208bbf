//! A pattern: the tiles that one table is about.

use std::fmt;

use super::cells::Cells;
use super::geometry::Geometry;
use crate::puzzle::{Size, Symmetry};

/// The homes of a few tiles, and the region in which the blank must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub(crate) size: Size,
    pub(crate) homes: Cells,
    /// The first cell of the blank's region, which stands for all of it.
    pub(crate) blank: usize,
}

impl Pattern {
    /// The one pattern that stands for all turns and flips of this one, so that they share a table,
    /// and the symmetry that leads to it.
    pub(crate) fn canonical(size: Size, homes: Cells, blank_home: usize) -> (Self, Symmetry) {
        let geometry = Geometry::new(size);
        let turned = |symmetry: Symmetry| {
            let homes = homes.turned(symmetry);
            let blank = geometry.region(homes, symmetry.apply(blank_home)).0.trailing_zeros() as usize;
            (Self { size, homes, blank }, symmetry)
        };
        Symmetry::all(size).map(turned).min_by_key(|&(pattern, _)| pattern).expect("the identity is a symmetry")
    }
}

/// The table's name in the cache, such as `4x4-tiles-1.2.3-blank-0`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let homes: Vec<String> = self.homes.iter().map(|cell| cell.to_string()).collect();
        write!(f, "{}-tiles-{}-blank-{}", self.size, homes.join("."), self.blank)
    }
}
