//! A search tree as an SVG. Dropped nodes are faint, and the way to the goal is red.

use std::io::{self, Write};

use jiugong::Board;
use jiugong::lab::{Fate, Trace};

use super::look::{Look, PAPER, TRAY};
use super::svg::{self, hex};
use crate::jobs::TraceRecord;
use crate::messages::Lang;
use crate::say;

/// Past the recorded steps, a solution is drawn only if it has no more moves than this.
const MAX_UNRECORDED: usize = 100;
const GAP: usize = 16;
/// Two lines of caption, and room for the edges.
const LEVEL_GAP: usize = 84;
const CAPTION: usize = 38;
/// Room for a caption, however narrow the board.
const MIN_WIDTH: usize = 110;

/// The columns of the first `count` nodes, and how many there are. Each leaf has its own, and each parent stands over
/// the middle of its children. A parent always comes before its children.
fn columns(trace: &Trace, count: usize) -> (Vec<f64>, usize) {
    let parent = |node: usize| trace.nodes[node].parent.map_or(count, |(parent, _)| parent);
    // The roots hang from one more node, at the end.
    let mut leaves = vec![0; count + 1];
    for node in (0..count).rev() {
        leaves[node] = leaves[node].max(1);
        leaves[parent(node)] += leaves[node];
    }
    let (mut next_free, mut columns) = (vec![0; count + 1], Vec::new());
    for node in 0..count {
        next_free[node] = next_free[parent(node)];
        next_free[parent(node)] += leaves[node];
        columns.push(next_free[node] as f64);
    }
    let mut outer_children: Vec<Option<(f64, f64)>> = vec![None; count + 1];
    for node in (0..count).rev() {
        columns[node] = outer_children[node].map_or(columns[node], |(first, last)| first.midpoint(last));
        outer_children[parent(node)].get_or_insert((0.0, columns[node])).0 = columns[node];
    }
    (columns, leaves[count])
}

/// A search from both ends, or in several iterations, has several trees side by side.
pub(crate) fn tree(out: &mut dyn Write, record: &TraceRecord, goal: &Board, lang: Lang) -> io::Result<()> {
    let (trace, nodes) = (&record.trace, &record.trace.nodes);
    let recorded = nodes.partition_point(|node| node.fate != Fate::Unrecorded);
    let count = if nodes.len() - recorded <= MAX_UNRECORDED { nodes.len() } else { recorded };
    let (mut turns, mut is_on_path) = (vec![None; nodes.len()], vec![false; nodes.len()]);
    (1..).zip(&trace.steps).for_each(|(turn, step)| turns[step.node] = Some(turn));
    trace.solution.iter().chain(trace.meeting.iter().flatten()).for_each(|&node| is_on_path[node] = true);

    let ((columns, all_columns), [width, height]) = (columns(trace, count), svg::tray(goal.size()));
    let pitch = [width.max(MIN_WIDTH) + GAP, height + LEVEL_GAP];
    let top_middle = |node: usize| {
        [GAP / 2 + ((columns[node] + 0.5) * pitch[0] as f64) as usize, GAP + nodes[node].g as usize * pitch[1]]
    };
    let levels = nodes[..count].iter().map(|node| node.g as usize + 1).max().unwrap_or(1);
    svg::begin(out, [GAP + all_columns * pitch[0], levels * pitch[1]], &say!(lang, "Search tree", "搜索树"))?;
    let (red, paper) = (hex(Look::Moved.colours()[0]), hex(PAPER));
    if let Some([[x, y], [to_x, to_y]]) = trace.meeting.map(|pair| pair.map(top_middle)) {
        let [y, to_y] = [y, to_y].map(|top| top + height + CAPTION);
        let (below, meet) = (y.max(to_y) + 20, say!(lang, "the trees meet", "两棵树相遇"));
        writeln!(
            out,
            r#"<path d="M{x} {y}V{below}H{to_x}V{to_y}" fill="none" stroke="{red}" stroke-width="3" stroke-dasharray="3 4"/><text x="{}" y="{}" fill="{red}">{meet}</text>"#,
            x.midpoint(to_x),
            below - 6
        )?;
    }
    for (index, node) in nodes[..count].iter().enumerate() {
        let [x, y] = top_middle(index);
        let is_dropped = !is_on_path[index] && matches!(node.fate, Fate::Duplicate | Fate::CutOff);
        writeln!(out, r#"<g opacity="{}">"#, if is_dropped { 0.4 } else { 1.0 })?;
        if let Some((parent, step)) = node.parent {
            let ([from_x, top], letter) = (top_middle(parent), step.letter());
            let (colour, thickness) = if is_on_path[index] { (red.clone(), 3) } else { (hex(TRAY), 1) };
            let dashes = if node.fate == Fate::Unrecorded { "6 4" } else { "none" };
            let (from_y, fork) = (top + height + CAPTION, top + height + CAPTION + 10);
            writeln!(
                out,
                r#"<path d="M{from_x} {from_y}V{fork}H{x}V{y}" fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-dasharray="{dashes}"/><circle cx="{x}" cy="{}" r="9" fill="{paper}"/><text x="{x}" y="{}" font-weight="bold">{letter}</text>"#,
                y - 19,
                y - 14
            )?;
        }
        let side =
            if index == 1 && record.is_two_way() { say!(lang, " (goal)", "（目标）") } else { String::new() };
        let turn = turns[index].map(|turn| say!(lang, ", step {turn}", "，第 {turn} 步")).unwrap_or_default();
        let (board, goal) = (&(&node.board).into(), &goal.into());
        svg::draw(out, board, [x - width / 2, y], &format!("#{index}{side}{turn}"), |cell| {
            Look::at(cell, board, goal)
        })?;
        writeln!(out, r#"<text x="{x}" y="{}">g={} h={} f={}</text></g>"#, y + height + 32, node.g, node.h, node.f)?;
    }
    writeln!(out, "</svg>")
}
