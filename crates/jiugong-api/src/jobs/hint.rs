//! The next move.

use std::time::Duration;

use jiugong::{Hint, Solution};
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::case::Case;
use crate::catalogue::Notice;
use crate::context::Context;
use crate::error::Error;
use crate::moves::MovesText;
use crate::record::Record;

#[skip_serializing_none]
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct HintRecord {
    pub plan: Option<String>,
    pub remaining: Option<usize>,
    pub exact: bool,
    pub best: Vec<char>,
    /// The tile that each of `best` slides.
    pub best_tiles: Vec<u32>,
    #[serde(flatten)]
    pub record: Record,
    #[serde(skip)]
    pub hint: Hint,
}

/// `plan` is a solution that the caller has already.
pub fn hint(
    context: &Context,
    case: &Case,
    plan: Option<&MovesText>,
    time: Option<Duration>,
) -> Result<HintRecord, Error> {
    let hint = match plan {
        None => context.solver(time.into()).hint(&case.start, &case.goal, None)?,
        Some(plan) => follow(context, case, plan, time).map_err(|error| error.in_setting("plan"))?,
    };
    let mut record = Record { length: None, tiles: None, ..Record::new(case, &hint.outcome) };
    Ok(HintRecord {
        plan: record.moves.take(),
        remaining: hint.plan().map(Solution::length),
        exact: hint.exact,
        best: hint.best.iter().map(|step| step.letter()).collect(),
        best_tiles: hint.best.iter().filter_map(|&step| case.start.clone().slide(step).ok()).collect(),
        record,
        hint,
    })
}

fn follow(context: &Context, case: &Case, plan: &MovesText, time: Option<Duration>) -> Result<Hint, Error> {
    let solver = plan.make_room(context)?.solver(time.into());
    let moves = plan.notation().read(&case.start, &plan.text)?;
    let advice = plan.notation.map_or(Notice::WholePlanOrNotation, |_| Notice::WholePlan);
    solver.hint(&case.start, &case.goal, Some(&moves)).map_err(|error| Error::from(error).advise(advice))
}
