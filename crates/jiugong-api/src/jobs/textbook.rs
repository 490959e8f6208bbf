//! Choosing a textbook method, and running it within the memory limit.

use std::cell::OnceCell;

use jiugong::lab::{Algorithm, Heuristic, Lab, Ties};
use jiugong::{Cancel, Problem, SolveError};

use crate::context::{Context, SearchLimits};
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice, MAX_WEIGHT, Target};
use crate::messages::Cause;
use crate::method::{Method, Order};
use crate::request::{OwnValues, request, within};
use crate::values::with_codes;

request! {
    /// A heuristic, if the user has named one.
    HeuristicFields {
        /// A name, or a sum such as "manhattan+2*misplaced".
        heuristic: Option<HeuristicChoice>,
        /// Your own heuristic, as text with a board and then its value on each line.
        values: Option<OwnValues>,
    }
}

impl HeuristicFields {
    pub fn choice(&self) -> Result<Option<HeuristicChoice>, Error> {
        match (&self.heuristic, &self.values) {
            (Some(_), Some(_)) => Err(Cause::HeuristicAndValues.into()),
            (Some(choice), None) | (None, Some(OwnValues(choice))) => Ok(Some(choice.clone())),
            (None, None) => Ok(None),
        }
    }
}

request! {
    /// What decides a textbook search's node counts, besides its algorithm and its heuristic.
    OrderFields {
        /// The order in which the blank's directions are tried. The default is "DLRU".
        order: Option<Order>,
        /// Which of the open nodes with the lowest f goes first. The default is "lowest-h", and then the newest.
        ties: Option<Ties>,
    }
}

request! {
    /// The parts of a method that the user has named. Naming any chooses a textbook search.
    MethodFields {
        /// A textbook algorithm. It is "astar" if only some other part of a method is named.
        algorithm: Option<Algorithm>,
        /// A* and IDA* go by g + weight * h.
        weight: Option<f64>,
        /// Depth-first search goes at most this many moves deep.
        depth_limit: Option<u32>,
    }
    with {
        heuristic: HeuristicFields,
        ordering: OrderFields,
    }
}

impl MethodFields {
    /// `None` if nothing is named.
    pub fn method(&self) -> Result<Option<Method>, Error> {
        let Self { weight, depth_limit, .. } = *self;
        let OrderFields { order, ties } = self.ordering;
        let heuristic = self.heuristic.choice()?;
        let algorithm = match self.algorithm {
            Some(named) => named,
            None if depth_limit.is_some() => Algorithm::Dfs,
            None if heuristic.is_some() || weight.is_some() || order.is_some() || ties.is_some() => Algorithm::AStar,
            None => return Ok(None),
        };
        if let Some(weight) = weight {
            within("weight", weight, 0.0, MAX_WEIGHT)?;
        }
        if weight.is_some() && !Method::takes_weight(algorithm) {
            return Err(Cause::TakesNoWeight { algorithm }.into());
        }
        if heuristic.is_some() && !algorithm.is_informed() {
            return Err(Cause::UsesNoHeuristic { algorithm }.into());
        }
        if depth_limit.is_some() && algorithm != Algorithm::Dfs {
            return Err(Cause::TakesNoDepthLimit { algorithm }.into());
        }
        if ties.is_some() && !Method::has_ties(algorithm) {
            return Err(Cause::HasNoTies { algorithm }.into());
        }
        Ok(Some(Method { depth_limit, order, ties, ..Method::new(algorithm, heuristic.unwrap_or_default(), weight) }))
    }
}

/// One's own values, for one search.
struct OwnHeuristic<'a> {
    values: &'a ForGoal,
    is_admissible: bool,
    /// The first board that has no value of 0 or more.
    missing: OnceCell<Vec<u32>>,
    /// The search watches `stop`, so that a missing value ends it without cancelling the whole job.
    stop: Cancel,
    job: &'a Cancel,
}

impl Heuristic for OwnHeuristic<'_> {
    fn estimate(&self, tiles: &[u32]) -> u32 {
        self.value(tiles).ceil() as u32
    }

    fn value(&self, tiles: &[u32]) -> f64 {
        let value = self.values.value(tiles).filter(|&value| value >= 0.0);
        if value.is_none() {
            self.missing.get_or_init(|| tiles.to_vec());
        }
        if value.is_none() || self.job.is_cancelled() {
            self.stop.cancel();
        }
        value.unwrap_or(0.0)
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}

/// Keeps the heuristics for the latest goal, since some are slow to make.
pub(super) struct Textbook {
    pub(super) context: Context,
    pub(super) limits: SearchLimits,
    target: Option<Target>,
    made: Vec<(HeuristicChoice, ForGoal)>,
}

impl Textbook {
    pub(super) fn new(context: &Context, limits: SearchLimits) -> Self {
        Self { context: context.clone(), limits, target: None, made: Vec::new() }
    }

    fn lab(&self, method: &Method) -> Lab {
        let mut lab =
            Lab::new(method.algorithm).weight(method.weight.unwrap_or(1.0)).ties(method.ties.unwrap_or_default());
        if let Some(Order(order)) = method.order {
            lab = lab.order(order);
        }
        if let Some(depth) = method.depth_limit {
            lab = lab.depth_limit(depth);
        }
        if let Some(nodes) = self.limits.node_limit {
            lab = lab.node_limit(nodes);
        }
        if let Some(time) = self.limits.time_limit {
            lab = lab.time_limit(time);
        }
        lab
    }

    /// `search` is [`Lab::solve`] or [`Lab::trace`], on this problem. It gets the memory that the heuristics leave.
    /// If one does not fit, it gets none, and so stops at once.
    pub(super) fn run<T>(
        &mut self,
        method: &Method,
        problem: &Problem,
        search: impl FnOnce(Lab, &dyn Heuristic) -> Result<T, SolveError>,
    ) -> Result<T, Error> {
        let size = problem.start().size();
        let target = Some(Target::of(problem));
        if self.target != target {
            self.target = target;
            self.made.clear();
        }
        let wanted = method.heuristic.clone().unwrap_or_default();
        let all = self.made.iter().map(|(made, _)| made).filter(|&made| *made != wanted).chain([&wanted]);
        let memory = self.context.memory.checked_sub(all.map(|each| each.bytes(size)).sum());
        let used = if memory.is_some() { wanted } else { HeuristicChoice::default() };
        let place = self.made.iter().position(|(made, _)| *made == used).unwrap_or(self.made.len());
        if place == self.made.len() {
            self.made.push((used.clone(), used.for_problem(problem)?));
        }
        let lab = self.lab(method).memory(memory.unwrap_or(0));
        let job = &self.context.cancel;
        let values = match &self.made[place].1 {
            ForGoal::BuiltIn(heuristic) => return Ok(search(lab.cancel_with(job.clone()), &**heuristic)?),
            values => values,
        };
        let own = OwnHeuristic {
            values,
            is_admissible: used.is_admissible() && used.caveat(problem).is_none(),
            missing: OnceCell::new(),
            stop: Cancel::new(),
            job,
        };
        let result = search(lab.cancel_with(own.stop.clone()), &own)?;
        match own.missing.into_inner() {
            Some(codes) if problem.solvability().is_ok() => {
                Err(used.located(Cause::NoValueFor { board: with_codes(problem.start(), &codes) }))
            }
            _ => Ok(result),
        }
    }
}
