//! The first steps of a textbook search.

use jiugong::lab::{Algorithm, Fate, Trace, TraceNode, TraceStep};
use jiugong::{Grid, Notation, Slide};
use serde::Serialize;
use serde_json::Number;

use super::textbook::{MethodFields, Textbook};
use crate::case::Case;
use crate::context::{Context, SearchLimits};
use crate::error::Error;
use crate::messages::{Cause, Lang};
use crate::method::Method;
use crate::record::{Record, number, precise};
use crate::request::{request, within};

/// A trace holds every node's board.
pub(super) const MAX_CELLS: usize = 400;

/// Each step holds the open and closed lists, so a trace grows with the square of its steps.
const MAX_STEPS: usize = 2000;
/// Unless a limit is given.
const DEFAULT_NODES: u64 = 1_000_000;

request! {
    TraceRequest {
        /// How many expansions to record. The default is 20.
        steps: Option<usize>,
    }
    with {
        method: MethodFields,
        limits: SearchLimits,
    }
}

impl TraceRequest {
    pub const DEFAULT_STEPS: usize = 20;

    pub(crate) fn limits_or_default(&self) -> SearchLimits {
        match self.limits {
            SearchLimits { time_limit: None, node_limit: None } => {
                SearchLimits { time_limit: None, node_limit: Some(DEFAULT_NODES) }
            }
            given => given,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TraceRecord {
    pub algorithm: String,
    pub depth_limit: Option<u32>,
    pub heuristic: Option<String>,
    pub meeting: Option<[usize; 2]>,
    pub nodes: Vec<Node>,
    pub result: Record,
    pub solution: Vec<usize>,
    pub steps: Vec<Step>,
    pub weight: Option<f64>,
    #[serde(skip)]
    pub method: Method,
    #[serde(skip)]
    pub trace: Trace,
    #[serde(skip)]
    pub goal: Grid,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceNode"))]
pub struct Node {
    #[cfg_attr(test, ts(type = "Array<Cell>"))]
    pub board: Grid,
    pub f: f64,
    pub fate: &'static str,
    pub g: u32,
    #[cfg_attr(test, ts(type = "number"))]
    pub h: Option<Number>,
    #[serde(rename = "move")]
    pub step: Option<String>,
    pub parent: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceStep"))]
pub struct Step {
    #[cfg_attr(test, ts(type = "number | null"))]
    pub bound: Option<Number>,
    pub children: Vec<usize>,
    pub closed: Vec<usize>,
    pub node: usize,
    pub open: Vec<usize>,
}

impl TraceRecord {
    /// The expansions after the recorded ones.
    pub(crate) fn steps_left_out(&self) -> u64 {
        self.result.expanded.unwrap_or(0) - self.steps.len() as u64
    }

    /// How many trees the search begins with. A two-way search has one for each board that meets the goal.
    pub(crate) fn roots(&self) -> usize {
        if self.is_two_way() { self.trace.nodes.iter().take_while(|node| node.parent.is_none()).count() } else { 1 }
    }

    pub(crate) fn is_two_way(&self) -> bool {
        self.method.algorithm == Algorithm::Bidirectional
    }
}

pub fn trace(context: &Context, case: &Case, request: &TraceRequest) -> Result<TraceRecord, Error> {
    let method = request.method.method()?.unwrap_or_default();
    let steps = request.steps.unwrap_or(TraceRequest::DEFAULT_STEPS);
    within("steps", steps as f64, 1.0, MAX_STEPS as f64)?;
    let size = case.size();
    if size.cells() > MAX_CELLS {
        return Err(Cause::TooManyCells { size, most: MAX_CELLS }.into());
    }
    // The trace and its record both hold each step's lists, which grow with every step, and four boards a step.
    let recorded = steps * (32 * steps + 40 * size.cells() + 1000);
    let context = context.after_spending(recorded as u64).map_err(|error| error.in_setting("steps"))?;
    let mut textbook = Textbook::new(&context, request.limits_or_default());
    let trace = textbook
        .run(&method, &case.problem, |lab, heuristic| lab.trace(case.start(), case.goal(), heuristic, steps))?;
    let step = |TraceStep { node, bound, children, open, closed, .. }| Step {
        bound: bound.map(precise).and_then(number),
        children,
        closed,
        node,
        open,
    };
    Ok(TraceRecord {
        algorithm: method.algorithm.to_string(),
        depth_limit: method.depth_limit,
        heuristic: method.heuristic_name(Lang::En),
        meeting: trace.meeting,
        nodes: trace.nodes.iter().map(node).collect(),
        result: Record::new(case, &trace.outcome),
        solution: trace.solution.clone(),
        steps: trace.steps.iter().cloned().map(step).collect(),
        weight: method.weight,
        goal: case.goal_reached(trace.outcome.solution()),
        method,
        trace,
    })
}

fn node(&TraceNode { ref board, parent, g, h, f, fate, .. }: &TraceNode) -> Node {
    let fate = match fate {
        Fate::Improved => "improved",
        Fate::Duplicate => "duplicate",
        Fate::CutOff => "cut-off",
        Fate::Unrecorded => "unrecorded",
        _ => "opened",
    };
    let (parent, step) = parent.map(|(parent, step)| (parent, move_name(board, step))).unzip();
    Node { board: board.clone(), f: precise(f), fate, g, h: number(precise(h)), step, parent }
}

/// The blank's letter, or else the two cells. The board may be the one before the move or the one after.
pub(crate) fn move_name(board: &Grid, slide: Slide) -> String {
    Notation::Blank.write_slides(board, &[slide])
}
