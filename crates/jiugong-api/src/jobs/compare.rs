//! Textbook methods on the same boards, all together or distance by distance.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Board, Outcome, ScrambleError, Size, Unsolvable};

use super::row::{Row, Tally};
use super::sample;
use super::scramble::{ScrambleRequest, scramble};
use super::textbook::Textbook;
use crate::case::Case;
use crate::context::{Context, Limits, Progress};
use crate::error::Error;
use crate::heuristic::HeuristicChoice;
use crate::messages::Cause;
use crate::method::Method;

/// To find a board's distance, or a board at a distance.
const PROOF_TIME: Duration = Duration::from_secs(10);

/// No algorithms, or no heuristics, means the usual ones.
#[derive(Clone, Debug, Default)]
pub struct CompareRequest {
    pub algorithms: Vec<Algorithm>,
    pub heuristics: Vec<HeuristicChoice>,
    /// Heuristics that are added to those, even to the usual ones.
    pub values: Vec<HeuristicChoice>,
    /// Besides 1: for A*, and for IDA* if it is named.
    pub weights: Vec<f64>,
    /// It adds depth-first search.
    pub depth_limit: Option<u32>,
    pub by_distance: bool,
    pub limits: Limits,
    /// For all the searches together.
    pub total_time: Option<Duration>,
}

/// Random boards for a comparison by distance. Each distance has those of `scramble` with the same seed.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// None means the even ones up to 24, as far as the size has them.
    pub distances: Vec<usize>,
    /// At each distance.
    pub count: Option<usize>,
    pub seed: Option<u64>,
}

impl Drawing {
    const DEFAULT_COUNT: usize = 100;

    #[expect(clippy::missing_panics_doc, reason = "3x3 is a size")]
    pub fn usual_size() -> Size {
        Size::new(3, 3).expect("3x3 is a size")
    }

    pub fn is_given(&self) -> bool {
        !self.distances.is_empty() || self.count.is_some() || self.seed.is_some()
    }
}

impl CompareRequest {
    /// For each method and board, unless a limit is given.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(250);

    pub(crate) fn methods(&self) -> Vec<Method> {
        // By distance, the usual ones are those of the table in Russell and Norvig's textbook.
        let (algorithms, estimates) = if self.by_distance {
            (&[Algorithm::Iddfs, Algorithm::AStar][..], &[Estimate::Misplaced, Estimate::Manhattan][..])
        } else {
            (Algorithm::ALL, Estimate::ALL)
        };
        let usual = estimates.iter().filter(|_| self.heuristics.is_empty()).map(|&each| each.into());
        let heuristics: Vec<_> = usual.chain(self.heuristics.iter().chain(&self.values).cloned()).collect();
        let algorithms = if self.algorithms.is_empty() { algorithms } else { &self.algorithms };
        let added = self.depth_limit.map(|_| Algorithm::Dfs).filter(|dfs| !algorithms.contains(dfs));
        let mut methods = Vec::new();
        for algorithm in algorithms.iter().copied().chain(added) {
            let is_weighted =
                algorithm == Algorithm::AStar || Method::takes_weight(algorithm) && !self.algorithms.is_empty();
            let depth_limit = self.depth_limit.filter(|_| algorithm == Algorithm::Dfs);
            for weight in [None].into_iter().chain(self.weights.iter().copied().filter(|_| is_weighted).map(Some)) {
                let used = if algorithm.is_informed() { &heuristics } else { &heuristics[..1] };
                let with = |heuristic| Method { depth_limit, ..Method::new(algorithm, heuristic, weight) };
                methods.extend(used.iter().cloned().map(with));
            }
        }
        methods
    }
}

pub struct Comparison {
    textbook: Textbook,
    methods: Vec<Method>,
    by_distance: bool,
    /// For one search, and what is left for all.
    time: Option<Duration>,
    time_left: Duration,
    /// By distance, or all under `None`: the number of boards, and a tally for each method.
    groups: BTreeMap<Option<usize>, (usize, Vec<Tally>)>,
}

impl Comparison {
    pub fn new(context: &Context, request: &CompareRequest) -> Self {
        let Limits { time, nodes } = request.limits;
        Self {
            textbook: Textbook::new(context, request.limits),
            methods: request.methods(),
            by_distance: request.by_distance,
            time: time.or(nodes.is_none().then_some(CompareRequest::DEFAULT_TIME)),
            time_left: request.total_time.unwrap_or(Duration::MAX),
            groups: BTreeMap::new(),
        }
    }

    /// An unsolvable board is not counted.
    pub fn add(&mut self, case: &Case) -> Result<Option<Unsolvable>, Error> {
        if let Some(unsolvable) = Unsolvable::between(&case.start, &case.goal) {
            return Ok(Some(unsolvable));
        }
        let mut distance = None;
        if self.by_distance {
            let boards = (std::slice::from_ref(&case.start), &*case.goal);
            sample::prove(&self.textbook.context, boards, self.proof_time(), |_, found| {
                distance = Some(found.length());
            })?;
        }
        self.run(case, distance, Some)?;
        Ok(None)
    }

    /// If it is cancelled, the rows so far stay.
    pub fn draw(&mut self, goal: &Arc<Board>, drawing: &Drawing) -> Result<(), Error> {
        let (context, is_usual) = (self.textbook.context.clone(), drawing.distances.is_empty());
        let mut distances = if is_usual { (2..=24).step_by(2).collect() } else { drawing.distances.clone() };
        distances.sort_unstable();
        distances.dedup();
        let (count, seed) =
            (drawing.count.unwrap_or(Drawing::DEFAULT_COUNT), drawing.seed.or(Some(super::DEFAULT_SEED)));
        let all = count.saturating_mul(distances.len()).max(1) as f64;
        let time = self.proof_time().min(self.time_left.div_f64(all.max(2.0)));
        for (group, distance) in distances.into_iter().map(Some).enumerate() {
            let boards =
                scramble(&context, &(&**goal).into(), ScrambleRequest { seed, distance, difficulty: None, time })?;
            for (index, board) in boards.take(count).enumerate() {
                let start = match board {
                    _ if context.cancel.is_cancelled() => return Ok(()),
                    Err(error) if is_usual && group > 0 && is_too_far(&error) => return Ok(()),
                    board => board?.board()?,
                };
                context.report(Progress::Comparing { done: (group * count + index) as f64 / all });
                self.run(&Case::new(start, Arc::clone(goal))?, distance, |_| None)?;
            }
        }
        Ok(())
    }

    fn proof_time(&self) -> Duration {
        self.time.unwrap_or_default().max(PROOF_TIME).min(self.time_left)
    }

    /// A method that has met a limit is not tried again at that distance or beyond. `progress` takes the share of the
    /// methods that is done to what should be reported.
    fn run(&mut self, case: &Case, distance: Option<usize>, progress: fn(f64) -> Option<f64>) -> Result<(), Error> {
        let (start, goal) = (&case.start, &*case.goal);
        let empty = || (0, vec![Tally::default(); self.methods.len()]);
        let (boards, mut tallies) = self.groups.get(&distance).cloned().unwrap_or_else(empty);
        for (index, (method, tally)) in self.methods.iter().zip(&mut tallies).enumerate() {
            tally.limit = self.groups.range(..=distance).find_map(|(_, (_, nearer))| nearer[index].limit);
            if tally.limit.is_some() {
                continue;
            }
            if let Some(done) = progress(index as f64 / self.methods.len() as f64) {
                self.textbook.context.report(Progress::Comparing { done });
            }
            let left = Some(self.time_left).filter(|&left| left < Duration::MAX);
            self.textbook.limits.time = self.time.into_iter().chain(left).min();
            let outcome =
                self.textbook.run(method, [start, goal], |lab, heuristic| lab.solve(start, goal, heuristic))?;
            let spent = match &outcome {
                Outcome::Stopped(stopped) => stopped.stats.time,
                outcome => outcome.solution().map_or(Duration::ZERO, |solution| solution.stats().time),
            };
            self.time_left = left.map_or(Duration::MAX, |left| left.saturating_sub(spent));
            tally.add(&outcome);
        }
        self.groups.insert(distance, (boards + 1, tallies));
        Ok(())
    }

    /// Nearest boards first. There are none before a board is added.
    pub fn rows(&self) -> Vec<Row> {
        let groups = self.groups.iter().flat_map(|(&distance, (boards, tallies))| {
            tallies.iter().zip(&self.methods).map(move |(tally, method)| tally.row(method, distance, *boards))
        });
        groups.collect()
    }
}

fn is_too_far(error: &Error) -> bool {
    matches!(*error.cause, Cause::NoScramble { error: ScrambleError::TooFar { .. } })
}
