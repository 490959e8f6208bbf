//! Brings every tile of a large board near its home, with few wasted moves.
//!
//! A construction spends three moves or more on each step of a tile. But while most tiles are far from home, the blank
//! can take a way on which most moves help the tile that they slide. It crosses the board from side to side, within a
//! band of a few *lanes*. It never turns back, so no tile moves twice, and dynamic programming finds the crossing that
//! does most good. The band moves on a little after each crossing. One *traversal* takes it to the far side.

use std::ops::Range;

use super::instance::Instance;
use crate::puzzle::{Metric, Move, Size, extend_path};

const LANES: usize = 16;
/// The band moves on by this many lanes after each crossing.
const ADVANCE: usize = 2;
/// A traversal ends when this many lanes are off the board.
const OVERHANG: usize = 4;
/// Sweeping ends once it takes this many moves for each step that the tiles come nearer.
const MAX_MOVES_PER_STEP: f64 = 8.0;
/// So many traversals are judged together, since one alone may do little good in making ready for the next.
const TRAVERSALS_PER_TRIAL: usize = 4;
/// The axes take turns, unless the next has less than this share of the other's work left.
const MIN_AXIS_SHARE: f64 = 0.8;

/// What a step across the band must gain to be worth making, in average helpful moves. In the multi-tile metric,
/// several such steps make one move.
const SINGLE_TILE_SIDESTEP_COST: f64 = 0.9;
const MULTI_TILE_SIDESTEP_COST: f64 = 0.2;
/// In the multi-tile metric it is turns that cost: this much times the root of the shorter side, up to a limit.
const TURN_COST_FACTOR: f64 = 1.1;
const MAX_TURN_COST: f64 = 9.0;
/// No one move counts for more than this, so that sums of gains do not overflow.
const MAX_GAIN: f64 = 64.0;

/// On a side no longer than this, circulation does no harm. See [`Sweep::circulation_gains`].
const MAX_HARMLESS_SIDE: usize = 40;
/// Circulation is measured over strips of this many rows, so that single tiles average out.
const STRIP: usize = 32;
/// From one column to the next, the gain changes by this much for each unit of flow between them, up to a limit.
const GAIN_PER_FLOW: f64 = 0.003;
const MAX_GAIN_SLOPE: f64 = 0.1;

/// Gains are fixed-point, with this for an average helpful move, and shifted left to hold a lane in the low bits.
const UNIT: f64 = 256.0;
const LANE_MASK: i32 = 15;
const _: () = assert!(LANES == LANE_MASK as usize + 1);
const UNREACHED: i32 = -(1 << 28);

/// The rows and columns from a tile to its home.
type Displacement = [i16; 2];
/// In place of a wall's.
const WALL: Displacement = [i16::MIN; 2];
/// The gain of a step into a wall. It is below any sum of real gains, and a row of them does not overflow.
const BLOCKED: i32 = -(1 << 26);

/// What it gains to move a tile, by the bits of its displacement along that axis: for a move of the blank to a higher
/// line, and to a lower one.
type Gains = [[i32; 2]; 1 << u16::BITS];

/// What the crossings of one traversal are judged by.
struct Payoffs<'a> {
    /// For a step up or down the band.
    along: &'a Gains,
    /// For a step from lane to lane.
    across: &'a Gains,
    /// See [`Sweep::circulation_gains`].
    circulation: Vec<i32>,
    turn_cost: i32,
}

/// The board is turned so that crossings go up and down, and so the lanes lie side by side in memory.
struct Sweep {
    /// By cell.
    displacements: Vec<Displacement>,
    rows: usize,
    columns: usize,
    /// Its row and its column.
    blank: [usize; 2],
    is_transposed: bool,
    has_walls: bool,
    moves: Vec<Move>,
    /// For each row of a crossing and each lane that the blank may leave it by, the lane that it came in by.
    entries: Vec<[u8; LANES]>,
}

/// Sweeps until the mean tile is within `near` steps of home, or sweeping gains little. Returns the moves and the board
/// after them. `go_on` is asked after each traversal, with the number of moves so far.
pub(super) fn sweep<E>(
    instance: &Instance,
    metric: Metric,
    near: f64,
    go_on: impl Fn(usize) -> Result<(), E>,
) -> Result<(Vec<Move>, Instance), E> {
    let size = instance.size;
    if size.width().max(size.height()) > i16::MAX as usize {
        return Ok((Vec::new(), instance.clone()));
    }
    let mut sweep = Sweep::new(instance);
    let mut gains = vec![[0; 2]; 2 << u16::BITS];
    let ([along, across], _) = gains.as_chunks_mut() else { unreachable!("there is room for two tables") };
    let mut manhattan_before_trial = f64::MAX;
    let mut moves_before_trial = 0;
    for traversal in 0.. {
        let [down, right] = sweep.mean_distances();
        if traversal % TRAVERSALS_PER_TRIAL == 0 {
            let manhattan = (down + right) * size.cells() as f64;
            let trial = &sweep.moves[moves_before_trial.min(sweep.moves.len())..];
            if (manhattan_before_trial - manhattan) * MAX_MOVES_PER_STEP <= metric.length(trial) as f64 {
                break;
            }
            manhattan_before_trial = manhattan;
            moves_before_trial = sweep.moves.len();
        }
        if down + right <= near {
            break;
        }
        if right > MIN_AXIS_SHARE * down {
            sweep.transpose();
            sweep.traverse([right, down], metric, along, across);
        } else {
            sweep.traverse([down, right], metric, along, across);
        }
        go_on(sweep.moves.len())?;
    }
    Ok(sweep.into_parts(size, instance.blank_home()))
}

fn scaled(gain: f64) -> i32 {
    (gain * UNIT) as i32 * (LANE_MASK + 1)
}

/// The farther a tile has to go the more it counts, since tiles that are left behind cost most in the end.
fn fill(gains: &mut Gains, side: usize, mean: f64, step_cost: f64) {
    let gain = |steps: i16| {
        let worth = (f64::from(steps) - 0.5) / mean.max(0.5);
        scaled((worth - step_cost).clamp(-MAX_GAIN, MAX_GAIN))
    };
    let side = (side as u16).cast_signed();
    for steps in -side..side {
        gains[usize::from(steps.cast_unsigned())] = [gain(-steps), gain(steps)];
    }
    gains[usize::from(WALL[0].cast_unsigned())] = [BLOCKED; 2];
}

/// One row of a crossing. Before, `best` has the most that can be gained by the time the blank comes in by each lane,
/// but for what `entering` adds. After, it has the same for leaving by each. Returns the lanes to come in by.
#[inline(always)]
#[allow(clippy::inline_always, reason = "the loops are then unrolled for a band of full width")]
fn cross_row(
    best: &mut [i32; LANES],
    row: &[Displacement],
    entering: impl Fn(i16) -> i32,
    across: &Gains,
    turn_cost: i32,
) -> [u8; LANES] {
    // By lane: the most that is gained by arriving from the left, and what a step in from the right gains.
    let mut from_left = [0; LANES];
    let mut leftward_gains = [0; LANES];
    let mut so_far = UNREACHED;
    for (lane, &[down, right]) in row.iter().enumerate() {
        let [rightward_gain, leftward_gain] = across[usize::from(right.cast_unsigned())];
        best[lane] = (best[lane] + entering(down)) & !LANE_MASK | i32::from(lane as u8);
        from_left[lane] = so_far + rightward_gain;
        leftward_gains[lane] = leftward_gain;
        so_far = from_left[lane].max(best[lane]);
    }
    let mut entries = [0; LANES];
    let mut so_far = UNREACHED;
    for lane in (0..row.len()).rev() {
        let from_right = so_far + leftward_gains[lane];
        so_far = from_right.max(best[lane]);
        best[lane] = best[lane].max(from_right.max(from_left[lane]) - turn_cost);
        entries[lane] = (best[lane] & LANE_MASK) as u8;
    }
    entries
}

/// Returns the best of the gains. The lanes that are as far behind as a wall would put them are kept just that far.
fn rule_out_walls(best: &mut [i32; LANES]) -> i32 {
    let most = best.iter().copied().max().unwrap_or(0);
    for gain in best.iter_mut().filter(|gain| **gain < most + BLOCKED / 2) {
        *gain = most + UNREACHED;
    }
    most
}

impl Sweep {
    fn new(instance: &Instance) -> Self {
        let size = instance.size;
        let displacement = |(cell, &home): (usize, &u32)| {
            if instance.is_wall(cell) { WALL } else { size.way(cell, home as usize).map(|steps| steps as i16) }
        };
        Self {
            displacements: instance.homes.iter().enumerate().map(displacement).collect(),
            rows: size.height(),
            columns: size.width(),
            blank: size.row_and_column(instance.blank).into(),
            is_transposed: false,
            has_walls: instance.walls > 0,
            moves: Vec::new(),
            entries: Vec::new(),
        }
    }

    fn into_parts(mut self, size: Size, blank_home: usize) -> (Vec<Move>, Instance) {
        if self.is_transposed {
            self.transpose();
        }
        let blank = self.blank_cell();
        let with_home = |(cell, &[down, right]): (usize, &Displacement)| {
            let offset = isize::from(down) * size.width().cast_signed() + isize::from(right);
            (cell, if cell == blank { blank_home } else { cell.wrapping_add_signed(offset) })
        };
        let tiles = self.displacements.iter().enumerate().filter(|&(_, &way)| way != WALL).map(with_home);
        let instance = Instance::with_walls(size, tiles, blank);
        (self.moves, instance)
    }

    fn blank_cell(&self) -> usize {
        self.blank[0] * self.columns + self.blank[1]
    }

    /// How many rows and how many columns the mean tile is from home.
    fn mean_distances(&mut self) -> [f64; 2] {
        let blank = self.blank_cell();
        self.displacements[blank] = [0; 2];
        let mut sums = [0; 2];
        let mut tiles = 0_u32;
        for [down, right] in self.displacements.iter().filter(|&&way| way != WALL) {
            tiles += 1;
            sums[0] += u64::from(down.unsigned_abs());
            sums[1] += u64::from(right.unsigned_abs());
        }
        sums.map(|sum| sum as f64 / f64::from(tiles))
    }

    fn transpose(&mut self) {
        let mut transposed = Vec::with_capacity(self.displacements.len());
        for column in 0..self.columns {
            let tiles = self.displacements[column..].iter().step_by(self.columns);
            transposed.extend(tiles.map(|&[down, right]| [right, down]));
        }
        self.displacements = transposed;
        self.is_transposed = !self.is_transposed;
        std::mem::swap(&mut self.rows, &mut self.columns);
        self.blank.reverse();
    }

    /// For each `STRIP` of rows and each column, what a step up gains by lessening the board's circulation: the drift
    /// of all tiles around some centre. A slow one adds little to any tile's way. But once lines are finished, all of
    /// its flow has to go along the edge of what is left, and carries the tiles there far from home.
    fn circulation_gains(&self) -> Vec<i32> {
        let rate = if self.rows.min(self.columns) > MAX_HARMLESS_SIDE { GAIN_PER_FLOW } else { 0.0 };
        let mut gains = Vec::new();
        for strip in self.displacements.chunks(STRIP * self.columns) {
            let mut downward = vec![0; self.columns];
            for row in strip.chunks(self.columns) {
                for (sum, &[down, _]) in downward.iter_mut().zip(row) {
                    *sum += if down == WALL[0] { 0 } else { i32::from(down) };
                }
            }
            let mean = downward.iter().map(|&sum| f64::from(sum)).sum::<f64>() / self.columns as f64;
            let mut flow = 0.0;
            let mut gain = 0.0;
            for sum in downward {
                gains.push(scaled(gain));
                flow += (f64::from(sum) - mean) / STRIP as f64;
                gain -= (rate * flow).clamp(-MAX_GAIN_SLOPE, MAX_GAIN_SLOPE);
            }
        }
        gains
    }

    /// Takes the band from the blank to the farther side. `along` and `across` are only room to work in.
    fn traverse(&mut self, [mean_down, mean_right]: [f64; 2], metric: Metric, along: &mut Gains, across: &mut Gains) {
        let columns = self.columns;
        let sidestep_cost = match metric {
            Metric::SingleTile => SINGLE_TILE_SIDESTEP_COST,
            Metric::MultiTile => MULTI_TILE_SIDESTEP_COST,
        };
        let turn_cost = match metric {
            Metric::SingleTile => 0.0,
            Metric::MultiTile => (TURN_COST_FACTOR * (self.rows.min(columns) as f64).sqrt()).min(MAX_TURN_COST),
        };
        fill(along, self.rows, mean_down, 0.0);
        fill(across, columns, mean_right.max(MIN_AXIS_SHARE * mean_down), sidestep_cost);
        let payoffs = Payoffs { along, across, circulation: self.circulation_gains(), turn_cost: scaled(turn_cost) };

        // The band's front is counted from the side that it moves away from.
        let is_rightward = 2 * self.blank[1] < columns;
        let behind_blank = if is_rightward { self.blank[1] } else { columns - 1 - self.blank[1] };
        let first_front = behind_blank + LANES - OVERHANG;
        let last_front = (columns + OVERHANG).max(first_front + ADVANCE);
        for front in (first_front..=last_front).step_by(ADVANCE) {
            let band = front.saturating_sub(LANES)..front.min(columns);
            let band = if is_rightward { band } else { columns - band.end..columns - band.start };
            self.cross(band, &payoffs);
        }
    }

    /// Takes the blank to the farther end of a `band` of columns.
    fn cross(&mut self, band: Range<usize>, payoffs: &Payoffs) {
        let &Payoffs { along, across, turn_cost, .. } = payoffs;
        let band = self.enter(band);
        let first_row = self.blank[0];
        let is_upward = 2 * first_row >= self.rows;
        let row_count = if is_upward { first_row + 1 } else { self.rows - first_row };
        let tiles_of = |row: usize| &self.displacements[row * self.columns + band.start..][..band.len()];

        let mut best = [UNREACHED; LANES];
        best[self.blank[1] - band.start] = 0;
        self.entries.clear();
        self.entries.push(cross_row(&mut best, tiles_of(first_row), |_| 0, across, turn_cost));
        for nth in 1..row_count {
            let best_before = best;
            let row = if is_upward { first_row - nth } else { first_row + nth };
            let circulation = &payoffs.circulation[row / STRIP * self.columns + band.start..][..band.len()];
            // Only the differences matter, and the sums would overflow.
            let base = if self.has_walls { rule_out_walls(&mut best) } else { best[0] };
            for (best, &gain) in best.iter_mut().zip(circulation) {
                *best += if is_upward { gain } else { -gain } - base;
            }
            let entering = |down: i16| along[usize::from(down.cast_unsigned())][usize::from(is_upward)];
            let tiles = tiles_of(row);
            // The arms do the same, but the first is compiled for a known length.
            self.entries.push(match tiles.first_chunk::<LANES>() {
                Some(tiles) => cross_row(&mut best, tiles, entering, across, turn_cost),
                None => cross_row(&mut best, tiles, entering, across, turn_cost),
            });
            if self.has_walls && best[..band.len()].iter().all(|&gain| gain < BLOCKED / 2) {
                // Walls shut the band off, so the crossing ends here.
                self.entries.pop();
                best = best_before;
                break;
            }
        }

        // Going back from the end, each row's first entry becomes the lane that the best crossing leaves it by.
        let mut lane = (0..band.len()).max_by_key(|&lane| best[lane]).unwrap_or(0);
        for entries in self.entries.iter_mut().rev() {
            let came_by = entries[lane];
            entries[0] = lane as u8;
            lane = came_by.into();
        }
        for nth in 0..self.entries.len() {
            if nth > 0 {
                self.slide(0, !is_upward);
            }
            self.walk_to(band.start + usize::from(self.entries[nth][0]));
        }
    }

    /// Takes the blank sideways into the band. If a wall stops it, the band comes to the blank instead.
    fn enter(&mut self, band: Range<usize>) -> Range<usize> {
        while !band.contains(&self.blank[1]) {
            let is_rising = self.blank[1] < band.start;
            let next = if is_rising { self.blank_cell() + 1 } else { self.blank_cell() - 1 };
            if self.displacements[next] == WALL {
                let start = if is_rising { self.blank[1] } else { self.blank[1] + 1 - band.len() };
                return start..start + band.len();
            }
            self.slide(1, is_rising);
        }
        band
    }

    #[inline]
    fn walk_to(&mut self, column: usize) {
        let is_rising = self.blank[1] < column;
        for _ in 0..self.blank[1].abs_diff(column) {
            self.slide(1, is_rising);
        }
    }

    /// Takes the blank to the next row (axis 0) or column (axis 1), that with the higher number if `is_rising`.
    #[inline]
    fn slide(&mut self, axis: usize, is_rising: bool) {
        let to = self.blank_cell();
        let sign = if is_rising { 1 } else { -1 };
        self.blank[axis] = self.blank[axis].wrapping_add_signed(isize::from(sign));
        let mut displacement = self.displacements[self.blank_cell()];
        displacement[axis] += sign;
        self.displacements[to] = displacement;
        let steps = [[Move::Up, Move::Down], [Move::Left, Move::Right]][axis ^ usize::from(self.is_transposed)];
        extend_path(&mut self.moves, [steps[usize::from(is_rising)]]);
    }
}
