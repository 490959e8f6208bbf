//! Where a played solution lost moves.
//!
//! The positions are taken from the last to the first. Each then comes with a solution, its move and the best
//! way on from the next, so the only question is whether there is a shorter one.

use std::time::Duration;

use crate::anytime::Query;
use crate::limits::Stats;
use crate::puzzle::{Metric, Move};
use crate::report::{Outcome, SolveError};

/// Where time is short, positions are passed over, so that each one looked at gets about this long.
const MIN_TIME: Duration = Duration::from_millis(30);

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

    fn begin_with(&mut self, step: Move) {
        let taken_back = self.steps.pop_if(|next| *next == step.opposite());
        let is_own_move = self.metric == Metric::SingleTile || self.steps.last() != Some(&taken_back.unwrap_or(step));
        if taken_back.is_some() {
            self.length -= usize::from(is_own_move);
        } else {
            self.length += usize::from(is_own_move);
            self.steps.push(step);
        }
    }

    fn first_move(&self) -> &[Move] {
        let mut moves = self.steps.chunk_by(|one, next| self.metric == Metric::MultiTile && one == next);
        moves.next_back().unwrap_or_default()
    }
}

pub(super) fn review(whole: Query, moves: &[Move]) -> Result<Review, SolveError> {
    SolveError::check_sizes(whole.start, whole.goal)?;
    let (budget, mut exact_table) = (whole.budget(), None);
    let mut board = whole.start.after(moves).map_err(SolveError::IllegalMove)?;
    let time_limit = budget.time_left().map(|left| if moves.is_empty() { left } else { left / 4 });
    let outcome = Query { start: &board, time_limit, ..whole }.run(&mut exact_table)?;
    let Some(last) = outcome.best_known() else {
        let outcome = if moves.is_empty() { outcome } else { whole.run(&mut exact_table)? };
        return Ok(Review { outcome, mistakes: Vec::new(), unfinished: 0, exact: false });
    };
    let (mut way, count) = (Way::new(last.moves(), whole.metric), whole.metric.length(moves));
    let (mut floor, mut due) = (last.lower_bound(), count);
    let mut work = last.stats().clone();
    let mut review = Review { mistakes: Vec::new(), unfinished: way.length, exact: last.is_optimal(), outcome };
    let runs = moves.chunk_by(|one, next| whole.metric == Metric::MultiTile && one == next);
    for (index, run) in (0..count).rev().zip(runs.rev()) {
        let played = way.length + 1;
        for &step in run {
            board.slide(step.opposite()).expect("the move was made from there");
            way.begin_with(step);
        }
        floor = floor.saturating_sub(1);
        let is_stopped = budget.check().is_err();
        if index == 0 || !is_stopped && (review.exact || index <= due) {
            // Proofs grow dearer towards the start, so they may take a good part of the time until one fails.
            let shares = |left: Duration| {
                if review.exact { 8 } else { (left.div_duration_f64(MIN_TIME) as usize).max(1) }.min(index + 1)
            };
            let time_limit = budget.time_left().map(|left| left / shares(left) as u32);
            due = index.saturating_sub(budget.time_left().map_or(1, |left| (index + 1) / shares(left)));
            let known: Vec<Move> = way.steps.iter().rev().copied().collect();
            review.outcome =
                Query { start: &board, known: Some(&known), floor, time_limit, ..whole }.run(&mut exact_table)?;
            if let Some(found) = review.outcome.best_known() {
                floor = found.lower_bound();
                work = Stats::new(Vec::new(), work.counts() + found.stats().counts(), work.time + found.stats().time);
                if found.length() < way.length {
                    way = Way::new(found.moves(), whole.metric);
                }
            }
        }
        review.exact &= floor == way.length;
        if way.length < played {
            let (better, better_tiles) = (way.first_move().first().copied(), way.first_move().len());
            review.mistakes.push(Mistake {
                index,
                better,
                better_tiles,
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
        *best = whole.solution(best.moves().to_vec(), best.lower_bound(), work);
    }
    Ok(review)
}
