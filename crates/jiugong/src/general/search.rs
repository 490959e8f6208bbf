//! Beams that grow wider, with tables that grow as the work pays for them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::beam::{Beam, BeamResult};
use super::heuristic::{Estimator, HOPELESS};
use super::space::Space;
use super::tables::Tables;
use crate::anytime::Query;
use crate::limits::{Budget, Limit};
use crate::pebble::Vertex;
use crate::puzzle::{Metric, Problem};
use crate::report::SolveError;
use crate::sys::Instant;

/// Each beam is this many times as wide as the last, so that the earlier ones cost little beside it.
const GROWTH: f64 = 4.0;
/// A paced beam is planned to use this share of the budget, since it may take longer than its width says.
const PACED_SHARE: f64 = 0.75;
/// A paced beam is not worth running unless it is more than this many times as wide as the last.
const MIN_GROWTH: f64 = 1.1;
/// One beam that is as wide as can be does better than two. So below this growth, a paced beam takes all that is left.
const MAX_LAST_GROWTH: f64 = 3.0 * GROWTH;

/// Exhaustive beams may expand this many times the nodes that filled the memory. A proof that needs more is out of reach.
const MAX_OVERFLOW: u64 = 50;

/// The estimator's remembered values may have this part of the memory.
const MEMORY_DIVISOR: u64 = 8;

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
    query: Query<'a>,
    pub(super) space: Space,
    pub(super) start: Vec<Vertex>,
    pub(super) tables: Tables<'a>,
    pub(super) estimator: Estimator,
    /// That of the next beam.
    width: usize,
    last: Option<BeamCost>,
    /// Once a beam has filled the memory: the expansions that are left for exhaustive ones.
    exhaustive_nodes: Option<u64>,
}

impl<'a> Search<'a> {
    pub(super) fn new(query: Query<'a>, problem: &Problem, width: usize) -> Self {
        let (space, start) = Space::new(problem, query.metric);
        let tables = Tables::new(query, &space);
        let estimator = Estimator::new(&space, &tables.in_use(&space), query.spare_memory() / MEMORY_DIVISOR);
        Self { query, space, start, tables, estimator, width, last: None, exhaustive_nodes: None }
    }

    /// No solution is shorter.
    pub(super) fn bound(&mut self) -> usize {
        self.estimator.of(&self.space, &self.start).bound as usize
    }

    /// Gets larger tables if they pay, where so many `expansions` are to come.
    pub(super) fn upgrade(&mut self, expansions: u64, budget: Budget) {
        if self.tables.upgrade(&self.space, expansions, budget) {
            let memory = self.query.spare_memory() / MEMORY_DIVISOR;
            self.estimator = Estimator::new(&self.space, &self.tables.in_use(&self.space), memory);
        }
    }

    /// Runs the next beam. If `is_paced`, it is only as wide as can end within the budget, and there is none unless
    /// that is wider than the last.
    pub(super) fn next_beam(&mut self, ceiling: &AtomicUsize, is_paced: bool, budget: Budget) -> Option<BeamResult> {
        let last_nodes = self.last.map(|last| last.nodes).unwrap_or_default();
        self.upgrade((GROWTH * last_nodes as f64) as u64, budget);
        let has_no_solution_yet = ceiling.load(Ordering::Relaxed) >= HOPELESS as usize;
        self.estimator.weighs_conflicts = is_paced || has_no_solution_yet;
        if is_paced && let Some(last) = self.last {
            self.width = last.paced_width(budget)?;
        }
        // The beam has its share of what the tables leave, but for the estimator's.
        let mut beam_budget = budget;
        let share = budget.memory as f64 / self.query.limits.memory as f64;
        beam_budget.memory = (self.query.spare_memory() as f64 * share) as u64;
        beam_budget.memory -= beam_budget.memory / MEMORY_DIVISOR;
        beam_budget.nodes = budget.nodes.min(self.exhaustive_nodes.unwrap_or(u64::MAX));
        let began = Instant::now();
        let beam = Beam::new(&self.space, &mut self.estimator, self.width, ceiling, beam_budget);
        let mut result = if self.exhaustive_nodes.is_some() { beam.exhaustive() } else { beam }.run(&self.start);
        let nodes = result.counts.expanded;
        self.last = Some(BeamCost { width: self.width, nodes, time: began.elapsed() });
        self.tables.record(nodes);
        match result.limit {
            Some(Limit::Memory) if !has_no_solution_yet && self.can_go_depth_first() => {
                self.exhaustive_nodes = Some(self.exhaustive_nodes.unwrap_or(MAX_OVERFLOW * nodes) - nodes);
                self.width = (self.width as f64 / GROWTH) as usize;
                result.limit = None;
            }
            Some(Limit::Nodes) if beam_budget.nodes < budget.nodes => result.limit = Some(Limit::Memory),
            _ => self.width = (self.width as f64 * GROWTH) as usize,
        }
        Some(result)
    }

    /// With several blanks, or tiles that the state leaves out, too many paths lead to each state.
    fn can_go_depth_first(&self) -> bool {
        let space = &self.space;
        let has_few_paths =
            space.metric == Metric::SingleTile && space.fills_board() && space.blanks().slots.len() == 1;
        has_few_paths && self.query.needs_proof && self.width >= 2 * GROWTH as usize
    }
}

/// Gets the largest tables for a problem's goal, and names those that a cache keeps.
pub(crate) fn prepare(query: Query, problem: &Problem) -> Result<Vec<String>, SolveError> {
    let (space, _) = Space::new(problem, query.metric);
    Tables::new(query, &space).prepare(&space, query.limits.budget(None))
}
