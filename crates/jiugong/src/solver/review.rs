//! Where a played solution lost moves.
//!
//! The positions are taken from the last to the first. Each then comes with a solution, its move and the best
//! way on from the next, so the only question is whether there is a shorter one.

use std::time::Duration;

use crate::anytime::{self, Query};
use crate::limits::Stats;
use crate::puzzle::{Board, Metric, Move};
use crate::report::{Outcome, SolveError};

/// Where time is short, positions are passed over, so that each one looked at gets about this long.
const MIN_TIME: Duration = Duration::from_millis(30);
/// The position where the moves end may take the time limit divided by this.
const LAST_POSITION_DIVISOR: u32 = 4;
/// Proofs grow dearer towards the start. Until one fails, each may take the time that is left divided by this.
const PROOF_DIVISOR: usize = 8;

/// Played moves, set against the best known. See [`Solver::review`](crate::Solver::review).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The start's outcome, with the work of the whole review.
    pub outcome: Outcome,
    /// The moves that lost ground, in the order played.
    pub mistakes: Vec<Mistake>,
    /// The best known length from where the moves end: 0 if that is the goal.
    pub unfinished: usize,
    /// Whether every position's distance is proven. If not, the mistakes are those that could be found in time.
    pub exact: bool,
}

/// A move from before which there is a shorter way than from after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves, from 0. Those are counted in the review's metric.
    pub index: usize,
    /// The first move of the shorter way, or `None` if the board was solved already. In a review that is not
    /// exact it may be the move played, if the ways part later.
    pub better: Option<Move>,
    /// How many tiles that move slides.
    pub better_tiles: usize,
    /// The length of that way.
    pub remaining: usize,
    /// How much shorter it is. In an exact review of single-tile moves this is always 2.
    pub lost: usize,
}

impl Review {
    /// The moves lost in all.
    pub fn lost(&self) -> usize {
        self.mistakes.iter().map(|mistake| mistake.lost).sum()
    }
}

/// The best known way to the goal, last step first.
struct Way {
    steps: Vec<Move>,
    metric: Metric,
    length: usize,
}

impl Way {
    fn new(moves: &[Move], metric: Metric) -> Self {
        Self { steps: moves.iter().rev().copied().collect(), metric, length: metric.length(moves) }
    }

    fn moves(&self) -> Vec<Move> {
        self.steps.iter().rev().copied().collect()
    }

    /// Puts `step` in front. If the way would take it back at once, both go.
    fn begin_with(&mut self, step: Move) {
        if self.steps.last() == Some(&step.opposite()) {
            self.steps.pop();
            self.length -= usize::from(!self.would_join(step.opposite()));
        } else {
            self.length += usize::from(!self.would_join(step));
            self.steps.push(step);
        }
    }

    /// Whether `step`, put in front, would be part of the first move.
    fn would_join(&self, step: Move) -> bool {
        self.metric == Metric::MultiTile && self.steps.last() == Some(&step)
    }

    fn first_move(&self) -> &[Move] {
        self.metric.runs(&self.steps).next_back().unwrap_or_default()
    }
}

pub(super) fn review(query: Query, start: &Board, goal: &Board, moves: &[Move]) -> Result<Review, SolveError> {
    let metric = query.metric;
    let budget = query.budget();
    let mut walker = None;
    let mut board = start.after(moves).map_err(SolveError::IllegalMove)?;
    let time_limit = budget.time_left().map(|left| if moves.is_empty() { left } else { left / LAST_POSITION_DIVISOR });
    let outcome = anytime::solve(Query { time_limit, ..query }, &board, goal, None, &mut walker)?;
    let Some(last) = outcome.best_known() else {
        let outcome = if moves.is_empty() { outcome } else { anytime::solve(query, start, goal, None, &mut walker)? };
        return Ok(Review { outcome, mistakes: Vec::new(), unfinished: 0, exact: false });
    };
    let mut way = Way::new(last.moves(), metric);
    let mut floor = last.lower_bound();
    let mut work = last.stats().clone();
    let mut review = Review { mistakes: Vec::new(), unfinished: way.length, exact: last.is_optimal(), outcome };

    let count = metric.length(moves);
    // Once a proof has failed, the positions after this one are passed over.
    let mut next_to_search = count;
    for (index, run) in (0..count).rev().zip(metric.runs(moves).rev()) {
        let played = way.length + 1;
        for &step in run {
            board.slide(step.opposite()).expect("the move was made from there");
            way.begin_with(step);
        }
        floor = floor.saturating_sub(1);
        if index == 0 || budget.check().is_ok() && (review.exact || index <= next_to_search) {
            let positions_left = index + 1;
            let time_left = budget.time_left();
            let searches = searches_to_come(positions_left, time_left, review.exact);
            next_to_search = index.saturating_sub(positions_left / searches);
            let query = Query { floor, time_limit: time_left.map(|left| left / searches as u32), ..query };
            review.outcome = anytime::solve(query, &board, goal, Some(&way.moves()), &mut walker)?;
            if let Some(found) = review.outcome.best_known() {
                floor = found.lower_bound();
                work = Stats::new(Vec::new(), work.counts() + found.stats().counts(), work.time + found.stats().time);
                if found.length() < way.length {
                    way = Way::new(found.moves(), metric);
                }
            }
        }
        review.exact &= floor == way.length;
        if way.length < played {
            let better = way.first_move();
            review.mistakes.push(Mistake {
                index,
                better: better.first().copied(),
                better_tiles: better.len(),
                remaining: way.length,
                lost: played - way.length,
            });
        }
    }
    review.mistakes.reverse();
    if let Outcome::Stopped(stopped) = &mut review.outcome {
        stopped.stats = work.clone();
    }
    if let Some(best) = review.outcome.best_known_mut() {
        *best = query.solution(start, goal, best.moves().to_vec(), best.lower_bound(), work);
    }
    Ok(review)
}

/// Among how many searches the time that is left is shared.
fn searches_to_come(positions: usize, time_left: Option<Duration>, is_exact: bool) -> usize {
    match time_left {
        None => positions,
        Some(_) if is_exact => PROOF_DIVISOR.min(positions),
        Some(left) => (left.div_duration_f64(MIN_TIME) as usize).clamp(1, positions),
    }
}
