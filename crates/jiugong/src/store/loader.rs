//! Getting sets ready: each table from memory, else from the cache, else by building it.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::pool::{Family, Pool};
use super::set::{SetId, SetKind, TableSet};
use super::table::{Table, TableSpec};
use super::{TableStore, Tables, format};
use crate::limits::{Budget, Limit};
use crate::pdb::{Abandoned, Tier, Walker};
use crate::puzzle::Board;
use crate::report::{Damage, Event, Listener};
use crate::sys::{Instant, lock};

/// A building thread's scratch space, with what the allocator keeps for it.
const BYTES_PER_THREAD: u64 = 20 << 20;

/// A build expected to take longer than this is announced.
const NOTICEABLE_NANOS: u64 = 30_000_000;

/// Another process that is building a table is waited for this many times as long as the build should take, and
/// `EXTRA_WAIT` more. After that it is taken to be suspended.
const BUILD_TIMES_TO_WAIT: u32 = 4;
const EXTRA_WAIT: Duration = Duration::from_secs(1);

/// A solver's tables. Clones share those in memory.
#[derive(Clone, Default)]
pub(crate) struct Store {
    pub(crate) choice: Tables,
    /// For a search that has no memory for move masks. It takes the level below a catalogue.
    pub(crate) skips_catalogue: bool,
    pub(crate) cache: Option<Arc<dyn TableStore>>,
    pool: Arc<Mutex<Pool>>,
    /// Whose turns are taken. Loading and building are done outside the pool's lock, so that searches go on.
    loading: Arc<Mutex<FxHashSet<Option<Family>>>>,
}

/// The right to load or build: the tables of one general goal, or, with `None`, those of any ordinary board.
struct Turn<'a> {
    store: &'a Store,
    family: Option<Family>,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.store.loading).remove(&self.family);
    }
}

/// What it would take to have some sets ready.
#[derive(Clone, Copy, Default)]
pub(super) struct LoadCost {
    pub(super) load_nanos: u64,
    /// On one thread.
    pub(super) build_nanos: u64,
    /// Of the tables that must be built.
    build_bytes: u64,
    /// The most memory in use at once, if nothing else is kept. `u64::MAX` if the system has refused a table's memory.
    pub(super) peak_bytes: u64,
    /// Of the tables that are in memory already.
    ready_bytes: u64,
}

impl Store {
    pub(super) fn pool(&self) -> MutexGuard<'_, Pool> {
        lock(&self.pool)
    }

    /// What the tables in memory take.
    pub(crate) fn bytes(&self) -> u64 {
        self.pool().bytes()
    }

    /// For single-tile moves, if a table of true distances to this goal is in memory and the caller leaves us the choice.
    pub(crate) fn walker(&self, goal: &Board) -> Option<Arc<Walker>> {
        if !Tier::is_exact(goal.size()) || self.choice != Tables::default() {
            return None;
        }
        let id = SetId { size: goal.size(), blank_home: goal.blank(), kind: SetKind::Tier(Tier::Small) };
        self.pool().sets.get(&id)?.fixed_views()?.walker().cloned()
    }

    /// Whether a general goal with this hash has been met.
    pub(crate) fn knows_goal(&self, key: u64) -> bool {
        self.pool().general_levels.contains_key(&key)
    }

    fn cache_for(&self, spec: &TableSpec) -> Option<&dyn TableStore> {
        if spec.is_worth_caching { self.cache.as_deref() } else { None }
    }

    pub(super) fn cost(&self, ids: &[SetId]) -> LoadCost {
        let mut pool = self.pool();
        let specs: Vec<_> = ids.iter().map(|id| pool.specs(id)).collect();
        let mut distinct: Vec<&TableSpec> = Vec::new();
        for spec in specs.iter().flat_map(|specs| specs.iter()) {
            if distinct.iter().all(|other| other.id != spec.id) {
                distinct.push(spec);
            }
        }
        let (ready, missing): (Vec<_>, Vec<_>) = distinct.into_iter().partition(|spec| pool.table(&spec.id).is_some());
        let mut held: u64 = ready.iter().map(|spec| spec.cost.bytes).sum();
        let mut total = LoadCost { ready_bytes: held, peak_bytes: held, ..LoadCost::default() };
        for spec @ TableSpec { id, name, cost, .. } in missing {
            let is_cached = || self.cache_for(spec).is_some_and(|cache| cache.holds(name));
            held += cost.bytes;
            let peak = if *pool.cached.entry(id.clone()).or_insert_with(is_cached) {
                total.load_nanos += cost.load_nanos();
                held
            } else {
                total.build_nanos += cost.build_nanos;
                total.build_bytes += cost.bytes;
                held + cost.scratch_bytes
            };
            total.peak_bytes = total.peak_bytes.max(if pool.refused.contains(id) { u64::MAX } else { peak });
        }
        total
    }

    /// The sets, which are all of one size and kind. They stay in the pool.
    pub(super) fn load(
        &self,
        family: Family,
        ids: &[SetId],
        budget: Budget,
        listener: &Listener,
    ) -> Result<Vec<TableSet>, Limit> {
        if let Some(sets) = self.pool().ready(ids) {
            return Ok(sets);
        }
        let _turn = self.wait_for_turn(family, budget)?;
        let specs: Vec<_> = ids.iter().map(|id| self.pool().specs(id)).collect();
        // Making room must not let go of these.
        let _ready: Vec<_> =
            specs.iter().flat_map(|specs| specs.iter()).map(|spec| self.pool().table(&spec.id)).collect();
        let missing = LoadCost::default();
        let mut loader = Loader { store: self, ids, budget, listener, missing, built_nanos: 0, announced: false };
        let mut tables_by_set = Vec::new();
        for specs in &specs {
            let tables: Vec<Table> = specs.iter().map(|spec| loader.get(spec)).collect::<Result<_, _>>()?;
            tables_by_set.push(tables);
        }
        let mut sets = Vec::new();
        for (id, tables) in ids.iter().zip(&tables_by_set) {
            sets.push(id.assemble(tables).ok_or(Limit::Memory)?);
        }
        self.pool().sets.extend(ids.iter().cloned().zip(sets.iter().cloned()));
        Ok(sets)
    }

    /// Waits until no other thread is loading, for as long as the budget allows.
    fn wait_for_turn(&self, family: Family, budget: Budget) -> Result<Turn<'_>, Limit> {
        let family = matches!(family, Family::General(_)).then_some(family);
        while !lock(&self.loading).insert(family) {
            budget.pause()?;
        }
        Ok(Turn { store: self, family })
    }
}

/// One call of [`Store::load`].
struct Loader<'a> {
    store: &'a Store,
    ids: &'a [SetId],
    budget: Budget<'a>,
    listener: &'a Listener,
    /// What is still to be loaded or built.
    missing: LoadCost,
    /// The modelled cost of what has been built so far.
    built_nanos: u64,
    /// Whether the listener has been told that a build has begun.
    announced: bool,
}

fn read(cache: &dyn TableStore, spec: &TableSpec) -> Result<Option<Table>, Damage> {
    let Some(bytes) = format::load(cache, &spec.name)? else { return Ok(None) };
    let table = spec.id.open(bytes).ok_or(Damage::NotATable)?;
    Ok(Some(table))
}

impl Loader<'_> {
    fn get(&mut self, spec: &TableSpec) -> Result<Table, Limit> {
        let in_memory = self.store.pool().table(&spec.id);
        let table = match in_memory {
            Some(table) => table,
            None => self.read_or_build(spec)?,
        };
        self.store.pool().add(spec, &table);
        Ok(table)
    }

    fn read_or_build(&mut self, spec: &TableSpec) -> Result<Table, Limit> {
        self.budget.check()?;
        self.make_room()?;
        let cache = self.store.cache_for(spec);
        if let Some(cache) = cache {
            match read(cache, spec) {
                Ok(Some(table)) => return Ok(table),
                // Another release's table is no fault, and is replaced without a word.
                Ok(None) | Err(Damage::OtherVersion(_)) => {}
                Err(damage) => self.listener.tell(&Event::Damaged { name: &spec.name, damage: &damage }),
            }
        }
        // The table must be built after all, which takes more room than loading it.
        self.store.pool().cached.insert(spec.id.clone(), false);
        self.make_room()?;
        if !self.announced && self.missing.build_nanos > NOTICEABLE_NANOS {
            self.announced = true;
            let SetId { size, ref kind, .. } = self.ids[0];
            self.listener.tell(&Event::Building { size, set: kind.name(), bytes: self.missing.build_bytes });
        }
        let table = match cache {
            Some(cache) => self.build_into(cache, spec),
            None => self.build(spec, |_| {}),
        };
        self.built_nanos += spec.cost.build_nanos;
        // The cache is asked afresh if this table is ever needed again.
        self.store.pool().cached.remove(&spec.id);
        table
    }

    /// Lets go of the other sets in the pool, if the missing tables would not fit beside them.
    fn make_room(&mut self) -> Result<(), Limit> {
        self.missing = self.store.cost(self.ids);
        if self.missing.peak_bytes > self.budget.memory {
            return Err(Limit::Memory);
        }
        let other_bytes = self.store.bytes().saturating_sub(self.missing.ready_bytes);
        if other_bytes + self.missing.peak_bytes > self.budget.memory {
            self.store.pool().evict();
        }
        Ok(())
    }

    /// Builds a table and saves it. If another process is building the same one, waits for that first.
    fn build_into(&self, cache: &dyn TableStore, spec: &TableSpec) -> Result<Table, Limit> {
        let name = &spec.name;
        let not_cached = |error| self.listener.tell(&Event::NotCached { name, error: &error });
        let give_up_at =
            Instant::now() + Duration::from_nanos(spec.cost.build_nanos) * BUILD_TIMES_TO_WAIT + EXTRA_WAIT;
        let claim = loop {
            match cache.claim(name) {
                Ok(None) if Instant::now() < give_up_at => self.budget.pause()?,
                Ok(claim) => break claim,
                Err(error) => {
                    not_cached(error);
                    break None;
                }
            }
        };
        if let Ok(Some(table)) = read(cache, spec) {
            return Ok(table);
        }
        self.build(spec, |payload| {
            if claim.is_none() {
                return;
            }
            if let Err(error) = cache.save(name, &[&format::header(name, payload), payload]) {
                not_cached(error);
            }
        })
    }

    /// Builds on as many threads as the spare memory allows. `save` is shown the bytes.
    fn build(&self, spec: &TableSpec, save: impl FnOnce(&[u8])) -> Result<Table, Limit> {
        let watch = |done: f64| {
            if self.announced {
                let built = self.built_nanos as f64 + done * spec.cost.build_nanos as f64;
                let done = built / (self.built_nanos + self.missing.build_nanos) as f64;
                self.listener.tell(&Event::BuildProgress { done });
            }
            self.budget.check().is_ok()
        };
        let spare = self.budget.memory.saturating_sub(self.missing.peak_bytes);
        let threads = (self.budget.threads as u64).min(1 + spare / BYTES_PER_THREAD) as usize;
        spec.id.build(threads, &watch, save).map_err(|cause| match cause {
            Abandoned::Stopped => self.budget.check().err().unwrap_or(Limit::Time),
            Abandoned::OutOfMemory => {
                self.store.pool().refused.insert(spec.id.clone());
                Limit::Memory
            }
        })
    }
}

impl Drop for Loader<'_> {
    fn drop(&mut self) {
        if self.announced {
            self.listener.tell(&Event::BuildEnded);
        }
    }
}
