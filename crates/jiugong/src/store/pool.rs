//! What a solver and its clones keep in memory from board to board.

use std::any::Any;
use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::level::Level;
use super::set::{SetId, SetKind, TableSet};
use super::table::{Table, TableId, TableSpec};
use crate::puzzle::{Metric, Size};

/// General goals are without number, so after this many, all are forgotten.
const MAX_GENERAL_GOALS: usize = 32;

/// The boards that can use the same tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Ordinary(Size, Metric),
    /// With a hash of the goal and the metric.
    General(u64),
}

#[derive(Default)]
pub(super) struct Pool {
    pub(super) sets: FxHashMap<SetId, TableSet>,
    tables: FxHashMap<TableId, WeakTable>,
    /// These are slow to work out, and asked for after every slice of a search.
    specs: FxHashMap<SetId, Arc<[TableSpec]>>,
    /// Whether the cache held each table when last asked.
    pub(super) cached: FxHashMap<TableId, bool>,
    /// Tables for which the system had no memory.
    pub(super) refused: FxHashSet<TableId>,
    history: FxHashMap<Family, History>,
    /// By the hash of each general goal. These are slow to work out too.
    pub(super) general_levels: FxHashMap<u64, Vec<Level>>,
}

/// A table, for as long as some set or search uses it.
struct WeakTable {
    table: Weak<dyn Any + Send + Sync>,
    bytes: u64,
}

impl WeakTable {
    fn is_alive(&self) -> bool {
        self.table.strong_count() > 0
    }
}

/// The searching done so far on one family.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// In nanoseconds that it would have taken without tables.
    pub(super) work: f64,
    pub(super) boards: u64,
    /// Whether the listener has heard that there was no time to build tables.
    pub(super) told_no_time: bool,
    /// The highest memory limit that has been suggested.
    pub(super) told_memory: u64,
}

impl Pool {
    pub(super) fn specs(&mut self, id: &SetId) -> Arc<[TableSpec]> {
        // Custom partitions and general tables differ from goal to goal, so remembering them could fill the memory.
        if matches!(id.kind, SetKind::Custom(_) | SetKind::General(_)) {
            return id.specs();
        }
        Arc::clone(self.specs.entry(id.clone()).or_insert_with(|| id.specs()))
    }

    pub(super) fn history(&mut self, family: Family) -> &mut History {
        self.history.entry(family).or_default()
    }

    pub(super) fn add_general_goal(&mut self, key: u64, levels: Vec<Level>) {
        if self.general_levels.len() >= MAX_GENERAL_GOALS {
            self.general_levels.clear();
            self.history.retain(|family, _| !matches!(family, Family::General(_)));
            self.sets.retain(|id, _| !matches!(id.kind, SetKind::General(_)));
            self.cached.retain(|id, _| !matches!(id, TableId::General(_)));
            self.tables.retain(|_, table| table.is_alive());
        }
        self.general_levels.insert(key, levels);
    }

    /// `None` unless all are ready.
    pub(super) fn ready(&self, ids: &[SetId]) -> Option<Vec<TableSet>> {
        ids.iter().map(|id| self.sets.get(id).cloned()).collect()
    }

    pub(super) fn table(&self, id: &TableId) -> Option<Table> {
        self.tables.get(id)?.table.upgrade()
    }

    pub(super) fn add(&mut self, spec: &TableSpec, table: &Table) {
        self.tables.insert(spec.id.clone(), WeakTable { table: Arc::downgrade(table), bytes: spec.cost.bytes });
    }

    pub(super) fn bytes(&self) -> u64 {
        self.tables.values().filter(|table| table.is_alive()).map(|table| table.bytes).sum()
    }

    /// Lets go of every set, and so of every table that is not in use.
    pub(super) fn evict(&mut self) {
        self.sets.clear();
        self.tables.retain(|_, table| table.is_alive());
    }
}
