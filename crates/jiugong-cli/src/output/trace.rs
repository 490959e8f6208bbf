//! A trace as JSON.

use jiugong::lab::{Fate, Trace, TraceNode, TraceStep};
use serde_json::{Value, json};

use super::Record;
use crate::input::Case;
use crate::method::Method;

pub fn trace_record(case: &Case, method: &Method, trace: &Trace) -> Value {
    let step = |step: &TraceStep| json!({ "node": step.node, "bound": step.bound, "children": step.children, "open": step.open, "closed": step.closed });
    json!({
        "algorithm": method.algorithm.to_string(),
        "heuristic": method.heuristic.map(|heuristic| heuristic.to_string()),
        "weight": method.weight,
        "nodes": trace.nodes.iter().map(node).collect::<Vec<_>>(),
        "steps": trace.steps.iter().map(step).collect::<Vec<_>>(),
        "solution": trace.solution,
        "result": Record::new(case, &trace.outcome),
    })
}

fn node(node: &TraceNode) -> Value {
    json!({
        "board": node.board.tiles(),
        "parent": node.parent.map(|(parent, _)| parent),
        "move": node.parent.map(|(_, step)| step.to_string()),
        "g": node.g,
        "h": node.h,
        "f": node.f,
        "fate": match node.fate {
            Fate::Improved => "improved",
            Fate::Duplicate => "duplicate",
            Fate::CutOff => "cut-off",
            Fate::Unrecorded => "unrecorded",
            _ => "opened",
        },
    })
}
