//! What a solver answers.

use std::borrow::Cow;

use crate::limits::{Limit, Stats};
use crate::puzzle::{Board, Grid, Metric, Move, Problem, Slide, Stage, Unsolvable};

/// The answer for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A way to the goal.
    Solved(Solution),
    /// There is no way.
    Unsolvable(Unsolvable),
    /// The search was stopped before it had the answer asked for. For an ordinary board, there is a way.
    Stopped(Stopped),
}

impl Outcome {
    /// The solution, if the board was solved.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(solution) = self { Some(solution) } else { None }
    }

    /// The solution, or the best one that was known when the search was stopped.
    pub fn best_known(&self) -> Option<&Solution> {
        if let Self::Stopped(stopped) = self { stopped.best.as_deref() } else { self.solution() }
    }

    pub(crate) fn best_known_mut(&mut self) -> Option<&mut Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Stopped(stopped) => stopped.best.as_deref_mut(),
            Self::Unsolvable(_) => None,
        }
    }
}

/// Moves that have been replayed from the start to the goal, and how short a solution could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Box<[Move]>,
    tiles: Box<[u32]>,
    length: usize,
    lower_bound: usize,
    stats: Stats,
    general: Option<Box<General>>,
}

/// What only the general search adds. It is boxed, since a batch holds many solutions that have none.
#[derive(Clone, Debug, PartialEq, Eq)]
struct General {
    slides: Vec<Slide>,
    stages: Option<Vec<Stage>>,
    cost: Option<usize>,
}

impl Solution {
    /// `None` unless `moves` lead from `start` to `goal`.
    pub(crate) fn replayed(
        start: &Board,
        goal: &Board,
        metric: Metric,
        moves: Vec<Move>,
        lower_bound: usize,
        stats: Stats,
    ) -> Option<Self> {
        let tiles = start.tiles_on_the_way(&moves, goal)?;
        let length = metric.length(&moves);
        if lower_bound > length {
            return None;
        }
        Some(Self { moves: moves.into(), tiles: tiles.into(), length, lower_bound, stats, general: None })
    }

    /// The same for a general board. There is no third way to make one.
    pub(crate) fn from_slides(
        problem: &Problem,
        metric: Metric,
        slides: Vec<Slide>,
        lower_bound: usize,
        stats: Stats,
    ) -> Option<Self> {
        let mut grid = problem.start.clone();
        let tiles = slides.iter().map(|&slide| grid.slide(slide)).collect::<Option<_>>()?;
        let length = metric.moves(&slides).count();
        let cost = grid.rules().has_costs().then(|| problem.start.total(metric, &slides));
        if !grid.meets(&problem.goal) || lower_bound > cost.unwrap_or(length) {
            return None;
        }
        let moves = slides.iter().map(|&slide| grid.step(slide)).collect::<Option<_>>().unwrap_or_default();
        let general = Some(Box::new(General { slides, stages: None, cost }));
        Some(Self { moves, tiles, length, lower_bound, stats, general })
    }

    pub(crate) fn in_stages(mut self, stages: Vec<Stage>) -> Self {
        if let Some(general) = &mut self.general {
            general.stages = Some(stages);
        }
        self
    }

    /// The cells of each step, given the `start` that was solved. With several blanks, only these say which one moves.
    pub fn slides(&self, start: &Grid) -> Cow<'_, [Slide]> {
        match &self.general {
            Some(general) => Cow::Borrowed(&general.slides),
            None => Cow::Owned(start.slides(&self.moves)),
        }
    }

    /// The slides of the first move, if there is one. The rest, which may be millions, are not worked out.
    pub(crate) fn first_move(&self, start: &Grid, metric: Metric) -> Option<Vec<Slide>> {
        let slides = match &self.general {
            Some(general) => Cow::Borrowed(&general.slides[..]),
            None => Cow::Owned(start.slides(self.moves.chunk_by(PartialEq::eq).next()?)),
        };
        metric.moves(&slides).next().map(<[Slide]>::to_vec)
    }

    /// Its stages, if it was [solved in stages](crate::Solver::solve_in_stages).
    pub fn stages(&self) -> Option<&[Stage]> {
        self.general.as_ref()?.stages.as_deref()
    }

    /// The blank's steps. There are none if any goes along a diagonal or a link; see [`slides`](Self::slides).
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The tile that slides at each step.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The number of moves, in the solver's [`Metric`].
    pub fn length(&self) -> usize {
        self.length
    }

    /// What its moves cost together, if the [`Rules`](crate::Rules) have costs.
    pub fn cost(&self) -> Option<usize> {
        self.general.as_ref()?.cost
    }

    /// Its cost if it has one, and otherwise its length. An optimal solution has the least.
    pub fn total(&self) -> usize {
        self.cost().unwrap_or(self.length)
    }

    /// No solution has a lower [`total`](Self::total) than this; that is proven.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the solution is proven shortest or, under costs, cheapest.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.total()
    }

    /// The work that it took.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }
}

/// What was known when a search was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped {
    /// What stopped it.
    pub limit: Limit,
    /// No solution is shorter than this or, under costs, cheaper; that is proven.
    pub lower_bound: usize,
    /// Whether a solution is known to exist. Only a general board can leave that open.
    pub is_solvable: bool,
    /// See [`Outcome::best_known`].
    pub(crate) best: Option<Box<Solution>>,
    /// The work done.
    pub stats: Stats,
}
