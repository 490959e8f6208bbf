//! Every solution of the least length, in alphabetical order.
//!
//! The search's automaton keeps one of several ways of equal length, so it would lose solutions. This is a
//! plain depth-first search that only refuses to take a move back.

use std::sync::Arc;

use super::manhattan::Manhattan;
use super::node::{Node, Root};
use super::{Automaton, Counts, Frontier, Machine, Side, Slice, Unit};
use crate::heuristic::MAX_PARTS;
use crate::puzzle::{Board, Move};

pub(crate) struct Listing {
    /// `None` at the end.
    frontier: Option<Box<dyn Frontier>>,
}

impl Listing {
    /// The shortest solution has `length` moves, and that is not 0.
    pub(crate) fn new(start: &Board, goal: &Board, machine: Option<&Machine>, length: usize) -> Self {
        let (size, homes) = (start.size(), start.homes_in(goal));
        let Some(machine) = machine else {
            return Self {
                frontier: Some(Manhattan::new(size, &homes, start.blank()).open(length as u32, 0, &[Unit::default()])),
            };
        };
        let reversals = Automaton::learn(size, 2, || true).and_then(|bytes| Automaton::from_bytes(size, &bytes));
        let reversals = Arc::new(reversals.expect("nothing stops it"));
        let machine = Machine::new(machine.heuristic.clone(), reversals, Arc::clone(&machine.atlas));
        let open = Root::new(&machine, &homes, start.blank()).within(length as u32).into_iter().collect();
        Self { frontier: Some(Box::new(Tabled { machine, length, open, path: Vec::new() })) }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.frontier.is_none()
    }

    /// The next solution, if it comes within `expansions`. Adds those made to `expanded`.
    pub(crate) fn advance(&mut self, expansions: u64, expanded: &mut u64) -> Option<Vec<Move>> {
        let mut counts = Counts::default();
        let slice = self.frontier.as_mut()?.advance(expansions, 1, &mut counts);
        *expanded += counts.expanded;
        match slice {
            Slice::Found(moves) => return Some(moves),
            Slice::Exhausted => self.frontier = None,
            Slice::Unfinished => {}
        }
        None
    }
}

struct Tabled {
    machine: Machine,
    length: usize,
    open: Vec<Node<MAX_PARTS>>,
    /// To the node that was taken last.
    path: Vec<Move>,
}

impl Tabled {
    fn path_to(&self, node: &Node<MAX_PARTS>) -> Vec<Move> {
        node.depth().checked_sub(1).map_or_else(Vec::new, |above| [&self.path[..above], &[node.link.step()]].concat())
    }
}

impl Frontier for Tabled {
    fn advance(&mut self, expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        for _ in 0..expansions {
            let Some(node) = self.open.pop() else { return Slice::Exhausted };
            if let Some(above) = node.depth().checked_sub(1) {
                self.path.truncate(above);
                self.path.push(node.link.step());
            }
            if node.depth() == self.length {
                return Slice::Found(self.path.clone());
            }
            counts.expanded += 1;
            self.open.extend(Move::ALL.into_iter().rev().filter_map(|step| node.child(&self.machine, step)));
        }
        Slice::Unfinished
    }

    fn units(&self) -> Vec<Unit> {
        self.open.iter().map(|node| Unit(self.path_to(node))).collect()
    }
}
