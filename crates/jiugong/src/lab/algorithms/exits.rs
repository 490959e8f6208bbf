//! The moves that are worth trying after each move, worked out once.

use std::ops::Range;

use crate::puzzle::{Cell, Grid, Move, Slide};

/// An ordinary cell has this many: one for each way out, and three for each way in.
const EXITS_PER_CELL: usize = 16;

/// A move, or at a root the lack of one.
#[derive(Clone)]
pub(super) struct Exit {
    /// The tile's cell and the blank's. At a root they are the same.
    pub(super) from: u32,
    pub(super) to: u32,
    /// The way's.
    pub(super) factor: u32,
    /// The exits to try next.
    onward: Range<u32>,
}

impl Exit {
    #[inline]
    pub(super) fn slide(&self) -> Option<Slide> {
        (self.from != self.to).then_some(Slide { from: self.from as usize, to: self.to as usize })
    }
}

/// With one blank, a move is followed by all that the blank can do but take it back. With several, it is followed by every
/// move of the board, and the search must see which are legal.
pub(super) struct Exits {
    /// First the root for each cell of the blank.
    all: Vec<Exit>,
}

impl Exits {
    /// Directions are tried in this `order`, and then the diagonals and the links.
    pub(super) fn new(board: &Grid, order: [Move; 4]) -> Self {
        let cells = board.size().cells() as u32;
        let ways = |to: u32| {
            let mut ways = if board.at(to as usize) == Cell::Wall { Vec::new() } else { board.ways(to as usize) };
            ways.sort_by_key(|way| order.iter().position(|&step| Some(step) == way.step).unwrap_or(order.len()));
            ways.into_iter().map(move |way| Exit { from: way.cell as u32, to, factor: way.factor, onward: 0..0 })
        };
        let mut all: Vec<Exit> =
            (0..cells).map(|cell| Exit { from: cell, to: cell, factor: 0, onward: 0..0 }).collect();
        for cell in 0..cells {
            let first = all.len() as u32;
            all.extend(ways(cell));
            all[cell as usize].onward = first..all.len() as u32;
        }
        let every_move = cells..all.len() as u32;
        if board.only_blank().is_none() {
            for exit in &mut all {
                exit.onward = every_move.clone();
            }
            return Self { all };
        }

        // Each move gets copies of those that may follow it. A copy then takes the list of the move that it copies.
        let mut originals = Vec::new();
        for index in every_move.clone() {
            let Exit { from, to, .. } = all[index as usize];
            let first = all.len() as u32;
            for next in all[from as usize].onward.clone() {
                if all[next as usize].from != to {
                    all.push(all[next as usize].clone());
                    originals.push(next);
                }
            }
            all[index as usize].onward = first..all.len() as u32;
        }
        for (copy, original) in (every_move.end as usize..).zip(originals) {
            all[copy].onward = all[original as usize].onward.clone();
        }
        Self { all }
    }

    /// About what those of so many cells take, while they are made.
    pub(super) fn bytes(cells: usize) -> u64 {
        (2 * cells * EXITS_PER_CELL * size_of::<Exit>()) as u64
    }

    /// The number of a root's exit is the cell of a blank.
    #[inline]
    pub(super) fn get(&self, number: u32) -> &Exit {
        &self.all[number as usize]
    }

    #[inline]
    pub(super) fn count_after(&self, number: u32) -> usize {
        self.get(number).onward.len()
    }

    /// Each with its number.
    #[inline]
    pub(super) fn after(&self, number: u32) -> impl Iterator<Item = (u32, &Exit)> {
        let Range { start, end } = self.get(number).onward;
        (start..).zip(&self.all[start as usize..end as usize])
    }
}
