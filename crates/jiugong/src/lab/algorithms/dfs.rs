//! Depth-first search: always expand the newest board, but none that is at the depth limit.
//!
//! Its solutions can be thousands of moves long. With a limit it finds a solution whenever there is one within it, and
//! that needs a rule which is often left out: a board that is reached again by a *shorter* way is opened again, since
//! the limit may have cut off what lies below it.

use super::meter::{Meter, Searched};
use super::space::Space;
use super::state::State;
use super::trace::Fate;
use super::tree::Tree;
use crate::lab::heuristics::Heuristic;
use crate::limits::Limit;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    limit: Option<u32>,
    meter: &mut Meter,
) -> Searched {
    let mut tree = Tree::new(space, [space.start.clone()]);
    let mut stack = vec![0];
    while let Some(id) = stack.pop() {
        let node = tree.node(id).clone();
        if space.is_goal(&node) {
            meter.stored = tree.len();
            return Ok(Some(tree.path_to(space, id)));
        }
        if Some(node.g) == limit {
            continue;
        }
        meter.expand(id.into(), tree.len())?;
        let below = stack.len();
        for child in space.children(&node) {
            let note = child.note();
            let g = child.g;
            if Some(g) == limit && !space.is_goal(&child) {
                meter.generate(note, None, Fate::CutOff);
                continue;
            }
            // No node that still waits is deeper than this one, so the one that it replaces has been expanded.
            let added = tree.add_if(child, id, |old| limit.is_some() && g < old.g).map(|added| added.id);
            meter.generate(note, added, Fate::Duplicate);
            if let Some(added) = added {
                stack.push(added);
            }
        }
        // The first child goes on top.
        stack[below..].reverse();
    }
    let Some(limit) = limit else { return Ok(None) };
    meter.reached = f64::from(limit) + 1.0;
    Err(Limit::Depth)
}
