//! A solution that a person can learn from: the shortest way to finish each line, without moving a finished tile.

use super::parts::Parts;
use super::portfolio::solve;
use super::search::Search;
use crate::anytime::Query;
use crate::limits::{Counts, Limits, Stats};
use crate::pebble::{Verdict, decide};
use crate::puzzle::{Problem, Stage, Stages, Unsolvable};
use crate::report::{Listener, Outcome, Solution, Stopped};
use crate::sys::Instant;

pub(crate) fn solve_in_stages(query: Query, problem: &Problem, scheme: Stages) -> Outcome {
    let began = Instant::now();
    let budget = query.budget();
    let size = problem.start.size();
    let is_solvable = match decide(problem) {
        Verdict::Unsolvable(obstacle) => return Outcome::Unsolvable(Unsolvable::because(obstacle)),
        Verdict::Solvable(_) => true,
        Verdict::Unknown(_) => false,
    };
    let lower_bound = Search::new(query, problem, 0).bound();
    let mut parts = Parts::new(problem);
    let mut counts = Counts::default();
    let mut finished = Vec::new();
    // The lines that could not be finished alone. They go with the next stage.
    let mut put_off = Stage::default();
    let mut stages = scheme.of(&problem.goal).into_iter();
    while let Some(mut stage) = stages.next() {
        if !stage.is_the_rest() {
            if !parts.rest.targets().any(|cell| stage.finishes(size, cell)) {
                continue;
            }
            stage.rows = [put_off.rows, stage.rows].concat();
            stage.columns = [put_off.columns, stage.columns].concat();
        }
        let cells: Vec<usize> = parts.rest.targets().filter(|&cell| stage.finishes(size, cell)).collect();
        // A stage gets twice the share of each later one, since the first have the most room to search.
        let share = budget.after(counts.expanded).part(2.0 / (stages.len() + 2) as f64);
        let limits = &Limits { nodes: query.limits.nodes.map(|_| share.nodes), ..query.limits.clone() };
        let listener = &Listener::default();
        let part_query = Query { limits, time_limit: share.time_left(), needs_proof: false, listener, ..query };
        let part = parts.only(&cells);
        let found = match solve(part_query, &part, None) {
            Outcome::Solved(found) => found,
            Outcome::Stopped(stopped) => {
                let stats = Stats::new(Vec::new(), counts + stopped.stats.counts(), began.elapsed());
                return Outcome::Stopped(Stopped { lower_bound, is_solvable, best: None, stats, ..stopped });
            }
            // Finished cells are in the way, where that could not be seen before. That is no proof about the whole.
            Outcome::Unsolvable(_) => return solve(query, problem, None),
        };
        counts += found.stats().counts();
        let slides = found.slides(&part.start);
        let length_before = query.metric.moves(&parts.slides).count();
        if !cells.is_empty() && parts.finish(&cells, &slides) {
            let length = query.metric.moves(&parts.slides).count() - length_before;
            finished.push(Stage { length, steps: slides.len(), ..stage });
            put_off = Stage::default();
        } else {
            put_off = stage;
        }
    }
    let stats = Stats::new(Vec::new(), counts, began.elapsed());
    let solution = Solution::from_slides(problem, query.metric, parts.slides, lower_bound, stats)
        .expect("the last stage ends at the goal");
    Outcome::Solved(solution.in_stages(finished))
}
