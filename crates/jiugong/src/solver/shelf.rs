//! What a solver keeps in memory from board to board.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Limit;
use super::budget::Budget;
use super::recipe::{Costed, Order, Piece, Recipe, Set};
use crate::engine::{Automaton, Machine};
use crate::puzzle::{Metric, Size};
use crate::slides::SlideTable;
use crate::table::{Atlas, Layout, Table};

#[derive(Default)]
pub(super) struct Shelf {
    contents: Mutex<Contents>,
    /// Held while loading or building, which is done outside `contents` so that searches go on.
    workshop: Mutex<()>,
}

#[derive(Default)]
pub(super) struct Contents {
    recipes: FxHashMap<Order, Arc<Recipe>>,
    pub(super) machines: FxHashMap<Order, Arc<Machine>>,
    /// A piece lives as long as some machine or search uses it.
    pieces: FxHashMap<Piece, (Weak<Made>, u64)>,
    layouts: FxHashMap<(Size, usize), Weak<Layout>>,
    atlases: FxHashMap<(Size, Vec<usize>), Weak<Atlas>>,
    /// Keeps each machine's pieces alive.
    holdings: FxHashMap<Order, Vec<Arc<Made>>>,
    /// Keeps alive the pieces that belong to no machine.
    pub(super) loose: FxHashMap<Piece, Arc<Made>>,
    /// Whether the cache held each piece when last asked.
    pub(super) cached: FxHashMap<Piece, bool>,
    pub(super) ledgers: FxHashMap<(Size, Metric), Ledger>,
    /// Pieces for which the system had no memory.
    pub(super) refused: FxHashSet<Piece>,
}

pub(super) enum Made {
    Table(Arc<Table>),
    Automaton(Arc<Automaton>),
    Slides(Arc<SlideTable>),
}

/// The searching done so far on one size, in one metric.
#[derive(Clone, Copy, Default)]
pub(super) struct Ledger {
    /// In nanoseconds that it would have taken without tables.
    pub(super) work: f64,
    pub(super) boards: u64,
    pub(super) told_no_time: bool,
}

impl Shelf {
    pub(super) fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn enter_workshop(&self, budget: Budget) -> Result<MutexGuard<'_, ()>, Limit> {
        loop {
            match self.workshop.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => budget.pause()?,
            }
        }
    }
}

impl Contents {
    pub(super) fn recipe(&mut self, order: Order) -> Arc<Recipe> {
        // Named partitions differ from goal to goal, so there is no end to them.
        if matches!(order.set, Set::Custom(_)) {
            return Arc::new(Recipe::new(order));
        }
        Arc::clone(self.recipes.entry(order).or_insert_with_key(|order| Arc::new(Recipe::new(order.clone()))))
    }

    pub(super) fn piece(&self, piece: Piece) -> Option<Arc<Made>> {
        self.pieces.get(&piece)?.0.upgrade()
    }

    pub(super) fn add_piece(&mut self, piece: &Costed, made: &Arc<Made>) {
        self.pieces.insert(piece.piece, (Arc::downgrade(made), piece.bytes));
    }

    pub(super) fn add_machine(&mut self, order: Order, machine: Arc<Machine>, pieces: Vec<Arc<Made>>) {
        self.holdings.insert(order.clone(), pieces);
        self.machines.insert(order, machine);
    }

    pub(super) fn layout(&self, size: Size, tiles: usize) -> Option<Arc<Layout>> {
        self.layouts.get(&(size, tiles))?.upgrade()
    }

    pub(super) fn add_layout(&mut self, size: Size, tiles: usize, layout: &Arc<Layout>) {
        self.layouts.insert((size, tiles), Arc::downgrade(layout));
    }

    /// One atlas serves every machine whose tables have these layouts. `None` if there is no memory.
    pub(super) fn atlas(&mut self, size: Size, tables: &[Arc<Table>]) -> Option<Arc<Atlas>> {
        let layouts: BTreeMap<_, _> =
            tables.iter().map(|table| (table.pattern().homes.len(), table.layout())).collect();
        let known = self.atlases.entry((size, layouts.keys().copied().collect())).or_default();
        let atlas = known.upgrade().or_else(|| Atlas::new(&layouts.into_values().collect::<Vec<_>>()).map(Arc::new))?;
        *known = Arc::downgrade(&atlas);
        Some(atlas)
    }

    pub(super) fn held_bytes(&self) -> u64 {
        self.pieces.values().filter(|(made, _)| made.strong_count() > 0).map(|(_, bytes)| bytes).sum()
    }

    /// Lets go of every machine, and so of every piece that is not held elsewhere.
    pub(super) fn clear_machines(&mut self) {
        self.machines.clear();
        self.holdings.clear();
        self.loose.clear();
        self.pieces.retain(|_, (made, _)| made.strong_count() > 0);
    }
}
