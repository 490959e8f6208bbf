//! IDA* (Korf, 1985): search depth first, and turn back wherever f = g + h passes a bound. If the goal is
//! not found, raise the bound to the lowest f that passed it, and start over.
//!
//! If h is never too high, the first solution is a shortest, and only the current path is kept.
//! With a weight, f is g + weight * h. With fractions or costs, the bound rises in small steps, and the search is slow.

use super::meter::{Meter, Searched};
use super::space::{Node, Space};
use super::state::State;
use super::weight::{Weight, order};
use crate::lab::heuristics::Heuristic;
use crate::limits::Limit;
use crate::puzzle::Slide;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    weight: Weight,
    meter: &mut Meter,
) -> Searched {
    let bound = weight.f(0, space.start.h);
    let mut search = DepthFirst { space, meter, weight, bound, next_f: f64::INFINITY, moves: Vec::new() };
    loop {
        search.meter.begin_iteration(search.bound);
        if search.descend(&space.start, 0)? {
            search.moves.reverse();
            return Ok(Some(search.moves));
        }
        if search.next_f.is_infinite() {
            return Ok(None);
        }
        search.bound = search.next_f;
        search.next_f = f64::INFINITY;
    }
}

struct DepthFirst<'a, 'm, S, H: ?Sized> {
    space: &'a Space<'a, S, H>,
    meter: &'a mut Meter<'m>,
    weight: Weight,
    bound: f64,
    /// The lowest f that has passed the bound.
    next_f: f64,
    /// Once the goal is found: the way there, last move first.
    moves: Vec<Slide>,
}

impl<S: State, H: Heuristic + ?Sized> DepthFirst<'_, '_, S, H> {
    /// Whether the goal lies below `node` within the bound.
    fn descend(&mut self, node: &Node<S>, depth: u32) -> Result<bool, Limit> {
        let Self { space, weight, .. } = *self;
        let bound = order(self.bound);
        let f = |node: &Node<S>| weight.f(node.g, node.h);
        if space.is_goal(node) {
            return Ok(true);
        }
        self.meter.expand(node.id_on_path(depth), depth as usize + 1)?;
        self.meter.generate_all(space, node, depth, |child| order(f(child)) <= bound);
        for child in space.children(node) {
            if order(f(&child)) > bound {
                self.next_f = self.next_f.min(f(&child));
            } else if self.descend(&child, depth + 1)? {
                self.moves.extend(space.last_move(&child));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
