//! The front door: takes boards and budgets, finds tables, runs the search and vouches for the result.

mod batch;
mod budget;
mod checkpoint;
mod event;
mod every;
mod hint;
mod job;
mod outcome;
mod proof;
mod pursuit;
mod recipe;
mod review;
mod shelf;
mod supply;
mod upgrade;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use budget::Budget;
pub use budget::Cancel;
pub use checkpoint::{Checkpoint, CheckpointError};
pub use event::Event;
pub use every::AllShortest;
pub use hint::Hint;
pub use outcome::{Limit, Outcome, Solution, SolveError, Stats, Stopped};
pub use review::{Mistake, Review};

use crate::heuristic::Tables;
use crate::puzzle::{Board, Metric, Move};
use crate::table::TableCache;

type Listener = dyn Fn(&Event) + Send + Sync;

/// Finds shortest solutions, and short ones where a proof is out of reach.
///
/// Keep one for many boards: it holds on to the tables that it has made. A clone is cheap and shares them, so one
/// request can have limits and a [`Cancel`] of its own: `solver.clone().cancel_with(cancel).hint(..)`.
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
#[derive(Clone)]
pub struct Solver {
    threads: usize,
    metric: Metric,
    optimal: bool,
    time_limit: Option<Duration>,
    node_limit: Option<u64>,
    memory: u64,
    tables: Tables,
    cache: Option<TableCache>,
    cancel: Cancel,
    listener: Option<Arc<Listener>>,
    shelf: Arc<shelf::Shelf>,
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
            metric: Metric::SingleTile,
            optimal: false,
            time_limit: None,
            node_limit: None,
            memory: 1 << 30,
            tables: Tables::default(),
            cache: None,
            cancel: Cancel::new(),
            listener: None,
            shelf: Arc::default(),
        }
    }

    /// Works on up to this many threads: across a batch, within one hard board, and in building tables.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, 1024), ..self }
    }

    /// Counts moves this way. Checkpoints, named tables, hints and reviews are for single-tile moves only.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Insists on a proven shortest solution, however long it takes. Without this or a
    /// [`time_limit`](Self::time_limit), that holds for 4x4 and for up to 12 cells, and any other board gets two seconds.
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Self {
        Self { optimal, ..self }
    }

    /// Stops each board after this long, with the best solution so far. A first solution is always finished,
    /// so zero asks for that. Building and loading tables count, though a batch may pool its boards' time to build once.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops each board after expanding this many nodes.
    #[must_use]
    pub fn node_limit(self, expansions: u64) -> Self {
        Self { node_limit: Some(expansions), ..self }
    }

    /// Keeps tables, their building and the searches within this many bytes.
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
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Solves one board.
    ///
    /// # Errors
    /// If the boards differ in size, or the chosen [`tables`](Self::tables) do not fit them.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Outcome, SolveError> {
        job::Job::alone(self, start, goal).run(&mut None)
    }

    /// Lists every shortest solution. It insists on a proof, and the limits are for the whole listing.
    ///
    /// ```
    /// use jiugong::{Board, Solver};
    ///
    /// let (start, goal): (Board, Board) = ("0 3/2 1".parse()?, "1 2/3 0".parse()?);
    /// assert_eq!(Solver::new().all_shortest(&start, &goal)?.count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn all_shortest(&self, start: &Board, goal: &Board) -> Result<AllShortest<'_>, SolveError> {
        AllShortest::new(self, start, goal)
    }

    /// Says what to do next. Pass the rest of the last hint's plan back: it gives way only to a shorter one, so
    /// following hints reaches the goal even where no distance can be proven.
    ///
    /// ```
    /// use jiugong::{Board, Solver};
    ///
    /// let (mut board, goal): (Board, Board) = ("13524678.".parse()?, "46758123.".parse()?);
    /// let (solver, mut plan) = (Solver::new(), None);
    /// while board != goal {
    ///     let hint = solver.hint(&board, &goal, plan.as_deref())?;
    ///     let moves = hint.plan().expect("these boards are connected").moves();
    ///     board.slide(moves[0])?;
    ///     plan = Some(moves[1..].to_vec());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve), or if the plan does not lead from `start` to `goal`.
    pub fn hint(&self, start: &Board, goal: &Board, plan: Option<&[Move]>) -> Result<Hint, SolveError> {
        hint::hint(self, start, goal, plan)
    }

    /// Finds where played moves lost ground. They need not reach the goal. The time limit is for the whole review.
    ///
    /// ```
    /// use jiugong::{Board, Move, Notation, Solver};
    ///
    /// let (start, goal): (Board, Board) = ("123456.78".parse()?, "12345678.".parse()?);
    /// let review = Solver::new().review(&start, &goal, &Notation::Blank.read(&start, "UDRR")?)?;
    /// assert_eq!((review.lost(), review.mistakes[0].index, review.mistakes[0].better), (2, 0, Some(Move::Right)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve), or if a move is illegal.
    pub fn review(&self, start: &Board, goal: &Board, moves: &[Move]) -> Result<Review, SolveError> {
        review::review(self, start, goal, moves)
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
    /// returns the names of those that a cache keeps. Boards of up to 9 cells, lines, and boards past 25 cells
    /// (16 for multi-tile moves) need none.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the goal, or a limit is met first.
    pub fn prepare(&self, goal: &Board) -> Result<Vec<String>, SolveError> {
        if self.metric == Metric::MultiTile { proof::prepare_slides(self, goal) } else { upgrade::prepare(self, goal) }
    }

    /// The time limit from now, for work that spans several searches.
    pub(crate) fn budget_or(&self, default: Duration) -> Budget<'_> {
        Budget::new(&self.cancel, self.time_limit.or(Some(default)))
    }

    /// The proven distance between two connected boards.
    pub(crate) fn distance(&self, start: &Board, goal: &Board, budget: Budget) -> Result<usize, Limit> {
        budget.check()?;
        let (metric, time_limit) = (Metric::SingleTile, budget.time_left());
        match (job::Job { metric, insists: true, time_limit, ..job::Job::alone(self, start, goal) }).run(&mut None) {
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
