//! The next move.

use std::time::Duration;

use jiugong::general::Slide;
use jiugong::{Hint, Metric, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::AnyCase;
use crate::context::Context;
use crate::error::Error;
use crate::messages::Notice;
use crate::moves::MovesText;
use crate::record::Record;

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

/// `plan` is a solution that the caller has already.
pub fn hint(
    context: &Context,
    case: &AnyCase,
    plan: Option<&MovesText>,
    metric: Metric,
    time: Option<Duration>,
) -> Result<HintRecord, Error> {
    let hint = find(context, case, plan, metric, time)
        .map_err(|error| if plan.is_some() { error.in_setting("plan") } else { error })?;
    let [start, _] = case.grids();
    let written = |slides: &Vec<Slide>| jiugong::Notation::Blank.write_slides(&start, slides);
    Ok(HintRecord {
        plan: hint.plan().map(|plan| written(&case.slides(plan))),
        remaining: hint.plan().map(Solution::length),
        exact: hint.exact,
        best: hint.best_slides.iter().map(written).collect(),
        best_tiles: hint.best_slides.iter().filter_map(|slides| start.at(slides.last()?.from).number()).collect(),
        record: Record { length: None, moves: None, tiles: None, ..Record::of_any(case, &hint.outcome) },
        hint,
    })
}

fn find(
    context: &Context,
    case: &AnyCase,
    plan: Option<&MovesText>,
    metric: Metric,
    time: Option<Duration>,
) -> Result<Hint, Error> {
    let solver = plan.map_or_else(|| Ok(context.clone()), |plan| plan.make_room(context))?.solver(time.into());
    let hint = match case {
        AnyCase::Ordinary(case) => {
            let moves = plan.map(|plan| plan.notation().read(&case.start, &plan.text)).transpose()?;
            solver.hint_in(metric, &case.start, &case.goal, moves.as_deref())
        }
        AnyCase::General { problem, .. } => {
            let slides = plan.map(|plan| plan.slides(problem.start())).transpose()?;
            solver.metric(metric).hint_general(problem, slides.as_deref())
        }
    };
    let advice = plan.map(|plan| plan.notation.map_or(Notice::WholePlanOrNotation, |_| Notice::WholePlan));
    hint.map_err(|error| Error { advice, ..error.into() })
}
