//! The front door: takes boards and budgets, finds tables, runs the search and vouches for the result.

mod batch;
mod budget;
mod checkpoint;
mod event;
mod job;
mod outcome;
mod recipe;
mod shelf;
mod supply;
mod upgrade;

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use budget::Budget;
pub use budget::Cancel;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use event::Event;
pub use outcome::{Limit, Outcome, Solution, SolveError, Stats, Stopped};

use crate::heuristic::Tables;
use crate::puzzle::Board;
use crate::table::TableCache;

type Listener = dyn Fn(&Event) + Send + Sync;

/// Finds shortest solutions. Keep one for many boards: it holds on to the tables that it has made.
///
/// ```
/// use jiugong::{Board, Solver};
///
/// let start: Board = "13524678.".parse()?;
/// let goal: Board = "46758123.".parse()?;
/// let outcome = Solver::new().solve(&start, &goal)?;
/// let solution = outcome.solution().expect("these boards are connected");
/// assert_eq!(solution.length(), 22);
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    threads: usize,
    optimal: bool,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    memory: u64,
    tables: Tables,
    cache: Option<TableCache>,
    cancel: Cancel,
    listener: Option<Box<Listener>>,
    shelf: shelf::Shelf,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver on one thread and in at most 1 GiB, which writes nothing to disk.
    pub fn new() -> Self {
        Self {
            threads: 1,
            optimal: false,
            time_limit: None,
            node_limit: None,
            memory: 1 << 30,
            tables: Tables::default(),
            cache: None,
            cancel: Cancel::new(),
            listener: None,
            shelf: shelf::Shelf::default(),
        }
    }

    /// Works on up to this many threads: across a batch, within one hard board, and in building tables.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 1024), ..self }
    }

    /// Insists on a proven shortest solution, however long it takes. Without this or a
    /// [`time_limit`](Self::time_limit), a board of more than 16 cells gets two seconds.
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Stops each board after this long. Building and loading tables count, though a batch may pool
    /// its boards' time to build once.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops each board after expanding this many nodes.
    #[must_use]
    pub fn node_limit(self, expansions: u64) -> Self {
        Self { node_limit: Some(expansions), ..self }
    }

    /// Holds tables, and builds them, within this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Uses these tables for every board, in place of choosing by the work at hand.
    #[must_use]
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Loads tables from `cache`, and saves there the ones that take a while to build.
    #[must_use]
    pub fn cache(self, cache: TableCache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Stops within a fraction of a second once `cancel` is set.
    #[must_use]
    pub fn cancel_with(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tells `listener` of progress and of trouble with the cache, from any of the solver's threads.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Solves one board.
    ///
    /// # Errors
    /// If the boards differ in size, or the chosen [`tables`](Self::tables) do not fit them.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Outcome, SolveError> {
        job::Job::alone(self, start, goal).run(&mut None)
    }

    /// Solves each (start, goal) and hands the results to `each` in order, as they come, until it breaks.
    /// This beats a loop over [`solve`](Self::solve): threads share the boards, and tables are chosen for them all.
    pub fn solve_all(
        &self,
        pairs: &[(&Board, &Board)],
        each: impl FnMut(Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) {
        batch::run(self, pairs, None, each);
    }

    /// As [`solve_all`](Self::solve_all) on the checkpoint's boards, going on from what it holds and
    /// saving to it at least twice a minute. Time and node limits count from this call.
    ///
    /// # Errors
    /// If the checkpoint could not be saved at the end. The results have been handed over even so.
    pub fn resume(
        &self,
        checkpoint: &Checkpoint,
        each: impl FnMut(Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) -> Result<(), CheckpointError> {
        batch::run(self, checkpoint.pairs(), Some(checkpoint), each);
        checkpoint.save()
    }

    /// Loads or builds the tables for solving any board to `goal`, as far as they fit in memory, and
    /// returns the names of those that a cache keeps. Boards of up to 9 cells, lines and boards past 25 cells need none.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the goal, or a limit is met first.
    pub fn prepare(&self, goal: &Board) -> Result<Vec<String>, SolveError> {
        upgrade::prepare(self, goal)
    }

    /// The time limit from now, for work that spans several searches.
    pub(crate) fn budget_or(&self, default: Duration) -> Budget<'_> {
        Budget::new(&self.cancel, self.time_limit.or(Some(default)))
    }

    /// The proven distance between two connected boards.
    pub(crate) fn distance(&self, start: &Board, goal: &Board, budget: Budget) -> Result<usize, Limit> {
        budget.check()?;
        match (job::Job { time_limit: budget.time_left(), ..job::Job::alone(self, start, goal) }).run(&mut None) {
            Ok(Outcome::Solved(solution)) => Ok(solution.length()),
            Ok(Outcome::Stopped(stopped)) => Err(stopped.limit),
            // Named tables that do not fit this goal: there is nothing to search with.
            Ok(Outcome::Unsolvable(_)) | Err(_) => Err(Limit::Memory),
        }
    }

    fn tell(&self, event: &Event) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads).field("tables", &self.tables).finish_non_exhaustive()
    }
}
