//! A cycle of three tiles with one blank, where there is no square.
//!
//! A *theta* is two vertices that are joined by three separate arms. The blank can go out by one arm and back by another,
//! which turns the tiles on that loop. The commutator of two such loops moves at most four tiles. The commutator of two
//! permutations that have just one tile in common is a cycle of three.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::graph::{Edge, Graph, Vertex};
use super::pebbles::undone;

/// Any other theta on seven vertices allows 360 permutations, or all 720.
const EXCEPTIONAL_ORDER: usize = 120;

/// With the blank at `junction`, the moves take the tile at each vertex to the next one, and the last to the first.
pub(super) struct ThreeCycle {
    pub(super) junction: Vertex,
    pub(super) vertices: [Vertex; 3],
    pub(super) moves: Vec<Edge>,
}

impl ThreeCycle {
    /// `None` unless a theta begins at this vertex.
    pub(super) fn at(graph: &Graph, junction: Vertex) -> Option<Self> {
        let arms = arms(graph, junction)?;
        let loops = [0, 1, 2].map(|out| round(&arms[out], &arms[(out + 1) % 3]));
        let commutators = (0..3).map(|one| commutator(&loops[one], &inverse(&loops[(one + 1) % 3])));
        let mut moves = commutators.min_by_key(|moves| moved(graph, moves).len())?;
        if moved(graph, &moves).len() > 3 {
            let shift = shift_to_one_in_common(&moved(graph, &moves), &loops)?;
            moves = commutator(&moves, &[&inverse(&shift)[..], &moves, &shift].concat());
        }
        // That fails on the smallest thetas that have odd cycles.
        let [first, _, _] = moved(graph, &moves)[..] else { return None };
        let second = image(&moves, first);
        Some(Self { junction, vertices: [first, second, image(&moves, second)], moves })
    }
}

/// If `block` is Wilson's exceptional graph: every permutation that a lone blank at its `door` can make there. Each has
/// the images of the `tiles`, which are the block's other vertices.
pub(super) fn exceptional_group(graph: &Graph, door: Vertex, tiles: &[Vertex]) -> Option<Vec<Vec<Vertex>>> {
    let is_inside = |vertex: Vertex| vertex == door || tiles.contains(&vertex);
    let degree = |&vertex: &Vertex| graph.neighbours(vertex).filter(|&next| is_inside(next)).count();
    let block = [tiles, &[door]].concat();
    if block.len() != 7 || block.iter().map(degree).sum::<usize>() != 2 * 8 {
        return None;
    }
    // A theta on seven vertices has few enough states to visit them all.
    let mut seen = BTreeSet::from([(door, tiles.to_vec())]);
    let mut waiting = vec![(door, tiles.to_vec())];
    while let Some((to, places)) = waiting.pop() {
        for from in graph.neighbours(to).filter(|&from| is_inside(from)) {
            let next: Vec<Vertex> = places.iter().map(|&place| image(&[Edge { from, to }], place)).collect();
            if seen.insert((from, next.clone())) {
                waiting.push((from, next));
            }
        }
    }
    let group: Vec<_> = seen.into_iter().filter(|(blank, _)| *blank == door).map(|(_, places)| places).collect();
    (group.len() == EXCEPTIONAL_ORDER).then_some(group)
}

/// Three ways from `junction` to one other vertex, which have only their ends in common.
fn arms(graph: &Graph, junction: Vertex) -> Option<[Vec<Vertex>; 3]> {
    let exits: Vec<Vertex> = graph.neighbours(junction).collect();
    let is_open = |vertex| vertex != junction;
    for &first in &exits {
        let Some(rim) = graph.path(first, is_open, |vertex| vertex != first && exits.contains(&vertex)) else {
            continue;
        };
        for &third in exits.iter().filter(|exit| !rim.contains(exit)) {
            let Some(spoke) = graph.path(third, is_open, |vertex| rim.contains(&vertex)) else { continue };
            let meeting = rim.iter().position(|vertex| spoke.last() == Some(vertex))?;
            let back: Vec<Vertex> = rim[meeting..].iter().rev().copied().collect();
            return Some([&rim[..=meeting], &back, &spoke].map(|arm| [&[junction], arm].concat()));
        }
    }
    None
}

/// The blank goes `out` by one arm and `back` by another.
fn round(out: &[Vertex], back: &[Vertex]) -> Vec<Edge> {
    let along = |arm: &[Vertex]| arm.windows(2).map(|step| Edge { from: step[1], to: step[0] }).collect::<Vec<_>>();
    [along(out), inverse(&along(back))].concat()
}

fn inverse(moves: &[Edge]) -> Vec<Edge> {
    undone(moves).collect()
}

fn commutator(one: &[Edge], other: &[Edge]) -> Vec<Edge> {
    [one, other, &inverse(one), &inverse(other)].concat()
}

/// Where the moves take the tile at a vertex.
fn image(moves: &[Edge], mut vertex: Vertex) -> Vertex {
    for edge in moves {
        if edge.from == vertex {
            vertex = edge.to;
        }
    }
    vertex
}

/// The vertices whose tiles end elsewhere.
fn moved(graph: &Graph, moves: &[Edge]) -> Vec<Vertex> {
    let mut tiles: Vec<Vertex> = graph.vertices().collect();
    for edge in moves {
        tiles.swap(edge.from.into(), edge.to.into());
    }
    graph.vertices().filter(|&vertex| tiles[usize::from(vertex)] != vertex).collect()
}

/// The fewest loops after which just one of the tiles at `vertices` is still at one of them.
fn shift_to_one_in_common(vertices: &[Vertex], loops: &[Vec<Edge>]) -> Option<Vec<Edge>> {
    let mut seen = FxHashSet::default();
    let mut waiting = VecDeque::from([(vertices.to_vec(), Vec::new())]);
    while let Some((places, moves)) = waiting.pop_front() {
        if places.iter().filter(|place| vertices.contains(place)).count() == 1 {
            return Some(moves);
        }
        for turn in loops {
            let next: Vec<Vertex> = places.iter().map(|&place| image(turn, place)).collect();
            if seen.insert(next.clone()) {
                waiting.push_back((next, [&moves[..], turn].concat()));
            }
        }
    }
    None
}
