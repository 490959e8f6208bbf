//! IDA* on a board of any size, without tables.
//!
//! A slide takes at most a line's length off the tiles' steps along its axis, and the axes alternate.

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::puzzle::{Board, Move, Size};

#[derive(Clone)]
pub(crate) struct Plain {
    size: Size,
    /// The rows and columns from each cell's tile to its home.
    ways: Vec<[i32; 2]>,
    blank: usize,
    /// By axis: the steps that all tiles are from home.
    steps: [usize; 2],
    /// By axis: the most that any one tile is. It gains one step a slide at best.
    farthest: [usize; 2],
}

impl Plain {
    pub(crate) fn new(start: &Board, goal: &Board) -> Self {
        let (size, blank) = (start.size(), start.blank());
        let way = |(cell, home): (usize, u32)| if cell == blank { [0; 2] } else { size.way(cell, home as usize) };
        let ways: Vec<_> = start.homes_in(goal).into_iter().enumerate().map(way).collect();
        let along = |axis: usize| ways.iter().map(move |way| way[axis].unsigned_abs() as usize);
        let (steps, farthest) =
            ([0, 1].map(|axis| along(axis).sum()), [0, 1].map(|axis| along(axis).max().unwrap_or(0)));
        Self { size, ways, blank, steps, farthest }
    }

    /// The fewest slides that are left if the next is along `axis`, and each axis needs at least `known`.
    fn needed(&self, axis: usize, known: [usize; 2]) -> usize {
        let longest = [self.size.height() - 1, self.size.width() - 1];
        let slides = |axis: usize| self.steps[axis].div_ceil(longest[axis].max(1)).max(known[axis]);
        (2 * slides(axis)).saturating_sub(1).max(2 * slides(1 - axis))
    }

    /// False at the edge.
    fn step(&mut self, step: Move) -> bool {
        let Some(from) = self.size.neighbour(self.blank, step) else { return false };
        let ((axis, sign), mut way) = (step.heading(), self.ways[from]);
        self.steps[axis] = if way[axis] * sign < 0 { self.steps[axis] - 1 } else { self.steps[axis] + 1 };
        way[axis] += sign;
        (self.ways[self.blank], self.blank) = (way, from);
        true
    }
}

impl Searcher for Plain {
    fn estimate(&self) -> u32 {
        self.needed(0, self.farthest).min(self.needed(1, self.farthest)) as u32
    }

    fn open(&self, bound: u32, _reserve: u32, _units: &[Unit]) -> Box<dyn Frontier> {
        Box::new(PlainFrontier { board: self.clone(), length: bound as usize, slides: vec![(Move::Down, 0)] })
    }
}

struct PlainFrontier {
    board: Plain,
    length: usize,
    /// Each slide's direction and tiles so far. The last is the one to be lengthened next.
    slides: Vec<(Move, usize)>,
}

impl PlainFrontier {
    /// Takes back the last slide, and turns to the next direction at its depth, if there is one.
    fn turn(&mut self) {
        let Some((step, tiles)) = self.slides.pop() else { return };
        (0..tiles).for_each(|_| _ = self.board.step(step.opposite()));
        let before = self.slides.last().map(|(step, _)| step.heading().0);
        let mut later = Move::ALL.into_iter().filter(|&next| next > step && Some(next.heading().0) != before);
        self.slides.extend(later.next().map(|next| (next, 0)));
    }
}

impl Frontier for PlainFrontier {
    fn advance(&mut self, mut expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        while expansions > 0 {
            let depth = self.slides.len();
            let Some((step, tiles)) = self.slides.last_mut() else { return Slice::Exhausted };
            if !self.board.step(*step) {
                self.turn();
                continue;
            }
            *tiles += 1;
            counts.generated += 1;
            let next = if step.heading().0 == 0 { Move::Left } else { Move::Down };
            if depth + self.board.needed(next.heading().0, [0; 2]) > self.length {
                continue;
            }
            if depth == self.length {
                return Slice::Found(
                    self.slides.iter().flat_map(|&(step, tiles)| std::iter::repeat_n(step, tiles)).collect(),
                );
            }
            self.slides.push((next, 0));
            (counts.expanded, expansions) = (counts.expanded + 1, expansions - 1);
        }
        Slice::Unfinished
    }
}
