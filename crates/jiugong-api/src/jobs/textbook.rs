//! Choosing a textbook method, and running it within the memory limit.

use std::cell::OnceCell;

use jiugong::lab::{Algorithm, Heuristic, Lab};
use jiugong::{Board, Cancel, Fault, SolveError, Unsolvable};

use crate::context::{Context, Limits};
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice};
use crate::messages::Cause;
use crate::method::Method;

/// Far above any distance, and low enough to add to.
const MAX_VALUE: f64 = 1e9;

/// The parts of a method that the user has named.
#[derive(Clone, Debug, Default)]
pub struct MethodChoice {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<HeuristicChoice>,
    pub weight: Option<f64>,
    pub depth_limit: Option<u32>,
}

impl MethodChoice {
    /// `None` if nothing is named.
    pub fn method(&self) -> Result<Option<Method>, Error> {
        let Self { ref heuristic, weight, depth_limit, .. } = *self;
        let implied = (heuristic.is_some() || weight.is_some()).then_some(Algorithm::AStar);
        let Some(algorithm) = self.algorithm.or(depth_limit.map(|_| Algorithm::Dfs)).or(implied) else {
            return Ok(None);
        };
        if weight.is_some() && !Method::takes_weight(algorithm) {
            return Err(Cause::TakesNoWeight { algorithm }.into());
        }
        if heuristic.is_some() && !algorithm.is_informed() {
            return Err(Cause::UsesNoHeuristic { algorithm }.into());
        }
        if depth_limit.is_some() && algorithm != Algorithm::Dfs {
            return Err(Cause::TakesNoDepthLimit { algorithm }.into());
        }
        Ok(Some(Method { depth_limit, ..Method::new(algorithm, heuristic.clone().unwrap_or_default(), weight) }))
    }
}

/// One's own values, for one search.
struct Rounded<'a> {
    values: &'a ForGoal,
    is_admissible: bool,
    /// The first board that has no value of 0 or more.
    missing: OnceCell<Vec<u32>>,
    /// The search watches `stop`, so that a missing value ends it without cancelling the whole job.
    stop: Cancel,
    job: &'a Cancel,
}

impl Heuristic for Rounded<'_> {
    /// Distances are whole, so rounding up keeps a value from being too high if it was not.
    fn estimate(&self, tiles: &[u32]) -> u32 {
        let value = self.values.value(tiles).filter(|&value| value >= 0.0);
        if value.is_none() {
            self.missing.get_or_init(|| tiles.to_vec());
        }
        if value.is_none() || self.job.is_cancelled() {
            self.stop.cancel();
        }
        (value.unwrap_or(0.0) - 1e-9).ceil().min(MAX_VALUE) as u32
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}

/// Keeps the heuristics for the latest goal, since some are slow to make.
pub(super) struct Textbook {
    pub(super) context: Context,
    pub(super) limits: Limits,
    goal: Option<Board>,
    made: Vec<(HeuristicChoice, ForGoal)>,
}

impl Textbook {
    pub(super) fn new(context: &Context, limits: Limits) -> Self {
        Self { context: context.clone(), limits, goal: None, made: Vec::new() }
    }

    /// `search` is [`Lab::solve`] or [`Lab::trace`], on these two boards. It gets the memory that the heuristics leave.
    /// If one does not fit, it gets none, and so stops at once.
    pub(super) fn run<T>(
        &mut self,
        method: &Method,
        [start, goal]: [&Board; 2],
        search: impl FnOnce(Lab, &dyn Heuristic) -> Result<T, SolveError>,
    ) -> Result<T, Error> {
        if self.goal.as_ref() != Some(goal) {
            (self.goal, self.made) = (Some(goal.clone()), Vec::new());
        }
        let wanted = method.heuristic.clone().unwrap_or_default();
        let all = self.made.iter().map(|(made, _)| made).filter(|&made| *made != wanted).chain([&wanted]);
        let memory = self.context.memory.checked_sub(all.map(|each| each.bytes(goal.size())).sum());
        let used = memory.map(|_| wanted).unwrap_or_default();
        let place = self.made.iter().position(|(made, _)| *made == used).unwrap_or(self.made.len());
        if place == self.made.len() {
            self.made.push((used.clone(), used.for_goal(goal)?));
        }
        let lab = Lab::new(method.algorithm).weight(method.weight.unwrap_or(1.0)).memory(memory.unwrap_or(0));
        let lab = method.depth_limit.into_iter().fold(lab, Lab::depth_limit);
        let lab = self.limits.nodes.into_iter().fold(lab, Lab::node_limit);
        let (lab, job) = (self.limits.time.into_iter().fold(lab, Lab::time_limit), &self.context.cancel);
        let values = match &self.made[place].1 {
            ForGoal::BuiltIn(heuristic) => return Ok(search(lab.cancel_with(job.clone()), &**heuristic)?),
            values => values,
        };
        let own =
            Rounded { values, is_admissible: used.is_admissible(), missing: OnceCell::new(), stop: Cancel::new(), job };
        let result = search(lab.cancel_with(own.stop.clone()), &own)?;
        match own.missing.into_inner().filter(|_| Unsolvable::between(start, goal).is_none()) {
            None => Ok(result),
            Some(tiles) => {
                let board = Board::new(goal.size(), tiles).map_err(Fault::Board)?;
                Err(used.located(Cause::NoValueFor { board }))
            }
        }
    }
}
