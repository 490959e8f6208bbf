//! A heuristic against the true distances.

use std::collections::HashMap;

use crate::puzzle::{Board, Move};

/// Values that were computed with fractions may be off by this much.
const TOLERANCE: f64 = 1e-6;

/// How a heuristic compares with the true distances. It is *admissible* if it has no overestimates, and
/// *consistent* if it has no inconsistencies and is 0 at the goal.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The boards that have a value.
    pub boards: u64,
    /// The boards that can reach the goal and have none.
    pub missing: u64,
    /// The boards whose value is above their distance.
    pub overestimates: u64,
    /// The pairs of boards that are one move apart and both have a value.
    pub moves: u64,
    /// The moves that lower the value by more than 1.
    pub inconsistencies: u64,
    /// The boards whose value is their distance.
    pub exact: u64,
    /// The mean value.
    pub mean_value: f64,
    /// The mean distance of the same boards.
    pub mean_distance: f64,
    /// The greatest overestimate; among equals, the one nearest the goal.
    pub worst_overestimate: Option<Overestimate>,
    /// The greatest drop.
    pub worst_inconsistency: Option<Inconsistency>,
}

/// A board whose value is too high.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Board,
    /// Its value.
    pub value: f64,
    /// Its true distance.
    pub distance: usize,
}

/// A move that lowers the value by more than it costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The board before the move.
    pub board: Board,
    /// The blank's move.
    pub step: Move,
    /// The value before it.
    pub before: f64,
    /// The value after it.
    pub after: f64,
}

impl Audit {
    /// For sizes with too many boards to visit. The `sample` holds different boards, each with its true distance.
    /// A move is tested where the boards before and after it are both in the sample.
    pub fn of_sample(sample: &[(Board, usize)], mut value: impl FnMut(&Board) -> Option<f64>) -> Self {
        let mut values = HashMap::new();
        let mut audit = Self::default();
        for (board, distance) in sample {
            let Some(value) = value(board) else {
                audit.missing += 1;
                continue;
            };
            values.insert(board, value);
            audit.add_board(board, value, *distance);
            audit.compare_with_neighbours(board, |board| values.get(board).copied().unwrap_or(f64::NAN));
        }
        audit.with_means()
    }

    pub(super) fn with_means(self) -> Self {
        let boards = self.boards.max(1) as f64;
        Self { mean_value: self.mean_value / boards, mean_distance: self.mean_distance / boards, ..self }
    }

    /// Compares one value with its distance. The means are only sums, until [`with_means`](Self::with_means).
    pub(super) fn add_board(&mut self, board: &Board, value: f64, distance: usize) {
        let excess = value - distance as f64;
        self.boards += 1;
        self.mean_value += value;
        self.mean_distance += distance as f64;
        self.exact += u64::from(excess.abs() <= TOLERANCE);
        if excess > TOLERANCE {
            self.overestimates += 1;
            let is_worst = self.worst_overestimate.as_ref().is_none_or(|worst| {
                let worst_excess = worst.value - worst.distance as f64;
                excess > worst_excess || (excess >= worst_excess && distance < worst.distance)
            });
            if is_worst {
                self.worst_overestimate = Some(Overestimate { board: board.clone(), value, distance });
            }
        }
    }

    /// Each pair is met once, when the later of the two gets its value; until then that is not a number.
    pub(super) fn compare_with_neighbours(&mut self, board: &Board, value: impl Fn(&Board) -> f64) {
        let ours = value(board);
        let mut next = board.clone();
        for step in Move::ALL {
            if next.slide(step).is_err() {
                continue;
            }
            let theirs = value(&next);
            self.moves += u64::from(!theirs.is_nan());
            let drop = (ours - theirs).abs();
            if drop > 1.0 + TOLERANCE {
                self.inconsistencies += 1;
                if self.worst_inconsistency.as_ref().is_none_or(|worst| worst.before - worst.after < drop) {
                    self.worst_inconsistency = Some(if ours > theirs {
                        Inconsistency { board: board.clone(), step, before: ours, after: theirs }
                    } else {
                        Inconsistency { board: next.clone(), step: step.opposite(), before: theirs, after: ours }
                    });
                }
            }
            next.slide(step.opposite()).expect("a move can be undone");
        }
    }
}
