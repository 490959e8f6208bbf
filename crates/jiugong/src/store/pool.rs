//! What a solver and its clones keep in memory from board to board.

use std::any::Any;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::set::{SetId, SetKind, TableSet};
use super::table::{Table, TableId, TableSpec};
use crate::puzzle::{Metric, Size};

#[derive(Default)]
pub(super) struct Pool {
    pub(super) sets: FxHashMap<SetId, TableSet>,
    /// With their sizes. A table lives as long as some set or search uses it.
    tables: FxHashMap<TableId, (Weak<dyn Any + Send + Sync>, u64)>,
    /// These are slow to work out, and asked for after every slice of a search.
    specs: FxHashMap<SetId, Arc<[TableSpec]>>,
    /// Whether the cache held each table when last asked.
    pub(super) cached: FxHashMap<TableId, bool>,
    /// Tables for which the system had no memory.
    pub(super) refused: FxHashSet<TableId>,
    pub(super) history: FxHashMap<(Size, Metric), History>,
}

/// The searching done so far on one size, in one metric.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// In nanoseconds that it would have taken without tables.
    pub(super) work: f64,
    pub(super) boards: u64,
    pub(super) told_no_time: bool,
    /// The highest memory limit that has been suggested.
    pub(super) told_memory: u64,
}

impl Pool {
    pub(super) fn specs(&mut self, id: &SetId) -> Arc<[TableSpec]> {
        // Named partitions differ from goal to goal, so there is no end to them.
        if matches!(id.kind, SetKind::Custom(_)) {
            return id.specs();
        }
        Arc::clone(self.specs.entry(id.clone()).or_insert_with(|| id.specs()))
    }

    /// `None` unless all are ready.
    pub(super) fn ready(&self, ids: &[SetId]) -> Option<Vec<TableSet>> {
        ids.iter().map(|id| self.sets.get(id).cloned()).collect()
    }

    pub(super) fn table(&self, id: TableId) -> Option<Table> {
        self.tables.get(&id)?.0.upgrade()
    }

    pub(super) fn add(&mut self, spec: &TableSpec, table: &Table) {
        self.tables.insert(spec.id, (Arc::downgrade(table), spec.cost.bytes));
    }

    pub(super) fn bytes(&self) -> u64 {
        self.tables.values().filter(|(table, _)| table.strong_count() > 0).map(|(_, bytes)| bytes).sum()
    }

    /// Lets go of every set, and so of every table that is not in use.
    pub(super) fn evict(&mut self) {
        self.sets.clear();
        self.tables.retain(|_, (table, _)| table.strong_count() > 0);
    }
}
