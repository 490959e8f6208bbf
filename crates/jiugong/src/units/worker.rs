//! Running one work unit.

use std::sync::Arc;

use super::message::{Finding, Searched, Subtrees, Task, WorkResult, WorkUnit};
use super::shared::Shared;
use crate::anytime::{self, Query};
use crate::approx::Shortener;
use crate::checkpoint::Records;
use crate::limits::{Counts, Limit, Limits};
use crate::optimal::{Direction, Slice, Unit};
use crate::puzzle::{Board, Metric};
use crate::report::{Outcome, SolveError};
use crate::store::{Outlook, TablesInUse};
use crate::sys::Instant;

/// For each thread. The clock is read after a slice of this many expansions.
const SLICE: u64 = 1 << 17;

/// A solver and its clones have one.
#[derive(Clone, Default)]
pub(crate) struct Worker(Arc<Shared>);

impl Worker {
    /// What it keeps from unit to unit.
    pub(crate) fn bytes(&self) -> u64 {
        self.0.mask_bytes()
    }

    /// The limits of the `query` on time and nodes give way to the unit's.
    pub(crate) fn run(&self, query: Query, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let limits = &Limits { time: None, nodes: None, ..query.limits.clone() };
        let (start, goal) = unit.boards();
        let query = Query { metric: Metric::SingleTile, needs_proof: true, time_limit: None, limits, ..query };
        let _turn = self.0.wait_for_turn(start.size());
        let finding = match &unit.task {
            Task::Open { nodes } => self.open(query, start, goal, *nodes)?,
            Task::Prove(subtrees) => Finding::Proved(self.prove(query, start, goal, subtrees)?),
            Task::Shorten { best, bound, nodes } => {
                self.shorten(query, [start, goal], best.as_ref(), *bound, *nodes)?
            }
        };
        Ok(WorkResult { unit: unit.id(), finding })
    }

    fn open(&self, query: Query, start: &Board, goal: &Board, nodes: u64) -> Result<Finding, SolveError> {
        // Every thread may be opening a board, and there is room for only one set of masks.
        let mut store = query.store.clone();
        store.skips_catalogue = true;
        let query = Query { store: &store, ..query };
        load_named_tables(query, start, goal)?;

        let memory = query.limits.memory.saturating_sub(self.0.mask_bytes() + self.0.lent_bytes());
        let limits = &Limits { nodes: Some(nodes), memory, ..query.limits.clone() };
        let records = Records::in_memory();
        let query = Query { limits, checkpoint: Some((&records, 0)), ..query };
        match anytime::solve(query, start, goal, None, &mut None)? {
            Outcome::Stopped(stopped) if stopped.limit == Limit::Memory => Err(SolveError::Unprepared(stopped.limit)),
            _ => Ok(Finding::Opened(records.record(0))),
        }
    }

    fn prove(&self, query: Query, start: &Board, goal: &Board, subtrees: &Subtrees) -> Result<Searched, SolveError> {
        let Subtrees { direction, bound, ref paths, time, share, .. } = *subtrees;
        let (from, to) = if direction == Direction::Forward { (start, goal) } else { (goal, start) };
        let mut tables = query.table_policy(from, to)?;
        let mut budget = query.budget();
        let searchers = {
            let allotting = self.0.allot();
            tables.load_named(budget).map_err(SolveError::Unprepared)?;
            budget.memory = budget.memory.saturating_sub(allotting.taken_by_others([from, to], bound));
            let own_work = share.saturating_mul(units_at_once(query));
            let outlook = query.outlook(tables.equivalent(&subtrees.tables, own_work), budget);
            tables.upgrade(Outlook { bound: bound as usize, ..outlook }, budget);
            let spare_bytes = budget.memory.saturating_sub(query.store.bytes());
            allotting.searchers([from, to], &TablesInUse { spare_bytes, ..tables.in_use().clone() }, bound)
        };
        let searcher = searchers.get(Direction::Forward).expect("it was asked for");
        let mut frontier = searcher.open(bound, 0, paths);
        let mut counts = Counts::default();
        let began = Instant::now();
        let (solution, rest) = loop {
            match frontier.advance(SLICE * query.threads as u64, query.threads, &mut counts) {
                Slice::Found(moves) => break (Some(Unit(direction.solution(moves))), Vec::new()),
                Slice::Unfinished if began.elapsed() < time && budget.check().is_ok() => {}
                Slice::Unfinished | Slice::Exhausted => break (None, frontier.units()),
            }
        };
        tables.record(counts.expanded, 0);
        let time = began.elapsed();
        let tables = tables.in_use().name.to_owned();
        Ok(Searched { solution, rest, counts, time, tables, should_turn: searchers.should_turn() })
    }

    fn shorten(
        &self,
        query: Query,
        [start, goal]: [&Board; 2],
        best: Option<&Unit>,
        bound: u32,
        nodes: u64,
    ) -> Result<Finding, SolveError> {
        let loan = {
            let allotting = self.0.allot();
            load_named_tables(query, start, goal)?;
            allotting.lend(query.limits.memory.saturating_sub(query.store.bytes()), units_at_once(query))
        };
        let mut budget = query.budget();
        budget.nodes = nodes;
        budget.memory = loan.bytes;
        budget.threads = query.threads;

        let metric = query.metric;
        let began = Instant::now();
        let mut shortener = match best.filter(|best| start.after(&best.0).as_ref() == Ok(goal)) {
            Some(best) => Shortener::with_solution(start, goal, metric, best.0.clone()),
            None => Shortener::first(start, goal, metric, budget).map_err(SolveError::Unprepared)?,
        };
        let counts = shortener.shorten(bound as usize, budget, &|_, _| {});
        Ok(Finding::Shortened { moves: Unit(shortener.into_moves()), counts, time: began.elapsed() })
    }
}

fn units_at_once(query: Query) -> u64 {
    (query.limits.threads / query.threads) as u64
}

/// Tables that the caller has named have the first claim on the memory, whatever other units are doing.
fn load_named_tables(query: Query, start: &Board, goal: &Board) -> Result<(), SolveError> {
    // A search that needs them meets the same limit, and reports it.
    let _ = query.table_policy(start, goal)?.load_named(query.budget());
    Ok(())
}
