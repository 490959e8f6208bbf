//! Choosing a textbook method, and running it within the memory limit.

use jiugong::Board;
use jiugong::lab::{Algorithm, Heuristic, Lab};

use crate::catalogue::Cause;
use crate::context::{Context, Limits};
use crate::error::Error;
use crate::heuristic::HeuristicChoice;
use crate::method::Method;

/// The parts of a method that the user has named.
#[derive(Clone, Debug, Default)]
pub struct MethodChoice {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<HeuristicChoice>,
    pub weight: Option<f64>,
}

impl MethodChoice {
    /// `None` if nothing is named.
    pub fn method(&self) -> Result<Option<Method>, Error> {
        let algorithm = self.algorithm.unwrap_or(Algorithm::AStar);
        if self.weight.is_some() && algorithm != Algorithm::AStar {
            return Err(Cause::WeightIsForAStar { algorithm }.into());
        }
        if self.heuristic.is_some() && !algorithm.is_informed() {
            return Err(Cause::UsesNoHeuristic { algorithm }.into());
        }
        let is_given = self.algorithm.is_some() || self.heuristic.is_some() || self.weight.is_some();
        Ok(is_given.then(|| Method::new(algorithm, self.heuristic.clone().unwrap_or_default(), self.weight)))
    }
}

/// Keeps the heuristics for the latest goal, since some are slow to make.
pub(super) struct Textbook {
    pub(super) context: Context,
    limits: Limits,
    goal: Option<Board>,
    made: Vec<(HeuristicChoice, Box<dyn Heuristic + Send + Sync>)>,
}

impl Textbook {
    pub(super) fn new(context: &Context, limits: Limits) -> Self {
        Self { context: context.clone(), limits, goal: None, made: Vec::new() }
    }

    /// The search gets the memory that the heuristics leave. If one does not fit, it gets none, and so stops at once.
    pub(super) fn prepare(&mut self, method: &Method, goal: &Board) -> (Lab, &dyn Heuristic) {
        if self.goal.as_ref() != Some(goal) {
            (self.goal, self.made) = (Some(goal.clone()), Vec::new());
        }
        let wanted = method.heuristic.clone().unwrap_or_default();
        let all = self.made.iter().map(|(made, _)| made).filter(|&made| *made != wanted).chain([&wanted]);
        let memory = self.context.memory.checked_sub(all.map(|each| each.bytes(goal.size())).sum());
        let used = memory.map(|_| wanted).unwrap_or_default();
        let place = self.made.iter().position(|(made, _)| *made == used).unwrap_or_else(|| {
            self.made.push((used.clone(), used.for_goal(goal)));
            self.made.len() - 1
        });
        let lab = Lab::new(method.algorithm).weight(method.weight.unwrap_or(1.0)).memory(memory.unwrap_or(0));
        let lab = lab.cancel_with(self.context.cancel.clone()).node_limit(self.limits.nodes.unwrap_or(u64::MAX));
        (self.limits.time.into_iter().fold(lab, Lab::time_limit), &*self.made[place].1)
    }
}
