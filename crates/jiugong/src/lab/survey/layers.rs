//! Breadth-first search over every board, at two bytes for each order of the tiles.
//!
//! A board is the order of its tiles, read row by row, and the blank's cell. For each order, by its
//! Cantor rank, one word has a bit for each cell. A sideways move only shifts bits within the word.

use crate::limits::{Cancel, Limit};
use crate::pdb::Cells;
use crate::puzzle::{Board, Metric, Size, rank_packed, unrank_packed, without_nibble};
use crate::sys::{Buffer, prefetch};

/// Writes to the next layer wait in groups of this many, while their cache lines are fetched.
const DELAYED: usize = 64;

/// Why not every board could be visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SurveyError {
    /// The size has too many boards.
    #[error("that is too many boards to visit; the most is {most_cells} cells")]
    #[non_exhaustive]
    TooLarge {
        /// The largest size that can be surveyed.
        most_cells: usize,
    },
    /// The system had too little memory, or the survey was cancelled.
    #[error("{0}")]
    Stopped(Limit),
}

/// Boards that are equally far from the goal.
pub(super) struct Layer<'a> {
    goal: &'a Board,
    /// By the rank of an order: a bit for each cell where the blank may be.
    blanks: &'a [u16],
}

impl Layer<'_> {
    pub(super) fn len(&self) -> u64 {
        self.blanks.iter().filter(|&&blanks| blanks != 0).map(|blanks| u64::from(blanks.count_ones())).sum()
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = Board> {
        let size = self.goal.size();
        let board = move |rank, blank| {
            let order = unrank_packed(rank, size.cells() - 1);
            let mut tiles: Vec<u32> =
                (0..size.cells() - 1).map(|place| (order >> (4 * place) & 15) as u32 + 1).collect();
            tiles.insert(blank, 0);
            Board::from_permutation(size, tiles)
        };
        (0..).zip(self.blanks).flat_map(move |(rank, &blanks)| cells_in(blanks).map(move |blank| board(rank, blank)))
    }
}

/// A board's tiles in reading order, without the blank: four bits each, numbered from 0.
fn order_of(board: &Board) -> u64 {
    let mut order = 0;
    for &tile in board.tiles().iter().rev() {
        if tile != 0 {
            order = order << 4 | u64::from(tile - 1);
        }
    }
    order
}

fn cells_in(blanks: u16) -> impl Iterator<Item = usize> {
    Cells(blanks.into()).iter()
}

/// Shows `visit` each layer in turn, the goal's first, and says whether it is the last.
pub(super) fn for_each_layer(
    goal: &Board,
    metric: Metric,
    cancel: &Cancel,
    mut visit: impl FnMut(&Layer, bool),
) -> Result<(), SurveyError> {
    let size = goal.size();
    let orders: usize = (1..size.cells()).product();
    let words = || Buffer::zeroed(orders * size_of::<u16>()).map_err(|_| SurveyError::Stopped(Limit::Memory));
    let mut buffers = [words()?, words()?, words()?];
    let [seen, mut layer, mut next] = buffers.each_mut().map(|buffer| bytemuck::cast_slice_mut::<u8, u16>(buffer));
    layer[rank_packed(order_of(goal), size.cells() - 1)] = 1 << goal.blank();
    seen.copy_from_slice(layer);
    loop {
        expand(size, metric, layer, next, cancel);
        if cancel.is_cancelled() {
            return Err(SurveyError::Stopped(Limit::Cancelled));
        }
        let mut any = 0;
        for (next, seen) in next.iter_mut().zip(seen.iter_mut()) {
            *next &= !*seen;
            *seen |= *next;
            any |= *next;
        }
        visit(&Layer { goal, blanks: layer }, any == 0);
        if any == 0 {
            return Ok(());
        }
        layer.fill(0);
        std::mem::swap(&mut layer, &mut next);
    }
}

/// Marks in `next` every board that is one move from a board in `layer`.
fn expand(size: Size, metric: Metric, layer: &[u16], next: &mut [u16], cancel: &Cancel) {
    let width = size.width();
    let tiles = size.cells() - 1;
    // The most tiles that one move slides.
    let reach = if metric == Metric::SingleTile { 1 } else { size.cells() };
    let in_reach = |a: usize, b: usize| a / width == b / width && a.abs_diff(b) <= reach;
    let sideways: Vec<u16> = (0..size.cells())
        .map(|blank| (0..size.cells()).filter(|&cell| in_reach(blank, cell)).map(|cell| 1 << cell).sum())
        .collect();
    let mut delayed = Vec::with_capacity(2 * DELAYED);
    for (rank, &blanks) in (0..).zip(layer).filter(|&(_, &blanks)| blanks != 0) {
        let order = unrank_packed(rank, tiles);
        for blank in cells_in(blanks) {
            next[rank as usize] |= sideways[blank];
            for offset in [width.cast_signed(), -width.cast_signed()] {
                let mut order = order;
                let mut blank = blank;
                for _ in 0..reach {
                    let Some(from) = blank.checked_add_signed(offset).filter(|&from| from <= tiles) else { break };
                    order = slid(order, from, blank);
                    blank = from;
                    let target = rank_packed(order, tiles);
                    prefetch(&raw const next[target]);
                    delayed.push((target, blank));
                }
            }
        }
        if delayed.len() >= DELAYED {
            write_delayed(&mut delayed, next);
            if cancel.is_cancelled() {
                return;
            }
        }
    }
    write_delayed(&mut delayed, next);
}

/// Marks the boards, each given as its rank and its blank's cell, and empties the list.
fn write_delayed(delayed: &mut Vec<(usize, usize)>, next: &mut [u16]) {
    for (rank, blank) in delayed.drain(..) {
        next[rank] |= 1 << blank;
    }
}

/// The order after the tile at `from` has slid into the blank at `to`.
fn slid(order: u64, from: usize, to: usize) -> u64 {
    // An order leaves the blank out, so the cells after the blank are one place earlier.
    let old_place = from - usize::from(from > to);
    let new_place = to - usize::from(to > from);
    let tile = order >> (4 * old_place) & 15;
    let rest = without_nibble(order, old_place);
    let below = (1 << (4 * new_place)) - 1;
    rest & below | tile << (4 * new_place) | (rest & !below) << 4
}
