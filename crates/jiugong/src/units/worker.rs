//! Running one work unit.

use std::sync::{Arc, Mutex};

use super::message::{Finding, Searched, Subtrees, Task, WorkResult, WorkUnit};
use crate::anytime::{self, Query};
use crate::approx::Shortener;
use crate::checkpoint::Records;
use crate::limits::{Counts, Limit, Limits};
use crate::optimal::{Direction, Searchers, Slice, Unit};
use crate::puzzle::{Board, Metric};
use crate::report::{Outcome, SolveError};
use crate::store::{Outlook, TablesInUse};
use crate::sys::{Instant, lock};

/// For each thread. The clock is read after a slice of this many expansions.
const SLICE: u64 = 1 << 17;

/// What a solver and its clones keep from unit to unit: the last searchers, with their views and their warm masks.
#[derive(Clone, Default)]
pub(crate) struct Worker(Arc<Mutex<Option<Kept>>>);

struct Kept {
    ends: [Board; 2],
    tables: &'static str,
    /// They were made for this bound, and serve the next as well.
    bound: u32,
    searchers: Arc<Searchers>,
}

impl Worker {
    /// The limits of the `query` on time and nodes give way to the unit's.
    pub(crate) fn run(&self, query: Query, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let mut limits = Limits { time: None, nodes: None, ..query.limits.clone() };
        if let Task::Open { nodes } | Task::Shorten { nodes, .. } = unit.task {
            limits.nodes = Some(nodes);
            if let Some(kept) = &*lock(&self.0) {
                limits.memory = limits.memory.saturating_sub(kept.searchers.memory.bytes());
            }
        }
        let limits = &limits;
        let (start, goal) = unit.boards();
        let query = Query { metric: Metric::SingleTile, needs_proof: true, time_limit: None, limits, ..query };
        let finding = match &unit.task {
            Task::Open { .. } => {
                let records = Records::in_memory();
                match anytime::solve(Query { checkpoint: Some((&records, 0)), ..query }, start, goal, None, &mut None)?
                {
                    Outcome::Stopped(stopped) if stopped.limit == Limit::Memory => {
                        return Err(SolveError::Unprepared(stopped.limit));
                    }
                    _ => Finding::Opened(records.record(0)),
                }
            }
            Task::Prove(subtrees) => Finding::Proved(self.prove(query, start, goal, subtrees)?),
            Task::Shorten { best, bound, .. } => Self::shorten(query, start, goal, best.as_ref(), *bound)?,
        };
        Ok(WorkResult { unit: unit.id(), finding })
    }

    fn prove(&self, query: Query, start: &Board, goal: &Board, subtrees: &Subtrees) -> Result<Searched, SolveError> {
        let Subtrees { direction, bound, ref paths, time, share, .. } = *subtrees;
        let (from, to) = if direction == Direction::Forward { (start, goal) } else { (goal, start) };
        let mut tables = query.table_policy(from, to)?;
        let budget = query.budget();
        tables.load_named(budget).map_err(SolveError::Unprepared)?;
        let outlook = query.outlook(tables.equivalent(&subtrees.tables, share), budget);
        tables.upgrade(Outlook { bound: bound as usize, ..outlook }, budget);
        let searchers = self.searchers([from, to], tables.in_use(), bound);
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

    fn searchers(&self, ends: [&Board; 2], tables: &TablesInUse, bound: u32) -> Arc<Searchers> {
        let mut kept = lock(&self.0);
        // The old ones go first, to make room.
        kept.take_if(|kept| {
            kept.ends.each_ref() != ends
                || kept.tables != tables.name
                || !(kept.bound..=kept.bound + 2).contains(&bound)
        });
        let new = || {
            let searchers = Searchers::new(ends, Metric::SingleTile, tables, bound, Some(Direction::Forward));
            Kept { ends: ends.map(Board::clone), tables: tables.name, bound, searchers: Arc::new(searchers) }
        };
        Arc::clone(&kept.get_or_insert_with(new).searchers)
    }

    fn shorten(
        query: Query,
        start: &Board,
        goal: &Board,
        best: Option<&Unit>,
        bound: u32,
    ) -> Result<Finding, SolveError> {
        let metric = query.metric;
        let mut budget = query.budget();
        let began = Instant::now();
        budget.memory = budget.memory.saturating_sub(query.store.bytes());
        let mut shortener = match best.filter(|best| start.after(&best.0).as_ref() == Ok(goal)) {
            Some(best) => Shortener::with_solution(start, goal, metric, best.0.clone()),
            None => Shortener::first(start, goal, metric, budget).map_err(SolveError::Unprepared)?,
        };
        let counts = shortener.shorten(bound as usize, budget, &|_, _| {});
        Ok(Finding::Shortened { moves: Unit(shortener.into_moves()), counts, time: began.elapsed() })
    }
}
