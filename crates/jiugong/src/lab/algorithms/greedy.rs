//! Greedy best-first search: always expand the board that looks nearest to the goal.
//!
//! It pays no heed to the moves already made, so it is quick and its solutions are long.

use super::meter::{Meter, Searched};
use super::open_list::OpenList;
use super::space::Space;
use super::state::State;
use super::ties::Ties;
use super::trace::Fate;
use super::tree::Tree;
use crate::lab::heuristics::Heuristic;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(space: &Space<S, H>, ties: Ties, meter: &mut Meter) -> Searched {
    let mut tree = Tree::new(space, [space.start.clone()]);
    let mut open = OpenList::default();
    open.push(space.start.h, 0, 0);
    while let Some(id) = open.pop() {
        let node = tree.node(id).clone();
        if space.is_goal(&node) {
            meter.stored = tree.len();
            return Ok(Some(tree.path_to(space, id)));
        }
        meter.check_room(tree.len() + open.stacks())?;
        meter.expand(id.into(), tree.len())?;
        for child in space.children(&node) {
            let note = child.note();
            let added = tree.add_new(child, id);
            meter.generate(note, added, Fate::Duplicate);
            if let Some(added) = added {
                open.push(note.h, ties.key(note.h, added as usize), added);
            }
        }
    }
    Ok(None)
}
