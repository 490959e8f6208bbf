//! Boards with proven distances, for sizes that have too many boards to visit.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use jiugong::{Difficulty, Fault, Grid, Limit, Metric, Outcome, Problem, Solution};

use super::scramble::{ScrambleRequest, Scrambles};
use super::trace::MAX_CELLS;
use crate::context::{Context, Progress};
use crate::error::Error;
use crate::messages::{Cause, Notice};

/// More than could ever be solved. It keeps products with a count of boards in range.
pub(super) const MAX_BOARDS: f64 = 1e9;

/// Each board with its distance.
pub(super) type Sample = Vec<(Grid, usize)>;

/// Hands on each solvable board with its shortest solution. `time` is for each.
pub(super) fn prove(
    context: &Context,
    boards: &[Grid],
    goal: &Grid,
    time: Duration,
    mut each: impl FnMut(&Grid, &Solution),
) -> Result<(), Error> {
    let goal = Arc::new(goal.clone());
    let problems = boards.iter().map(|board| Problem::new(board.clone(), Arc::clone(&goal)));
    let problems = problems.collect::<Result<Vec<_>, _>>().map_err(Fault::Problem)?;
    let mut done = 0;
    let mut result = Ok(());
    context.solver(Some(time).into()).optimal(true).solve_all(&problems.iter().collect::<Vec<_>>(), |outcome| {
        match outcome {
            Ok(Outcome::Solved(solution)) => each(&boards[done], &solution),
            Ok(Outcome::Stopped(stopped)) => {
                let error = Error::from(Cause::NotProven { board: boards[done].clone(), limit: stopped.limit });
                result = Err(if stopped.limit == Limit::Time { error.advise(Notice::RaiseTime) } else { error });
            }
            Ok(Outcome::Unsolvable(_)) => {}
            Err(error) => result = Err(error.into()),
        }
        done += 1;
        context.report(Progress::Solving { boards: done, done: done as f64 / boards.len() as f64 });
        if result.is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    result
}

/// `count` random boards, and every board on a shortest solution of each. Those lie at all distances, down to the goal,
/// and one move apart. The boards are uniformly random where any can be proven quickly, and hard scrambles elsewhere.
pub(super) fn draw(
    context: &Context,
    solved: &Problem,
    count: usize,
    seed: u64,
    time: Duration,
) -> Result<Sample, Error> {
    let goal = solved.goal();
    let size = goal.size();
    if size.cells() > MAX_CELLS {
        return Err(Cause::TooManyCells { size, most: MAX_CELLS }.into());
    }
    // A solution has up to some 100 boards, and each is held twice.
    let bytes = (count as u64).saturating_mul(200 * (100 + 4 * size.cells() as u64));
    let context = &context.after_spending(bytes).map_err(|error| error.in_setting("sample"))?;
    let difficulty = if solved.is_always_shortest(Metric::SingleTile) { None } else { Some(Difficulty::Hard) };
    let request = ScrambleRequest { seed: Some(seed), distance: None, difficulty, time_limit: Some(time) };
    let mut scrambles = Scrambles::new(context, goal, &request)?;
    let starts = (0..count).map(|_| Ok(scrambles.draw()?.start)).collect::<Result<Vec<_>, Error>>()?;
    let mut sample = Vec::new();
    let mut seen = HashSet::new();
    prove(context, &starts, goal, time, |start, solution| {
        let mut board = start.clone();
        let mut distance = solution.total();
        let slides = solution.slides(start);
        let mut slides = slides.iter();
        loop {
            if seen.insert(board.clone()) {
                sample.push((board.clone(), distance));
            }
            let Some(&slide) = slides.next() else { break };
            distance -= board.cost(slide) as usize;
            board.slide(slide);
        }
    })?;
    Ok(sample)
}
