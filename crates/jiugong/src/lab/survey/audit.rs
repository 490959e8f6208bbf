//! A heuristic against the true distances.

use std::collections::HashMap;

use crate::puzzle::{Board, Grid, Metric, Move, Position, Slide};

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
    /// The moves that lower the value by more than they cost, which is 1 unless the rules have costs.
    pub inconsistencies: u64,
    /// The boards whose value is their distance.
    pub exact: u64,
    /// The mean value.
    pub mean_value: f64,
    /// The mean distance of the same boards.
    pub mean_distance: f64,
    /// The greatest overestimate; among equals, the one nearest the goal.
    pub worst_overestimate: Option<Overestimate>,
    /// The drop that exceeds its move's cost by most.
    pub worst_inconsistency: Option<Inconsistency>,
}

/// A board whose value is too high.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Grid,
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
    pub board: Grid,
    /// The move.
    pub slide: Slide,
    /// What it costs.
    pub cost: u32,
    /// The value before it.
    pub before: f64,
    /// The value after it.
    pub after: f64,
}

impl Audit {
    /// For sizes with too many boards to visit. The `sample` holds different boards, each with its true distance.
    /// A move is tested where the boards before and after it are both in the sample.
    pub fn of_sample<P: Position>(sample: &[(P, usize)], mut value: impl FnMut(&P) -> Option<f64>) -> Self {
        let mut values = HashMap::new();
        let mut audit = Self::default();
        for (board, distance) in sample {
            let Some(ours) = value(board) else {
                audit.missing += 1;
                continue;
            };
            let board = board.to_grid().into_owned();
            audit.add_board(|| board.clone(), ours, *distance);
            for slide in board.moves(Metric::SingleTile).concat() {
                let mut next = board.clone();
                next.slide(slide);
                if let Some(&theirs) = values.get(&next) {
                    audit.add_move(
                        || board.clone(),
                        slide,
                        [ours, theirs],
                        [board.cost(slide), next.cost(slide.undone())],
                    );
                }
            }
            values.insert(board, ours);
        }
        audit.with_means()
    }

    pub(super) fn with_means(self) -> Self {
        let boards = self.boards.max(1) as f64;
        Self { mean_value: self.mean_value / boards, mean_distance: self.mean_distance / boards, ..self }
    }

    /// Compares one value with its distance. The means are only sums, until [`with_means`](Self::with_means).
    pub(super) fn add_board(&mut self, board: impl FnOnce() -> Grid, value: f64, distance: usize) {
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
                self.worst_overestimate = Some(Overestimate { board: board(), value, distance });
            }
        }
    }

    /// Tests a move from `board`, and the one back. The values and the costs are first those from `board`.
    pub(super) fn add_move(&mut self, board: impl FnOnce() -> Grid, slide: Slide, values: [f64; 2], costs: [u32; 2]) {
        self.moves += 1;
        let higher = usize::from(values[1] > values[0]);
        let before = values[higher];
        let after = values[1 - higher];
        let cost = costs[higher];
        let excess = before - after - f64::from(cost);
        if excess > TOLERANCE {
            self.inconsistencies += 1;
            let is_worst = |worst: &Inconsistency| worst.before - worst.after - f64::from(worst.cost) < excess;
            if self.worst_inconsistency.as_ref().is_none_or(is_worst) {
                let mut worst = Inconsistency { board: board(), slide, cost, before, after };
                if higher == 1 {
                    worst.board.slide(slide);
                    worst.slide = slide.undone();
                }
                self.worst_inconsistency = Some(worst);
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
            if !theirs.is_nan() {
                self.add_move(|| board.into(), Slide { from: next.blank(), to: board.blank() }, [ours, theirs], [1, 1]);
            }
            next.slide(step.opposite()).expect("a move can be undone");
        }
    }
}
