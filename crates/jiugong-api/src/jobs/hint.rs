//! The next move.

use std::time::Duration;

use jiugong::{Hint, Metric, Notation, Slide, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::Case;
use crate::context::Context;
use crate::error::Error;
use crate::messages::Notice;
use crate::moves::{MovesText, pushed_tile};
use crate::record::Record;
use crate::request::{MovesInput, request};

request! {
    HintRequest {
        /// A solution from `start`. The hint follows it unless it finds a shorter one.
        plan: Option<MovesInput>,
        /// How the plan is written. The default is "blank", or "numbers" if it begins with one.
        notation: Option<Notation>,
        /// What counts as one move.
        metric: Metric,
        /// In seconds.
        time_limit: Option<Duration>,
    }
}

impl HintRequest {
    pub fn plan(&self) -> Option<MovesText<'_>> {
        self.plan.as_ref().map(|plan| MovesText { text: &plan.0, notation: self.notation })
    }
}

#[skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HintRecord {
    pub plan: Option<String>,
    pub remaining: Option<usize>,
    pub exact: bool,
    /// Each is written as the plan is.
    pub best: Vec<String>,
    /// The tile that each of `best` slides, or the one to push if it slides several.
    pub best_tiles: Vec<u32>,
    #[serde(flatten)]
    pub record: Record,
    #[serde(skip)]
    pub hint: Hint,
}

pub fn hint(context: &Context, case: &Case, request: &HintRequest) -> Result<HintRecord, Error> {
    let start = case.start();
    let solver = |context: &Context| context.solver(request.time_limit.into()).metric(request.metric);
    let hint = match request.plan() {
        None => solver(context).hint(start, case.goal(), None)?,
        Some(plan) => {
            let in_plan = |error: Error| error.in_setting("plan");
            let advice = if plan.notation.is_some() { Notice::WholePlan } else { Notice::WholePlanOrNotation };
            let context = plan.make_room(context).map_err(in_plan)?;
            let slides = plan.slides(start);
            let hint = slides.and_then(|slides| Ok(solver(&context).hint(start, case.goal(), Some(&slides))?));
            hint.map_err(|error| in_plan(error).advise(advice))?
        }
    };
    let written = |slides: &Vec<Slide>| Notation::Blank.write_slides(start, slides);
    Ok(HintRecord {
        plan: hint.plan().map(|plan| crate::text::moves(case, plan, Notation::Blank)),
        remaining: hint.plan().map(Solution::length),
        exact: hint.exact,
        best: hint.best.iter().map(written).collect(),
        best_tiles: hint.best.iter().filter_map(|slides| pushed_tile(start, slides)).collect(),
        record: Record { length: None, moves: None, tiles: None, ..Record::new(case, &hint.outcome) },
        hint,
    })
}
