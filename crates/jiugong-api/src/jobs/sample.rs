//! Boards with proven distances, for sizes that have too many boards to visit.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use jiugong::{Board, Outcome, Solution};

use super::scramble::{Difficulty, ScrambleRequest, scramble};
use super::trace::MAX_CELLS;
use crate::context::{Context, Progress};
use crate::error::Error;
use crate::messages::{Cause, Notice};
use crate::moves::replay;

/// Each board with its distance.
pub(super) type Sample = Vec<(Board, usize)>;

/// Hands on each solvable board with its shortest solution. `time` is for each.
pub(super) fn prove(
    context: &Context,
    (boards, goal): (&[Board], &Board),
    time: Duration,
    mut each: impl FnMut(&Board, &Solution),
) -> Result<(), Error> {
    let pairs: Vec<_> = boards.iter().map(|board| (board, goal)).collect();
    let (mut done, mut failure) = (0, None);
    context.solver(Some(time).into()).optimal(true).solve_all(&pairs, |outcome| {
        match outcome {
            Ok(Outcome::Solved(solution)) => each(&boards[done], &solution),
            Ok(Outcome::Stopped(stopped)) => {
                let error = Error::from(Cause::NotProven { board: boards[done].clone(), limit: stopped.limit });
                let advice = (stopped.limit == jiugong::Limit::Time).then_some(Notice::RaiseTime);
                failure = Some(Error { advice, ..error });
            }
            Ok(_) => {}
            Err(error) => failure = Some(error.into()),
        }
        done += 1;
        context.report(Progress::Solving { boards: done, done: done as f64 / boards.len() as f64 });
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    failure.map_or(Ok(()), Err)
}

/// `count` random boards, and every board on a shortest solution of each. Those lie at all distances, down to the goal,
/// and one move apart. The boards are uniformly random where any can be proven quickly, and hard scrambles elsewhere.
pub(super) fn draw(context: &Context, goal: &Board, count: usize, seed: u64, time: Duration) -> Result<Sample, Error> {
    let size = goal.size();
    if size.cells() > MAX_CELLS {
        return Err(Cause::TooManyCells { size, most: MAX_CELLS }.into());
    }
    // A solution has up to some 100 boards, and each is held twice.
    let bytes = (count as u64).saturating_mul(200 * (100 + 4 * size.cells() as u64));
    let context = &context.after_spending(bytes).map_err(|error| error.in_setting("sample"))?;
    let is_quick = size.cells() <= 12 || (size.width(), size.height()) == (4, 4);
    let request =
        ScrambleRequest { seed: Some(seed), distance: None, difficulty: (!is_quick).then_some(Difficulty::Hard), time };
    let starts = scramble(context, &goal.into(), request)?.take(count).map(|record| record?.board());
    let starts = starts.collect::<Result<Vec<_>, Error>>()?;
    let (mut sample, mut seen) = (Vec::new(), HashSet::new());
    prove(context, (&starts, goal), time, |start, solution| {
        let after = solution.moves().iter().scan(start.clone(), |board, &step| {
            *board = replay(board, [step]).0;
            Some(board.clone())
        });
        let path = [start.clone()].into_iter().chain(after).zip((0..=solution.length()).rev());
        sample.extend(path.filter(|(board, _)| seen.insert(board.clone())));
    })?;
    Ok(sample)
}
