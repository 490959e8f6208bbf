//! A heuristic and an automaton, laid out for the search's inner loop.

use std::sync::Arc;

use super::automaton::Automaton;
use crate::heuristic::{Additive, MAX_PARTS, MAX_VIEWS, Part};
use crate::puzzle::{Move, Size};
use crate::table::Atlas;

/// Everything that a search reads, for one size and one home of the blank.
pub(crate) struct Machine {
    pub(crate) heuristic: Additive,
    pub(super) automaton: Arc<Automaton>,
    /// Holds the layout of every table.
    pub(super) atlas: Arc<Atlas>,
    /// For each view, by slot and `Link::SLIDE`. From the low end: a byte for the cell that the tile leaves
    /// and one for the cell that it enters, both in the table's frame, and the length of the table's blocks.
    pub(super) slides: Vec<[[u32; 128]; MAX_PARTS]>,
}

impl Machine {
    pub(crate) fn new(heuristic: Additive, automaton: Arc<Automaton>, atlas: Arc<Atlas>) -> Self {
        assert!(heuristic.size == automaton.size && heuristic.views.len() <= MAX_VIEWS);
        assert!(heuristic.views.iter().flatten().all(|part| atlas.serves(&part.table)));
        let view = |parts: &Vec<Part>| {
            std::array::from_fn(|slot| parts.get(slot).map_or([0; 128], |part| slides(heuristic.size, part)))
        };
        Self { slides: heuristic.views.iter().map(view).collect(), heuristic, automaton, atlas }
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
