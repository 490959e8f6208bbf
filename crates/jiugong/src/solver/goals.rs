//! One outcome from those of several goals.

use std::time::Duration;

use crate::anytime::Query;
use crate::limits::{Counts, Limits, Stats};
use crate::puzzle::{Problem, Slide, Unsolvable};
use crate::report::{Listener, Outcome, Solution, SolveError, Stopped};
use crate::sys::Instant;

/// Solves one goal's problem, going on from a known solution if there is one.
pub(super) type SolveOne<'a> = &'a dyn Fn(Query, &Problem, Option<Vec<Slide>>) -> Result<Outcome, SolveError>;

fn lower_bound(outcome: &Outcome) -> usize {
    match outcome {
        Outcome::Solved(solution) => solution.lower_bound(),
        Outcome::Stopped(stopped) => stopped.lower_bound,
        Outcome::Unsolvable(_) => usize::MAX,
    }
}

fn counts(outcome: &Outcome) -> Counts {
    match outcome {
        Outcome::Solved(solution) => solution.stats().counts(),
        Outcome::Stopped(stopped) => stopped.stats.counts(),
        Outcome::Unsolvable(_) => Counts::default(),
    }
}

/// The `parts` have the moves of `problem`, and one of its goals each. A first look at all shows which could be nearest,
/// and only those are searched on.
pub(super) fn solve(
    query: Query,
    problem: &Problem,
    parts: &[Problem],
    known: Option<&[Slide]>,
    solve_one: SolveOne,
) -> Result<Outcome, SolveError> {
    let began = Instant::now();
    let budget = query.budget();
    let silent = &Listener::default();
    let first_look = Query { needs_proof: false, time_limit: Some(Duration::ZERO), listener: silent, ..query };
    let mut outcomes = Vec::new();
    for part in parts {
        let reaches = |slides: &&[Slide]| part.start.after(slides).is_ok_and(|end| end.meets(&part.goal));
        let known = known.filter(reaches).map(<[Slide]>::to_vec);
        outcomes.push((part, solve_one(if parts.len() == 1 { query } else { first_look }, part, known)?));
    }
    let mut work = Counts::default();
    for (_, outcome) in &outcomes {
        work += counts(outcome);
    }
    let least_total = |outcomes: &[(&Problem, Outcome)]| {
        outcomes.iter().filter_map(|(_, outcome)| outcome.best_known()).map(Solution::total).min().unwrap_or(usize::MAX)
    };

    let mut turns: Vec<usize> = if parts.len() == 1 { Vec::new() } else { (0..parts.len()).collect() };
    turns.sort_by_key(|&index| lower_bound(&outcomes[index].1));
    for (turn, &index) in turns.iter().enumerate() {
        let best = least_total(&outcomes);
        let could_be_better = |&index: &usize| (lower_bound(&outcomes[index].1) as f64 * query.within) < best as f64;
        if !could_be_better(&index) || lower_bound(&outcomes[index].1) == usize::MAX {
            continue;
        }
        let rivals = turns[turn..].iter().filter(|index| could_be_better(index)).count();
        let share = budget.after(work.expanded).part(1.0 / rivals as f64);
        let limits = &Limits { nodes: query.limits.nodes.map(|_| share.nodes), ..query.limits.clone() };
        let (part, outcome) = &mut outcomes[index];
        let known = outcome.best_known().map(|found| found.slides(&part.start).into_owned());
        let floor = lower_bound(outcome);
        *outcome = solve_one(Query { limits, time_limit: share.time_left(), floor, ..query }, part, known)?;
        work += counts(outcome);
    }
    Ok(combined(query, problem, &outcomes, Stats::new(Vec::new(), work, began.elapsed())))
}

/// Of solutions that are equally good, the one to the earliest goal is taken.
fn combined(query: Query, problem: &Problem, outcomes: &[(&Problem, Outcome)], stats: Stats) -> Outcome {
    let least = outcomes.iter().map(|(_, outcome)| lower_bound(outcome)).min().unwrap_or(usize::MAX);
    if least == usize::MAX
        && let (_, Outcome::Unsolvable(first)) = &outcomes[0]
    {
        return Outcome::Unsolvable(Unsolvable::because(first.obstacle));
    }
    let solutions = outcomes.iter().filter_map(|(_, outcome)| outcome.best_known());
    let best = solutions.min_by_key(|found| found.total()).map(|found| {
        let slides = found.slides(&problem.start).into_owned();
        Solution::from_slides(problem, query.metric, slides, least, stats.clone()).expect("it reaches one of the goals")
    });
    let total = best.as_ref().map_or(usize::MAX, Solution::total);
    let stopped = outcomes.iter().find_map(|(_, outcome)| match outcome {
        Outcome::Stopped(stopped) if (stopped.lower_bound as f64 * query.within) < total as f64 => Some(stopped),
        _ => None,
    });
    match (best, stopped) {
        (Some(best), None) => Outcome::Solved(best),
        (best, stopped) => {
            let stopped = stopped.expect("a goal that has no solution and no obstacle was stopped");
            let is_solvable = stopped.is_solvable || best.is_some();
            let limit = stopped.limit;
            Outcome::Stopped(Stopped { limit, lower_bound: least, is_solvable, best: best.map(Box::new), stats })
        }
    }
}
