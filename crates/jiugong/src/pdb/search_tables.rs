//! Additive pattern databases and an automaton, laid out for the search's inner loop.

use std::sync::Arc;

use super::{Additive, Automaton, IndexTables, MAX_PARTS, MAX_VIEWS, Part};
use crate::puzzle::{Move, Size};

/// Everything that a single-tile search reads, for one size and one home of the blank. The kernel reads it
/// unchecked, so its parts are made to fit each other here and cannot be changed.
pub(crate) struct SearchTables {
    heuristic: Additive,
    automaton: Arc<Automaton>,
    indexes: Arc<IndexTables>,
    slides: Vec<[[u32; 128]; MAX_PARTS]>,
}

impl SearchTables {
    /// `None` if there is no memory.
    pub(crate) fn new(heuristic: Additive, automaton: Arc<Automaton>) -> Option<Self> {
        assert!(heuristic.size == automaton.size() && (1..=MAX_VIEWS).contains(&heuristic.views.len()));
        let indexes =
            IndexTables::shared(heuristic.size, heuristic.views.iter().flatten().map(|part| part.table.layout()))?;
        let view = |parts: &Vec<Part>| {
            std::array::from_fn(|slot| parts.get(slot).map_or([0; 128], |part| slides(heuristic.size, part)))
        };
        Some(Self { slides: heuristic.views.iter().map(view).collect(), heuristic, automaton, indexes })
    }

    pub(crate) fn heuristic(&self) -> &Additive {
        &self.heuristic
    }

    pub(crate) fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    /// These hold the layout of every table.
    pub(crate) fn indexes(&self) -> &IndexTables {
        &self.indexes
    }

    /// For each view, by slot and `Link::SLIDE`. From the low end: a byte for the cell that the tile leaves
    /// and one for the cell that it enters, both in the table's frame, and the length of the table's blocks.
    pub(crate) fn slides(&self) -> &[[[u32; 128]; MAX_PARTS]] {
        &self.slides
    }
}

fn slides(size: Size, part: &Part) -> [u32; 128] {
    let slide = |slide: usize| {
        let from = Some(slide % 32).filter(|&cell| cell < size.cells())?;
        let to = size.neighbour(from, Move::ALL[slide / 32].opposite())?;
        Some(
            u32::from(part.frame[from])
                | u32::from(part.frame[to]) << 8
                | (part.table.layout().block_bytes as u32) << 16,
        )
    };
    std::array::from_fn(|index| slide(index).unwrap_or(0))
}
