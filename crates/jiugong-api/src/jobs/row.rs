//! One method's work on some boards: a row of a comparison.

use std::fmt;

use jiugong::{Limit, Outcome, Stats};
use serde::{Deserialize, Serialize};

use crate::heuristic::HeuristicChoice;
use crate::messages::{Lang, Worded};
use crate::method::{Method, algorithm_name};
use crate::record::{LimitName, Status, number, rounded};
use crate::request::named_field;
use crate::say;

/// One method's results, as means over the boards that it solved. If it solved none, the work up to its limit.
#[derive(Clone, Serialize, Deserialize)]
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
    /// Under costs. `optimal` then means cheapest.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "number"))]
    pub cost: Option<serde_json::Number>,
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
        match name.parse::<HeuristicChoice>() {
            Ok(built_in) => Some(built_in.in_words(lang)),
            Err(_) => Some(name.clone()),
        }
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

named_field!(Measure);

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
    cost: Option<usize>,
    expanded: u64,
    generated: u64,
    stored: u64,
    seconds: f64,
    /// The sum of the branching factors, and how many there are. A solved start has none.
    factors: f64,
    factor_count: usize,
    pub(super) limit: Option<Limit>,
}

/// Enough to narrow any count of nodes down to the last digit of a float.
const BISECTIONS: usize = 100;

/// The b for which a full tree of this depth has as many nodes below its root: b + b^2 + ... + b^depth.
fn branching_factor(depth: usize, generated: u64) -> Option<f64> {
    if depth == 0 {
        return None;
    }
    let mut low = 0.0;
    let mut high = generated as f64;
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        let mut below_root = 0.0;
        for _ in 0..depth {
            below_root = middle * (below_root + 1.0);
        }
        if below_root < generated as f64 {
            low = middle;
        } else {
            high = middle;
        }
    }
    Some(high)
}

impl Tally {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Stopped(stopped) => {
                self.limit = Some(stopped.limit);
                if self.solved == 0 {
                    self.count(&stopped.stats);
                }
            }
            Outcome::Solved(solution) => {
                self.count(solution.stats());
                self.solved += 1;
                self.length += solution.length();
                self.cost = solution.cost().map(|cost| cost.saturating_add(self.cost.unwrap_or(0)));
                self.unproven += usize::from(!solution.is_optimal());
                if let Some(factor) = branching_factor(solution.length(), solution.stats().generated) {
                    self.factors += factor;
                    self.factor_count += 1;
                }
            }
            Outcome::Unsolvable(_) => {}
        }
    }

    pub(super) fn has_run(&self) -> bool {
        self.solved > 0 || self.limit.is_some()
    }

    fn count(&mut self, stats: &Stats) {
        self.expanded += stats.expanded;
        self.generated += stats.generated;
        self.stored += stats.stored.unwrap_or(0);
        self.seconds += stats.time.as_secs_f64();
    }

    pub(super) fn row(&self, method: &Method, distance: Option<usize>, boards: usize) -> Row {
        let Self { solved, limit, factors, factor_count, .. } = *self;
        let divisor = solved.max(1) as f64;
        let mean = |sum: u64| (sum as f64 / divisor).round() as u64;
        let status = if limit.is_some() {
            Status::Limit
        } else if self.unproven == 0 {
            Status::Optimal
        } else {
            Status::Solved
        };
        Row {
            algorithm: method.algorithm.to_string(),
            heuristic: method.heuristic_name(Lang::En),
            weight: method.weight,
            depth_limit: method.depth_limit,
            distance,
            status,
            limit: limit.map(Into::into),
            boards,
            solved,
            length: number(rounded(self.length as f64 / solved as f64, 2)),
            cost: self.cost.and_then(|cost| number(rounded(cost as f64 / divisor, 2))),
            expanded: mean(self.expanded),
            generated: mean(self.generated),
            stored: mean(self.stored),
            branching_factor: (factor_count > 0).then(|| rounded(factors / factor_count as f64, 3)),
            seconds: rounded(self.seconds / divisor, 6),
        }
    }
}
