//! A played solution in stages, each beside the shortest way to finish it.

use super::engine::Engine;
use crate::anytime::Query;
use crate::limits::Budget;
use crate::puzzle::{Cell, Grid, Problem, Slide, Stage, Stages};
use crate::report::{Listener, Solution};

/// One stage of a [`Review`](crate::Review).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayedStage {
    /// Its lines, and the moves that were played in it.
    pub stage: Stage,
    /// The moves of the whole solution that were lost in it.
    pub lost: usize,
    /// The best way found to finish just this stage and those before it, from the board on which it was begun. It may
    /// move finished tiles on the way. `None` on a board of more than [`Problem::MAX_CELLS`].
    pub best: Option<Solution>,
}

/// The `slides` are legal. The stages share the `budget`.
pub(super) fn played_stages(
    query: Query,
    [start, goal]: [&Grid; 2],
    mut slides: &[Slide],
    scheme: Option<Stages>,
    budget: Budget,
) -> Vec<PlayedStage> {
    let stages = Stages::split(scheme, start, goal, slides, query.metric);
    let listener = &Listener::default();
    let mut board = start.clone();
    let mut played = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let own = slides.split_off(..stage.steps).unwrap_or_default();
        let end = board.after(own).expect("the moves are legal");
        let is_finished = |cell| stages[..=index].iter().any(|stage| stage.finishes(goal.size(), cell));
        let mut best = None;
        if goal.size().cells() <= Problem::MAX_CELLS {
            let part =
                goal.map(|cell, wanted| if is_finished(cell) || wanted == Cell::Wall { wanted } else { Cell::Free });
            let time_limit = budget.part(1.0 / (stages.len() - index) as f64).time_left();
            let query = Query { listener, time_limit, ..query };
            let solve = |engine: Engine| {
                if end.meets(&part) {
                    engine.improve(query, own.iter().copied(), &mut None)
                } else {
                    engine.solve(query, &mut None)
                }
            };
            best = Engine::choose(&board, &part).and_then(solve).ok().and_then(|outcome| outcome.best_known().cloned());
        }
        played.push(PlayedStage { stage: stage.clone(), lost: 0, best });
        board = end;
    }
    played
}
