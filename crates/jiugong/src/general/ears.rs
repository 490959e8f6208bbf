//! Which cells to finish next, so that the rest can still be solved.
//!
//! An ear is a cell with the corridors that it would leave as dead ends. Their tiles could not be brought in later. It
//! is safe to wall off if that leaves no new bottleneck, which tiles might not get through.

use std::cmp::Reverse;

use super::graph::{FAR, Graph, Vertex};
use super::orbits::Orbits;
use crate::puzzle::{Cell, Problem};

/// If none of this many is safe, the farthest is taken, in the hope that the tiles lie well.
const MAX_TRIED: usize = 40;

/// The safe ear that is farthest from the blank's home, once `taken` are walls. Its cells are in order from one end.
pub(super) fn next_ear(problem: &Problem, taken: &[usize]) -> Option<Vec<usize>> {
    let without = |cells: &[usize]| {
        Graph::new(
            &problem
                .goal
                .map(|cell, held| if taken.contains(&cell) || cells.contains(&cell) { Cell::Wall } else { held }),
        )
    };
    let graph = without(&[]);
    let (goal, mut distances) = (graph.contents(&problem.goal), vec![FAR; graph.len()]);
    for wanted in [Cell::Free, Cell::Blank] {
        for root in graph.vertices().rev().filter(|&vertex| goal[usize::from(vertex)] == wanted) {
            if distances[usize::from(root)] == FAR {
                distances.iter_mut().zip(graph.distances(root)).for_each(|(least, own)| *least = own.min(*least));
            }
        }
    }
    let is_target = |vertex: Vertex| goal[usize::from(vertex)] != Cell::Free;
    let mut targets: Vec<Vertex> = graph.vertices().filter(|&vertex| is_target(vertex)).collect();
    targets.sort_by_key(|&vertex| Reverse(distances[usize::from(vertex)]));
    let ears = || targets.iter().map(|&vertex| ear(&graph, vertex, &is_target)).take(MAX_TRIED);
    let cells = |ear: Vec<Vertex>| ear.into_iter().map(|vertex| graph.cell(vertex)).collect::<Vec<_>>();
    let (blocks, has_no_root) =
        (Orbits::new(&graph).blocks(), |ear: &Vec<Vertex>| ear.iter().all(|&it| distances[usize::from(it)] > 0));
    let is_safe = |ear: &Vec<usize>| Orbits::new(&without(ear)).blocks() <= blocks;
    ears().filter(has_no_root).map(cells).find(is_safe).or_else(|| ears().next().map(cells))
}

fn ear(graph: &Graph, first: Vertex, is_target: &impl Fn(Vertex) -> bool) -> Vec<Vertex> {
    let mut ear = vec![first];
    for side in graph.neighbours(first) {
        let (mut waiting, end) = (vec![side], ear.len());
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
        if ear.len() > end {
            ear.reverse();
        }
    }
    ear
}
