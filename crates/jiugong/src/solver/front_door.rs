//! The options, and a method for each question.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::{AllShortest, Hint, Review, batch, hint, review};
use crate::anytime::Query;
use crate::checkpoint::Checkpoint;
use crate::general::{KeptTables, Request};
use crate::limits::{Cancel, Limits};
use crate::puzzle::{Board, Cell, Metric, Move, Problem, Slide, Stages};
use crate::report::{CheckpointError, Event, Listener, Outcome, SolveError};
use crate::store::{Store, TableCache, TableStore, Tables};
use crate::units::{WorkResult, WorkUnit, Worker};

/// For a board that is not always solved shortest.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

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
#[derive(Clone, Default)]
pub struct Solver {
    metric: Metric,
    optimal: bool,
    within: Option<f64>,
    limits: Limits,
    store: Store,
    listener: Listener,
    worker: Worker,
    general_tables: KeptTables,
}

impl Solver {
    /// A solver on one thread and in at most 1 GiB, which writes nothing to disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on up to this many threads: across a batch, within one hard board, and in building tables.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: Limits { threads: threads.clamp(1, 1024), ..self.limits }, ..self }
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

    /// Goes on until a solution is at most `factor` times as long as its proven lower bound, however long that takes, and
    /// no further. A factor below 1 counts as 1. [`optimal`](Self::optimal) overrides this, and hints, reviews and
    /// listings ignore it.
    #[must_use]
    pub fn within(self, factor: f64) -> Self {
        Self { within: Some(factor.max(1.0)), ..self }
    }

    /// Stops each board after this long, with the best solution so far. A first solution is always finished,
    /// so zero asks for that. Building and loading tables count, though a batch may pool its boards' time to build once.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { limits: Limits { time: Some(limit), ..self.limits }, ..self }
    }

    /// Stops each board after expanding this many nodes.
    #[must_use]
    pub fn node_limit(self, expansions: u64) -> Self {
        Self { limits: Limits { nodes: Some(expansions), ..self.limits }, ..self }
    }

    /// Keeps tables, their building and the searches within this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { limits: Limits { memory: bytes, ..self.limits }, ..self }
    }

    /// Uses these tables for every board, in place of choosing by the work at hand.
    #[must_use]
    pub fn tables(mut self, tables: Tables) -> Self {
        self.store.choice = tables;
        self
    }

    /// Loads tables from `cache`, and saves there the ones that take a while to build.
    #[must_use]
    pub fn cache(self, cache: TableCache) -> Self {
        self.table_store(cache)
    }

    /// As [`cache`](Self::cache), for tables that are kept somewhere else than in a folder.
    #[must_use]
    pub fn table_store(mut self, store: impl TableStore + 'static) -> Self {
        self.store.cache = Some(Arc::new(store));
        self
    }

    /// Stops within a fraction of a second once `cancel` is set.
    #[must_use]
    pub fn cancel_with(self, cancel: Cancel) -> Self {
        Self { limits: Limits { cancel, ..self.limits }, ..self }
    }

    /// Tells `listener` of progress and of trouble with the cache, from any of the solver's threads.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(&Event) + Send + Sync + 'static) -> Self {
        Self { listener: Listener(Some(Arc::new(listener))), ..self }
    }

    /// Solves one board.
    ///
    /// # Errors
    /// If the boards differ in size, or the chosen [`tables`](Self::tables) do not fit them.
    pub fn solve(&self, start: &Board, goal: &Board) -> Result<Outcome, SolveError> {
        self.solving(start, goal).run(&mut None)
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
        let query = Query { needs_proof: true, time_limit: self.limits.time, ..self.query(start, goal) };
        AllShortest::new(query, self.limits.budget(self.limits.time))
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
        self.hint_in(Metric::SingleTile, start, goal, plan)
    }

    /// As [`hint`](Self::hint), with moves counted in `metric`.
    ///
    /// # Errors
    /// As there.
    pub fn hint_in(
        &self,
        metric: Metric,
        start: &Board,
        goal: &Board,
        plan: Option<&[Move]>,
    ) -> Result<Hint, SolveError> {
        hint::hint(Query { metric, known: plan, ..self.query(start, goal) })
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
        self.review_in(Metric::SingleTile, start, goal, moves)
    }

    /// As [`review`](Self::review), with moves counted in `metric`.
    ///
    /// # Errors
    /// As there.
    pub fn review_in(&self, metric: Metric, start: &Board, goal: &Board, moves: &[Move]) -> Result<Review, SolveError> {
        review::review(Query { metric, ..self.query(start, goal) }, moves)
    }

    /// Solves a [general](crate::general) problem. Up to 12 cells that are not walls, it is solved shortest; any other gets two
    /// seconds, unless the options say otherwise. For two ordinary boards, [`solve`](Self::solve) is far faster.
    pub fn solve_general(&self, problem: &Problem) -> Outcome {
        let request = self.request(problem);
        let within = |within| Request { within, needs_proof: true, time_limit: self.limits.time, ..request };
        self.within.filter(|_| !self.optimal).map_or(request, within).solve()
    }

    /// A solution that finishes a line or a fringe at a time, each by a short way, and never moves a finished tile.
    /// The stages share the time limit, or two seconds.
    pub fn solve_in_stages(&self, problem: &Problem, stages: Stages) -> Outcome {
        Request { time_limit: self.limits.time.or(Some(DEFAULT_TIME)), ..self.request(problem) }.solve_in_stages(stages)
    }

    /// As [`hint`](Self::hint), for a general problem, in the solver's metric.
    ///
    /// # Errors
    /// If the plan is not legal, or does not end at the goal.
    pub fn hint_general(&self, problem: &Problem, plan: Option<&[Slide]>) -> Result<Hint, SolveError> {
        hint::general(Request { known: plan, ..self.request(problem) })
    }

    /// Solves each (start, goal) and hands the results to `each` in order, as they come, until it breaks.
    /// This beats a loop over [`solve`](Self::solve): threads share the boards, and tables are chosen for them all.
    pub fn solve_all(
        &self,
        pairs: &[(&Board, &Board)],
        each: impl FnMut(Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) {
        batch::run(pairs.len(), |index| self.solving(pairs[index].0, pairs[index].1), each);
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
        let pairs = checkpoint.pairs;
        let query = |index: usize| Query {
            checkpoint: Some((&checkpoint.records, index)),
            ..self.solving(pairs[index].0, pairs[index].1)
        };
        batch::run(pairs.len(), query, each);
        checkpoint.records.save()
    }

    /// Works on a piece of a search that a [`Driver`](crate::units::Driver) has split. The unit brings its own limits on
    /// time and nodes. If it is cancelled, the result says what is left.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the unit's boards, or the memory.
    pub fn run_unit(&self, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let (start, goal) = unit.boards();
        self.worker.run(self.query(start, goal), unit)
    }

    /// Loads or builds the tables for solving any board to `goal`, as far as they fit in memory, and
    /// returns the names of those that a cache keeps. Boards of up to 9 cells, lines, and boards past 25 cells
    /// (16 for multi-tile moves) need none.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the goal, or a limit is met first.
    pub fn prepare(&self, goal: &Board) -> Result<Vec<String>, SolveError> {
        self.query(goal, goal).table_policy()?.prepare(self.limits.budget(None))
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    fn solving<'a>(&'a self, start: &'a Board, goal: &'a Board) -> Query<'a> {
        let query = self.query(start, goal);
        let within = |within| Query { within, needs_proof: true, time_limit: self.limits.time, ..query };
        self.within.filter(|_| !self.optimal).map_or(query, within)
    }

    fn request<'a>(&'a self, problem: &'a Problem) -> Request<'a> {
        let open_cells = problem.start.cells().filter(|&cell| cell != Cell::Wall).count();
        let needs_proof = self.optimal || self.limits.time.is_none() && open_cells <= 12;
        Request {
            problem,
            metric: self.metric,
            limits: &self.limits,
            time_limit: self.limits.time.or((!needs_proof).then_some(DEFAULT_TIME)),
            needs_proof,
            within: 1.0,
            known: None,
            floor: 0,
            tables: &self.general_tables,
            listener: &self.listener,
        }
    }

    fn query<'a>(&'a self, start: &'a Board, goal: &'a Board) -> Query<'a> {
        let is_always_shortest = goal.size().cells() <= 12 || (goal.size().width(), goal.size().height()) == (4, 4);
        let needs_proof = self.optimal || self.limits.time.is_none() && is_always_shortest;
        Query {
            start,
            goal,
            metric: self.metric,
            limits: &self.limits,
            store: &self.store,
            listener: &self.listener,
            needs_proof,
            within: 1.0,
            time_limit: self.limits.time.or((!needs_proof).then_some(DEFAULT_TIME)),
            threads: self.limits.threads,
            known: None,
            floor: 0,
            boards_after: 0,
            abandoned: None,
            checkpoint: None,
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limits", &self.limits)
            .field("tables", &self.store.choice)
            .finish_non_exhaustive()
    }
}
