//! A heuristic against the true distances.

use std::collections::HashMap;

use super::SurveyError;
use super::sweep::sweep;
use crate::limits::Cancel;
use crate::puzzle::{Board, Metric, Move, Size, pack, rank_packed};

const MAX_CELLS: usize = 10;
const UNREACHABLE: u8 = u8::MAX;
/// Values that were computed with fractions may be off by this much.
const TOLERANCE: f64 = 1e-6;

/// The true distance to one goal from every board of its size.
///
/// ```
/// use jiugong::Goal;
/// use jiugong::lab::{Distances, Estimate};
///
/// let goal = Goal::Standard.board("3x2".parse()?);
/// let manhattan = Estimate::Manhattan.for_goal(&goal);
/// let audit = Distances::new(&goal)?.audit(|board| Some(manhattan.estimate(board.tiles()).into()));
/// assert_eq!((audit.boards, audit.overestimates, audit.inconsistencies), (360, 0, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    size: Size,
    by_rank: Vec<u8>,
}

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

fn rank(board: &Board) -> usize {
    rank_packed(pack(board.tiles()), board.tiles().len())
}

impl Distances {
    /// Searches every board.
    ///
    /// # Errors
    /// Past 10 cells.
    pub fn new(goal: &Board) -> Result<Self, SurveyError> {
        let size = goal.size();
        if size.cells() > MAX_CELLS {
            return Err(SurveyError::TooLarge { most_cells: MAX_CELLS });
        }
        let (mut by_rank, mut distance) = (vec![UNREACHABLE; (1..=size.cells()).product()], 0);
        sweep(goal, Metric::SingleTile, &Cancel::new(), |layer, _| {
            layer.boards().for_each(|board| by_rank[rank(&board)] = distance);
            distance += 1;
        })?;
        Ok(Self { size, by_rank })
    }

    /// Every board that can reach the goal, in the order of their ranks, with its distance.
    pub fn boards(&self) -> impl Iterator<Item = (Board, usize)> {
        let reachable = (0..).zip(&self.by_rank).filter(|&(_, &distance)| distance != UNREACHABLE);
        reachable.filter_map(|(rank, &distance)| Some((Board::unrank(self.size, rank)?, distance.into())))
    }

    /// Asks `value` once for each of those boards. It may leave some out.
    pub fn audit(&self, mut value: impl FnMut(&Board) -> Option<f64>) -> Audit {
        let mut values = vec![f64::NAN; self.by_rank.len()];
        let mut audit = Audit::default();
        for (board, distance) in self.boards() {
            match value(&board) {
                Some(value) => values[rank(&board)] = value,
                None => audit.missing += 1,
            }
            let value = values[rank(&board)];
            if !value.is_nan() {
                audit.weigh(&board, value, distance);
                audit.compare_with_neighbours(&board, |board| values[rank(board)]);
            }
        }
        audit.with_means()
    }
}

impl Audit {
    /// For sizes with too many boards to visit. The `sample` holds different boards, each with its true distance. A move
    /// is tested where the boards before and after it are both in the sample.
    pub fn of_sample(sample: &[(Board, usize)], mut value: impl FnMut(&Board) -> Option<f64>) -> Self {
        let (mut values, mut audit) = (HashMap::new(), Self::default());
        for (board, distance) in sample {
            let Some(value) = value(board) else {
                audit.missing += 1;
                continue;
            };
            values.insert(board, value);
            audit.weigh(board, value, *distance);
            audit.compare_with_neighbours(board, |board| values.get(board).copied().unwrap_or(f64::NAN));
        }
        audit.with_means()
    }

    fn with_means(self) -> Self {
        let boards = self.boards.max(1) as f64;
        Self { mean_value: self.mean_value / boards, mean_distance: self.mean_distance / boards, ..self }
    }

    /// The means are sums until the end.
    fn weigh(&mut self, board: &Board, value: f64, distance: usize) {
        let excess = value - distance as f64;
        self.boards += 1;
        self.mean_value += value;
        self.mean_distance += distance as f64;
        self.exact += u64::from(excess.abs() <= TOLERANCE);
        if excess > TOLERANCE {
            self.overestimates += 1;
            let is_milder =
                |worst: &Overestimate| (worst.value - worst.distance as f64, distance) < (excess, worst.distance);
            if self.worst_overestimate.as_ref().is_none_or(is_milder) {
                self.worst_overestimate = Some(Overestimate { board: board.clone(), value, distance });
            }
        }
    }

    /// Each pair is met once, when the later of the two gets its value; until then that is not a number.
    fn compare_with_neighbours(&mut self, board: &Board, value: impl Fn(&Board) -> f64) {
        let (ours, mut next) = (value(board), board.clone());
        for step in Move::ALL {
            if next.slide(step).is_err() {
                continue;
            }
            let theirs = value(&next);
            self.moves += u64::from(!theirs.is_nan());
            if (ours - theirs).abs() > 1.0 + TOLERANCE {
                self.inconsistencies += 1;
                if self
                    .worst_inconsistency
                    .as_ref()
                    .is_none_or(|worst| worst.before - worst.after < (ours - theirs).abs())
                {
                    let (board, step) =
                        if ours > theirs { (board.clone(), step) } else { (next.clone(), step.opposite()) };
                    self.worst_inconsistency =
                        Some(Inconsistency { board, step, before: ours.max(theirs), after: ours.min(theirs) });
                }
            }
            next.slide(step.opposite()).expect("a move can be undone");
        }
    }
}

impl std::fmt::Debug for Distances {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("size", &self.size).finish_non_exhaustive()
    }
}
