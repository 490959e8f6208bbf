//! One method's work over some boards, as a row of a comparison.

use std::time::Duration;

use jiugong::{Limit, Outcome, Stats};
use serde::Serialize;

use crate::method::{Method, heuristic_name};
use crate::output::{Lang, limit_name, say};

/// For each method and board.
pub const DEFAULT_TIME: Duration = Duration::from_millis(250);

/// One method's results, as means over the boards that it solved. If it solved none, the work up to its limit.
#[derive(Serialize)]
pub struct Row {
    algorithm: String,
    heuristic: Option<String>,
    weight: Option<f64>,
    /// `optimal` if every solution is proven shortest, else `solved` or `limit`.
    status: &'static str,
    limit: Option<&'static str>,
    boards: usize,
    solved: usize,
    length: Option<serde_json::Number>,
    expanded: u64,
    generated: u64,
    stored: u64,
    branching_factor: Option<f64>,
    seconds: f64,
}

pub struct Tally {
    pub method: Method,
    solved: Vec<(usize, Stats)>,
    all_proven: bool,
    stop: Option<(Limit, Stats)>,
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

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

impl Tally {
    pub fn new(method: Method) -> Self {
        Self { method, solved: Vec::new(), all_proven: true, stop: None }
    }

    pub fn has_stopped(&self) -> bool {
        self.stop.is_some()
    }

    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Solved(solution) => {
                self.all_proven &= solution.is_optimal();
                self.solved.push((solution.length(), solution.stats().clone()));
            }
            Outcome::Stopped(stopped) => self.stop = Some((stopped.limit, stopped.stats)),
            _ => {}
        }
    }

    pub fn row(&self, boards: usize) -> Row {
        let stopped = self.stop.iter().map(|(_, stats)| stats).filter(|_| self.solved.is_empty());
        let of = |figure: fn(&Stats) -> f64| {
            mean(self.solved.iter().map(|(_, stats)| stats).chain(stopped.clone()).map(figure)).unwrap_or(0.0)
        };
        let length = mean(self.solved.iter().map(|&(length, _)| length as f64));
        Row {
            algorithm: self.method.algorithm.to_string(),
            heuristic: self.method.heuristic.map(|heuristic| heuristic.to_string()),
            weight: self.method.weight,
            status: if self.stop.is_some() {
                "limit"
            } else if self.all_proven {
                "optimal"
            } else {
                "solved"
            },
            limit: self.stop.as_ref().map(|&(limit, _)| limit_name(limit)),
            boards,
            solved: self.solved.len(),
            // Parsed from its shortest form, a whole number stays whole.
            length: length.and_then(|length| rounded(length, 2).to_string().parse().ok()),
            expanded: of(|stats| stats.expanded as f64).round() as u64,
            generated: of(|stats| stats.generated as f64).round() as u64,
            stored: of(|stats| stats.stored.unwrap_or(0) as f64).round() as u64,
            branching_factor: mean(
                self.solved.iter().filter_map(|(length, stats)| branching_factor(*length, stats.generated)),
            )
            .map(|factor| rounded(factor, 3)),
            seconds: rounded(of(|stats| stats.time.as_secs_f64()), 6),
        }
    }

    pub fn cells(&self, boards: usize, lang: Lang) -> Vec<String> {
        let row = self.row(boards);
        let solved = row.solved;
        let partly = if boards > 1 {
            say!(lang, " after {solved} of {boards}", "（解出 {solved}/{boards}）")
        } else {
            String::new()
        };
        let proven = match self.stop {
            None if self.all_proven => say!(lang, "yes", "是"),
            None => say!(lang, "no", "否"),
            Some((Limit::Time, _)) => say!(lang, "time limit{partly}", "超时{partly}"),
            Some((Limit::Nodes, _)) => say!(lang, "node limit{partly}", "节点超限{partly}"),
            Some((Limit::Memory, _)) => say!(lang, "memory limit{partly}", "内存超限{partly}"),
            Some(_) => say!(lang, "interrupted{partly}", "被中断{partly}"),
        };
        vec![
            self.method.algorithm_name(lang),
            self.method.heuristic.map(|heuristic| heuristic_name(heuristic, lang)).unwrap_or_default(),
            row.length.map(|length| length.to_string()).unwrap_or_default(),
            proven,
            row.expanded.to_string(),
            row.generated.to_string(),
            row.stored.to_string(),
            row.branching_factor.map(|factor| format!("{factor:.3}")).unwrap_or_default(),
            format!("{:.6}", row.seconds),
        ]
    }
}
