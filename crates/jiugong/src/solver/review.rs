//! Where a played solution lost moves.
//!
//! The positions are taken from the last to the first. Each then comes with a solution, its move and the best
//! way on from the next, so the only question is whether there is a shorter one.

use std::time::Duration;

use crate::anytime::Query;
use crate::limits::Stats;
use crate::puzzle::Move;
use crate::report::{Outcome, SolveError};

/// Where time is short, positions are passed over, so that each one looked at gets about this long.
const LEAST_TIME: Duration = Duration::from_millis(30);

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
    /// Its place among the moves, from 0.
    pub index: usize,
    /// The first move of the shorter way, or `None` if the board was solved already. In a review that is not
    /// exact it may be the move played, if the ways part later.
    pub better: Option<Move>,
    /// The length of that way.
    pub remaining: usize,
    /// How much shorter it is. In an exact review this is always 2.
    pub lost: usize,
}

impl Review {
    /// The moves lost in all.
    pub fn lost(&self) -> usize {
        self.mistakes.iter().map(|mistake| mistake.lost).sum()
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
    // The best known way from `board`, last move first.
    let mut way: Vec<Move> = last.moves().iter().rev().copied().collect();
    let (mut floor, mut due) = (last.lower_bound(), moves.len());
    let mut work = last.stats().clone();
    let mut review = Review { mistakes: Vec::new(), unfinished: way.len(), exact: last.is_optimal(), outcome };
    for (index, &step) in moves.iter().enumerate().rev() {
        board.slide(step.opposite()).expect("the move was made from there");
        let played = way.len() + 1;
        if way.pop_if(|next| *next == step.opposite()).is_none() {
            way.push(step);
        }
        floor = floor.saturating_sub(1);
        let is_stopped = budget.check().is_err();
        if index == 0 || !is_stopped && (review.exact || index <= due) {
            // Proofs grow dearer towards the start, so they may take a good part of the time until one fails.
            let shares = |left: Duration| {
                if review.exact { 8 } else { (left.div_duration_f64(LEAST_TIME) as usize).max(1) }.min(index + 1)
            };
            let time_limit = budget.time_left().map(|left| left / shares(left) as u32);
            due = index.saturating_sub(budget.time_left().map_or(1, |left| (index + 1) / shares(left)));
            let known: Vec<Move> = way.iter().rev().copied().collect();
            review.outcome =
                Query { start: &board, known: Some(&known), floor, time_limit, ..whole }.run(&mut exact_table)?;
            if let Some(found) = review.outcome.best_known() {
                floor = found.lower_bound();
                work = Stats::new(Vec::new(), work.counts() + found.stats().counts(), work.time + found.stats().time);
                if found.length() < way.len() {
                    way = found.moves().iter().rev().copied().collect();
                }
            }
        }
        review.exact &= floor == way.len();
        if way.len() < played {
            let better = way.last().copied();
            review.mistakes.push(Mistake { index, better, remaining: way.len(), lost: played - way.len() });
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
