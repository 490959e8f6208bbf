//! Breadth-first search: expand boards in the order in which they were first seen.
//!
//! Every board at distance d is expanded before any at d + 1, so the first way found is a shortest.
//! The price is memory: all of those boards are kept.

use super::meter::{Meter, Searched};
use super::space::Space;
use super::state::State;
use super::trace::Fate;
use super::tree::Tree;
use crate::lab::heuristics::Heuristic;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(space: &Space<S, H>, meter: &mut Meter) -> Searched {
    // The tree is also the queue: nodes before `id` are closed, and the rest are open.
    let mut tree = Tree::new(space, [space.start.clone()]);
    let mut id = 0;
    while (id as usize) < tree.len() {
        let node = tree.node(id).clone();
        meter.reached = node.g.into();
        if space.is_goal(&node) {
            meter.stored = tree.len();
            return Ok(Some(tree.path_to(space, id)));
        }
        meter.expand(id.into(), tree.len())?;
        for child in space.children(&node) {
            meter.generate(child.note(), tree.add_new(child, id), Fate::Duplicate);
        }
        id += 1;
    }
    Ok(None)
}
