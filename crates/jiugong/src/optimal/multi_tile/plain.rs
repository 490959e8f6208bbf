//! IDA* on a board of any size, without tables.
//!
//! The estimate counts the steps that the tiles are from home along each axis. A slide moves fewer tiles than its line
//! has cells, so 7 steps across a board 4 wide take at least 3 slides across. As the axes alternate, that is 5 in all.

use crate::limits::Counts;
use crate::optimal::frontier::{Frontier, Searcher, Slice, Unit};
use crate::puzzle::{Board, Move, Size};

/// Axis 0 is down the board, and axis 1 across it.
fn axis_of(step: Move) -> usize {
    step.heading().0
}

/// A board that a pass changes in place.
#[derive(Clone)]
pub(crate) struct PlainSearcher {
    size: Size,
    /// The rows and columns from each cell's tile to its home.
    ways: Vec<[i32; 2]>,
    blank: usize,
    /// By axis: the steps that all tiles together are from home.
    steps: [usize; 2],
    /// By axis: the most steps that any one tile of the start is from home. A slide takes it one step at best.
    farthest: [usize; 2],
}

impl PlainSearcher {
    pub(crate) fn new(start: &Board, goal: &Board) -> Self {
        let size = start.size();
        let blank = start.blank();
        let mut ways = Vec::with_capacity(size.cells());
        let mut steps = [0; 2];
        let mut farthest = [0; 2];
        for (cell, home) in start.homes_in(goal).into_iter().enumerate() {
            let way = if cell == blank { [0; 2] } else { size.way(cell, home as usize) };
            for axis in 0..2 {
                let distance = way[axis].unsigned_abs() as usize;
                steps[axis] += distance;
                farthest[axis] = farthest[axis].max(distance);
            }
            ways.push(way);
        }
        Self { size, ways, blank, steps, farthest }
    }

    /// The fewest slides that are left if the next is along `next_axis`, and each axis needs `at_least` so many.
    fn slides_needed(&self, next_axis: usize, at_least: [usize; 2]) -> usize {
        let longest_slide = [self.size.height() - 1, self.size.width() - 1];
        let along = |axis: usize| self.steps[axis].div_ceil(longest_slide[axis].max(1)).max(at_least[axis]);
        // The next axis has the first, third and fifth slides, and the other axis those between.
        (2 * along(next_axis)).saturating_sub(1).max(2 * along(1 - next_axis))
    }

    /// Moves one tile. False at the edge.
    fn step(&mut self, step: Move) -> bool {
        let Some(from) = self.size.neighbour(self.blank, step) else { return false };
        let (axis, sign) = step.heading();
        let mut way = self.ways[from];
        if way[axis] * sign < 0 {
            self.steps[axis] -= 1;
        } else {
            self.steps[axis] += 1;
        }
        way[axis] += sign;
        self.ways[self.blank] = way;
        self.blank = from;
        true
    }
}

impl Searcher for PlainSearcher {
    fn estimate(&self) -> u32 {
        self.slides_needed(0, self.farthest).min(self.slides_needed(1, self.farthest)) as u32
    }

    fn open(&self, bound: u32, _reserve: u32, _units: &[Unit]) -> Box<dyn Frontier> {
        let first = Run { step: Move::Down, tiles: 0 };
        Box::new(PlainFrontier { board: self.clone(), bound: bound as usize, path: vec![first] })
    }
}

/// A slide, as a run of equal steps.
#[derive(Clone, Copy)]
struct Run {
    step: Move,
    tiles: usize,
}

struct PlainFrontier {
    board: PlainSearcher,
    bound: usize,
    /// The last slide is the one to be lengthened next.
    path: Vec<Run>,
}

impl PlainFrontier {
    /// Takes back the last slide, and turns to the next direction at its depth, if there is one.
    fn backtrack(&mut self) {
        let Some(last) = self.path.pop() else { return };
        for _ in 0..last.tiles {
            self.board.step(last.step.opposite());
        }
        let axis_before = self.path.last().map(|run| axis_of(run.step));
        let next = Move::ALL.into_iter().find(|&step| step > last.step && Some(axis_of(step)) != axis_before);
        if let Some(step) = next {
            self.path.push(Run { step, tiles: 0 });
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.path.iter().flat_map(|run| std::iter::repeat_n(run.step, run.tiles)).collect()
    }
}

impl Frontier for PlainFrontier {
    fn advance(&mut self, mut expansions: u64, _threads: usize, counts: &mut Counts) -> Slice {
        while expansions > 0 {
            let depth = self.path.len();
            let Some(last) = self.path.last_mut() else { return Slice::Exhausted };
            if !self.board.step(last.step) {
                self.backtrack();
                continue;
            }
            last.tiles += 1;
            counts.generated += 1;
            // The first direction of the other axis.
            let next = if axis_of(last.step) == 0 { Move::Left } else { Move::Down };
            if depth + self.board.slides_needed(axis_of(next), [0; 2]) > self.bound {
                continue;
            }
            if depth == self.bound {
                return Slice::Found(self.moves());
            }
            self.path.push(Run { step: next, tiles: 0 });
            counts.expanded += 1;
            expansions -= 1;
        }
        Slice::Unfinished
    }
}
