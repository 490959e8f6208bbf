//! A*: always expand the board with the lowest f = g + weight * h.
//!
//! If h is never too high and the weight is at most 1, no open node hides a solution shorter than its
//! f, so the goal comes up by a shortest way. Two things are needed for that, and are often left out:
//!
//! - The goal is recognised when it is *expanded*, not when it is generated.
//! - A board that is reached again by a *shorter* way is opened again, even if it has been closed.
//!
//! `examples/astar.rs` is the same search on the standard heap and map, and is the place to begin.

use super::meter::{Meter, Searched};
use super::open_list::OpenList;
use super::space::{Node, Space};
use super::state::State;
use super::ties::Ties;
use super::trace::Fate;
use super::tree::Tree;
use super::weight::Weight;
use crate::lab::heuristics::Heuristic;

#[inline(never)]
pub(super) fn search<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    weight: Weight,
    ties: Ties,
    meter: &mut Meter,
) -> Searched {
    let f = |node: &Node<S>| weight.f(node.g, node.h);
    let mut tree = Tree::new(space, [space.start.clone()]);
    let mut open = OpenList::default();
    open.push(f(&space.start), 0, 0);
    while let Some(id) = open.pop() {
        let node = tree.node(id).clone();
        meter.reached = meter.reached.max(f(&node));
        if space.is_goal(&node) {
            meter.stored = tree.len();
            return Ok(Some(tree.path_to(space, id)));
        }
        meter.check_room(tree.len() + open.stacks())?;
        meter.expand(id.into(), tree.len())?;
        tree.anticipate(space, &node, || open.upcoming());
        for child in space.children(&node) {
            let note = child.note();
            let child_f = f(&child);
            let Node { g, h, .. } = child;
            let added = tree.add_if(child, id, |old| g < old.g);
            meter.generate(note, added.map(|added| added.id), Fate::Duplicate);
            if let Some(added) = added {
                open.push(child_f, ties.key(h, added.id as usize), added.id);
                if let Some(longer) = added.replaced {
                    open.withdraw(longer);
                }
            }
        }
    }
    Ok(None)
}
