//! IDA* (Korf, 1985): search depth first, and turn back wherever f = g + h passes a bound. If the goal is
//! not found, raise the bound to the lowest f that passed it, and start over.
//!
//! If h is never too high, the first solution is a shortest, and only the current path is kept.
//! With a weight, f is g + weight * h. With fractions or costs, the bound rises in small steps, and the search is slow.

use super::meter::{Meter, Searched};
use super::space::{Node, Space};
use super::state::State;
use super::weight::{Weight, highest_tie};
use crate::lab::heuristics::Heuristic;
use crate::limits::Limit;
use crate::puzzle::Slide;

pub(super) fn search<S: State, H: Heuristic + ?Sized>(
    space: &Space<S, H>,
    weight: Weight,
    meter: &mut Meter,
) -> Searched {
    let first_f = weight.f(0, space.start.h);
    let mut search = DepthFirst { space, meter, weight, bound: 0.0, next_f: first_f, moves: Vec::new() };
    while search.next_f.is_finite() {
        search.meter.begin_iteration(search.next_f);
        search.bound = highest_tie(search.next_f);
        search.next_f = f64::INFINITY;
        if search.descend(&space.start, 0)? {
            search.moves.reverse();
            return Ok(Some(search.moves));
        }
    }
    Ok(None)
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
        let Self { space, weight, bound, .. } = *self;
        let f = move |node: &Node<S>| weight.f(node.g, node.h);
        if space.is_goal(node) {
            return Ok(true);
        }
        self.meter.expand(node.id_on_path(depth), depth as usize + 1)?;
        self.meter.generate_all(space, node, depth, move |child| f(child) <= bound);
        for child in space.children(node) {
            if f(&child) > bound {
                // It is seldom lower, so a branch does better than `min`.
                if f(&child) < self.next_f {
                    self.next_f = f(&child);
                }
            } else if self.descend(&child, depth + 1)? {
                self.moves.extend(space.last_move(&child));
                return Ok(true);
            }
        }
        Ok(false)
    }
}
