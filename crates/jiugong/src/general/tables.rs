//! The tables of one search, which grow as the store's policy finds that they pay.

use std::hash::BuildHasher;
use std::sync::Arc;

use super::heuristic::Lookup;
use super::patterns::{Pattern, patterns};
use super::space::Space;
use crate::anytime::Query;
use crate::limits::Budget;
use crate::report::SolveError;
use crate::store::{GeneralLevel, TablePolicy, TableSet};

/// The sizes of table that are tried, as powers of four.
const TABLE_SIZES: std::ops::RangeInclusive<u32> = 5..=13;
/// With more classes of tiles, only boards that are nearly solved can be proven, and those need no tables.
const MAX_CLASSES: usize = 128;
/// Even choosing the tables costs as much as a search of this many nodes, and of this many for each two classes.
const NODES_TO_CHOOSE: u64 = 300;
const NODES_TO_CHOOSE_PER_PAIR: u64 = 2;
/// The tables may have this part of the memory.
const MEMORY_DIVISOR: u64 = 2;
/// Getting them may take this share of the time that is left.
const TIME_SHARE: f64 = 0.5;

pub(super) struct Tables<'a> {
    query: Query<'a>,
    /// It stands for the space.
    key: u64,
    /// `None` until the search has paid for choosing.
    policy: Option<TablePolicy<'a>>,
    /// Those that the policy has not been told of.
    nodes: u64,
}

impl<'a> Tables<'a> {
    pub(super) fn new(query: Query<'a>, space: &Space) -> Self {
        let key = std::hash::BuildHasherDefault::<twox_hash::XxHash3_64>::default().hash_one(space);
        let mut tables = Self { query, key, policy: None, nodes: 0 };
        if query.store.knows_goal(key) {
            tables.policy(space);
        }
        tables
    }

    fn policy(&mut self, space: &Space) -> &mut TablePolicy<'a> {
        let Query { store, listener, metric, .. } = self.query;
        self.policy.get_or_insert_with(|| {
            let mut policy =
                TablePolicy::general(store, listener, space.graph.size, metric, self.key, || levels(space));
            policy.record(0, 1);
            policy
        })
    }

    pub(super) fn in_use(&self, space: &Space) -> Vec<Lookup> {
        let Some(TableSet::General { level, tables }) =
            self.policy.as_ref().and_then(|policy| policy.in_use().forward.as_ref())
        else {
            return Vec::new();
        };
        let lookup = |((classes, partition), table): (&(Vec<usize>, _), _)| {
            Lookup::new(space, Pattern { classes: classes.clone(), partition: *partition }, Arc::clone(table))
        };
        level.roles.iter().zip(tables).map(lookup).collect()
    }

    pub(super) fn record(&mut self, expansions: u64) {
        self.nodes += expansions;
        if let Some(policy) = &mut self.policy {
            policy.record(std::mem::take(&mut self.nodes), 0);
        }
    }

    /// Moves up if that pays, where the next beam is to take so many `expansions`. True if the tables have changed.
    pub(super) fn upgrade(&mut self, space: &Space, expansions: u64, budget: Budget) -> bool {
        let classes = space.tiles().len() as u64;
        if self.policy.is_none() && self.nodes < NODES_TO_CHOOSE + NODES_TO_CHOOSE_PER_PAIR * classes * classes {
            return false;
        }
        let was_chosen = self.policy.is_some();
        self.policy(space);
        self.record(0);
        let mut allowed = budget.part(TIME_SHARE).strict();
        allowed.memory = self.query.limits.memory / MEMORY_DIVISOR;
        let outlook = self.query.outlook(expansions, budget);
        self.policy(space).upgrade(outlook, allowed) || !was_chosen
    }

    /// Gets the largest tables that fit, and names those that a cache keeps.
    pub(super) fn prepare(&mut self, space: &Space, mut budget: Budget) -> Result<Vec<String>, SolveError> {
        budget.memory /= MEMORY_DIVISOR;
        self.policy(space).prepare(budget)
    }
}

/// Lowest first.
fn levels(space: &Space) -> Vec<GeneralLevel> {
    let mut levels: Vec<GeneralLevel> = Vec::new();
    if space.tiles().len() > MAX_CLASSES {
        return levels;
    }
    for power in TABLE_SIZES {
        let patterns = patterns(space, 4_u64.pow(power));
        let level = GeneralLevel {
            is_exact: patterns.iter().any(|pattern| pattern.is_exact(space)),
            patterns: patterns.iter().map(|pattern| Arc::new(pattern.in_space(space))).collect(),
            roles: patterns.into_iter().map(|pattern| (pattern.classes, pattern.partition)).collect(),
        };
        if !level.patterns.is_empty() && levels.last() != Some(&level) {
            levels.push(level);
        }
    }
    levels
}
