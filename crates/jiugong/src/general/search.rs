//! Passes that grow wider, with tables that grow as the work pays for them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::beam::{Beam, Pass};
use super::graph::Vertex;
use super::heuristic::{HOPELESS, Heuristic};
use super::patterns::{Pattern, patterns};
use super::space::Space;
use super::table::Table;
use crate::limits::{Budget, Limit};
use crate::puzzle::{Metric, Problem};
use crate::sys::{Instant, for_each_parallel, lock};

const GROWTH: f64 = 4.0;
/// Each node expanded so far pays for this much building.
const NANOSECONDS_PER_NODE: u64 = 400;
const MIN_NANOSECONDS: u64 = 200_000;
/// Tables may have this part of the memory, and building them this part of the time that is left.
const MEMORY_DIVISOR: u64 = 8;
const TIME_DIVISOR: u32 = 3;
const MAX_KEPT: usize = 16;

#[derive(Clone, Default)]
struct Tables {
    all: Vec<Arc<Table>>,
    /// What the last build was to take.
    nanoseconds: u64,
    /// Nodes expanded in this space, for any start.
    work: u64,
}

impl Tables {
    fn bytes(&self) -> u64 {
        self.all.iter().map(|table| table.bytes()).sum()
    }
}

/// The tables of the latest goals, so that a batch builds them once.
#[derive(Clone, Default)]
pub(crate) struct KeptTables(Arc<Mutex<Vec<(Space, Tables)>>>);

impl KeptTables {
    fn keep(&self, space: &Space, tables: &Tables, memory: u64) {
        let (mut kept, mut bytes) = (lock(&self.0), 0);
        kept.retain(|(other, _)| other != space);
        kept.insert(0, (space.clone(), tables.clone()));
        kept.truncate(MAX_KEPT);
        kept.retain(|(_, tables)| {
            bytes += tables.bytes();
            bytes <= memory / MEMORY_DIVISOR
        });
    }
}

pub(super) struct Search<'a> {
    pub(super) space: Space,
    start: Vec<Vertex>,
    tables: Tables,
    kept: Option<&'a KeptTables>,
    heuristic: Heuristic,
    /// That of the next pass.
    width: usize,
    /// The width, the nodes and the time of the last pass.
    last: Option<(usize, u64, Duration)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        problem: &Problem,
        metric: Metric,
        width: usize,
        kept: Option<&'a KeptTables>,
        memory: u64,
    ) -> Self {
        let (space, start) = Space::new(problem, metric);
        let known = kept.and_then(|kept| Some(lock(&kept.0).iter().find(|(other, _)| *other == space)?.1.clone()));
        let tables = known.filter(|tables| tables.bytes() <= memory / MEMORY_DIVISOR).unwrap_or_default();
        let heuristic = Heuristic::new(&space, &tables.all, memory / MEMORY_DIVISOR);
        Self { space, start, tables, kept, heuristic, width, last: None }
    }

    /// No solution is shorter.
    pub(super) fn bound(&mut self) -> usize {
        self.heuristic.of(&self.space, &self.start).bound as usize
    }

    /// Builds the largest tables that the work so far has paid for, if they are much larger than those in use.
    fn upgrade(&mut self, budget: Budget) {
        let time = budget.time_left().map_or(u128::MAX, |left| (left / TIME_DIVISOR).as_nanos());
        let credit = u128::from(self.tables.work * NANOSECONDS_PER_NODE).min(time) as u64;
        if credit < MIN_NANOSECONDS.max(4 * self.tables.nanoseconds) {
            return;
        }
        let sum =
            |all: &[Pattern], of: fn(&Pattern, &Space) -> u64| all.iter().map(|it| of(it, &self.space)).sum::<u64>();
        let fits = |all: &Vec<Pattern>| {
            sum(all, Pattern::nanoseconds) <= credit && sum(all, Pattern::entries) <= budget.memory / MEMORY_DIVISOR
        };
        let largest =
            (5..=15).map(|level| patterns(&self.space, 1 << (2 * level))).take_while(fits).last().unwrap_or_default();
        let nanoseconds = sum(&largest, Pattern::nanoseconds);
        if nanoseconds > 4 * self.tables.nanoseconds {
            let allowed = budget.part(0.6).strict();
            let mut built: Vec<_> = largest.iter().map(|_| Err(Limit::Cancelled)).collect();
            for_each_parallel(budget.threads, largest.into_iter().zip(&mut built), |(pattern, table)| {
                *table = Table::build(&self.space, pattern, allowed).map(Arc::new);
            });
            // If they take too long, the search goes on without them, and the next board does not try again.
            self.tables.nanoseconds = nanoseconds;
            if let Ok(all) = built.into_iter().collect() {
                self.tables.all = all;
                self.heuristic = Heuristic::new(&self.space, &self.tables.all, budget.memory / MEMORY_DIVISOR);
            }
        }
    }

    /// The next pass. If `is_paced`, it is only as wide as can end within the budget, and there is none unless that
    /// is wider than the last.
    pub(super) fn pass(&mut self, ceiling: &AtomicUsize, is_paced: bool, budget: Budget) -> Option<Pass> {
        self.upgrade(budget);
        self.heuristic.weighs_conflicts = is_paced || ceiling.load(Ordering::Relaxed) >= HOPELESS as usize;
        if let Some((width, nodes, time)) = self.last.filter(|_| is_paced) {
            let by_time = budget.time_left().map_or(f64::MAX, |left| left.div_duration_f64(time));
            let factor = 0.75 * by_time.min(budget.nodes as f64 / nodes as f64);
            // One pass that is as wide as can be does better than two.
            let factor = Some(if factor < 3.0 * GROWTH { factor } else { GROWTH }).filter(|&factor| factor > 1.1)?;
            self.width = (width as f64 * factor).ceil() as usize;
        }
        let (began, mut own) = (Instant::now(), budget);
        own.memory = budget.memory - 3 * (budget.memory / MEMORY_DIVISOR);
        let pass = Beam::new(&self.space, &mut self.heuristic, self.width, ceiling, own).run(&self.start);
        self.last = Some((self.width, pass.counts.expanded, began.elapsed()));
        self.width = (self.width as f64 * GROWTH) as usize;
        self.tables.work += pass.counts.expanded;
        self.kept.inspect(|kept| kept.keep(&self.space, &self.tables, budget.memory));
        Some(pass)
    }
}
