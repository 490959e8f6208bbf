//! A heuristic's value for each board.

use jiugong::lab::Estimate;
use jiugong::{Board, Unsolvable};
use serde::Serialize;

use super::textbook::HeuristicFields;
use crate::case::Case;
use crate::context::Context;
use crate::error::Error;
use crate::heuristic::{ForGoal, HeuristicChoice};
use crate::messages::{Cause, Lang, Worded};
use crate::record::{number, precise};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EstimateRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub id: Option<String>,
    pub size: String,
    pub start: Vec<u32>,
    pub goal: Vec<u32>,
    pub heuristic: String,
    pub solvable: bool,
    #[cfg_attr(test, ts(type = "number | null"))]
    pub value: Option<serde_json::Number>,
}

pub struct Estimator {
    context: Context,
    choice: HeuristicChoice,
    latest: Option<(Board, ForGoal)>,
}

impl Estimator {
    /// A heuristic is the whole of this job's request.
    pub fn new(context: &Context, request: &HeuristicFields) -> Result<Self, Error> {
        Ok(Self { context: context.clone(), choice: request.choice()?.unwrap_or_default(), latest: None })
    }

    pub fn estimate(&mut self, case: &Case) -> Result<EstimateRecord, Error> {
        let (start, goal) = case.boards()?;
        self.latest.take_if(|(latest, _)| latest != goal);
        let (_, heuristic) = match &mut self.latest {
            Some(latest) => latest,
            none => {
                self.context.after_spending(self.choice.bytes(goal.size()))?;
                none.insert((goal.clone(), self.choice.for_goal(goal)?))
            }
        };
        let solvable = Unsolvable::between(start, goal).is_none();
        // A pattern's table may have no entry for a board that cannot reach the goal.
        let has_entry = solvable || self.choice.terms().iter().all(|&(_, term)| term != Estimate::Pattern);
        let value = if has_entry { heuristic.value(start.tiles()) } else { None };
        if solvable && value.is_none() {
            return Err(self.choice.located(Cause::NoValueFor { board: start.clone() }).with_id(case.id.clone()));
        }
        Ok(EstimateRecord {
            id: case.id.clone(),
            size: start.size().to_string(),
            start: start.tiles().to_vec(),
            goal: goal.tiles().to_vec(),
            heuristic: self.choice.in_words(Lang::En),
            solvable,
            value: value.map(precise).and_then(number),
        })
    }
}
