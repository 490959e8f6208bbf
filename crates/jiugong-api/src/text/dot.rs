//! A trace as a Graphviz tree. Expanded nodes are grey, dropped ones dashed, and the solution is red.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use jiugong::lab::{Fate, Trace};

use super::solution as text;

const SOLUTION: &str = r##", color="#c62828", penwidth=2.5"##;

pub fn dot(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    let turns: HashMap<usize, usize> = trace.steps.iter().map(|step| step.node).zip(1..).collect();
    let solution: HashSet<usize> = trace.solution.iter().copied().collect();
    writeln!(out, "digraph search {{\n  node [shape=box, fontname=\"monospace\"];\n  edge [fontname=\"monospace\"];")?;
    for (place, node) in trace.nodes.iter().enumerate() {
        let turn = turns.get(&place).map(|turn| format!(" ({turn})")).unwrap_or_default();
        let board: Vec<String> = text::grid(&node.board).lines().map(|row| row[2..].to_owned()).collect();
        let style = match node.fate {
            _ if turns.contains_key(&place) => r##", style=filled, fillcolor="#e0e0e0""##,
            Fate::Duplicate | Fate::CutOff => ", style=dashed",
            Fate::Unrecorded => ", style=dotted",
            _ => "",
        };
        let mark = if solution.contains(&place) { SOLUTION } else { "" };
        writeln!(
            out,
            "  n{place} [label=\"#{place}{turn}\\n{}\\ng={} h={} f={}\"{style}{mark}];",
            board.join("\\n"),
            node.g,
            node.h,
            node.f
        )?;
        if let Some((parent, step)) = node.parent {
            writeln!(out, "  n{parent} -> n{place} [label=\" {step}\"{mark}];")?;
        }
    }
    writeln!(out, "}}")
}
