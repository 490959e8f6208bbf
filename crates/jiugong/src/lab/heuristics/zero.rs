//! No estimate at all. The uninformed searches get this one, and it makes A* a uniform-cost search.

use super::Heuristic;

pub(crate) struct Zero;

impl Heuristic for Zero {
    fn estimate(&self, _: &[u32]) -> u32 {
        0
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn tile_cost(&self, _: u32, _: usize) -> Option<u32> {
        Some(0)
    }
}
