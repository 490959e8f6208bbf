//! Every textbook method on the same boards.

use std::time::Duration;

use jiugong::lab::{Algorithm, Estimate};
use jiugong::{Limit, Outcome, Stats, Unsolvable};
use serde::Serialize;

use super::textbook::Textbook;
use crate::case::Case;
use crate::catalogue::Lang;
use crate::context::{Context, Limits, Progress};
use crate::error::Error;
use crate::heuristic::HeuristicChoice;
use crate::method::Method;
use crate::record::{LimitName, Status};

/// No algorithms, or no heuristics, means all.
#[derive(Clone, Debug, Default)]
pub struct CompareRequest {
    pub algorithms: Vec<Algorithm>,
    pub heuristics: Vec<HeuristicChoice>,
    /// For A*, besides 1.
    pub weights: Vec<f64>,
    pub limits: Limits,
}

impl CompareRequest {
    /// For each method and board, unless a limit is given.
    pub const DEFAULT_TIME: Duration = Duration::from_millis(250);

    pub(crate) fn methods(&self) -> Vec<Method> {
        let built_in: Vec<_> = Estimate::ALL.iter().map(|&each| each.into()).collect();
        let heuristics = if self.heuristics.is_empty() { &built_in } else { &self.heuristics };
        let mut methods = Vec::new();
        for &algorithm in if self.algorithms.is_empty() { Algorithm::ALL } else { &self.algorithms } {
            let weights = self.weights.iter().copied().filter(|_| algorithm == Algorithm::AStar).map(Some);
            for weight in [None].into_iter().chain(weights) {
                let used = if algorithm.is_informed() { heuristics } else { &heuristics[..1] };
                methods.extend(used.iter().map(|heuristic| Method::new(algorithm, heuristic.clone(), weight)));
            }
        }
        methods
    }
}

/// One method's results, as means over the boards that it solved. If it solved none, the work up to its limit.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ComparisonRow"))]
pub struct Row {
    pub algorithm: String,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    /// `optimal` if every solution is proven shortest, else `solved` or `limit`.
    pub status: Status,
    pub limit: Option<LimitName>,
    pub boards: usize,
    pub solved: usize,
    #[cfg_attr(test, ts(type = "number | null"))]
    pub length: Option<serde_json::Number>,
    pub expanded: u64,
    pub generated: u64,
    pub stored: u64,
    pub branching_factor: Option<f64>,
    pub seconds: f64,
    #[serde(skip)]
    pub(crate) method: Method,
}

pub struct Comparison {
    textbook: Textbook,
    tallies: Vec<Tally>,
    pub boards: usize,
}

/// One method's sums so far.
#[derive(Default)]
struct Tally {
    method: Method,
    solved: usize,
    unproven: usize,
    length: usize,
    /// Nodes expanded, generated and stored, and seconds.
    work: [f64; 4],
    /// The sum of the branching factors, and how many there are.
    branching: (f64, usize),
    limit: Option<Limit>,
}

impl Comparison {
    pub fn new(context: &Context, request: &CompareRequest) -> Self {
        let Limits { time, nodes } = request.limits;
        let limits = Limits { time: time.or(nodes.is_none().then_some(CompareRequest::DEFAULT_TIME)), nodes };
        let tallies = request.methods().into_iter().map(|method| Tally { method, ..Tally::default() }).collect();
        Self { textbook: Textbook::new(context, limits), tallies, boards: 0 }
    }

    /// Runs each method that has met no limit yet. An unsolvable board is not counted.
    pub fn add(&mut self, case: &Case) -> Result<Option<Unsolvable>, Error> {
        let count = self.tallies.len() as f64;
        for (done, tally) in self.tallies.iter_mut().enumerate().filter(|(_, tally)| tally.limit.is_none()) {
            self.textbook.context.report(Progress::Comparing { done: done as f64 / count });
            let (lab, heuristic) = self.textbook.prepare(&tally.method, &case.goal);
            match lab.solve(&case.start, &case.goal, heuristic)? {
                Outcome::Unsolvable(unsolvable) => return Ok(Some(unsolvable)),
                outcome => tally.add(&outcome),
            }
        }
        self.boards += 1;
        Ok(None)
    }

    pub fn rows(&self) -> Vec<Row> {
        self.tallies.iter().map(|tally| tally.row(self.boards)).collect()
    }
}

/// The b for which a full tree of this depth has as many nodes below its root: b + b^2 + ... + b^depth.
fn branching_factor(depth: usize, generated: u64) -> Option<f64> {
    let (mut low, mut high) = (0.0, generated as f64);
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        *if (0..depth).fold(0.0, |below, _| middle * (below + 1.0)) < generated as f64 {
            &mut low
        } else {
            &mut high
        } = middle;
    }
    (depth > 0).then_some(high)
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

impl Tally {
    fn add(&mut self, outcome: &Outcome) {
        let mut count = |stats: &Stats| {
            let [expanded, generated, stored] = [stats.expanded, stats.generated, stats.stored.unwrap_or(0)];
            let work = [expanded as f64, generated as f64, stored as f64, stats.time.as_secs_f64()];
            self.work.iter_mut().zip(work).for_each(|(sum, figure)| *sum += figure);
        };
        if let Outcome::Stopped(stopped) = outcome {
            self.limit = Some(stopped.limit);
            (self.solved == 0).then(|| count(&stopped.stats));
        } else if let Some(solution) = outcome.solution() {
            count(solution.stats());
            (self.solved, self.length) = (self.solved + 1, self.length + solution.length());
            self.unproven += usize::from(!solution.is_optimal());
            if let Some(factor) = branching_factor(solution.length(), solution.stats().generated) {
                self.branching = (self.branching.0 + factor, self.branching.1 + 1);
            }
        }
    }

    fn row(&self, boards: usize) -> Row {
        let Self { ref method, solved, limit, branching: (factors, count), .. } = *self;
        let [expanded, generated, stored, seconds] = self.work.map(|sum| sum / solved.max(1) as f64);
        let unstopped = if self.unproven == 0 { Status::Optimal } else { Status::Solved };
        Row {
            algorithm: method.algorithm.to_string(),
            heuristic: method.heuristic_name(Lang::En),
            weight: method.weight,
            status: limit.map_or(unstopped, |_| Status::Limit),
            limit: limit.map(Into::into),
            boards,
            solved,
            // Parsed from its shortest form, a whole number stays whole.
            length: rounded(self.length as f64 / solved as f64, 2).to_string().parse().ok(),
            expanded: expanded.round() as u64,
            generated: generated.round() as u64,
            stored: stored.round() as u64,
            branching_factor: (count > 0).then(|| rounded(factors / count as f64, 3)),
            seconds: rounded(seconds, 6),
            method: method.clone(),
        }
    }
}
