//! A heuristic's value for each board.

use jiugong::Grid;
use jiugong::lab::Estimate;
use serde::Serialize;

use super::textbook::HeuristicFields;
use crate::case::Case;
use crate::context::Context;
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice, Target};
use crate::messages::{Cause, Lang, Notice, Worded};
use crate::record::{names, number, precise};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EstimateRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<String>,
    pub size: String,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub start: Grid,
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub goal: Grid,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub names: Option<Vec<char>>,
    /// Under other rules: whether the heuristic is sure never to be too high.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub admissible: Option<bool>,
    pub heuristic: String,
    pub solvable: bool,
    #[cfg_attr(test, ts(type = "number | null"))]
    pub value: Option<serde_json::Number>,
}

pub struct Estimator {
    context: Context,
    choice: HeuristicChoice,
    latest: Option<(Target, ForGoal)>,
}

impl Estimator {
    /// A heuristic is the whole of this job's request.
    pub fn new(context: &Context, request: &HeuristicFields) -> Result<Self, Error> {
        Ok(Self { context: context.clone(), choice: request.choice()?.unwrap_or_default(), latest: None })
    }

    pub fn caveat(&self, case: &Case) -> Option<Notice> {
        self.choice.caveat(&case.problem)
    }

    pub fn estimate(&mut self, case: &Case) -> Result<EstimateRecord, Error> {
        let start = case.start();
        let target = Target::of(&case.problem);
        let admissible = start.has_twists().then(|| self.choice.is_admissible() && self.caveat(case).is_none());
        self.latest.take_if(|(latest, _)| *latest != target);
        let (_, heuristic) = match &mut self.latest {
            Some(latest) => latest,
            none => {
                self.context.after_spending(self.choice.bytes(start.size()))?;
                none.insert((target, self.choice.for_problem(&case.problem)?))
            }
        };
        let solvable = case.problem.solvability().is_ok();
        // A pattern's table may have no entry for a board that cannot reach the goal.
        let has_entry = solvable || self.choice.terms().iter().all(|&(_, term)| term != Estimate::Pattern);
        let value = if has_entry { heuristic.value(start.codes()) } else { None };
        if solvable && value.is_none() {
            return Err(self.choice.located(Cause::NoValueFor { board: start.clone() }).with_id(case.id.clone()));
        }
        Ok(EstimateRecord {
            id: case.id.clone(),
            size: start.size().to_string(),
            start: start.clone(),
            goal: case.goal_reached(None),
            names: names(start),
            admissible,
            heuristic: self.choice.in_words(Lang::En),
            solvable,
            value: value.map(precise).and_then(number),
        })
    }
}
