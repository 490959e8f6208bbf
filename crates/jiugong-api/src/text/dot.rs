//! A trace as a Graphviz tree. Expanded nodes are grey, dropped ones dashed, and the solution is red.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use jiugong::lab::{Fate, Trace};

use super::solution as text;
use crate::jobs::move_name;
use crate::record::brief;

/// What `text::grid` puts before each row.
const GRID_INDENT: usize = 2;
const SOLUTION_STYLE: &str = r##", color="#c62828", penwidth=2.5"##;

pub fn dot(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    let step_numbers: HashMap<usize, usize> = trace.steps.iter().map(|step| step.node).zip(1..).collect();
    let solution: HashSet<usize> = trace.solution.iter().copied().collect();
    writeln!(out, "digraph search {{\n  node [shape=box, fontname=\"monospace\"];\n  edge [fontname=\"monospace\"];")?;
    for (index, node) in trace.nodes.iter().enumerate() {
        let step_note = match step_numbers.get(&index) {
            Some(number) => format!(" ({number})"),
            None => String::new(),
        };
        let board: Vec<String> =
            text::grid(node.board.clone()).lines().map(|row| row[GRID_INDENT..].to_owned()).collect();
        let style = match node.fate {
            _ if step_numbers.contains_key(&index) => r##", style=filled, fillcolor="#e0e0e0""##,
            Fate::Duplicate | Fate::CutOff => ", style=dashed",
            Fate::Unrecorded => ", style=dotted",
            _ => "",
        };
        let mark = if solution.contains(&index) { SOLUTION_STYLE } else { "" };
        writeln!(
            out,
            "  n{index} [label=\"#{index}{step_note}\\n{}\\ng={} h={} f={}\"{style}{mark}];",
            board.join("\\n"),
            node.g,
            brief(node.h),
            brief(node.f)
        )?;
        if let Some((parent, step)) = node.parent {
            let step = move_name(&node.board, step);
            writeln!(out, "  n{parent} -> n{index} [label=\" {step}\"{mark}];")?;
        }
    }
    writeln!(out, "}}")
}
