//! The [`Solver`]: its options, and a method for each question.
//!
//! Every question goes the same way. The start and the goal choose an [`engine`], the options become a [`Query`], and
//! the engine answers that with an [`Outcome`]. Batches, hints, reviews and listings ask several times.

mod all_shortest;
mod batch;
mod engine;
mod goals;
mod hint;
mod plans;
mod played_stages;
mod review;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use self::batch::{Batch, Turn, later_with_same_goal};
use self::engine::Engine;
use self::hint::Hinter;
use self::plans::RecentPlans;
use crate::anytime::Query;
use crate::checkpoint::{Checkpoint, Records};
use crate::general;
use crate::limits::{Cancel, Limits};
use crate::pdb::Walker;
use crate::puzzle::{Grid, Metric, Position, Problem, Stages, Unsolvable};
use crate::report::{CheckpointError, Event, Listener, Outcome, SolveError};
use crate::store::{Store, TableCache, TableStore, Tables};
use crate::units::{WorkResult, WorkUnit, Worker};

pub use all_shortest::AllShortest;
pub use hint::Hint;
pub use played_stages::PlayedStage;
pub use review::{Mistake, Review};

/// More threads than any machine has cores would only cost memory.
const MAX_THREADS: usize = 1024;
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
    recent_plans: RecentPlans,
}

impl Solver {
    /// A solver on one thread and in at most 1 GiB, which writes nothing to disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on up to this many threads: across a batch, within one hard board, and in building tables.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: Limits { threads: threads.clamp(1, MAX_THREADS), ..self.limits }, ..self }
    }

    /// Counts moves this way. Checkpoints and named tables are for single-tile moves only.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Insists on a proven shortest solution, however long it takes. Without this or a
    /// [`time_limit`](Self::time_limit), that holds for a 4x4 with one blank and for up to 12 cells that are not walls,
    /// and any other board gets two seconds.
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

    /// Uses these tables for every ordinary board, in place of choosing by the work at hand.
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

    /// Solves one board: a [`Board`](crate::Board), or a [`Grid`] with walls, equal tiles, several blanks, free cells,
    /// [`Rules`](crate::Rules) or [several goals](Grid::or).
    ///
    /// # Errors
    /// If the start and the goal do not fit each other, or the chosen [`tables`](Self::tables) do not fit them.
    pub fn solve(&self, start: &impl Position, goal: &impl Position) -> Result<Outcome, SolveError> {
        let engine = Engine::choose(start, goal)?;
        engine.solve(self.query_within(&engine), &mut None)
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
    pub fn all_shortest<P: Position>(
        &self,
        start: &P,
        goal: &impl Position,
    ) -> Result<AllShortest<'_, P::Step>, SolveError> {
        let engine = Engine::choose(start, goal)?.without_twists()?;
        let query = Query { needs_proof: true, time_limit: self.limits.time, ..self.query(&engine) };
        AllShortest::new(query, start, &engine)
    }

    /// Says what to do next. Following hints reaches the goal even where no distance can be proven: the solver
    /// remembers its recent plans, in its [`cache`](Self::cache) too, and a plan gives way only to a shorter one.
    /// `plan` is a solution that you have already.
    ///
    /// ```
    /// use jiugong::{Board, Solver};
    ///
    /// let (mut board, goal): (Board, Board) = ("13524678.".parse()?, "46758123.".parse()?);
    /// let solver = Solver::new();
    /// while board != goal {
    ///     let hint = solver.hint(&board, &goal, None)?;
    ///     let moves = hint.plan().expect("these boards are connected").moves();
    ///     board.slide(moves[0])?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve), or if the plan does not lead from `start` to `goal`.
    pub fn hint<P: Position>(
        &self,
        start: &P,
        goal: &impl Position,
        plan: Option<&[P::Step]>,
    ) -> Result<Hint, SolveError> {
        let engine = Engine::choose(start, goal)?;
        let query = self.query(&engine);
        let problem = Problem::new(start.to_grid().into_owned(), goal.to_grid().into_owned())?;
        let hinter = Hinter { query, start: problem.start(), goal: problem.goal(), recent: &self.recent_plans };
        let plan = plan.map(|plan| hinter.check_plan(&start.slides_of(plan), plan.len())).transpose()?;
        hinter.hint(&engine, plan.as_ref())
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
    pub fn review<P: Position>(
        &self,
        start: &P,
        goal: &impl Position,
        moves: &[P::Step],
    ) -> Result<Review, SolveError> {
        self.review_in_stages(start, goal, moves, None)
    }

    /// As [`review`](Self::review), which cuts the moves into the `stages` that they seem to follow unless you name some.
    ///
    /// # Errors
    /// As [`review`](Self::review).
    pub fn review_in_stages<P: Position>(
        &self,
        start: &P,
        goal: &impl Position,
        moves: &[P::Step],
        stages: Option<Stages>,
    ) -> Result<Review, SolveError> {
        let engine = Engine::choose(start, goal)?.without_twists()?;
        // Its goal has the start's walls where the caller's may have free cells.
        let goal = match &engine {
            Engine::Ordinary { goal, .. } => &Grid::from(*goal),
            Engine::General(problem) => problem.goal(),
        };
        review::review(self.query(&engine), start, goal, moves, stages)
    }

    /// A solution that finishes a line or a fringe at a time, each by a short way, and never moves a finished tile.
    /// The stages share the time limit, or two seconds.
    ///
    /// # Errors
    /// If the boards have more than [`Problem::MAX_CELLS`] cells.
    pub fn solve_in_stages(&self, problem: &Problem, stages: Stages) -> Result<Outcome, SolveError> {
        Problem::check_size(problem.start.size())?;
        if let Some((start, goal)) = problem.boards()
            && let Some(unsolvable) = Unsolvable::between(start, goal)
        {
            return Ok(Outcome::Unsolvable(unsolvable));
        }
        // Finished cells become walls, so even ordinary boards take the general search.
        let query = self.query(&Engine::General(problem.clone()).without_twists()?);
        let query = Query { time_limit: self.limits.time.or(Some(DEFAULT_TIME)), ..query };
        Ok(general::solve_in_stages(query, problem, stages))
    }

    /// Solves each problem and hands the results to `each` in order, as they come, until it breaks. This beats a loop
    /// over [`solve`](Self::solve): threads share the boards, and tables are chosen for them all.
    pub fn solve_all(
        &self,
        problems: &[&Problem],
        mut each: impl FnMut(Result<Outcome, SolveError>) -> ControlFlow<()>,
    ) {
        let is_ordinary = |problem: &Problem| problem.boards().is_some();
        for alike in problems.chunk_by(|one, next| is_ordinary(one) == is_ordinary(next)) {
            let max_cells = alike.iter().map(|problem| problem.start.size().cells()).max().unwrap_or(0);
            let is_general = !is_ordinary(alike[0]);
            let batch = Batch { count: alike.len(), threads: self.limits.threads, max_cells, is_general };
            let with_same_goal = if is_general { later_with_same_goal(alike) } else { Vec::new() };
            let solve = |mut turn: Turn, walker: &mut Option<Arc<Walker>>| {
                let problem = alike[turn.index];
                if let Some(walker) = walker
                    && let Some((start, goal)) = alike.get(turn.index + 1).and_then(|next| next.boards())
                {
                    walker.prefetch(start, goal);
                }
                if is_general {
                    turn.boards_after = with_same_goal[turn.index];
                }
                self.solve_in_turn(problem.start(), problem.goal(), turn, None, walker)
            };
            if batch.run(solve, &mut each).is_break() {
                break;
            }
        }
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
        let max_cells = pairs.iter().map(|(start, _)| start.size().cells()).max().unwrap_or(0);
        let batch = Batch { count: pairs.len(), threads: self.limits.threads, max_cells, is_general: false };
        let solve = |turn: Turn, walker: &mut _| {
            let (start, goal) = pairs[turn.index];
            self.solve_in_turn(start, goal, turn, Some(&checkpoint.records), walker)
        };
        let _ = batch.run(solve, each);
        checkpoint.records.save()
    }

    /// Works on a piece of a search that a [`Driver`](crate::units::Driver) has split. The unit brings its own limits on
    /// time and nodes. If it is cancelled, the result says what is left.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the unit's boards, or the memory.
    pub fn run_unit(&self, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let (start, goal) = unit.boards();
        self.worker.run(self.query(&Engine::choose(start, goal)?), unit)
    }

    /// As [`run_unit`](Self::run_unit), for a caller that runs as many units at once as the solver has
    /// [`threads`](Self::threads). All those of a solver and its clones share one [`memory`](Self::memory) limit.
    ///
    /// # Errors
    /// As [`run_unit`](Self::run_unit).
    pub fn run_unit_on_one_thread(&self, unit: &WorkUnit) -> Result<WorkResult, SolveError> {
        let (start, goal) = unit.boards();
        self.worker.run(Query { threads: 1, ..self.query(&Engine::choose(start, goal)?) }, unit)
    }

    /// The bytes that it keeps between calls for ordinary boards. They count towards the next call's
    /// [`memory`](Self::memory).
    pub fn memory_held(&self) -> u64 {
        self.store.bytes() + self.worker.bytes()
    }

    /// Loads or builds the tables for solving any board to `goal`, as far as they fit in memory, and
    /// returns the names of those that a cache keeps. Boards of up to 9 cells, lines, and ordinary boards past 25
    /// cells (16 for multi-tile moves) need none.
    ///
    /// # Errors
    /// If the chosen [`tables`](Self::tables) do not fit the goal, or a limit is met first.
    pub fn prepare(&self, goal: &impl Position) -> Result<Vec<String>, SolveError> {
        if let Some(goal) = goal.as_board() {
            return self
                .query(&Engine::choose(goal, goal)?)
                .table_policy(goal, goal)?
                .prepare(self.limits.budget(None));
        }
        let problem = Problem::solved(&goal.to_grid())?;
        let mut names = Vec::new();
        for part in problem.each_goal() {
            names.extend(match part.boards() {
                Some((_, goal)) => self.prepare(goal)?,
                None => general::prepare(self.query(&Engine::General(part.clone())), &part)?,
            });
        }
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    fn solve_in_turn<P: Position>(
        &self,
        start: &P,
        goal: &P,
        turn: Turn,
        checkpoint: Option<&Records>,
        walker: &mut Option<Arc<Walker>>,
    ) -> Result<Outcome, SolveError> {
        let engine = Engine::choose(start, goal)?;
        let query = Query {
            threads: turn.threads,
            boards_after: turn.boards_after,
            abandoned: Some(turn.abandoned),
            checkpoint: checkpoint.map(|records| (records, turn.index)),
            ..self.query_within(&engine)
        };
        engine.solve(query, walker)
    }

    /// As [`Self::query`], for the questions that heed [`Self::within`].
    fn query_within(&self, engine: &Engine) -> Query<'_> {
        let query = self.query(engine);
        match self.within {
            Some(within) if !self.optimal => Query { within, needs_proof: true, time_limit: self.limits.time, ..query },
            _ => query,
        }
    }

    fn query(&self, engine: &Engine) -> Query<'_> {
        let needs_proof = self.optimal || self.limits.time.is_none() && engine.is_always_shortest(self.metric);
        Query {
            metric: self.metric,
            limits: &self.limits,
            store: &self.store,
            listener: &self.listener,
            needs_proof,
            within: 1.0,
            time_limit: if needs_proof { self.limits.time } else { self.limits.time.or(Some(DEFAULT_TIME)) },
            threads: self.limits.threads,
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
