//! A heuristic against the true distance, on every board of a small size.

use std::collections::HashMap;

use jiugong::lab::{Audit, Distances, Estimate};
use jiugong::{Board, Limit, ReadError, Reader, Size};
use serde::Serialize;
use serde_json::{Value, json};

use crate::catalogue::Cause;
use crate::context::Context;
use crate::error::Error;

pub enum Subject<'a> {
    BuiltIn(Estimate),
    /// A name, and each board's value if it has one.
    Own(String, &'a mut dyn FnMut(&Board) -> Option<f64>),
}

#[derive(Serialize)]
pub struct AuditRecord {
    pub admissible: bool,
    pub boards: u64,
    pub consistent: bool,
    pub exact: u64,
    #[serde(serialize_with = "super::read::as_cells")]
    pub goal: Board,
    pub heuristic: String,
    pub inconsistencies: u64,
    pub mean_distance: f64,
    pub mean_value: f64,
    pub missing: u64,
    pub overestimates: u64,
    pub size: String,
    pub worst_inconsistency: Option<Value>,
    pub worst_overestimate: Option<Value>,
    #[serde(skip)]
    pub(crate) built_in: Option<Estimate>,
    #[serde(skip)]
    pub(crate) audit: Audit,
}

/// Every board that can reach `goal`, with its distance.
pub fn reachable_boards(goal: &Board) -> Result<Distances, Error> {
    Ok(Distances::new(goal).map_err(|error| Cause::NoSurvey { size: goal.size(), error })?)
}

/// `distances` are the goal's [`reachable_boards`].
pub fn audit(context: &Context, goal: &Board, distances: &Distances, subject: Subject) -> Result<AuditRecord, Error> {
    let run = |value: &mut dyn FnMut(&Board) -> Option<f64>| {
        distances.audit(|board| if context.cancel.is_cancelled() { None } else { value(board) })
    };
    let (heuristic, built_in, audit) = match subject {
        Subject::Own(name, value) => (name, None, run(value)),
        Subject::BuiltIn(estimate) => {
            let heuristic = estimate.for_goal(goal);
            (estimate.to_string(), Some(estimate), run(&mut |board| Some(heuristic.estimate(board.tiles()).into())))
        }
    };
    let Audit { boards, missing, overestimates, inconsistencies, exact, mean_value, mean_distance, .. } = audit;
    if context.cancel.is_cancelled() {
        return Err(Limit::Cancelled.into());
    } else if boards == 0 {
        return Err(Cause::NothingToAudit { board: goal.clone() }.into());
    }
    Ok(AuditRecord {
        admissible: overestimates == 0,
        boards,
        // Without inconsistencies, an overestimate means a value above 0 at the goal.
        consistent: inconsistencies == 0 && overestimates == 0,
        exact,
        goal: goal.clone(),
        heuristic,
        inconsistencies,
        mean_distance,
        mean_value,
        missing,
        overestimates,
        size: goal.size().to_string(),
        worst_inconsistency: audit.worst_inconsistency.as_ref().map(|worst| {
            json!({ "board": worst.board.tiles(), "move": worst.step.letter(), "before": worst.before, "after": worst.after })
        }),
        worst_overestimate: (audit.worst_overestimate.as_ref())
            .map(|worst| json!({ "board": worst.board.tiles(), "value": worst.value, "distance": worst.distance })),
        built_in,
        audit,
    })
}

/// Each line has a board and then its value.
pub fn read_values(text: &str, size: Size) -> Result<HashMap<Board, f64>, Error> {
    let mut values = HashMap::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.split('#').next().unwrap_or("").trim();
        let is_header = values.is_empty() && !line.contains(|each: char| each.is_ascii_digit());
        if !line.is_empty() && !is_header {
            add_value(&mut values, line, size).map_err(|error| error.at_line(number))?;
        }
    }
    Ok(values)
}

fn add_value(values: &mut HashMap<Board, f64>, line: &str, size: Size) -> Result<(), Error> {
    let is_separator = |each: char| each.is_whitespace() || ",;:=".contains(each);
    let (board, value) = line.rsplit_once(is_separator).ok_or(Cause::NoValue)?;
    let value = value.trim_matches('"').parse().ok().filter(|value: &f64| value.is_finite());
    let value = value.ok_or(Cause::ValueIsNoNumber)?;
    let board = match Reader::new(board.trim_end_matches(is_separator).as_bytes()).size(Some(size)).only_board() {
        Err(ReadError::Parse(error)) => return Err(Cause::BeforeValue { fault: error.fault }.into()),
        board => board?,
    };
    let differs = values.insert(board, value).is_some_and(|earlier| earlier.total_cmp(&value).is_ne());
    if differs { Err(Cause::SecondValue.into()) } else { Ok(()) }
}
