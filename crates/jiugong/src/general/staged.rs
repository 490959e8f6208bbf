//! A solution that a person can learn from: the shortest way to finish each line, without moving a finished tile.

use super::anytime::Request;
use super::parts::Parts;
use super::search::Search;
use super::solvability::{Verdict, decide};
use crate::limits::{Counts, Limits, Stats};
use crate::puzzle::{Stage, Stages};
use crate::report::{Listener, Outcome, Solution, Stopped};
use crate::sys::Instant;

impl Request<'_> {
    pub(crate) fn solve_in_stages(self, scheme: Stages) -> Outcome {
        let (problem, began, budget) = (self.problem, Instant::now(), self.limits.budget(self.time_limit));
        let verdict = decide(problem);
        if let Verdict::Barred(barrier) = verdict {
            return Outcome::Barred(barrier);
        }
        let lower_bound = Search::new(problem, self.metric, 0, None, budget.memory).bound();
        let (mut parts, mut counts, mut stages) = (Parts::new(problem), Counts::default(), Vec::new());
        let (mut lines, mut stage) = (scheme.of(&problem.goal).into_iter(), Stage::default());
        while let Some(mut next) = lines.next() {
            let size = problem.start.size();
            if !parts.rest.targets().any(|cell| next.finishes(size, cell)) && !next.is_the_rest() {
                continue;
            }
            // A stage that could not be finished alone goes with the next.
            if !next.is_the_rest() {
                (next.rows, next.columns) = ([stage.rows, next.rows].concat(), [stage.columns, next.columns].concat());
            }
            stage = next;
            let cells: Vec<usize> = parts.rest.targets().filter(|&cell| stage.finishes(size, cell)).collect();
            // The first stages have the most room to search.
            let share = budget.after(counts.expanded).part(2.0 / (lines.len() + 2) as f64);
            let limits = &Limits { nodes: self.limits.nodes.map(|_| share.nodes), ..self.limits.clone() };
            let (part, listener) = (&parts.only(&cells), &Listener::default());
            let outcome =
                Request { problem: part, limits, time_limit: share.time_left(), needs_proof: false, listener, ..self }
                    .solve();
            let found = match outcome {
                Outcome::Solved(found) => found,
                Outcome::Stopped(stopped) => {
                    let stats = Stats::new(Vec::new(), counts + stopped.stats.counts(), began.elapsed());
                    let is_solvable = matches!(verdict, Verdict::Solvable(_));
                    return Outcome::Stopped(Stopped { lower_bound, is_solvable, best: None, stats, ..stopped });
                }
                // Finished cells are in the way, where that could not be seen before. That is no proof about the whole.
                _ => return self.solve(),
            };
            counts += found.stats().counts();
            let (slides, before) = (found.slides().unwrap_or_default(), self.metric.moves(&parts.slides).count());
            if !cells.is_empty() && parts.finish(&cells, slides) {
                let length = self.metric.moves(&parts.slides).count() - before;
                stages.push(Stage { length, steps: slides.len(), ..std::mem::take(&mut stage) });
            }
        }
        let stats = Stats::new(Vec::new(), counts, began.elapsed());
        let solution = Solution::slid(problem, self.metric, parts.slides, lower_bound, stats)
            .expect("the last stage ends at the goal");
        Outcome::Solved(solution.in_stages(stages))
    }
}
