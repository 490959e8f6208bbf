//! When larger tables pay for themselves, in either metric and on any board.
//!
//! Nobody knows how much searching is still to come, so the searching done so far stands in for it. A board takes
//! the [level](super::level) at which getting the tables, plus that searching, costs least.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Store;
use super::choice::Choice;
use super::level::{Level, levels};
use super::loader::LoadCost;
use super::pool::{Family, History};
use super::set::{GeneralLevel, SetId, SetKind, TableSet};
use crate::limits::{Budget, Limit};
use crate::pdb::{MaskMemory, Tier};
use crate::puzzle::{Board, Metric, Size};
use crate::report::{Event, Listener, SolveError};

/// Searching is counted in expansions, not timed, so that the same work leads to the same tables.
const NANOS_PER_EXPANSION: f64 = 30.0;
const NANOS_PER_GENERAL_EXPANSION: f64 = 400.0;
/// A table of true distances that is cached ends all searching for its goal, in later runs too. So it may cost this
/// many times the work to come.
const EXACT_EAGERNESS: f64 = 8.0;
/// A board that outlasts its first slice without tables is guessed to take this many nanoseconds to the
/// power of its bound. So rough a guess may lead to loading tables, but never to building them.
const GUESS_BASE: f64 = 1.65;
/// The guess stops growing here, at about ten seconds.
const MAX_GUESSED_BOUND: usize = 46;
/// Getting tables may take this share of the time that is left; the rest is for searching with them.
const MAX_TIME_SHARE: f64 = 0.7;
/// What a board spends on choosing its views from a catalogue and on warming their masks up.
const CHOOSING_NANOS: f64 = 2e8;
/// With less time left than this, a board does better to shorten its solution than to take up a catalogue.
const MIN_TIME_TO_CHOOSE: Duration = Duration::from_secs(5);
/// More memory is suggested if it would save this long, and make the search `WORTH_SUGGESTING_SPEEDUP` times faster.
const WORTH_SUGGESTING_NANOS: f64 = 5e9;
const WORTH_SUGGESTING_SPEEDUP: f64 = 2.0;
/// One hard board early in a batch says little of the rest. So before a build, the work so far is averaged over this
/// many more boards than have been solved.
const DOUBT_BEFORE_BUILDING: u64 = 4;
/// The same before a load, where a mistake costs less.
const DOUBT_BEFORE_LOADING: u64 = 1;
/// For the same reason, a load counts the work to come this many times.
const LOADING_EAGERNESS: f64 = 2.0;
/// Building a pattern database is taken to gain nothing from more threads than this.
const MAX_SINGLE_TILE_BUILDERS: usize = 8;
/// A multi-tile table is built by one thread for each of its two frames.
const MAX_MULTI_TILE_BUILDERS: usize = 2;
/// A build's speed goes with its threads to this power, since they share the memory's bandwidth.
const BUILD_SCALING: f64 = 0.8;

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

/// What moving up to one level would take and bring.
struct Appraisal {
    /// The time to get the level ready.
    nanos: f64,
    /// The searching that it would save, less that time.
    gain: f64,
    /// The most memory in use at once, or `u64::MAX` if the system has refused it.
    bytes: u64,
    needs_building: bool,
}

/// Chooses and gets one board's tables.
pub(crate) struct TablePolicy<'a> {
    store: &'a Store,
    listener: &'a Listener,
    size: Size,
    metric: Metric,
    family: Family,
    /// Lowest first.
    levels: Vec<Level>,
    /// On an ordinary board.
    goal_blank: usize,
    start_blank: usize,
    /// The sets that the caller has named, or `None` if the choice is ours.
    named: Option<Vec<SetId>>,
    /// That of the level in use.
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
        let size = goal.size();
        let mut levels = levels(size, metric);
        if store.skips_catalogue {
            levels.retain(|level| !level.kind.is_catalogue(size));
        }
        let mut policy = Self::of(store, listener, size, metric, Family::Ordinary(size, metric), levels);
        policy.goal_blank = goal.blank();
        policy.start_blank = start.blank();
        // The caller can only choose among single-tile tables.
        let choice = if metric == Metric::SingleTile { &store.choice.0 } else { &Choice::Auto };
        match choice {
            Choice::Auto => policy.take_best_in_memory(),
            Choice::None => policy.named = Some(Vec::new()),
            Choice::Tier(tier) => policy.named = Some(policy.ids_up_to(*tier)),
            Choice::Custom(partitions) => {
                let kind = SetKind::Custom(partitions.views(goal)?);
                // The partition leaves out the goal's blank, so it serves backwards only from the same cell.
                let is_two_way = start.blank() == goal.blank();
                policy.named = Some(policy.ids(&Level { kind, is_two_way, speedup: 1.0 }));
            }
        }
        Ok(policy)
    }

    /// The same for the general goal that has this hash. Its `levels` are asked for if it is new.
    pub(crate) fn general(
        store: &'a Store,
        listener: &'a Listener,
        size: Size,
        metric: Metric,
        key: u64,
        levels: impl FnOnce() -> Vec<GeneralLevel>,
    ) -> Self {
        let known = store.pool().general_levels.get(&key).cloned();
        let levels = known.unwrap_or_else(|| {
            let levels: Vec<Level> = levels().into_iter().map(Level::from).collect();
            store.pool().add_general_goal(key, levels.clone());
            levels
        });
        let mut policy = Self::of(store, listener, size, metric, Family::General(key), levels);
        policy.take_best_in_memory();
        policy
    }

    fn of(
        store: &'a Store,
        listener: &'a Listener,
        size: Size,
        metric: Metric,
        family: Family,
        levels: Vec<Level>,
    ) -> Self {
        Self {
            store,
            listener,
            size,
            metric,
            family,
            levels,
            goal_blank: 0,
            start_blank: 0,
            named: None,
            speedup: 1.0,
            work: 0.0,
            in_use: TablesInUse::default(),
        }
    }

    fn is_general(&self) -> bool {
        matches!(self.family, Family::General(_))
    }

    /// What so many expansions with the present tables stand for, in nanoseconds without any.
    fn work_of(&self, expansions: u64) -> f64 {
        let nanos = if self.is_general() { NANOS_PER_GENERAL_EXPANSION } else { NANOS_PER_EXPANSION };
        expansions as f64 * nanos * self.speedup
    }

    fn take_best_in_memory(&mut self) {
        for level in self.levels.clone().into_iter().rev() {
            // Even in memory, a catalogue is only for a board that has shown itself to be hard.
            if level.kind.is_catalogue(self.size) {
                continue;
            }
            let ready = self.store.pool().ready(&self.ids(&level));
            if let Some(sets) = ready {
                self.take(&level.kind, level.speedup, sets);
                return;
            }
        }
    }

    /// The sets of this tier, or of the highest below it that the size has.
    fn ids_up_to(&self, highest: Tier) -> Vec<SetId> {
        let is_allowed = |level: &&Level| matches!(level.kind, SetKind::Tier(tier) if tier <= highest);
        match self.levels.iter().rfind(is_allowed) {
            Some(level) => self.ids(level),
            None => Vec::new(),
        }
    }

    pub(crate) fn in_use(&self) -> &TablesInUse {
        &self.in_use
    }

    fn id(&self, kind: &SetKind, blank_home: usize) -> SetId {
        SetId { size: self.size, blank_home, kind: kind.clone() }
    }

    /// The forward set, and then the backward one if the level has it.
    fn ids(&self, level: &Level) -> Vec<SetId> {
        let mut ids = vec![self.id(&level.kind, self.goal_blank)];
        if level.is_two_way {
            ids.push(self.id(&level.kind, self.start_blank));
        }
        ids
    }

    fn take(&mut self, kind: &SetKind, speedup: f64, sets: Vec<TableSet>) {
        let mut sets = sets.into_iter();
        self.speedup = speedup;
        self.in_use = TablesInUse { name: kind.name(), forward: sets.next(), backward: sets.next(), spare_bytes: 0 };
    }

    /// What a search with this kind of set takes besides its tables, at the least.
    fn search_bytes(&self, kind: &SetKind) -> u64 {
        if kind.is_catalogue(self.size) { MaskMemory::MIN_SPARE } else { 0 }
    }

    fn load(&mut self, ids: &[SetId], speedup: f64, budget: Budget) -> Result<(), Limit> {
        let mut for_tables = budget;
        for_tables.memory = budget.memory.saturating_sub(self.search_bytes(&ids[0].kind));
        let sets = self.store.load(self.family, ids, for_tables, self.listener)?;
        self.take(&ids[0].kind, speedup, sets);
        self.in_use.spare_bytes = budget.memory.saturating_sub(self.store.bytes());
        Ok(())
    }

    /// Tells the listener that this much memory would help, unless it has heard of two thirds as much already.
    fn suggest_memory(&self, bytes: u64) {
        let mut pool = self.store.pool();
        let told = &mut pool.history(self.family).told_memory;
        if bytes > told.saturating_add(*told / 2) {
            *told = bytes;
            drop(pool);
            self.listener.tell(&Event::MemoryWouldHelp { bytes });
        }
    }

    /// Gets the tables that the caller has named, if any.
    pub(crate) fn load_named(&mut self, budget: Budget) -> Result<(), Limit> {
        match self.named.clone() {
            Some(ids) if !ids.is_empty() => self.load(&ids, 1.0, budget),
            _ => Ok(()),
        }
    }

    /// Notes work that was done with the present tables.
    pub(crate) fn record(&mut self, expansions: u64, boards: u64) {
        let work = self.work_of(expansions);
        self.work += work;
        let mut pool = self.store.pool();
        let history = pool.history(self.family);
        history.work += work;
        history.boards += boards;
    }

    /// The expansions that the present tables would take for work that takes so many with the named ones.
    pub(crate) fn equivalent(&self, tables: &str, expansions: u64) -> u64 {
        let level = self.levels.iter().rfind(|level| level.kind.name() == tables);
        let named_speedup = match level {
            Some(level) => level.speedup,
            None => 1.0,
        };
        (expansions as f64 * named_speedup / self.speedup) as u64
    }

    /// Moves up if that pays and fits in the budget. True if the tables have changed.
    pub(crate) fn upgrade(&mut self, outlook: Outlook, budget: Budget) -> bool {
        if self.named.is_some() {
            return false;
        }
        let Some(level) = self.best_level(outlook, budget) else { return false };
        // Whatever stopped the loading stops the search too, or rules this level out next time.
        self.load(&self.ids(&level), level.speedup, budget).is_ok()
    }

    /// The level that gains most, of those that fit the memory and the time. The listener hears of what does not fit.
    fn best_level(&self, outlook: Outlook, budget: Budget) -> Option<Level> {
        let history = *self.store.pool().history(self.family);
        let mut best = None;
        let mut best_gain = 0.0;
        let mut best_too_large: Option<Appraisal> = None;
        let mut has_no_time_to_build = false;
        for level in &self.levels {
            let Some(appraisal) = self.appraise(level, outlook, history, budget.threads) else { continue };
            if appraisal.bytes > budget.memory {
                let is_much_faster =
                    appraisal.gain > WORTH_SUGGESTING_NANOS && level.speedup > WORTH_SUGGESTING_SPEEDUP * self.speedup;
                let is_best = best_too_large.as_ref().is_none_or(|other| appraisal.gain > other.gain);
                if is_much_faster && is_best && appraisal.bytes < u64::MAX {
                    best_too_large = Some(appraisal);
                }
                continue;
            }
            if appraisal.gain <= best_gain {
                continue;
            }
            if budget.time_left().is_none_or(|left| appraisal.nanos <= MAX_TIME_SHARE * left.as_nanos() as f64) {
                best = Some(level.clone());
                best_gain = appraisal.gain;
            } else if appraisal.needs_building && self.metric == Metric::SingleTile && !self.is_general() {
                has_no_time_to_build = true;
            }
        }
        if best.is_none()
            && !self.is_general()
            && let Some(too_large) = best_too_large
        {
            self.suggest_memory(too_large.bytes);
        }
        if has_no_time_to_build && !history.told_no_time {
            self.store.pool().history(self.family).told_no_time = true;
            self.listener.tell(&Event::NoTimeToBuild { size: self.size });
        }
        best
    }

    /// `None` if the level is no step up for this board. A build could use `threads`.
    fn appraise(&self, level: &Level, outlook: Outlook, history: History, threads: usize) -> Option<Appraisal> {
        if level.speedup <= self.speedup {
            return None;
        }
        // Work is in nanoseconds without tables, and the level saves this share of it.
        let saving = 1.0 / self.speedup - 1.0 / level.speedup;
        let ahead = self.work_of(outlook.expansions);
        let all_work = (history.work + ahead) / outlook.threads as f64;
        let own_work = (self.work + ahead) / outlook.threads as f64;

        // Each board has to pay for its own choice of views.
        let is_catalogue = level.kind.is_catalogue(self.size);
        let choosing_nanos = if is_catalogue { CHOOSING_NANOS } else { 0.0 };
        let is_brief = outlook.time_left.is_some_and(|left| left < MIN_TIME_TO_CHOOSE);
        if is_catalogue && (is_brief || saving * own_work < choosing_nanos) {
            return None;
        }

        let LoadCost { load_nanos, build_nanos, peak_bytes, .. } = self.store.cost(&self.ids(level));
        let nanos = choosing_nanos + load_nanos as f64 + build_nanos as f64 / self.build_speed(threads);
        let needs_building = build_nanos > 0;
        let with_later_boards =
            |work: f64, doubt: u64| work * (1.0 + outlook.boards as f64 / (history.boards + doubt) as f64);
        let work_to_come = if needs_building {
            let is_lasting =
                matches!(&level.kind, SetKind::General(level) if level.is_exact) && self.store.cache.is_some();
            with_later_boards(all_work, DOUBT_BEFORE_BUILDING) * if is_lasting { EXACT_EAGERNESS } else { 1.0 }
        } else if is_catalogue {
            own_work
        } else {
            LOADING_EAGERNESS * with_later_boards(all_work.max(self.guessed_work(outlook.bound)), DOUBT_BEFORE_LOADING)
        };
        let bytes = peak_bytes.saturating_add(self.search_bytes(&level.kind));
        Some(Appraisal { nanos, gain: saving * work_to_come - nanos, bytes, needs_building })
    }

    /// How many times faster a build is on these threads than on one.
    fn build_speed(&self, threads: usize) -> f64 {
        let useful = match self.metric {
            _ if self.is_general() => 1,
            Metric::SingleTile => MAX_SINGLE_TILE_BUILDERS,
            Metric::MultiTile => MAX_MULTI_TILE_BUILDERS,
        };
        (threads.min(useful) as f64).powf(BUILD_SCALING)
    }

    /// The work that a board with this lower bound is guessed to take. Only one that has no tables yet needs a guess.
    fn guessed_work(&self, bound: usize) -> f64 {
        if self.in_use.forward.is_some() || Tier::is_exact(self.size) || self.is_general() {
            return 0.0;
        }
        GUESS_BASE.powf(bound.min(MAX_GUESSED_BOUND) as f64)
    }

    /// Gets every set that a search for this goal may want, as far as they fit, and names their cached tables.
    pub(crate) fn prepare(&self, budget: Budget) -> Result<Vec<String>, SolveError> {
        let mut names = BTreeSet::new();
        for (index, kind) in self.kinds_to_prepare().iter().enumerate() {
            // A backward search needs the set for the start's blank, which may be anywhere.
            let ids: Vec<SetId> = match kind {
                SetKind::Tier(_) => (0..self.size.cells()).map(|blank_home| self.id(kind, blank_home)).collect(),
                _ => vec![self.id(kind, self.goal_blank)],
            };
            match self.store.load(self.family, &ids, budget, self.listener) {
                Ok(_) => {}
                Err(Limit::Memory) if index > 0 => break,
                Err(limit) => return Err(SolveError::Unprepared(limit)),
            }
            let specs = ids.iter().flat_map(|id| self.store.pool().specs(id).to_vec());
            names.extend(specs.filter(|spec| spec.is_worth_caching).map(|spec| spec.name));
        }
        Ok(names.into_iter().collect())
    }

    /// Lowest first.
    fn kinds_to_prepare(&self) -> Vec<SetKind> {
        // Such a table is never cached.
        if Tier::is_exact(self.size) {
            return Vec::new();
        }
        let mut kinds: Vec<SetKind> = match &self.named {
            Some(ids) => ids.iter().map(|id| id.kind.clone()).collect(),
            // The lower levels are loaded for easy boards, so all are wanted.
            None => self.levels.iter().map(|level| level.kind.clone()).collect(),
        };
        kinds.dedup();
        kinds
    }
}
