//! Which cells to finish next, so that the rest can still be solved.
//!
//! An ear is a cell with the corridors that it would leave as dead ends. Their tiles could not be brought in later. It
//! is safe to wall off if that leaves no new bottleneck, which tiles might not get through.

use std::cmp::Reverse;

use crate::pebble::{FAR, Graph, Orbits, Vertex};
use crate::puzzle::{Cell, Problem};

/// If none of this many is safe, the farthest is taken, in the hope that the tiles lie well.
const MAX_TRIED: usize = 40;

/// The safe ear that is farthest from the blank's home, once `taken` are walls. Its cells are in order from one end.
pub(super) fn next_ear(problem: &Problem, taken: &[usize]) -> Option<Vec<usize>> {
    let without = |ear: &[usize]| {
        let is_gone = |cell: usize| taken.contains(&cell) || ear.contains(&cell);
        Graph::new(&problem.goal.map(|cell, held| if is_gone(cell) { Cell::Wall } else { held }))
    };
    let graph = without(&[]);
    let goal = graph.contents(&problem.goal);
    let distances = distances_from_roots(&graph, &goal);
    let is_target = |vertex: Vertex| goal[usize::from(vertex)] != Cell::Free;
    let mut targets: Vec<Vertex> = graph.vertices().filter(|&vertex| is_target(vertex)).collect();
    targets.sort_by_key(|&vertex| Reverse(distances[usize::from(vertex)]));

    let cells_of = |ear: &[Vertex]| ear.iter().map(|&vertex| graph.cell(vertex)).collect::<Vec<_>>();
    let blocks = Orbits::new(&graph).blocks();
    for &target in targets.iter().take(MAX_TRIED) {
        let ear = ear(&graph, target, &is_target);
        if ear.iter().any(|&vertex| distances[usize::from(vertex)] == 0) {
            continue;
        }
        let cells = cells_of(&ear);
        if Orbits::new(&without(&cells)).blocks() <= blocks {
            return Some(cells);
        }
    }
    let &farthest = targets.first()?;
    Some(cells_of(&ear(&graph, farthest, &is_target)))
}

/// Each vertex's distance from the root of its component, which is left for last. The root is the last cell that the
/// goal leaves free, or else the last home of a blank.
fn distances_from_roots(graph: &Graph, goal: &[Cell]) -> Vec<u16> {
    let mut distances = vec![FAR; graph.len()];
    for wanted in [Cell::Free, Cell::Blank] {
        for root in graph.vertices().rev() {
            if goal[usize::from(root)] == wanted && distances[usize::from(root)] == FAR {
                for (least, own) in distances.iter_mut().zip(graph.distances(root)) {
                    *least = own.min(*least);
                }
            }
        }
    }
    distances
}

/// `first`, with the corridors that it would leave as dead ends.
fn ear(graph: &Graph, first: Vertex, is_target: &impl Fn(Vertex) -> bool) -> Vec<Vertex> {
    let mut ear = vec![first];
    for side in graph.neighbours(first) {
        let length_before = ear.len();
        let mut waiting = vec![side];
        while let Some(vertex) = waiting.pop() {
            if is_target(vertex)
                && !ear.contains(&vertex)
                && graph.neighbours(vertex).filter(|next| !ear.contains(next)).count() < 2
            {
                ear.push(vertex);
                waiting.extend(graph.neighbours(vertex));
            }
        }
        // A second corridor goes on from the other end.
        if ear.len() > length_before {
            ear.reverse();
        }
    }
    ear
}
