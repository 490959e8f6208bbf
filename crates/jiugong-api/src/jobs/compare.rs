//! Textbook methods on the same boards, all together or distance by distance.

use std::collections::BTreeMap;
use std::time::Duration;

use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Fault, Grid, Outcome, Problem, ScrambleError, Size, Unsolvable};

use super::row::{Row, Tally};
use super::sample;
use super::scramble::{ScrambleRequest, Scrambles};
use super::textbook::{OrderFields, Textbook};
use crate::case::{Case, Goals};
use crate::context::{Context, Progress, SearchLimits};
use crate::error::Error;
use crate::heuristic::{HeuristicChoice, MAX_WEIGHT};
use crate::messages::{Cause, Lang, Notice, Worded};
use crate::method::Method;
use crate::request::{OwnValues, request, within};

/// To find a board's distance, or a board at a distance.
const PROOF_TIME: Duration = Duration::from_secs(10);

/// Random boards at each distance.
const DEFAULT_COUNT: usize = 100;

const USUAL_ALGORITHMS: &[Algorithm] = &[
    Algorithm::Bfs,
    Algorithm::Bidirectional,
    Algorithm::Iddfs,
    Algorithm::Greedy,
    Algorithm::AStar,
    Algorithm::IdaStar,
];
const USUAL_ESTIMATES: &[Estimate] = &[
    Estimate::Misplaced,
    Estimate::Manhattan,
    Estimate::Inversions,
    Estimate::InversionDistance,
    Estimate::LinearConflict,
    Estimate::WalkingDistance,
    Estimate::Pattern,
];
/// By distance, the usual ones are those of the table in Russell and Norvig's textbook.
const ALGORITHMS_BY_DISTANCE: &[Algorithm] = &[Algorithm::Iddfs, Algorithm::AStar];
const ESTIMATES_BY_DISTANCE: &[Estimate] = &[Estimate::Misplaced, Estimate::Manhattan];

request! {
    CompareRequest {
        /// Only these, in place of the usual ones.
        algorithm: Vec<Algorithm>,
        /// Only these, in place of the usual ones.
        heuristic: Vec<HeuristicChoice>,
        /// Also your own heuristics, each as text with a board and then its value on each line.
        values: Vec<OwnValues>,
        /// Also run A* with these weights, and IDA* if it is named.
        weight: Vec<f64>,
        /// Also run depth-first search, at most this many moves deep.
        depth_limit: Option<u32>,
        /// A row for each method and true distance. Without a `start`, it draws `count` boards at each `distance`.
        by_distance: bool,
        /// The default is the even ones up to 24, as far as the size has them.
        distance: Vec<usize>,
        /// The default is 100.
        count: Option<usize>,
        /// Each distance has the boards of `scramble` with this seed.
        seed: Option<u64>,
    }
    with {
        ordering: OrderFields,
        limits: SearchLimits,
    }
    local {
        /// For all the searches together.
        total_time: Option<Duration>,
    }
}

impl CompareRequest {
    /// For each method and board, unless a limit is given.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(250);

    /// Whether it says which random boards to draw.
    pub fn chooses_boards(&self) -> bool {
        !self.distance.is_empty() || self.count.is_some() || self.seed.is_some()
    }

    fn validate(&self) -> Result<(), Error> {
        for &weight in &self.weight {
            within("weight", weight, 0.0, MAX_WEIGHT)?;
        }
        if let Some(count) = self.count {
            within("count", count as f64, 1.0, sample::MAX_BOARDS)?;
        }
        if self.chooses_boards() && !self.by_distance {
            return Err(Cause::NotForGivenBoards.into());
        }
        Ok(())
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        let usual = if self.by_distance { ALGORITHMS_BY_DISTANCE } else { USUAL_ALGORITHMS };
        let mut algorithms = if self.algorithm.is_empty() { usual.to_vec() } else { self.algorithm.clone() };
        if self.depth_limit.is_some() && !algorithms.contains(&Algorithm::Dfs) {
            algorithms.push(Algorithm::Dfs);
        }
        algorithms
    }

    fn heuristics(&self) -> Vec<HeuristicChoice> {
        let usual = if self.by_distance { ESTIMATES_BY_DISTANCE } else { USUAL_ESTIMATES };
        let mut heuristics = self.heuristic.clone();
        if heuristics.is_empty() {
            heuristics.extend(usual.iter().copied().map(HeuristicChoice::from));
        }
        heuristics.extend(self.values.iter().map(|values| values.0.clone()));
        heuristics
    }

    pub(crate) fn methods(&self) -> Vec<Method> {
        let heuristics = self.heuristics();
        let mut methods = Vec::new();
        for algorithm in self.algorithms() {
            let is_named = !self.algorithm.is_empty();
            let mut weights = vec![None];
            if algorithm == Algorithm::AStar || is_named && Method::takes_weight(algorithm) {
                weights.extend(self.weight.iter().copied().map(Some));
            }
            let depth_limit = if algorithm == Algorithm::Dfs { self.depth_limit } else { None };
            let order = self.ordering.order;
            let ties = self.ordering.ties.filter(|_| Method::has_ties(algorithm));
            let used = if algorithm.is_informed() { &heuristics } else { &heuristics[..1] };
            for weight in weights {
                for heuristic in used {
                    methods.push(Method {
                        depth_limit,
                        order,
                        ties,
                        ..Method::new(algorithm, heuristic.clone(), weight)
                    });
                }
            }
        }
        methods
    }
}

pub struct Comparison {
    request: CompareRequest,
    textbook: Textbook,
    methods: Vec<Method>,
    /// For one search.
    time: Option<Duration>,
    /// For all the searches to come.
    time_left: Option<Duration>,
    /// By distance, or all under `None`: the number of boards, and a tally for each method.
    groups: BTreeMap<Option<usize>, (usize, Vec<Tally>)>,
}

impl Comparison {
    pub fn new(context: &Context, request: &CompareRequest) -> Result<Self, Error> {
        request.validate()?;
        let time = match request.limits {
            SearchLimits { time_limit: None, node_limit: None } => Some(CompareRequest::DEFAULT_TIME),
            given => given.time_limit,
        };
        Ok(Self {
            request: request.clone(),
            textbook: Textbook::new(context, request.limits),
            methods: request.methods(),
            time,
            time_left: request.total_time,
            groups: BTreeMap::new(),
        })
    }

    /// An unsolvable board is not counted.
    pub fn add(&mut self, case: &Case) -> Result<Option<Unsolvable>, Error> {
        if self.request.chooses_boards() {
            return Err(Cause::NotForGivenBoards.into());
        }
        let (start, goal) = (case.start(), case.goal());
        if let Err(unsolvable) = case.problem.solvability() {
            return Ok(Some(unsolvable));
        }
        let mut distance = None;
        if self.request.by_distance {
            sample::prove(&self.textbook.context, std::slice::from_ref(start), goal, self.proof_time(), |_, found| {
                distance = Some(found.length());
            })?;
        }
        let context = self.textbook.context.clone();
        self.run(&case.problem, distance, |done| context.report(Progress::Comparing { done }))?;
        Ok(None)
    }

    /// Why some methods may miss the optimum of this case, each reason once.
    pub fn caveats(&self, case: &Case) -> Vec<Notice> {
        let runs =
            |method: &&Method| method.heuristic.as_ref().is_none_or(|heuristic| heuristic.applies_to(&case.problem));
        let mut caveats: Vec<Notice> = Vec::new();
        for caveat in self.methods.iter().filter(runs).filter_map(|method| method.caveat(&case.problem)) {
            if caveats.iter().all(|earlier| earlier.in_words(Lang::En) != caveat.in_words(Lang::En)) {
                caveats.push(caveat);
            }
        }
        caveats
    }

    /// Random boards are 3x3, unless the size or the goal says otherwise.
    pub fn goal_to_draw_for(goals: &Goals, size: Option<Size>) -> Result<Grid, Error> {
        goals.grid(size.or(goals.size()).or(Size::new(3, 3).ok()))
    }

    /// Adds random boards at each distance. If it is cancelled, the rows so far stay.
    pub fn draw(&mut self, goal: &Grid) -> Result<(), Error> {
        let context = self.textbook.context.clone();
        let is_usual = self.request.distance.is_empty();
        let mut distances = if is_usual { (2..=24).step_by(2).collect() } else { self.request.distance.clone() };
        distances.sort_unstable();
        distances.dedup();
        let count = self.request.count.unwrap_or(DEFAULT_COUNT);
        let seed = self.request.seed.or(Some(super::DEFAULT_SEED));
        let all = count.saturating_mul(distances.len()).max(1) as f64;
        let share = self.time_left.map(|left| left.div_f64(all.max(2.0)));
        let time_limit = Some(self.proof_time().min(share.unwrap_or(Duration::MAX)));
        for (group, distance) in distances.into_iter().map(Some).enumerate() {
            let request = ScrambleRequest { seed, distance, difficulty: None, time_limit };
            let mut scrambles = Scrambles::new(&context, goal, &request)?;
            for index in 0..count {
                let start = match scrambles.draw() {
                    _ if context.cancel.is_cancelled() => return Ok(()),
                    Err(error) if is_usual && group > 0 && is_too_far(&error) => return Ok(()),
                    drawn => drawn?.start,
                };
                context.report(Progress::Comparing { done: (group * count + index) as f64 / all });
                self.run(&Problem::new(start, goal.clone()).map_err(Fault::Problem)?, distance, |_| ())?;
            }
        }
        Ok(())
    }

    fn proof_time(&self) -> Duration {
        self.time.unwrap_or_default().max(PROOF_TIME).min(self.time_left.unwrap_or(Duration::MAX))
    }

    /// A method that has met a limit is not tried again at that distance or beyond. `progress` hears the share of the
    /// methods that is done.
    fn run(&mut self, problem: &Problem, distance: Option<usize>, progress: impl Fn(f64)) -> Result<(), Error> {
        let empty = || (0, vec![Tally::default(); self.methods.len()]);
        let (boards, mut tallies) = self.groups.get(&distance).cloned().unwrap_or_else(empty);
        for (index, (method, tally)) in self.methods.iter().zip(&mut tallies).enumerate() {
            tally.limit = self.groups.range(..=distance).find_map(|(_, (_, nearer))| nearer[index].limit);
            // Of the usual heuristics, those that have no meaning here are left out.
            let applies = method.heuristic.as_ref().is_none_or(|heuristic| heuristic.applies_to(problem));
            if tally.limit.is_some() || !applies && self.request.heuristic.is_empty() {
                continue;
            }
            progress(index as f64 / self.methods.len() as f64);
            self.textbook.limits.time_limit = [self.time, self.time_left].into_iter().flatten().min();
            let outcome = self
                .textbook
                .run(method, problem, |lab, heuristic| lab.solve(problem.start(), problem.goal(), heuristic))?;
            let spent = match &outcome {
                Outcome::Solved(solution) => solution.stats().time,
                Outcome::Stopped(stopped) => stopped.stats.time,
                Outcome::Unsolvable(_) => Duration::ZERO,
            };
            self.time_left = self.time_left.map(|left| left.saturating_sub(spent));
            tally.add(&outcome);
        }
        self.groups.insert(distance, (boards + 1, tallies));
        Ok(())
    }

    /// Nearest boards first. There are none before a board is added.
    pub fn rows(&self) -> Vec<Row> {
        let groups = self.groups.iter().flat_map(|(&distance, (boards, tallies))| {
            tallies
                .iter()
                .zip(&self.methods)
                .filter(|(tally, _)| tally.has_run())
                .map(move |(tally, method)| tally.row(method, distance, *boards))
        });
        groups.collect()
    }
}

fn is_too_far(error: &Error) -> bool {
    matches!(*error.cause, Cause::NoScramble { error: ScrambleError::TooFar { .. } })
}
