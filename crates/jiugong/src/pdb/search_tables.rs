//! Additive pattern databases and an automaton, laid out for the search's inner loop.

use std::sync::Arc;

use super::{Additive, Automaton, IndexTables, Link, MAX_PARTS, MAX_VIEWS, Part, Walker};
use crate::puzzle::{Move, Size};

/// The values that the bits of [`Link::SLIDE`] can take: a cell of the blank, and the move that brought it there.
const SLIDES: usize = Link::SLIDE as usize + 1;

/// Everything that a single-tile search reads, for one size and one home of the blank. The kernel reads it
/// unchecked, so its parts are made to fit each other here and cannot be changed.
pub(crate) struct SearchTables {
    heuristic: Additive,
    automaton: Arc<Automaton>,
    indexes: Arc<IndexTables>,
    slides: Vec<[[u32; SLIDES]; MAX_PARTS]>,
    walker: Option<Arc<Walker>>,
}

impl SearchTables {
    /// `None` if there is no memory.
    pub(crate) fn new(heuristic: Additive, automaton: Arc<Automaton>) -> Option<Self> {
        assert!(heuristic.size == automaton.size() && (1..=MAX_VIEWS).contains(&heuristic.views.len()));
        let layouts = heuristic.views.iter().flatten().map(|part| part.table.layout());
        let indexes = IndexTables::shared(heuristic.size, layouts)?;
        let mut slides = vec![[[0; SLIDES]; MAX_PARTS]; heuristic.views.len()];
        for (slots, parts) in slides.iter_mut().zip(&heuristic.views) {
            for (slot, part) in slots.iter_mut().zip(parts) {
                *slot = slides_of(heuristic.size, part);
            }
        }
        let walker = Walker::new(&heuristic).map(Arc::new);
        Some(Self { heuristic, automaton, indexes, slides, walker })
    }

    /// `None` unless the tables hold true distances.
    pub(crate) fn walker(&self) -> Option<&Arc<Walker>> {
        self.walker.as_ref()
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
    pub(crate) fn slides(&self) -> &[[[u32; SLIDES]; MAX_PARTS]] {
        &self.slides
    }
}

/// One slot of [`SearchTables::slides`]. Slides that would leave the board are 0.
fn slides_of(size: Size, part: &Part) -> [u32; SLIDES] {
    let block_bytes = part.table.layout().block_bytes as u32;
    let mut slides = [0; SLIDES];
    for (step, by_cell) in Move::ALL.into_iter().zip(slides.chunks_mut(Link::BLANK as usize + 1)) {
        for (from, slide) in by_cell.iter_mut().enumerate().take(size.cells()) {
            if let Some(to) = size.neighbour(from, step.opposite()) {
                *slide = u32::from(part.frame[from]) | u32::from(part.frame[to]) << 8 | block_bytes << 16;
            }
        }
    }
    slides
}
