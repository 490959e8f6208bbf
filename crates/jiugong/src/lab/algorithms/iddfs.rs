//! Iterative deepening: search depth first to 0 moves, then to 1, then to 2, and so on.
//!
//! Like breadth-first search it finds a shortest solution, but it keeps only the current path. The price
//! is time: it repeats the shallow levels, and cannot tell that it has seen a board before.

use super::meter::{Meter, Searched};
use super::space::{Node, Space};
use super::state::State;
use crate::lab::heuristics::Heuristic;
use crate::limits::Limit;
use crate::puzzle::Slide;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(space: &Space<S, H>, meter: &mut Meter) -> Searched {
    let mut depth = 0;
    let mut moves = Vec::new();
    loop {
        meter.begin_iteration(depth.into());
        if descend(space, &space.start, depth, meter, &mut moves)? {
            moves.reverse();
            return Ok(Some(moves));
        }
        depth += 1;
    }
}

/// Whether the goal lies below `node` within `depth`. If so, `moves` holds the way there, last move first.
fn descend<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    node: &Node<S>,
    depth: u32,
    meter: &mut Meter,
    moves: &mut Vec<Slide>,
) -> Result<bool, Limit> {
    if node.g == depth {
        return Ok(space.is_goal(node));
    }
    meter.expand(node.id_on_path(node.g), node.g as usize + 1)?;
    meter.generate_all(space, node, node.g, |child| child.g < depth || space.is_goal(child));
    for child in space.children(node) {
        if descend(space, &child, depth, meter, moves)? {
            moves.extend(space.last_move(&child));
            return Ok(true);
        }
    }
    Ok(false)
}
