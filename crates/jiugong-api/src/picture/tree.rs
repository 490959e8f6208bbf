//! A search tree as an SVG. Dropped nodes are faint, and the way to the goal is red.

use std::io::{self, Write};

use jiugong::Board;
use jiugong::lab::{Fate, Trace};

use super::look::{Look, TRAY};
use super::svg::{self, hex};
use crate::catalogue::Lang;
use crate::say;

/// A larger tree could not be read, so it ends with the step that passes this.
const MOST_NODES: usize = 150;
const GAP: usize = 16;
/// Two lines of caption, and room for the edges.
const LEVEL_GAP: usize = 76;
/// Room for a caption, however narrow the board.
const LEAST_WIDTH: usize = 110;

/// Gives each leaf below `node` the next free column, and puts each parent over the middle of its children.
fn place(
    node: usize,
    depth: usize,
    children: &[Vec<usize>],
    columns: &mut usize,
    places: &mut [Option<(f64, usize)>],
) -> f64 {
    let below: Vec<f64> =
        children[node].iter().map(|&child| place(child, depth + 1, children, columns, places)).collect();
    *columns += usize::from(below.is_empty());
    let column = below.first().zip(below.last()).map_or((*columns - 1) as f64, |(first, last)| first.midpoint(*last));
    places[node] = Some((column, depth));
    column
}

/// A search from both ends, or in several iterations, has several trees side by side.
pub fn tree(out: &mut dyn Write, trace: &Trace, goal: &Board, lang: Lang) -> io::Result<()> {
    let (mut children, mut turns) = (vec![Vec::new(); trace.nodes.len()], vec![None; trace.nodes.len()]);
    let steps = trace.steps.iter().take_while(|step| step.children.first().is_none_or(|&first| first < MOST_NODES));
    for (turn, step) in (1..).zip(steps) {
        turns[step.node] = Some(turn);
        children[step.node].clone_from(&step.children);
    }
    let (mut columns, mut places) = (0, vec![None; trace.nodes.len()]);
    for root in (0..trace.nodes.len())
        .filter(|&node| trace.nodes[node].parent.is_none() && (node == 0 || turns[node].is_some()))
    {
        place(root, 0, &children, &mut columns, &mut places);
    }
    let [width, height] = svg::tray(goal.size());
    let pitch = [width.max(LEAST_WIDTH) + GAP, height + LEVEL_GAP];
    let top_middle =
        |(column, depth): (f64, usize)| [GAP / 2 + ((column + 0.5) * pitch[0] as f64) as usize, GAP + depth * pitch[1]];
    let levels = places.iter().flatten().map(|&(_, depth)| depth + 1).max().unwrap_or(1);
    svg::begin(out, [GAP + columns * pitch[0], levels * pitch[1]], &say!(lang, "Search tree", "搜索树"))?;
    for (index, node) in trace.nodes.iter().enumerate() {
        let Some([x, y]) = places[index].map(top_middle) else { continue };
        let is_dropped = turns[index].is_none() && matches!(node.fate, Fate::Duplicate | Fate::CutOff);
        writeln!(out, r#"<g opacity="{}">"#, if is_dropped { 0.4 } else { 1.0 })?;
        if let Some([from_x, from_y]) = node.parent.and_then(|(parent, _)| places[parent]).map(top_middle) {
            let (colour, thickness) =
                if trace.solution.contains(&index) { (Look::Moved.colours()[0], 3) } else { (TRAY, 1) };
            let (colour, from_y) = (hex(colour), from_y + height + 38);
            writeln!(out, r#"<path d="M{from_x} {from_y}L{x} {y}" stroke="{colour}" stroke-width="{thickness}"/>"#)?;
        }
        let turn = turns[index].map(|turn| say!(lang, ", step {turn}", "，第 {turn} 步")).unwrap_or_default();
        svg::draw(out, &node.board, [x - width / 2, y], &format!("#{index}{turn}"), |cell| {
            Look::at(cell, &node.board, goal)
        })?;
        writeln!(out, r#"<text x="{x}" y="{}">g={} h={} f={}</text></g>"#, y + height + 32, node.g, node.h, node.f)?;
    }
    writeln!(out, "</svg>")
}
