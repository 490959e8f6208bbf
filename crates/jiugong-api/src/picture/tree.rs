//! A search tree as an SVG. Dropped nodes are faint, and the way to the goal is red.

use std::io::{self, Write};

use jiugong::lab::{Fate, Trace};

use super::look::{Look, PAPER, TRAY};
use super::svg::{self, hex};
use crate::jobs::{TraceRecord, move_name};
use crate::messages::Lang;
use crate::record::brief;
use crate::say;

/// Past the recorded steps, a solution is drawn only if it has no more moves than this.
const MAX_UNRECORDED: usize = 100;
/// Around each board. All lengths are in pixels.
const GAP: usize = 16;
/// Between a board and its children: two lines of caption, and room for the edges.
const LEVEL_GAP: usize = 84;
const CAPTION_HEIGHT: usize = 38;
/// Room for a caption, however narrow the board.
const MIN_COLUMN_WIDTH: usize = 110;

/// Where the nodes stand. Each leaf has a column of its own, and each parent stands over the middle of its children.
struct Layout<'a> {
    trace: &'a Trace,
    /// For each node that is drawn.
    columns: Vec<f64>,
    column_count: usize,
    column_width: usize,
    level_height: usize,
    tray_height: usize,
}

impl<'a> Layout<'a> {
    /// Lays out the first `count` nodes. It relies on a parent's coming before its children.
    fn new(trace: &'a Trace, count: usize, [tray_width, tray_height]: [usize; 2]) -> Self {
        // The roots hang from one more node, at the end.
        let parent = |node: usize| match trace.nodes[node].parent {
            Some((parent, _)) => parent,
            None => count,
        };
        let mut leaves = vec![0; count + 1];
        for node in (0..count).rev() {
            leaves[node] = leaves[node].max(1);
            leaves[parent(node)] += leaves[node];
        }

        // Each node first takes the leftmost column of its subtree.
        let mut next_free = vec![0; count + 1];
        let mut columns = Vec::new();
        for node in 0..count {
            next_free[node] = next_free[parent(node)];
            next_free[parent(node)] += leaves[node];
            columns.push(next_free[node] as f64);
        }

        // Then each parent moves to halfway between its outer children. Going backwards, the last child is met first.
        let mut first_child = vec![0.0_f64; count + 1];
        let mut last_child = vec![None; count + 1];
        for node in (0..count).rev() {
            if let Some(last) = last_child[node] {
                columns[node] = first_child[node].midpoint(last);
            }
            first_child[parent(node)] = columns[node];
            last_child[parent(node)].get_or_insert(columns[node]);
        }

        Self {
            trace,
            columns,
            column_count: leaves[count],
            column_width: tray_width.max(MIN_COLUMN_WIDTH) + GAP,
            level_height: tray_height + LEVEL_GAP,
            tray_height,
        }
    }

    /// The picture's width and height.
    fn size(&self) -> [usize; 2] {
        let drawn = &self.trace.nodes[..self.columns.len()];
        let levels = drawn.iter().map(|node| node.depth as usize + 1).max().unwrap_or(1);
        [GAP + self.column_count * self.column_width, levels * self.level_height]
    }

    /// The middle of the top of a node's board.
    fn top(&self, node: usize) -> [usize; 2] {
        let x = GAP / 2 + ((self.columns[node] + 0.5) * self.column_width as f64) as usize;
        let y = GAP + self.trace.nodes[node].depth as usize * self.level_height;
        [x, y]
    }

    /// The middle of the bottom of its caption.
    fn bottom(&self, node: usize) -> [usize; 2] {
        let [x, y] = self.top(node);
        [x, y + self.tray_height + CAPTION_HEIGHT]
    }
}

/// A search from both ends, or in several iterations, has several trees side by side.
pub(crate) fn tree(out: &mut dyn Write, record: &TraceRecord, lang: Lang) -> io::Result<()> {
    let TraceRecord { trace, goal, .. } = record;
    let nodes = &trace.nodes;
    let recorded = nodes.partition_point(|node| node.fate != Fate::Unrecorded);
    let count = if nodes.len() - recorded <= MAX_UNRECORDED { nodes.len() } else { recorded };
    let mut step_numbers = vec![None; nodes.len()];
    for (number, step) in (1..).zip(&trace.steps) {
        step_numbers[step.node] = Some(number);
    }
    let mut is_on_path = vec![false; nodes.len()];
    for &node in trace.solution.iter().chain(trace.meeting.iter().flatten()) {
        is_on_path[node] = true;
    }

    let [tray_width, tray_height] = svg::tray(goal.size());
    let layout = Layout::new(trace, count, [tray_width, tray_height]);
    svg::begin(out, layout.size(), &say!(lang, "Search tree", "搜索树"))?;
    if let Some(pair) = trace.meeting
        && pair.iter().all(|&node| node < count)
    {
        draw_meeting(out, &layout, pair, lang)?;
    }
    for (index, node) in nodes[..count].iter().enumerate() {
        let is_dropped = !is_on_path[index] && matches!(node.fate, Fate::Duplicate | Fate::CutOff);
        writeln!(out, r#"<g opacity="{}">"#, if is_dropped { 0.4 } else { 1.0 })?;
        draw_edge(out, &layout, index, is_on_path[index])?;
        let mut caption = format!("#{index}");
        if index > 0 && node.parent.is_none() && record.is_two_way() {
            caption += &say!(lang, " (goal)", "（目标）");
        }
        if let Some(number) = step_numbers[index] {
            caption += &say!(lang, ", step {number}", "，第 {number} 步");
        }
        let [x, y] = layout.top(index);
        let board = &node.board;
        svg::draw(out, board, [x - tray_width / 2, y], &caption, |cell| Look::at(cell, board, goal))?;
        let baseline = y + tray_height + 32;
        writeln!(
            out,
            r#"<text x="{x}" y="{baseline}">g={} h={} f={}</text></g>"#,
            node.g,
            brief(node.h),
            brief(node.f)
        )?;
    }
    writeln!(out, "</svg>")
}

fn path_colour() -> String {
    hex(Look::Moved.colours().face)
}

/// A dotted line that joins two nodes from below.
fn draw_meeting(out: &mut dyn Write, layout: &Layout, [one, other]: [usize; 2], lang: Lang) -> io::Result<()> {
    let [from_x, from_y] = layout.bottom(one);
    let [to_x, to_y] = layout.bottom(other);
    let below = from_y.max(to_y) + 20;
    let red = path_colour();
    write!(
        out,
        r#"<path d="M{from_x} {from_y}V{below}H{to_x}V{to_y}" fill="none" stroke="{red}" stroke-width="3" stroke-dasharray="3 4"/>"#
    )?;
    let note = say!(lang, "the trees meet", "两棵树相遇");
    writeln!(out, r#"<text x="{}" y="{}" fill="{red}">{note}</text>"#, from_x.midpoint(to_x), below - 6)
}

/// The line from a node's parent, with the move's letter on it. A root has none.
fn draw_edge(out: &mut dyn Write, layout: &Layout, index: usize, is_on_path: bool) -> io::Result<()> {
    let node = &layout.trace.nodes[index];
    let Some((parent, step)) = node.parent else { return Ok(()) };
    let [from_x, from_y] = layout.bottom(parent);
    let [x, y] = layout.top(index);
    let fork = from_y + 10;
    let colour = if is_on_path { path_colour() } else { hex(TRAY) };
    let thickness = if is_on_path { 3 } else { 1 };
    let dashes = if node.fate == Fate::Unrecorded { "6 4" } else { "none" };
    write!(
        out,
        r#"<path d="M{from_x} {from_y}V{fork}H{x}V{y}" fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-dasharray="{dashes}"/>"#
    )?;
    write!(out, r#"<circle cx="{x}" cy="{}" r="9" fill="{}"/>"#, y - 19, hex(PAPER))?;
    writeln!(
        out,
        r#"<text x="{x}" y="{}" font-weight="bold">{}</text>"#,
        y - 14,
        svg::escaped(&move_name(&node.board, step))
    )
}
