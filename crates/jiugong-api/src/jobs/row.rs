//! One method's work on some boards: a row of a comparison.

use std::fmt;

use jiugong::{Limit, Outcome, Stats};
use serde::{Deserialize, Serialize};

use crate::heuristic::HeuristicChoice;
use crate::messages::{Lang, Worded};
use crate::method::{Method, algorithm_name};
use crate::record::{LimitName, Status, number, rounded};
use crate::say;

/// One method's results, as means over the boards that it solved. If it solved none, the work up to its limit.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ComparisonRow"))]
pub struct Row {
    pub algorithm: String,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub depth_limit: Option<u32>,
    /// The length of the boards' shortest solutions, in a comparison by distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub distance: Option<usize>,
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
}

impl Row {
    pub(crate) fn algorithm_name(&self, lang: Lang) -> String {
        algorithm_name(&self.algorithm, self.weight, self.depth_limit, lang)
    }

    pub(crate) fn heuristic_name(&self, lang: Lang) -> Option<String> {
        let name = self.heuristic.as_ref()?;
        Some(name.parse::<HeuristicChoice>().map_or_else(|_| name.clone(), |built_in| built_in.in_words(lang)))
    }

    pub(crate) fn label(&self, lang: Lang) -> String {
        let algorithm = self.algorithm_name(lang);
        let with = |heuristic| say!(lang, "{algorithm} ({heuristic})", "{algorithm}（{heuristic}）");
        self.heuristic_name(lang).map(with).unwrap_or(algorithm)
    }

    /// The rows of each method, under its label. Methods stay in their order.
    pub(crate) fn by_method(rows: &[Self], lang: Lang) -> Vec<(String, Vec<&Self>)> {
        let mut methods: Vec<(String, Vec<&Self>)> = Vec::new();
        for row in rows {
            // Two functions may have one name, and then each distance has two rows with it.
            let label = row.label(lang);
            let is_free = |own: &[&Self]| own.iter().all(|other| other.distance != row.distance);
            match methods.iter_mut().find(|(name, own)| *name == label && is_free(own)) {
                Some((_, own)) => own.push(row),
                None => methods.push((label, vec![row])),
            }
        }
        methods
    }
}

/// The figure of a row that a chart shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    Expanded,
    #[default]
    Generated,
    Stored,
    Length,
}

impl Measure {
    pub const ALL: &[Self] = &[Self::Expanded, Self::Generated, Self::Stored, Self::Length];

    pub(crate) fn of(self, row: &Row) -> Option<f64> {
        match self {
            Self::Expanded => Some(row.expanded as f64),
            Self::Generated => Some(row.generated as f64),
            Self::Stored => Some(row.stored as f64),
            Self::Length => row.length.as_ref()?.as_f64(),
        }
    }

    pub(crate) fn title(self, lang: Lang) -> String {
        match self {
            Self::Expanded => say!(lang, "Nodes expanded", "扩展节点数"),
            Self::Generated => say!(lang, "Nodes generated", "生成节点数"),
            Self::Stored => say!(lang, "Most nodes stored", "存储节点峰值"),
            Self::Length => say!(lang, "Length found", "所得解的步数"),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["expanded", "generated", "stored", "length"][*self as usize])
    }
}

/// One method's sums so far.
#[derive(Clone, Default)]
pub(super) struct Tally {
    solved: usize,
    unproven: usize,
    length: usize,
    /// Nodes expanded, generated and stored, and seconds.
    work: [f64; 4],
    /// The sum of the branching factors, and how many there are.
    branching: (f64, usize),
    pub(super) limit: Option<Limit>,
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

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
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

    pub(super) fn row(&self, method: &Method, distance: Option<usize>, boards: usize) -> Row {
        let Self { solved, limit, branching: (factors, count), .. } = *self;
        let [expanded, generated, stored, seconds] = self.work.map(|sum| sum / solved.max(1) as f64);
        let unstopped = if self.unproven == 0 { Status::Optimal } else { Status::Solved };
        Row {
            algorithm: method.algorithm.to_string(),
            heuristic: method.heuristic_name(Lang::En),
            weight: method.weight,
            depth_limit: method.depth_limit,
            distance,
            status: limit.map_or(unstopped, |_| Status::Limit),
            limit: limit.map(Into::into),
            boards,
            solved,
            length: number(self.length as f64 / solved as f64, 2),
            expanded: expanded.round() as u64,
            generated: generated.round() as u64,
            stored: stored.round() as u64,
            branching_factor: (count > 0).then(|| rounded(factors / count as f64, 3)),
            seconds: rounded(seconds, 6),
        }
    }
}
