//! Brings every tile of a large board near its home, with few wasted moves.
//!
//! A construction spends three moves or more on each step of a tile. But while most tiles are far from home, the blank
//! can take a way on which most moves help the tile that they slide. It crosses the board from side to side, within a
//! band of a few *lanes*. It never turns back, so no tile moves twice, and dynamic programming finds the crossing that
//! does most good. The band moves on a little after each crossing, until the *pass* has reached the far side.

use super::instance::Instance;
use crate::puzzle::{Metric, Move, Size, extend_path};

const LANES: usize = 16;
/// The band moves on by this many lanes after each crossing, until `OVERHANG` of them are off the board.
const ADVANCE: usize = 2;
const OVERHANG: usize = 4;
/// Sweeping ends once it takes this many moves for each step that the tiles come nearer. One pass alone may do little
/// good, in making ready for the next, so `TRIAL` passes are judged together.
const MAX_MOVES_PER_STEP: f64 = 8.0;
const TRIAL: usize = 4;
/// See [`Sweep::unwinding`]. On a side no longer than this, a swirl does no harm.
const NO_SWIRL: usize = 40;
const STRIP: usize = 32;
const SWIRL_GAIN: f64 = 0.003;
/// Gains are fixed-point, with this for an average helpful move, and shifted left to hold a lane in the low bits.
const UNIT: f64 = 256.0;
const LANE_MASK: i32 = 15;
const _: () = assert!(LANES == LANE_MASK as usize + 1);
const UNREACHED: i32 = -(1 << 28);

/// The rows and columns from a tile to its home.
type Way = [i16; 2];

/// The board is turned so that crossings go up and down, and so the lanes lie side by side in memory.
struct Sweep {
    ways: Vec<Way>,
    /// Rows and columns.
    sides: [usize; 2],
    blank: [usize; 2],
    is_transposed: bool,
    moves: Vec<Move>,
    /// For each row of a crossing and each lane that the blank may leave it by, the lane that it came in by.
    entries: Vec<[u8; LANES]>,
}

/// Sweeps until the mean tile is within `near` steps of home, or sweeping gains little. Returns the moves and the board
/// after them. `go_on` is asked after each pass, with the number of moves so far.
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
    let (mut sweep, mut before, mut passes) = (Sweep::new(instance), (f64::MAX, 0), 0);
    let mut gains = vec![[0; 2]; 2 << u16::BITS];
    let ([along, across], _) = gains.as_chunks_mut() else { unreachable!("there is room for two tables") };
    loop {
        let means = sweep.means();
        let left = (means[0] + means[1]) * size.cells() as f64;
        if passes % TRIAL == 0 {
            if (before.0 - left) * MAX_MOVES_PER_STEP
                <= metric.length(&sweep.moves[before.1.min(sweep.moves.len())..]) as f64
            {
                break;
            }
            before = (left, sweep.moves.len());
        }
        if means[0] + means[1] <= near {
            break;
        }
        // The axes take turns, unless one has much more to do.
        if means[1] > 0.8 * means[0] {
            sweep.transpose();
            sweep.pass([means[1], means[0]], metric, along, across);
        } else {
            sweep.pass(means, metric, along, across);
        }
        passes += 1;
        go_on(sweep.moves.len())?;
    }
    Ok(sweep.into_parts(size, instance.blank_home()))
}

fn scaled(gain: f64) -> i32 {
    (gain * UNIT) as i32 * (LANE_MASK + 1)
}

/// What it gains to move a tile, by the bits of its way home along that axis: for a move of the blank to a higher line,
/// and to a lower one.
type Gains = [[i32; 2]; 1 << u16::BITS];

/// The farther a tile has to go the more it counts, since tiles that are left behind cost most in the end.
fn fill(gains: &mut Gains, side: usize, mean: f64, toll: f64) {
    let gain = |steps: i16| scaled(((f64::from(steps) - 0.5) / mean.max(0.5) - toll).clamp(-64.0, 64.0));
    let side = (side as u16).cast_signed();
    (-side..side).for_each(|way| gains[usize::from(way.cast_unsigned())] = [gain(-way), gain(way)]);
}

/// One row of a crossing. Before, `best` has the most that can be gained by the time the blank comes in by each lane,
/// but for what `entering` adds. After, it has the same for leaving by each. Returns the lanes to come in by.
#[inline(always)]
#[allow(clippy::inline_always, reason = "the loops are then unrolled for a band of full width")]
fn cross_row(
    best: &mut [i32; LANES],
    ways: &[Way],
    entering: impl Fn(i16) -> i32,
    across: &Gains,
    turn: i32,
) -> [u8; LANES] {
    let (mut rightward, mut sideways, mut passing) = ([0; LANES], [0; LANES], UNREACHED);
    for (lane, &[down, right]) in ways.iter().enumerate() {
        let [to_right, to_left] = across[usize::from(right.cast_unsigned())];
        best[lane] = (best[lane] + entering(down)) & !LANE_MASK | i32::from(lane as u8);
        (rightward[lane], sideways[lane]) = (passing + to_right, to_left);
        passing = rightward[lane].max(best[lane]);
    }
    let (mut entries, mut passing) = ([0; LANES], UNREACHED);
    for lane in (0..ways.len()).rev() {
        let leftward = passing + sideways[lane];
        passing = leftward.max(best[lane]);
        best[lane] = best[lane].max(leftward.max(rightward[lane]) - turn);
        entries[lane] = (best[lane] & LANE_MASK) as u8;
    }
    entries
}

impl Sweep {
    fn new(instance: &Instance) -> Self {
        let size = instance.size;
        let way = |(cell, &home): (usize, &u32)| size.way(cell, home as usize).map(|steps| steps as i16);
        Self {
            ways: instance.homes.iter().enumerate().map(way).collect(),
            sides: [size.height(), size.width()],
            blank: size.row_and_column(instance.blank).into(),
            is_transposed: false,
            moves: Vec::new(),
            entries: Vec::new(),
        }
    }

    fn into_parts(mut self, size: Size, blank_home: usize) -> (Vec<Move>, Instance) {
        if self.is_transposed {
            self.transpose();
        }
        let home = |(cell, &[down, right]): (usize, &Way)| {
            cell.wrapping_add_signed(isize::from(down) * size.width().cast_signed() + isize::from(right)) as u32
        };
        let (mut homes, blank): (Vec<u32>, _) = (self.ways.iter().enumerate().map(home).collect(), self.blank_cell());
        homes[blank] = blank_home as u32;
        (self.moves, Instance { size, homes, blank })
    }

    fn blank_cell(&self) -> usize {
        self.blank[0] * self.sides[1] + self.blank[1]
    }

    /// How many rows and how many columns the mean tile is from home.
    fn means(&mut self) -> [f64; 2] {
        let blank = self.blank_cell();
        self.ways[blank] = [0; 2];
        let add = |sums: [u64; 2], way: &Way| [0, 1].map(|axis| sums[axis] + u64::from(way[axis].unsigned_abs()));
        self.ways.iter().fold([0; 2], add).map(|sum| sum as f64 / self.ways.len() as f64)
    }

    fn transpose(&mut self) {
        let mut ways = Vec::with_capacity(self.ways.len());
        for column in 0..self.sides[1] {
            ways.extend(self.ways[column..].iter().step_by(self.sides[1]).map(|&[down, right]| [right, down]));
        }
        (self.ways, self.is_transposed) = (ways, !self.is_transposed);
        self.sides.reverse();
        self.blank.reverse();
    }

    /// For each `STRIP` of rows and each column, what a step up gains in unwinding the board's swirl. A slow swirl adds
    /// little to any tile's way. But once lines are finished, all of its flow has to pass along the edge of what is
    /// left, and carries the tiles there far from home.
    fn unwinding(&self) -> Vec<i32> {
        let ([rows, columns], mut gains) = (self.sides, Vec::new());
        let rate = if rows.min(columns) > NO_SWIRL { SWIRL_GAIN } else { 0.0 };
        for strip in self.ways.chunks(STRIP * columns) {
            let mut downward = vec![0; columns];
            for ways in strip.chunks(columns) {
                downward.iter_mut().zip(ways).for_each(|(sum, way)| *sum += i32::from(way[0]));
            }
            let mean = downward.iter().map(|&sum| f64::from(sum)).sum::<f64>() / columns as f64;
            let (mut flow, mut gain) = (0.0, 0.0);
            for sum in downward {
                gains.push(scaled(gain));
                flow += (f64::from(sum) - mean) / STRIP as f64;
                gain -= (rate * flow).clamp(-0.1, 0.1);
            }
        }
        gains
    }

    /// Takes the band from the blank to the farther side.
    fn pass(&mut self, means: [f64; 2], metric: Metric, along: &mut Gains, across: &mut Gains) {
        let [rows, columns] = self.sides;
        // What a step across the band must gain to be worth making, and what a turn must.
        let (toll, turn) = match metric {
            Metric::SingleTile => (0.9, 0.0),
            Metric::MultiTile => (0.2, (1.1 * (rows.min(columns) as f64).sqrt()).min(9.0)),
        };
        fill(along, rows, means[0], 0.0);
        fill(across, columns, means[1].max(0.8 * means[0]), toll);
        let (is_rightward, unwinding) = (2 * self.blank[1] < columns, self.unwinding());
        let first = if is_rightward { self.blank[1] } else { columns - 1 - self.blank[1] } + LANES - OVERHANG;
        for front in (first..=(columns + OVERHANG).max(first + ADVANCE)).step_by(ADVANCE) {
            let band = [front.saturating_sub(LANES), front.min(columns)];
            let band = if is_rightward { band } else { [columns - band[1], columns - band[0]] };
            self.cross(band[0], band[1] - band[0], &unwinding, [along, across], scaled(turn));
        }
    }

    /// Takes the blank to the farther end of the `lanes` that begin at column `first`.
    fn cross(&mut self, first: usize, lanes: usize, unwinding: &[i32], [along, across]: [&Gains; 2], turn: i32) {
        self.walk_to(self.blank[1].clamp(first, first + lanes - 1));
        let ([rows, columns], start) = (self.sides, self.blank[0]);
        let is_upward = 2 * start >= rows;
        let count = if is_upward { start + 1 } else { rows - start };
        let mut best = [UNREACHED; LANES];
        best[self.blank[1] - first] = 0;
        let row = |row: usize| &self.ways[row * columns + first..][..lanes];
        self.entries.clear();
        self.entries.push(cross_row(&mut best, row(start), |_| 0, across, turn));
        for line in (1..count).map(|nth| if is_upward { start - nth } else { start + nth }) {
            let (ways, unwinding) = (row(line), &unwinding[line / STRIP * columns + first..][..lanes]);
            // Only the differences matter, and the sums would overflow.
            let base = best[0];
            for (best, &gain) in best.iter_mut().zip(unwinding) {
                *best += if is_upward { gain } else { -gain } - base;
            }
            let entering = |way: i16| along[usize::from(way.cast_unsigned())][usize::from(is_upward)];
            self.entries.push(match ways.first_chunk::<LANES>() {
                Some(ways) => cross_row(&mut best, ways, entering, across, turn),
                None => cross_row(&mut best, ways, entering, across, turn),
            });
        }
        // Each row's first entry becomes the lane that the best crossing leaves it by.
        let mut lane = (0..lanes).max_by_key(|&lane| best[lane]).unwrap_or(0);
        for entries in self.entries.iter_mut().rev() {
            (entries[0], lane) = (lane as u8, entries[lane].into());
        }
        for nth in 0..count {
            if nth > 0 {
                self.slide(0, !is_upward);
            }
            self.walk_to(first + usize::from(self.entries[nth][0]));
        }
    }

    #[inline]
    fn walk_to(&mut self, column: usize) {
        let is_rising = self.blank[1] < column;
        (0..self.blank[1].abs_diff(column)).for_each(|_| self.slide(1, is_rising));
    }

    #[inline]
    fn slide(&mut self, axis: usize, is_rising: bool) {
        let (to, sign) = (self.blank_cell(), if is_rising { 1 } else { -1 });
        self.blank[axis] = self.blank[axis].wrapping_add_signed(isize::from(sign));
        let mut way = self.ways[self.blank_cell()];
        way[axis] += sign;
        self.ways[to] = way;
        let steps = [[Move::Up, Move::Down], [Move::Left, Move::Right]][axis ^ usize::from(self.is_transposed)];
        extend_path(&mut self.moves, [steps[usize::from(is_rising)]]);
    }
}
