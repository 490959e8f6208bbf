//! The order in which a board with walls is finished.

use std::collections::BinaryHeap;

use super::lines::lines;
use crate::pebble::{Graph, Vertex};

/// As near to the order of the outer lines as the walls allow: what is left stays connected, and `last` is the last of
/// its component. The blank begins at the cell `blank`.
pub(crate) fn order(graph: &Graph, blank: usize, last: Vertex) -> Vec<Vertex> {
    let size = graph.size;
    let (lines, _) = lines([0, 0], size.place(size.cells() - 1), size.place(blank), size.place(graph.cell(last)));
    let mut ranks = vec![usize::MAX; size.cells()];
    let places = lines.iter().flat_map(|line| (0..line.length).map(|along| line.at(along, 0)));
    for (rank, [row, column]) in places.enumerate() {
        ranks[row as usize * size.width() + column as usize] = rank;
    }

    // It grows backwards from the last vertex.
    let mut order = Vec::new();
    let mut is_reached = vec![false; graph.len()];
    for root in std::iter::once(last).chain(graph.vertices().rev()) {
        let mut frontier = BinaryHeap::from([(0, root)]);
        while let Some((_, vertex)) = frontier.pop() {
            if !std::mem::replace(&mut is_reached[usize::from(vertex)], true) {
                order.push(vertex);
                frontier.extend(graph.neighbours(vertex).map(|next| (ranks[graph.cell(next)], next)));
            }
        }
    }
    order.reverse();
    with_dead_ends_early(graph, &order)
}

/// A dead end can only be finished by moving the finished tiles beside it. That is cheapest while the blank is still
/// there, so each comes straight after the cell that has made it one.
fn with_dead_ends_early(graph: &Graph, order: &[Vertex]) -> Vec<Vertex> {
    let mut early = Vec::new();
    let mut is_finished = vec![false; graph.len()];
    for &next in order {
        let mut waiting = vec![next];
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_finished[usize::from(vertex)], true) {
                early.push(vertex);
                let exits = |end| graph.neighbours(end).filter(|&other| !is_finished[usize::from(other)]).count();
                waiting.extend(graph.neighbours(vertex).filter(|end| exits(*end) == 1 && order.last() != Some(end)));
            }
        }
    }
    early
}
