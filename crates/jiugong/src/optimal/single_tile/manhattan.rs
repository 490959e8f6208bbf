//! Passes that need no tables: the Manhattan distance, on a board of any size.

use std::sync::Arc;

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::puzzle::{Board, Move, Size};

/// A row and a column.
type Place = [i32; 2];

#[derive(Clone)]
pub(crate) struct Manhattan {
    size: Size,
    /// The home of each cell's tile.
    homes: Arc<[Place]>,
    blank: usize,
    estimate: u32,
}

impl Manhattan {
    pub(crate) fn new(start: &Board, goal: &Board) -> Self {
        let (size, homes, blank) = (start.size(), start.homes_in(goal), start.blank());
        let tiles = homes.iter().enumerate().filter(|&(cell, _)| cell != blank);
        let distance: usize = tiles.map(|(cell, &home)| size.distance(cell, home as usize)).sum();
        // Only a board far too large to search passes this; the cap keeps the parity and leaves room to count on.
        let estimate = distance.min((1 << 31) + distance % 2) as u32;
        Self { size, homes: homes.iter().map(|&home| size.place(home as usize)).collect(), blank, estimate }
    }
}

impl Searcher for Manhattan {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn open(&self, bound: u32, _reserve: u32, units: &[Unit]) -> Box<dyn Frontier> {
        let slack = bound.checked_sub(self.estimate).map(|spare| spare / 2);
        Box::new(ManhattanFrontier {
            size: self.size,
            corner: self.size.place(self.size.cells() - 1),
            homes: self.homes.to_vec(),
            blank: self.blank,
            at: self.size.place(self.blank),
            bound: bound as usize,
            slack: slack.unwrap_or(0),
            trail: Vec::new(),
            untried: 0,
            waiting: if slack.is_some() { units.to_vec() } else { Vec::new() },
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
    corner: Place,
    homes: Vec<Place>,
    blank: usize,
    at: Place,
    bound: usize,
    /// How many more moves may go uphill.
    slack: u32,
    trail: Vec<Taken>,
    /// The current node's children that are still to be searched.
    untried: u8,
    waiting: Vec<Unit>,
}

impl ManhattanFrontier {
    fn is_legal(&self, step: Move) -> bool {
        let (axis, way) = step.heading();
        (0..=self.corner[axis]).contains(&(self.at[axis] + way))
    }

    /// Whether a legal move takes its tile farther from home.
    fn is_uphill(&self, step: Move) -> bool {
        let (axis, way) = step.heading();
        let home = self.homes[self.blank.wrapping_add_signed(self.size.offset(step))];
        (home[axis] - self.at[axis]) * way > 0
    }

    fn slide(&mut self, step: Move) {
        let (axis, way) = step.heading();
        let from = self.blank.wrapping_add_signed(self.size.offset(step));
        self.homes[self.blank] = self.homes[from];
        self.blank = from;
        self.at[axis] += way;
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
                self.untried |= u8::from(self.slack > 0 || !self.is_uphill(step)) << step as u8;
            }
        }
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
            let Some(Unit(moves)) = self.waiting.pop() else { return false };
            let entered = moves.into_iter().all(|step| {
                let allowed = self.is_legal(step) && (self.slack > 0 || !self.is_uphill(step));
                allowed.then(|| self.descend(step)).is_some()
            });
            if entered {
                return true;
            }
        }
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
        let (path, mut units) = (self.path(), self.waiting.clone());
        for (depth, untried) in self.trail.iter().map(|taken| taken.untried).chain([self.untried]).enumerate() {
            let steps = Move::ALL.into_iter().rev().filter(|&step| untried >> step as u8 & 1 != 0);
            units.extend(steps.map(|step| Unit([&path[..depth], &[step]].concat())));
        }
        units
    }
}
