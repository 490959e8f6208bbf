//! Beams that grow wider, with tables that grow as the work pays for them.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::beam::{Beam, BeamResult};
use super::graph::Vertex;
use super::heuristic::{Estimator, HOPELESS};
use super::patterns::{Pattern, patterns};
use super::space::Space;
use super::table::PatternTable;
use crate::limits::{Budget, Limit};
use crate::puzzle::{Metric, Problem};
use crate::sys::{Instant, for_each_parallel, lock};

/// Each beam is this many times as wide as the last, so that the earlier ones cost little beside it.
const GROWTH: f64 = 4.0;
/// A paced beam is planned to use this share of the budget, since it may take longer than its width says.
const PACED_SHARE: f64 = 0.75;
/// A paced beam is not worth running unless it is more than this many times as wide as the last.
const MIN_GROWTH: f64 = 1.1;
/// One beam that is as wide as can be does better than two. So below this growth, a paced beam takes all that is left.
const MAX_LAST_GROWTH: f64 = 3.0 * GROWTH;

/// Each node expanded so far pays for this much building.
const NANOSECONDS_PER_NODE: u64 = 400;
/// Until this much is paid for, even choosing the tables would cost too much.
const MIN_NANOSECONDS: u64 = 200_000;
/// New tables must take more than this many times as long to build as the last, or they would be little better.
const MIN_TABLE_GROWTH: u64 = 4;
/// The sizes of table that are tried, as powers of four.
const TABLE_SIZES: RangeInclusive<u32> = 5..=15;
/// Tables may have this part of the memory. So may the estimator's remembered values, and the kept tables.
const MEMORY_DIVISOR: u64 = 8;
/// Building is planned to take at most this part of the time that is left.
const TIME_DIVISOR: u32 = 3;
/// It is given up once it has taken this share.
const MAX_BUILD_SHARE: f64 = 0.6;
/// Tables are kept for this many goals.
const MAX_KEPT: usize = 16;

/// The tables of one space, and what has paid for them.
#[derive(Clone, Default)]
struct TableSet {
    all: Vec<Arc<PatternTable>>,
    /// What the last build was to take.
    nanoseconds: u64,
    /// Nodes expanded in this space, for any start.
    work: u64,
}

impl TableSet {
    fn bytes(&self) -> u64 {
        self.all.iter().map(|table| table.bytes()).sum()
    }
}

/// The tables of the latest goals, so that a batch builds them once.
#[derive(Clone, Default)]
pub(crate) struct KeptTables(Arc<Mutex<Vec<(Space, TableSet)>>>);

impl KeptTables {
    fn get(&self, space: &Space) -> Option<TableSet> {
        let kept = lock(&self.0);
        let (_, tables) = kept.iter().find(|(other, _)| other == space)?;
        Some(tables.clone())
    }

    fn keep(&self, space: &Space, tables: &TableSet, memory: u64) {
        let mut kept = lock(&self.0);
        kept.retain(|(other, _)| other != space);
        kept.insert(0, (space.clone(), tables.clone()));
        kept.truncate(MAX_KEPT);
        let mut bytes = 0;
        kept.retain(|(_, tables)| {
            bytes += tables.bytes();
            bytes <= memory / MEMORY_DIVISOR
        });
    }
}

/// What a beam took.
#[derive(Clone, Copy)]
struct BeamCost {
    width: usize,
    nodes: u64,
    time: Duration,
}

impl BeamCost {
    /// The width of a next beam that can end within the budget, if that is wider.
    fn paced_width(self, budget: Budget) -> Option<usize> {
        let mut affordable = budget.nodes as f64 / self.nodes as f64;
        if let Some(left) = budget.time_left() {
            affordable = affordable.min(left.div_duration_f64(self.time));
        }
        let growth = PACED_SHARE * affordable;
        if growth <= MIN_GROWTH {
            return None;
        }
        let growth = if growth < MAX_LAST_GROWTH { growth } else { GROWTH };
        Some((self.width as f64 * growth).ceil() as usize)
    }
}

pub(super) struct Search<'a> {
    pub(super) space: Space,
    start: Vec<Vertex>,
    tables: TableSet,
    kept: Option<&'a KeptTables>,
    estimator: Estimator,
    /// That of the next beam.
    width: usize,
    last: Option<BeamCost>,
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
        let tables = match kept.and_then(|kept| kept.get(&space)) {
            Some(tables) if tables.bytes() <= memory / MEMORY_DIVISOR => tables,
            _ => TableSet::default(),
        };
        let estimator = Estimator::new(&space, &tables.all, memory / MEMORY_DIVISOR);
        Self { space, start, tables, kept, estimator, width, last: None }
    }

    /// No solution is shorter.
    pub(super) fn bound(&mut self) -> usize {
        self.estimator.of(&self.space, &self.start).bound as usize
    }

    fn nanoseconds_to_build(&self, patterns: &[Pattern]) -> u64 {
        patterns.iter().map(|pattern| pattern.nanoseconds(&self.space)).sum()
    }

    /// The patterns of the largest tables that can be built in this time and memory.
    fn largest_patterns(&self, nanoseconds: u64, bytes: u64) -> Vec<Pattern> {
        let mut largest = Vec::new();
        for power in TABLE_SIZES {
            let larger = patterns(&self.space, 4_u64.pow(power));
            if self.nanoseconds_to_build(&larger) > nanoseconds
                || larger.iter().map(|pattern| pattern.entries(&self.space)).sum::<u64>() > bytes
            {
                break;
            }
            largest = larger;
        }
        largest
    }

    /// Builds the largest tables that the work so far has paid for, if they are much larger than those in use.
    fn upgrade(&mut self, budget: Budget) {
        let mut credit = self.tables.work * NANOSECONDS_PER_NODE;
        if let Some(left) = budget.time_left() {
            credit = u128::from(credit).min((left / TIME_DIVISOR).as_nanos()) as u64;
        }
        let threshold = MIN_TABLE_GROWTH * self.tables.nanoseconds;
        if credit < MIN_NANOSECONDS.max(threshold) {
            return;
        }
        let largest = self.largest_patterns(credit, budget.memory / MEMORY_DIVISOR);
        let nanoseconds = self.nanoseconds_to_build(&largest);
        if nanoseconds <= threshold {
            return;
        }
        let allowed = budget.part(MAX_BUILD_SHARE).strict();
        let mut built: Vec<_> = largest.iter().map(|_| Err(Limit::Cancelled)).collect();
        for_each_parallel(budget.threads, largest.into_iter().zip(&mut built), |(pattern, table)| {
            *table = PatternTable::build(&self.space, pattern, allowed).map(Arc::new);
        });
        // If they take too long, the search goes on without them, and the next board does not try again.
        self.tables.nanoseconds = nanoseconds;
        if let Ok(all) = built.into_iter().collect() {
            self.tables.all = all;
            self.estimator = Estimator::new(&self.space, &self.tables.all, budget.memory / MEMORY_DIVISOR);
        }
    }

    /// Runs the next beam. If `is_paced`, it is only as wide as can end within the budget, and there is none unless
    /// that is wider than the last.
    pub(super) fn next_beam(&mut self, ceiling: &AtomicUsize, is_paced: bool, budget: Budget) -> Option<BeamResult> {
        self.upgrade(budget);
        let has_no_solution_yet = ceiling.load(Ordering::Relaxed) >= HOPELESS as usize;
        self.estimator.weighs_conflicts = is_paced || has_no_solution_yet;
        if is_paced && let Some(last) = self.last {
            self.width = last.paced_width(budget)?;
        }
        // The beam has what the tables, the estimator and the kept tables leave.
        let mut beam_budget = budget;
        beam_budget.memory -= 3 * (budget.memory / MEMORY_DIVISOR);
        let began = Instant::now();
        let result = Beam::new(&self.space, &mut self.estimator, self.width, ceiling, beam_budget).run(&self.start);
        self.last = Some(BeamCost { width: self.width, nodes: result.counts.expanded, time: began.elapsed() });
        self.width = (self.width as f64 * GROWTH) as usize;
        self.tables.work += result.counts.expanded;
        if let Some(kept) = self.kept {
            kept.keep(&self.space, &self.tables, budget.memory);
        }
        Some(result)
    }
}
