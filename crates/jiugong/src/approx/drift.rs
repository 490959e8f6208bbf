//! For boards too large for the beam: brings every tile near its home, with few wasted moves.
//!
//! A construction spends three moves or more on each step of a tile. But while most tiles are far from home,
//! the blank can wander so that most moves help the tile that they slide. It looks a few moves ahead, for
//! the walk that takes most off the sum of the tiles' squared distances. Two things would trap it:
//!
//! - Tiles near an edge mostly want to leave it, so the blank gains by walking outwards. The *ground* is
//!   what it gains on average by going to each cell, and does not count.
//! - It sorts its surroundings, and then no short walk gains. So cells *wear*, and cost more to step on again.

use super::instance::Instance;
use crate::puzzle::Move;

/// Gains are in these parts of a step, so that wear can be a fraction of one.
const UNIT: i32 = 64;
const WALL: i32 = i32::MAX;

/// On a longer side, gains could overflow.
const MAX_SIDE: usize = 4096;
/// What the construction spends on each step that is left to it.
const CONSTRUCTION_RATE: usize = 6;
/// The walk ends after this many surveys without progress.
const PATIENCE: usize = 16;
/// The clock is looked at after this many expansions.
pub(super) const STRIDE: u64 = 1 << 15;

/// How a walk is made.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    /// Moves looked ahead, of which the first half is made. From 2 to 16.
    pub(super) depth: u32,
    /// What a visit adds to a cell's wear, as a share of what a move can gain.
    pub(super) tread: f64,
}

impl Manner {
    /// About how many expansions a walk takes.
    pub(super) fn cost(self, manhattan: usize) -> f64 {
        1.9 * manhattan as f64 * 3_f64.powf(f64::from(self.depth)) / 2.0 / f64::from(self.depth.div_ceil(2))
    }
}

/// The walk, as far as it paid, and its expansions. It ends early once `go_on`, given those, says no.
pub(super) fn walk(instance: &Instance, manner: Manner, go_on: impl Fn(u64) -> bool) -> (Vec<Move>, u64) {
    // With most tiles home, wandering only does harm.
    if instance.manhattan() < instance.size.cells()
        || instance.size.is_line()
        || instance.size.width().max(instance.size.height()) > MAX_SIDE
    {
        return (Vec::new(), 0);
    }
    let (mut drift, span) = (Drift::new(instance), instance.size.cells().div_ceil(4));
    let outlook = |drift: &Drift| (drift.moves.len() + CONSTRUCTION_RATE * drift.manhattan, drift.moves.len());
    let (mut best, mut surveyed, mut checked) = (outlook(&drift), 0, 0);
    while drift.moves.len() < best.1 + PATIENCE * span {
        if drift.moves.len() >= surveyed {
            drift.survey(manner.tread);
            surveyed += span;
        }
        drift.advance(manner.depth, manner.depth.div_ceil(2));
        best = best.min(outlook(&drift));
        if drift.expanded >= checked {
            checked = drift.expanded + STRIDE;
            if !go_on(drift.expanded) {
                break;
            }
        }
    }
    drift.moves.truncate(best.1);
    (drift.moves, drift.expanded)
}

#[derive(Clone, Copy)]
struct Cell {
    /// The rows and columns from its tile to that tile's home.
    way: [i32; 2],
    wear: i32,
    ground: i32,
}

struct Drift {
    /// With a wall around the board, which the end of one row shares with the start of the next.
    cells: Vec<Cell>,
    stride: usize,
    blank: usize,
    /// What one visit adds to a cell's wear.
    tread: i32,
    moves: Vec<Move>,
    manhattan: usize,
    expanded: u64,
}

impl Drift {
    fn new(instance: &Instance) -> Self {
        let (size, stride) = (instance.size, instance.size.width() + 1);
        let walled = |cell: usize| cell + cell / size.width() + stride;
        let mut cells = vec![Cell { way: [0; 2], wear: WALL, ground: 0 }; (size.height() + 2) * stride];
        for (cell, &home) in instance.homes.iter().enumerate() {
            cells[walled(cell)] = Cell { way: size.way(cell, home as usize), wear: 0, ground: 0 };
        }
        Self {
            cells,
            stride,
            blank: walled(instance.blank),
            tread: 0,
            moves: Vec::new(),
            manhattan: instance.manhattan(),
            expanded: 0,
        }
    }

    /// Measures the ground afresh, and lets the wear heal a little.
    fn survey(&mut self, tread: f64) {
        let lines = [self.cells.len() / self.stride, self.stride];
        let tiles = [lines[1] - 1, lines[0] - 2];
        // The larger the board, the longer the blank must keep away from where it has been.
        let heal = (2 + (tiles[0] + tiles[1]) as u32 * 3 / 10).cast_signed();
        let mut sums = lines.map(|lines| vec![0_i64; lines]);
        for (index, cell) in self.cells.iter().enumerate().filter(|(_, cell)| cell.wear != WALL) {
            sums[0][index / self.stride] += i64::from(cell.way[0]);
            sums[1][index % self.stride] += i64::from(cell.way[1]);
        }
        let heights = [0, 1].map(|axis| {
            let (mut height, mut before) = (0.0, 0);
            let climb = |&sum: &i64| {
                height -= (sum + std::mem::replace(&mut before, sum)) as f64 / (2 * tiles[axis]) as f64;
                (height * f64::from(UNIT)) as i64 as i32
            };
            sums[axis].iter().map(climb).collect::<Vec<_>>()
        });
        for (index, cell) in self.cells.iter_mut().enumerate().filter(|(_, cell)| cell.wear != WALL) {
            cell.ground = heights[0][index / self.stride].wrapping_add(heights[1][index % self.stride]);
            cell.wear -= cell.wear / heal;
        }
        self.tread = (tread * f64::from(UNIT) * self.manhattan as f64 / (2 * tiles[0] * tiles[1]) as f64) as i32 + 1;
    }

    fn beside(&self, cell: usize, step: usize) -> usize {
        [cell + self.stride, cell - 1, cell + 1, cell - self.stride][step]
    }

    /// The best walk of `depth` moves from `blank` that does not begin with `back`: its gain, and two bits a move.
    fn best_walk(&mut self, blank: usize, back: usize, depth: u32) -> (i32, u32) {
        let (mut best, here) = ((i32::MIN, 0), self.cells[blank]);
        self.expanded += 1;
        for (step, (axis, sign)) in Move::ALL.map(Move::heading).into_iter().enumerate() {
            let from = self.beside(blank, step);
            let there = self.cells[from];
            if step == back || there.wear == WALL {
                continue;
            }
            let mut walk =
                (-UNIT * there.way[axis] * sign - there.wear - there.ground.wrapping_sub(here.ground), step as u32);
            if depth > 1 {
                self.cells[blank].way = there.way;
                self.cells[blank].way[axis] += sign;
                self.cells[from].wear += self.tread;
                let rest = self.best_walk(from, 3 - step, depth - 1);
                self.cells[from] = there;
                walk = (walk.0 + rest.0, walk.1 | rest.1 << 2);
            }
            best = if walk.0 > best.0 { walk } else { best };
        }
        best
    }

    /// Looks `depth` moves ahead, and makes the first `made`.
    fn advance(&mut self, depth: u32, made: u32) {
        let back = self.moves.last().map_or(4, |last| last.opposite() as usize);
        let (_, walk) = self.best_walk(self.blank, back, depth);
        for step in (0..made).map(|nth| (walk >> (2 * nth) & 3) as usize) {
            let (from, (axis, sign)) = (self.beside(self.blank, step), Move::ALL[step].heading());
            let mut way = self.cells[from].way;
            self.manhattan = self.manhattan.wrapping_add_signed(if way[axis] * sign < 0 { -1 } else { 1 });
            way[axis] += sign;
            self.cells[self.blank].way = way;
            self.cells[from].wear += self.tread;
            self.blank = from;
            self.moves.push(Move::ALL[step]);
        }
    }
}
