//! Running one work unit.

use std::sync::{Arc, Mutex};

use super::message::{Finding, Searched, Subtrees, Task, WorkResult, WorkUnit};
use crate::anytime::Query;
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
    /// The `query` is for the unit's boards. Its limits on time and nodes give way to the unit's.
    pub(crate) fn run(&self, query: Query, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let mut limits = Limits { time: None, nodes: None, ..query.limits.clone() };
        if let Task::Open { nodes } | Task::Shorten { nodes, .. } = unit.task {
            let kept_bytes = lock(&self.0).as_ref().map_or(0, |kept| kept.searchers.memory.bytes());
            (limits.nodes, limits.memory) = (Some(nodes), limits.memory.saturating_sub(kept_bytes));
        }
        let limits = &limits;
        let query = Query { metric: Metric::SingleTile, needs_proof: true, time_limit: None, limits, ..query };
        let finding = match &unit.task {
            Task::Open { .. } => {
                let records = Records::in_memory();
                match (Query { checkpoint: Some((&records, 0)), ..query }).run(&mut None)? {
                    Outcome::Stopped(stopped) if stopped.limit == Limit::Memory => {
                        return Err(SolveError::Unprepared(stopped.limit));
                    }
                    _ => Finding::Opened(records.record(0)),
                }
            }
            Task::Prove(subtrees) => Finding::Proved(self.prove(query, subtrees)?),
            Task::Shorten { best, bound, .. } => Self::shorten(query, best.as_ref(), *bound)?,
        };
        Ok(WorkResult { unit: unit.id(), finding })
    }

    fn prove(&self, query: Query, subtrees: &Subtrees) -> Result<Searched, SolveError> {
        let Subtrees { direction, bound, ref paths, time, share, .. } = *subtrees;
        let is_forward = direction == Direction::Forward;
        let query = if is_forward { query } else { Query { start: query.goal, goal: query.start, ..query } };
        let (mut tables, budget) = (query.table_policy()?, query.budget());
        tables.load_named(budget).map_err(SolveError::Unprepared)?;
        let outlook = query.outlook(tables.equivalent(&subtrees.tables, share), budget);
        tables.upgrade(Outlook { bound: bound as usize, ..outlook }, budget);
        let searchers = self.searchers([query.start, query.goal], tables.in_use(), bound);
        let searcher = searchers.get(Direction::Forward).expect("it was asked for");
        let (mut frontier, mut counts, began) = (searcher.open(bound, 0, paths), Counts::default(), Instant::now());
        let (solution, rest) = loop {
            match frontier.advance(SLICE * query.threads as u64, query.threads, &mut counts) {
                Slice::Found(moves) => break (Some(Unit(direction.solution(moves))), Vec::new()),
                Slice::Unfinished if began.elapsed() < time && budget.check().is_ok() => {}
                Slice::Unfinished | Slice::Exhausted => break (None, frontier.units()),
            }
        };
        tables.record(counts.expanded, 0);
        let (time, tables) = (began.elapsed(), tables.in_use().name.to_owned());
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

    fn shorten(query: Query, best: Option<&Unit>, bound: u32) -> Result<Finding, SolveError> {
        let (Query { start, goal, metric, .. }, mut budget, began) = (query, query.budget(), Instant::now());
        budget.memory = budget.memory.saturating_sub(query.store.bytes());
        let mut shortener = match best.filter(|best| start.after(&best.0).as_ref() == Ok(goal)) {
            Some(best) => Shortener::from(start, goal, metric, best.0.clone()),
            None => Shortener::first(start, goal, metric, budget).map_err(SolveError::Unprepared)?,
        };
        let counts = shortener.shorten(bound as usize, budget, &|_, _| {});
        Ok(Finding::Shortened { moves: Unit(shortener.into_moves()), counts, time: began.elapsed() })
    }
}
