//! Breadth-first search over every board, at two bytes for each order of the tiles.
//!
//! A board is the order of its tiles, read row by row, and the blank's cell. For each order, by its
//! Cantor rank, one word has a bit for each cell. A sideways move only shifts bits within the word.

use crate::limits::{Cancel, Limit};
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

fn cells_in(blanks: u16) -> impl Iterator<Item = usize> {
    crate::pdb::Cells(blanks.into()).iter()
}

/// Shows `visit` each layer in turn, the goal's first, and says whether it is the last.
pub(super) fn sweep(
    goal: &Board,
    metric: Metric,
    cancel: &Cancel,
    mut visit: impl FnMut(&Layer, bool),
) -> Result<(), SurveyError> {
    let size = goal.size();
    let words =
        || Buffer::zeroed(2 * (1..size.cells()).product::<usize>()).map_err(|_| SurveyError::Stopped(Limit::Memory));
    let mut buffers = [words()?, words()?, words()?];
    let [seen, mut layer, mut next] = buffers.each_mut().map(|buffer| bytemuck::cast_slice_mut::<u8, u16>(buffer));
    let order =
        goal.tiles().iter().rev().filter(|&&tile| tile != 0).fold(0, |order, &tile| order << 4 | u64::from(tile - 1));
    layer[rank_packed(order, size.cells() - 1)] = 1 << goal.blank();
    seen.copy_from_slice(layer);
    loop {
        spread(size, metric, layer, next, cancel);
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
fn spread(size: Size, metric: Metric, layer: &[u16], next: &mut [u16], cancel: &Cancel) {
    let (width, tiles) = (size.width(), size.cells() - 1);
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
                let (mut order, mut to) = (order, blank);
                for _ in 0..reach {
                    let Some(from) = to.checked_add_signed(offset).filter(|&from| from <= tiles) else { break };
                    (order, to) = (slid(order, from, to), from);
                    let target = rank_packed(order, tiles);
                    prefetch(&raw const next[target]);
                    delayed.push((target, to));
                }
            }
        }
        if delayed.len() >= DELAYED {
            delayed.drain(..).for_each(|(target, blank)| next[target] |= 1 << blank);
            if cancel.is_cancelled() {
                return;
            }
        }
    }
    for (target, blank) in delayed {
        next[target] |= 1 << blank;
    }
}

/// The order after the tile at `from` has slid into the blank at `to`.
fn slid(order: u64, from: usize, to: usize) -> u64 {
    let (old_place, new_place) = (from - usize::from(from > to), to - usize::from(to > from));
    let (tile, rest) = (order >> (4 * old_place) & 15, without_nibble(order, old_place));
    let below = (1 << (4 * new_place)) - 1;
    rest & below | tile << (4 * new_place) | (rest & !below) << 4
}
