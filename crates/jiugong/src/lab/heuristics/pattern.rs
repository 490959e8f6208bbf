//! The engine's additive pattern databases, as a plain heuristic. See [`Additive`] for why they add up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use super::Heuristic;
use crate::pdb::{self, Additive, Descent, MAX_CELLS, Part, Tier};
use crate::puzzle::Board;

pub(super) struct Patterns {
    additive: Additive,
    home_of: Vec<u32>,
    /// By view, part and entry: one more than the value, once it is known. A table holds one bit an
    /// entry, so a whole value takes a walk, and is worth remembering.
    known: Vec<Vec<Vec<AtomicU8>>>,
}

impl Patterns {
    /// `None` for sizes that have no tables, or if there is no memory.
    pub(super) fn new(goal: &Board) -> Option<Self> {
        let (size, blank) = (goal.size(), goal.blank());
        let views = match size.cells() {
            cells if cells > MAX_CELLS || size.is_line() => return None,
            10..=16 => Tier::Medium.views(size, blank),
            // On the smallest boards one table could hold every tile, and leave nothing to search.
            _ => pdb::cut_from_scans(size, blank, 4),
        };
        let build = |pattern| pdb::build(pattern, 1, &|_| true).ok().map(Arc::new);
        let tables: Vec<_> = Additive::patterns(size, blank, &views).into_iter().map(build).collect::<Option<_>>()?;
        let additive = Additive::new(size, blank, &views, &tables);
        let unknown = |bytes: usize| std::iter::repeat_with(AtomicU8::default).take(8 * bytes).collect();
        let known = additive
            .views
            .iter()
            .map(|parts| parts.iter().map(|part| unknown(part.table.bits().len())).collect())
            .collect();
        Some(Self { additive, home_of: goal.cells_by_tile(), known })
    }
}

impl Heuristic for Patterns {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        let homes: Vec<u32> = tiles.iter().map(|&tile| self.home_of[tile as usize]).collect();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        let value = |(part, known): (&Part, &Vec<AtomicU8>)| {
            let known = &known[part.table.index(part.entry(&homes, blank).0)];
            u32::from(known.load(Ordering::Relaxed)).checked_sub(1).unwrap_or_else(|| {
                let value: u32 = Descent::values(vec![part.descent(&homes, blank)]).sum();
                known.store(value as u8 + 1, Ordering::Relaxed);
                value
            })
        };
        self.additive
            .views
            .iter()
            .zip(&self.known)
            .map(|(parts, known)| parts.iter().zip(known).map(value).sum())
            .max()
            .unwrap_or(0)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
