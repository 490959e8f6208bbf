//! What a job is given besides its request: a solver with its tables, memory, cancellation, and who hears of progress.

use std::sync::Arc;
use std::time::Duration;

use jiugong::{Cancel, Event, Solver};
use serde::Serialize;

use crate::error::Error;
use crate::messages::{Bytes, Cause};
use crate::request::request;

/// A longer solution is not copied into each report of progress. Those of the routes' boards are all shorter.
const MAX_MOVES_REPORTED: usize = 1 << 18;

/// Clones share their tables.
#[derive(Clone)]
pub struct Context {
    solver: Solver,
    /// For one job.
    pub memory: u64,
    pub cancel: Cancel,
    on_progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

request! {
    /// For each board.
    #[derive(Copy)]
    SearchLimits {
        /// In seconds.
        time_limit: Option<Duration>,
        /// The most nodes to expand.
        node_limit: Option<u64>,
    }
}

/// `done` goes from 0 to 1.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "stage", rename_all = "lowercase")]
pub enum Progress {
    Tables { done: f64 },
    Proving { lower_bound: usize, expanded: u64 },
    Shortening { lower_bound: usize, length: usize, moves: Option<String> },
    Comparing { done: f64 },
    Solving { boards: usize, done: f64 },
    Counting { distance: usize, boards: u64 },
}

impl Context {
    /// The `solver` brings its threads and its store of tables.
    pub fn new(solver: Solver, memory: u64) -> Self {
        Self { solver, memory, cancel: Cancel::new(), on_progress: Arc::new(|_| ()) }
    }

    /// `on_progress` hears how far every job has come. `on_event` hears all that the solver has to say.
    #[must_use]
    pub fn watch(
        self,
        on_progress: impl Fn(Progress) + Send + Sync + 'static,
        on_event: impl Fn(&Event) + Send + Sync + 'static,
    ) -> Self {
        let on_progress = Arc::new(on_progress);
        let report = Arc::clone(&on_progress);
        let solver = self.solver.on_event(move |event| {
            on_event(event);
            report(match *event {
                Event::Building { .. } => Progress::Tables { done: 0.0 },
                Event::BuildProgress { done, .. } => Progress::Tables { done },
                Event::Searching { bound, expanded, .. } => Progress::Proving { lower_bound: bound, expanded },
                Event::Shortening { length, bound, moves, .. } => {
                    let moves =
                        (moves.len() <= MAX_MOVES_REPORTED).then(|| moves.iter().map(|step| step.letter()).collect());
                    Progress::Shortening { lower_bound: bound, length, moves }
                }
                _ => return,
            });
        });
        Self { solver, on_progress, ..self }
    }

    pub fn solver(&self, limits: SearchLimits) -> Solver {
        let mut solver = self.solver.clone().memory(self.memory).cancel_with(self.cancel.clone());
        if let Some(time) = limits.time_limit {
            solver = solver.time_limit(time);
        }
        if let Some(nodes) = limits.node_limit {
            solver = solver.node_limit(nodes);
        }
        solver
    }

    /// The context that is left when `bytes` are spent outside the search. Half is always kept for the search.
    pub fn after_spending(&self, bytes: u64) -> Result<Self, Error> {
        if bytes > self.memory / 2 {
            return Err(Cause::NeedsMemory { bytes: Bytes(bytes.saturating_mul(2)) }.into());
        }
        Ok(Self { memory: self.memory - bytes, ..self.clone() })
    }

    pub fn report(&self, progress: Progress) {
        (self.on_progress)(progress);
    }
}

impl From<Option<Duration>> for SearchLimits {
    fn from(time_limit: Option<Duration>) -> Self {
        Self { time_limit, node_limit: None }
    }
}
