//! Passes that need no tables: the Manhattan distance, on a board of any size.

use std::sync::Arc;

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::puzzle::{Board, Move, Size};

/// Only a board far too large to search is farther from its goal. The cap leaves room for the bound to rise.
const MAX_ESTIMATE: usize = 1 << 31;

/// A row and a column.
type Place = [i32; 2];

#[derive(Clone)]
pub(crate) struct ManhattanSearcher {
    size: Size,
    /// The home of each cell's tile.
    homes: Arc<[Place]>,
    blank: usize,
    estimate: u32,
}

impl ManhattanSearcher {
    pub(crate) fn new(start: &Board, goal: &Board) -> Self {
        let size = start.size();
        let homes = start.homes_in(goal);
        let blank = start.blank();
        let tiles = homes.iter().enumerate().filter(|&(cell, _)| cell != blank);
        let distance: usize = tiles.map(|(cell, &home)| size.distance(cell, home as usize)).sum();
        // A capped estimate must still have the parity of a solution.
        let estimate = distance.min(MAX_ESTIMATE + distance % 2) as u32;
        Self { size, homes: homes.iter().map(|&home| size.place(home as usize)).collect(), blank, estimate }
    }
}

impl Searcher for ManhattanSearcher {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn open(&self, bound: u32, _reserve: u32, units: &[Unit]) -> Box<dyn Frontier> {
        let waiting = if bound >= self.estimate { units.to_vec() } else { Vec::new() };
        Box::new(ManhattanFrontier {
            size: self.size,
            last_place: self.size.place(self.size.cells() - 1),
            homes: self.homes.to_vec(),
            blank: self.blank,
            blank_place: self.size.place(self.blank),
            bound: bound as usize,
            // A move uphill costs two: itself, and the move that makes up for it.
            slack: bound.saturating_sub(self.estimate) / 2,
            trail: Vec::new(),
            untried: 0,
            waiting,
        })
    }
}

/// A move on the way to the current node.
#[derive(Clone, Copy)]
struct Taken {
    step: Move,
    uphill: bool,
    /// Its siblings that are still to be searched, a bit a move.
    untried: u8,
}

/// Depth-first search on one board that is changed in place, with its stack as data so that it can pause.
struct ManhattanFrontier {
    size: Size,
    last_place: Place,
    homes: Vec<Place>,
    blank: usize,
    blank_place: Place,
    bound: usize,
    /// How many more moves may go uphill.
    slack: u32,
    trail: Vec<Taken>,
    /// The current node's children that are still to be searched.
    untried: u8,
    /// The subtrees that are still to be entered.
    waiting: Vec<Unit>,
}

impl ManhattanFrontier {
    fn is_legal(&self, step: Move) -> bool {
        let (axis, sign) = step.heading();
        (0..=self.last_place[axis]).contains(&(self.blank_place[axis] + sign))
    }

    /// Whether a legal move takes its tile farther from home.
    fn is_uphill(&self, step: Move) -> bool {
        let (axis, sign) = step.heading();
        let home = self.homes[self.blank.wrapping_add_signed(self.size.offset(step))];
        (home[axis] - self.blank_place[axis]) * sign > 0
    }

    fn is_within_bound(&self, step: Move) -> bool {
        self.slack > 0 || !self.is_uphill(step)
    }

    fn slide(&mut self, step: Move) {
        let (axis, sign) = step.heading();
        let from = self.blank.wrapping_add_signed(self.size.offset(step));
        self.homes[self.blank] = self.homes[from];
        self.blank = from;
        self.blank_place[axis] += sign;
    }

    fn descend(&mut self, step: Move) {
        let uphill = self.is_uphill(step);
        self.slack -= u32::from(uphill);
        self.trail.push(Taken { step, uphill, untried: std::mem::take(&mut self.untried) });
        self.slide(step);
    }

    fn expand(&mut self, counts: &mut Counts) {
        let back = self.trail.last().map(|taken| taken.step.opposite());
        counts.expanded += 1;
        for step in Move::ALL {
            if Some(step) != back && self.is_legal(step) {
                counts.generated += 1;
                self.untried |= u8::from(self.is_within_bound(step)) << step as u8;
            }
        }
    }

    /// Goes from the root to the top of a subtree. False, part of the way there, if a move is illegal or past the bound.
    fn enter(&mut self, unit: &Unit) -> bool {
        for &step in &unit.0 {
            if !self.is_legal(step) || !self.is_within_bound(step) {
                return false;
            }
            self.descend(step);
        }
        true
    }

    /// Goes to the next node to be expanded. False if there is none.
    fn next_node(&mut self) -> bool {
        while self.untried == 0 {
            if let Some(taken) = self.trail.pop() {
                self.slide(taken.step.opposite());
                self.slack += u32::from(taken.uphill);
                self.untried = taken.untried;
                continue;
            }
            let Some(unit) = self.waiting.pop() else { return false };
            if self.enter(&unit) {
                return true;
            }
        }
        // Takes the lowest bit. The `& 3` spares a bounds check.
        let step = Move::ALL[self.untried.trailing_zeros() as usize & 3];
        self.untried &= self.untried - 1;
        self.descend(step);
        true
    }

    fn path(&self) -> Vec<Move> {
        self.trail.iter().map(|taken| taken.step).collect()
    }
}

impl Frontier for ManhattanFrontier {
    fn advance(&mut self, expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        for _ in 0..expansions {
            if !self.next_node() {
                return Slice::Exhausted;
            }
            if self.trail.len() == self.bound {
                return Slice::Found(self.path());
            }
            self.expand(counts);
        }
        Slice::Unfinished
    }

    fn units(&self) -> Vec<Unit> {
        let path = self.path();
        let mut units = self.waiting.clone();
        let untried_by_depth = self.trail.iter().map(|taken| taken.untried).chain([self.untried]);
        for (depth, untried) in untried_by_depth.enumerate() {
            for step in Move::ALL.into_iter().rev() {
                if untried & (1 << step as u8) != 0 {
                    units.push(Unit([&path[..depth], &[step]].concat()));
                }
            }
        }
        units
    }
}
