//! When larger tables pay for themselves, in either metric.
//!
//! The sets for a size form *levels*, each faster to search with and dearer to get than the last. Nobody knows how
//! much searching is still to come, so the searching done so far stands in for it. A board takes the level at
//! which getting the tables, plus that searching, costs least.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Store;
use super::choice::Choice;
use super::loader::LoadCost;
use super::set::{SetId, SetKind, TableSet};
use crate::limits::{Budget, Limit};
use crate::pdb::multi_tile::Colouring;
use crate::pdb::{MAX_TILES, MaskMemory, Tier};
use crate::puzzle::{Board, Metric, Size};
use crate::report::{Event, Listener, SolveError};

const NANOS_PER_EXPANSION: f64 = 30.0;
/// A board that outlasts its first slice without tables is guessed to take this many nanoseconds to the
/// power of its bound. So rough a guess may lead to loading tables, but never to building them.
const GROWTH: f64 = 1.65;
const MAX_GUESSED_BOUND: usize = 46;
/// Getting tables may take this share of the time that is left; the rest is for searching with them.
const MAX_TIME: f64 = 0.7;
/// What a board spends on choosing its views from a catalogue and on warming their masks up.
const CHOOSING_NANOS: f64 = 2e8;
/// With less time left than this, a board does better to shorten its solution than to take up a catalogue.
const MIN_TIME_TO_CHOOSE: Duration = Duration::from_secs(5);
/// More memory is suggested if it would save this long.
const WORTH_SUGGESTING_NANOS: f64 = 5e9;

struct Level {
    kind: SetKind,
    /// Whether it also has the set for searching from the goal to the start.
    is_two_way: bool,
    /// About how many times faster a hard board is solved here than without tables.
    speedup: f64,
}

/// One table holds every tile, and gives true distances.
fn is_exact(size: Size) -> bool {
    size.cells() <= MAX_TILES + 1
}

/// Lowest first.
fn levels(size: Size, metric: Metric) -> Vec<Level> {
    if metric == Metric::MultiTile {
        let level = |colours| Level {
            kind: SetKind::Colours(colours),
            is_two_way: false,
            speedup: 40_f64.powf(colours as f64 - 1.0),
        };
        return Colouring::COLOURS.filter(|_| Colouring::serves(size)).map(level).collect();
    }
    let speedups = if size.cells() <= 16 { [40.0, 400.0, 3000.0] } else { [100.0, 3000.0, 12_000.0] };
    let both_ways = |&tier: &Tier| {
        let level = |is_two_way, gain: f64| Level {
            kind: SetKind::Tier(tier),
            is_two_way,
            speedup: gain * speedups[tier as usize],
        };
        [level(false, 1.0), level(true, 1.4)]
    };
    // The catalogues of the two directions share nearly all their tables.
    let is_useful = |level: &Level| if level.is_two_way { !is_exact(size) } else { !level.kind.is_catalogue(size) };
    Tier::all_for(size).iter().flat_map(both_ways).filter(is_useful).collect()
}

/// The sets that one board is searched with. Without any, it has only the Manhattan distance.
#[derive(Clone, Default)]
pub(crate) struct TablesInUse {
    pub(crate) name: &'static str,
    /// For the goal's blank.
    pub(crate) forward: Option<TableSet>,
    /// For the start's blank.
    pub(crate) backward: Option<TableSet>,
    /// The memory that all tables leave, where the search has a use for it.
    pub(crate) spare_bytes: u64,
}

/// What is known of the work to come.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// Expansions that this board is likely still to take.
    pub(crate) expansions: u64,
    /// Boards of the batch that come after it.
    pub(crate) boards: usize,
    /// The threads that share all of that.
    pub(crate) threads: usize,
    /// The board's lower bound, from which its difficulty is guessed before much has been searched.
    pub(crate) bound: usize,
    /// This board's own, whatever a batch may pool.
    pub(crate) time_left: Option<Duration>,
}

/// Chooses and gets one board's tables.
pub(crate) struct TablePolicy<'a> {
    store: &'a Store,
    listener: &'a Listener,
    size: Size,
    metric: Metric,
    /// Of the goal and of the start.
    blanks: [usize; 2],
    /// The sets that the caller has named, or `None` if the choice is ours.
    named: Option<Vec<SetId>>,
    speedup: f64,
    /// This board's share of the history's work.
    work: f64,
    in_use: TablesInUse,
}

impl<'a> TablePolicy<'a> {
    /// Begins with the best level that is in memory already.
    pub(crate) fn new(
        store: &'a Store,
        listener: &'a Listener,
        start: &Board,
        goal: &Board,
        metric: Metric,
    ) -> Result<Self, SolveError> {
        let (size, blanks, in_use) = (goal.size(), [goal.blank(), start.blank()], TablesInUse::default());
        let mut policy = Self { store, listener, size, metric, blanks, named: None, speedup: 1.0, work: 0.0, in_use };
        let mut levels = levels(size, metric).into_iter().rev();
        match if metric == Metric::SingleTile { &store.choice.0 } else { &Choice::Auto } {
            Choice::Auto => {
                // Even in memory, a catalogue is only for a board that has shown itself to be hard.
                let mut levels = levels.filter(|level| !level.kind.is_catalogue(size));
                if let Some((sets, level)) =
                    levels.find_map(|level| Some((store.pool().ready(&policy.ids(&level))?, level)))
                {
                    policy.take(&level.kind, level.speedup, sets);
                }
            }
            Choice::None => policy.named = Some(Vec::new()),
            Choice::Tier(named) => {
                let level = levels.find(|level| matches!(level.kind, SetKind::Tier(tier) if tier <= *named));
                policy.named = Some(level.map_or_else(Vec::new, |level| policy.ids(&level)));
            }
            Choice::Named(partitions) => {
                // The partition leaves out the goal's blank, so it serves backwards only from the same cell.
                let (kind, is_two_way) = (SetKind::Custom(partitions.views(goal)?), blanks[0] == blanks[1]);
                policy.named = Some(policy.ids(&Level { kind, is_two_way, speedup: 1.0 }));
            }
        }
        Ok(policy)
    }

    pub(crate) fn in_use(&self) -> &TablesInUse {
        &self.in_use
    }

    fn ids(&self, level: &Level) -> Vec<SetId> {
        let blanks = &self.blanks[..=usize::from(level.is_two_way)];
        blanks.iter().map(|&blank_home| SetId { size: self.size, blank_home, kind: level.kind.clone() }).collect()
    }

    fn take(&mut self, kind: &SetKind, speedup: f64, sets: Vec<TableSet>) {
        let mut sets = sets.into_iter();
        (self.speedup, self.in_use) =
            (speedup, TablesInUse { name: kind.name(), forward: sets.next(), backward: sets.next(), spare_bytes: 0 });
    }

    /// What a search with this kind of set takes besides its tables, at the least.
    fn search_bytes(&self, kind: &SetKind) -> u64 {
        if kind.is_catalogue(self.size) { MaskMemory::MIN_SPARE } else { 0 }
    }

    fn load(&mut self, ids: &[SetId], speedup: f64, budget: Budget) -> Result<(), Limit> {
        let mut for_tables = budget;
        for_tables.memory = budget.memory.saturating_sub(self.search_bytes(&ids[0].kind));
        self.take(&ids[0].kind, speedup, self.store.load(ids, for_tables, self.listener)?);
        self.in_use.spare_bytes = budget.memory.saturating_sub(self.store.bytes());
        Ok(())
    }

    /// Once, unless much more would help later.
    fn suggest_memory(&self, bytes: u64) {
        let mut pool = self.store.pool();
        let told = &mut pool.history.entry((self.size, self.metric)).or_default().told_memory;
        if bytes > told.saturating_add(*told / 2) {
            *told = bytes;
            drop(pool);
            self.listener.tell(&Event::MemoryWouldHelp { bytes });
        }
    }

    /// Gets the tables that the caller has named, if any.
    pub(crate) fn load_named(&mut self, budget: Budget) -> Result<(), Limit> {
        if let Some(ids) = self.named.clone().filter(|ids| !ids.is_empty()) {
            self.load(&ids, 1.0, budget)?;
        }
        Ok(())
    }

    /// Notes work that was done with the present tables.
    pub(crate) fn record(&mut self, expansions: u64, boards: u64) {
        let work = expansions as f64 * NANOS_PER_EXPANSION * self.speedup;
        self.work += work;
        let mut pool = self.store.pool();
        let history = pool.history.entry((self.size, self.metric)).or_default();
        history.work += work;
        history.boards += boards;
    }

    /// The expansions that the present tables would take for work that takes so many with the named ones.
    pub(crate) fn equivalent(&self, tables: &str, expansions: u64) -> u64 {
        let level = levels(self.size, self.metric).into_iter().rfind(|level| level.kind.name() == tables);
        (expansions as f64 * level.map_or(1.0, |level| level.speedup) / self.speedup) as u64
    }

    /// Moves up if that pays and fits in the budget. True if the tables have changed.
    pub(crate) fn upgrade(&mut self, outlook: Outlook, budget: Budget) -> bool {
        let Some(level) = self.named.is_none().then(|| self.best_level(outlook, budget)).flatten() else {
            return false;
        };
        // Whatever stopped the loading stops the search too, or rules this level out next time.
        self.load(&self.ids(&level), level.speedup, budget).is_ok()
    }

    fn best_level(&self, outlook: Outlook, budget: Budget) -> Option<Level> {
        let history = *self.store.pool().history.entry((self.size, self.metric)).or_default();
        let ahead = outlook.expansions as f64 * NANOS_PER_EXPANSION * self.speedup;
        let [work, own_work] = [history.work, self.work].map(|done| (done + ahead) / outlook.threads as f64);
        let may_guess = self.in_use.forward.is_none() && !is_exact(self.size);
        let guess = if may_guess { GROWTH.powf(outlook.bound.min(MAX_GUESSED_BOUND) as f64) } else { 0.0 };
        // One hard board early in a batch says little of the rest, so a build waits for more evidence than a load.
        let projected = |work: f64, doubt: u64| work * (1.0 + outlook.boards as f64 / (history.boards + doubt) as f64);
        let useful_threads = budget.threads.min(if self.metric == Metric::SingleTile { 8 } else { 2 });
        let (mut best, mut best_gain, mut no_time) = (None, 0.0, false);
        // The gain and the bytes of the best level that does not fit.
        let mut too_large = (0.0, 0);
        for level in levels(self.size, self.metric).into_iter().filter(|level| level.speedup > self.speedup) {
            let (saving, is_catalogue) = (1.0 / self.speedup - 1.0 / level.speedup, level.kind.is_catalogue(self.size));
            // Each board has to pay for its own choice of views.
            let choosing = if is_catalogue { CHOOSING_NANOS } else { 0.0 };
            let is_brief = outlook.time_left.is_some_and(|left| left < MIN_TIME_TO_CHOOSE);
            if is_catalogue && (is_brief || saving * own_work < choosing) {
                continue;
            }
            let LoadCost { load_nanos, build_nanos, peak_bytes, .. } = self.store.cost(&self.ids(&level));
            let nanos = choosing + load_nanos as f64 + build_nanos as f64 / (useful_threads as f64).powf(0.8);
            let to_come = match build_nanos {
                0 if is_catalogue => own_work,
                0 => 2.0 * projected(work.max(guess), 1),
                _ => projected(work, 4),
            };
            let (gain, bytes) = (saving * to_come - nanos, peak_bytes.saturating_add(self.search_bytes(&level.kind)));
            let is_much_faster = gain > WORTH_SUGGESTING_NANOS && level.speedup > 2.0 * self.speedup;
            if is_much_faster && bytes > budget.memory && bytes < u64::MAX && gain > too_large.0 {
                too_large = (gain, bytes);
            }
            if gain <= best_gain || bytes > budget.memory {
                continue;
            }
            if budget.time_left().is_none_or(|left| nanos <= MAX_TIME * left.as_nanos() as f64) {
                (best, best_gain) = (Some(level), gain);
            } else {
                no_time |= build_nanos > 0 && self.metric == Metric::SingleTile;
            }
        }
        if best.is_none() && too_large.1 > 0 {
            self.suggest_memory(too_large.1);
        }
        if no_time && !history.told_no_time {
            self.store.pool().history.entry((self.size, self.metric)).or_default().told_no_time = true;
            self.listener.tell(&Event::NoTimeToBuild { size: self.size });
        }
        best
    }

    /// Gets every set that a search for this goal may want, as far as they fit, and names their cached tables.
    pub(crate) fn prepare(&self, budget: Budget) -> Result<Vec<String>, SolveError> {
        let kinds: Vec<SetKind> = match &self.named {
            _ if is_exact(self.size) => Vec::new(),
            Some(ids) => ids.iter().take(1).map(|id| id.kind.clone()).collect(),
            // The lower levels are loaded for easy boards, so all are wanted.
            None => levels(self.size, self.metric)
                .into_iter()
                .filter(|level| !level.is_two_way || level.kind.is_catalogue(self.size))
                .map(|level| level.kind)
                .collect(),
        };
        let mut names = BTreeSet::new();
        for (index, kind) in kinds.into_iter().enumerate() {
            // A backward search needs the set for the start's blank, which may be anywhere.
            let homes =
                if let SetKind::Tier(_) = kind { 0..self.size.cells() } else { self.blanks[0]..self.blanks[0] + 1 };
            let ids: Vec<_> =
                homes.map(|blank_home| SetId { size: self.size, blank_home, kind: kind.clone() }).collect();
            match self.store.load(&ids, budget, self.listener) {
                Err(Limit::Memory) if index > 0 => break,
                loaded => loaded.map_err(SolveError::Unprepared)?,
            };
            let specs = ids.iter().flat_map(|id| self.store.pool().specs(id).to_vec());
            names.extend(specs.filter(|spec| spec.is_worth_caching).map(|spec| spec.name));
        }
        Ok(names.into_iter().collect())
    }
}
