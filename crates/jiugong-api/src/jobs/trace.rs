//! The first steps of a textbook search.

use jiugong::lab::{Algorithm, Fate, Trace, TraceNode, TraceStep};
use serde::Serialize;

use super::textbook::{MethodChoice, Textbook};
use crate::case::Case;
use crate::context::{Context, Limits};
use crate::error::Error;
use crate::messages::{Cause, Lang};
use crate::method::Method;
use crate::record::Record;

/// A trace holds every node's board.
pub(super) const MAX_CELLS: usize = 400;

#[derive(Clone, Debug)]
pub struct TraceRequest {
    pub method: MethodChoice,
    pub steps: usize,
    pub limits: Limits,
}

impl TraceRequest {
    pub const DEFAULT_STEPS: u16 = 20;
    /// Unless a limit is given.
    pub const DEFAULT_NODES: u64 = 1_000_000;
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceNode"))]
pub struct Node {
    pub board: Vec<u32>,
    pub f: f64,
    pub fate: &'static str,
    pub g: u32,
    pub h: u32,
    #[serde(rename = "move")]
    pub step: Option<char>,
    pub parent: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TraceStep"))]
pub struct Step {
    pub bound: Option<u64>,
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

    pub(crate) fn is_two_way(&self) -> bool {
        self.method.algorithm == Algorithm::Bidirectional
    }
}

pub fn trace(context: &Context, case: &Case, request: &TraceRequest) -> Result<TraceRecord, Error> {
    let (method, size, Limits { time, nodes }) =
        (request.method.method()?.unwrap_or_default(), case.start.size(), request.limits);
    if size.cells() > MAX_CELLS {
        return Err(Cause::TooManyCells { size, most: MAX_CELLS }.into());
    }
    let limits = Limits { time, nodes: nodes.or(time.is_none().then_some(TraceRequest::DEFAULT_NODES)) };
    // The trace and its record both hold each step's lists, which grow with every step, and four boards a step.
    let recorded = request.steps.saturating_mul(32 * request.steps + 40 * size.cells() + 1000);
    let context = context.after_spending(recorded as u64).map_err(|error| error.in_setting("steps"))?;
    let (start, goal) = (&case.start, &*case.goal);
    let trace = Textbook::new(&context, limits)
        .run(&method, [start, goal], |lab, heuristic| lab.trace(start, goal, heuristic, request.steps))?;
    let step = |TraceStep { node, bound, children, open, closed, .. }| Step { bound, children, closed, node, open };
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
    let (parent, step) = parent.map(|(parent, step)| (parent, step.letter())).unzip();
    Node { board: board.tiles().to_vec(), f, fate, g, h, step, parent }
}
