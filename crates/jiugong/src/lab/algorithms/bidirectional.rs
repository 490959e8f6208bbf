//! Bidirectional breadth-first search: grow one tree from the start and one from the goal until they meet.
//!
//! Each goes about half as deep, so together they hold about the square root of one tree's nodes. The
//! side with the smaller last layer grows by one whole layer. While the trees have not met, no solution
//! is as short as their two depths together, so the first meeting is a shortest. Where several boards meet the goal, its
//! tree has a root for each.

use super::index::Id;
use super::meter::{Meter, Searched};
use super::space::Space;
use super::state::State;
use super::trace::Fate;
use super::tree::Tree;
use crate::lab::heuristics::Heuristic;
use crate::puzzle::{Grid, Slide};

pub(super) fn search<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    goals: &[Grid],
    meter: &mut Meter,
) -> Searched {
    if space.is_goal(&space.start) {
        return Ok(Some(Vec::new()));
    }
    let mut trees =
        [Tree::new(space, [space.start.clone()]), Tree::new(space, goals.iter().map(|goal| space.root(goal)))];
    // Where each tree's last layer begins.
    let mut layers = [0, 0];
    loop {
        meter.reached += 1.0;
        // Side 0 is the start's, and side 1 the goal's.
        let side = usize::from(trees[1].len() - layers[1] < trees[0].len() - layers[0]);
        // The meter knows the start's nodes by even numbers, and the goal's by odd ones.
        let name = |id: Id| 2 * id + side as Id;
        let layer = layers[side] as Id..trees[side].len() as Id;
        if layer.is_empty() {
            return Ok(None);
        }
        layers[side] = trees[side].len();
        for id in layer {
            meter.expand(name(id).into(), trees[0].len() + trees[1].len())?;
            for child in space.children(&trees[side].node(id).clone()) {
                let note = child.note();
                let met = trees[1 - side].find(&child.state);
                let added = trees[side].add_new(child, id);
                meter.generate(note, added.map(name), Fate::Duplicate);
                if let (Some(ours), Some(theirs)) = (added, met) {
                    meter.stored = trees[0].len() + trees[1].len();
                    let [forward, backward] = if side == 0 { [ours, theirs] } else { [theirs, ours] };
                    let first_half = trees[0].path_to(space, forward);
                    meter.meet(first_half.len());
                    let second_half = trees[1].path_to(space, backward).into_iter().rev().map(Slide::undone);
                    return Ok(Some(first_half.into_iter().chain(second_half).collect()));
                }
            }
        }
    }
}
