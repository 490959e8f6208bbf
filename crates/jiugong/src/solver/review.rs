//! Where a played solution lost moves.
//!
//! The positions are taken from the last to the first. Each then comes with a solution, its move and the best
//! way on from the next, so the only question is whether there is a shorter one.

use std::borrow::Cow;
use std::time::Duration;

use super::engine::Engine;
use super::played_stages::{PlayedStage, played_stages};
use crate::anytime::Query;
use crate::limits::{Budget, Stats};
use crate::puzzle::{Grid, Metric, Move, Position, Slide, Stages};
use crate::report::{Outcome, SolveError};

/// Where time is short, positions are passed over, so that each one looked at gets about this long.
const MIN_TIME: Duration = Duration::from_millis(30);
/// The position where the moves end may take the time limit divided by this.
const LAST_POSITION_DIVISOR: u32 = 4;
/// Proofs grow dearer towards the start. Until one fails, each may take the time that is left divided by this.
const PROOF_DIVISOR: usize = 8;
/// The stages' own shortest lengths may take this share of the time.
const STAGES_SHARE: f64 = 0.25;

/// Played moves, set against the best known. See [`Solver::review`](crate::Solver::review).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The start's outcome, with the work of the whole review.
    pub outcome: Outcome,
    /// The moves that lost ground, in the order played.
    pub mistakes: Vec<Mistake>,
    /// The moves, cut where each row or fringe is first complete. If they do not reach the goal, the list ends with the
    /// stage that they are in.
    pub stages: Vec<PlayedStage>,
    /// The best known length from where the moves end: 0 if that is the goal.
    pub unfinished: usize,
    /// Whether every position's distance is proven. If not, the mistakes are those that could be found in time.
    pub exact: bool,
}

/// A move from before which there is a shorter way than from after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves, from 0. Those are counted in the review's metric.
    pub index: usize,
    /// The first move of the shorter way, or `None` if the board was solved already. In a review that is not
    /// exact it may be the move played, if the ways part later.
    pub better: Option<Move>,
    /// That move's slides, which also say which blank it takes.
    pub better_slides: Vec<Slide>,
    /// The length of that way.
    pub remaining: usize,
    /// How much shorter it is. In an exact review of single-tile moves to a whole goal, this is always 2.
    pub lost: usize,
}

impl Review {
    /// The moves lost in all.
    pub fn lost(&self) -> usize {
        self.mistakes.iter().map(|mistake| mistake.lost).sum()
    }
}

/// The slides of `steps`, and the board after them.
fn replay<'a, P: Position>(start: &P, steps: &'a [P::Step]) -> Result<(Cow<'a, [Slide]>, Grid), SolveError> {
    let slides = start.slides_of(steps);
    let end = start.to_grid().after(&slides).map_err(SolveError::IllegalMove)?;
    if slides.len() < steps.len() {
        return Err(SolveError::IllegalMove(slides.len()));
    }
    Ok((slides, end))
}

/// The best known way to the goal, last slide first.
struct Way {
    slides: Vec<Slide>,
    metric: Metric,
    length: usize,
}

impl Way {
    fn new(slides: &[Slide], metric: Metric) -> Self {
        Self { slides: slides.iter().rev().copied().collect(), metric, length: metric.moves(slides).count() }
    }

    fn slides(&self) -> impl Iterator<Item = Slide> {
        self.slides.iter().rev().copied()
    }

    /// Puts `slide` in front. If the way would take it back at once, both go.
    fn begin_with(&mut self, slide: Slide) {
        if self.slides.last() == Some(&slide.undone()) {
            self.slides.pop();
            self.length -= usize::from(!self.would_join(slide.undone()));
        } else {
            self.length += usize::from(!self.would_join(slide));
            self.slides.push(slide);
        }
    }

    /// Whether `slide`, put in front, would be part of the first move.
    fn would_join(&self, slide: Slide) -> bool {
        self.slides.last().is_some_and(|&first| self.metric.joins(slide, first))
    }

    fn first_move(&self) -> Vec<Slide> {
        let mut runs = self.slides.chunk_by(|&next, &one| self.metric.joins(one, next));
        runs.next_back().unwrap_or_default().iter().rev().copied().collect()
    }
}

pub(super) fn review<P: Position>(
    query: Query,
    start: &P,
    goal: &Grid,
    steps: &[P::Step],
    scheme: Option<Stages>,
) -> Result<Review, SolveError> {
    let budget = query.budget();
    let (slides, end) = replay(start, steps)?;
    let start = &*start.to_grid();
    let mut stages = played_stages(query, [start, goal], &slides, scheme, budget.part(STAGES_SHARE));
    let review = find_mistakes(query, [start, goal], &slides, end, budget)?;
    let mut mistakes = review.mistakes.iter().peekable();
    let mut moves_so_far = 0;
    for played in &mut stages {
        moves_so_far += played.stage.length;
        while let Some(mistake) = mistakes.next_if(|mistake| mistake.index < moves_so_far) {
            played.lost += mistake.lost;
        }
    }
    Ok(Review { stages, ..review })
}

/// The `slides` lead to `board`.
fn find_mistakes(
    query: Query,
    [start, goal]: [&Grid; 2],
    slides: &[Slide],
    mut board: Grid,
    budget: Budget,
) -> Result<Review, SolveError> {
    let metric = query.metric;
    let mut walker = None;
    let time_limit = budget.time_left().map(|left| if slides.is_empty() { left } else { left / LAST_POSITION_DIVISOR });
    let outcome = Engine::choose(&board, goal)?.solve(Query { time_limit, ..query }, &mut walker)?;
    let mut review = Review { outcome, mistakes: Vec::new(), stages: Vec::new(), unfinished: 0, exact: false };
    let Some(last) = review.outcome.best_known() else {
        if !slides.is_empty() {
            review.outcome = Engine::choose(start, goal)?.solve(query, &mut walker)?;
        }
        return Ok(review);
    };
    let mut way = Way::new(&last.slides(&board), metric);
    let mut floor = last.lower_bound();
    let mut work = last.stats().clone();
    review.unfinished = way.length;
    review.exact = last.is_optimal();

    let count = metric.moves(slides).count();
    // Once a proof has failed, the positions after this one are passed over.
    let mut next_to_search = count;
    for (index, run) in (0..count).rev().zip(metric.moves(slides).rev()) {
        let played = way.length + 1;
        for &slide in run.iter().rev() {
            board.slide(slide.undone()).expect("the move was made from there");
            way.begin_with(slide);
        }
        floor = floor.saturating_sub(1);
        if index == 0 || budget.check().is_ok() && (review.exact || index <= next_to_search) {
            let positions_left = index + 1;
            let time_left = budget.time_left();
            let searches = searches_to_come(positions_left, time_left, review.exact);
            next_to_search = index.saturating_sub(positions_left / searches);
            let query = Query { floor, time_limit: time_left.map(|left| left / searches as u32), ..query };
            review.outcome = Engine::choose(&board, goal)?.improve(query, way.slides(), &mut walker)?;
            if let Some(found) = review.outcome.best_known() {
                floor = found.lower_bound();
                work = Stats::new(Vec::new(), work.counts() + found.stats().counts(), work.time + found.stats().time);
                if found.length() < way.length {
                    way = Way::new(&found.slides(&board), metric);
                }
            }
        }
        review.exact &= floor == way.length;
        if way.length < played {
            let better_slides = way.first_move();
            review.mistakes.push(Mistake {
                index,
                better: better_slides.first().map(|slide| slide.step(goal.size())),
                better_slides,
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
        *best = Engine::choose(start, goal)?.solution(query, best.slides(start).into_owned(), best.lower_bound(), work);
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
