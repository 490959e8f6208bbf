//! A start and a goal in the one form that every method here works on.

use super::extent::{Extent, HEADINGS, plus};
use crate::puzzle::{Board, Move, Size};

/// A solvable board whose tiles are named by the cells that they belong in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Instance {
    pub(super) size: Size,
    /// The home of each cell's tile, and of the blank.
    pub(super) homes: Vec<u32>,
    pub(super) blank: usize,
}

impl Instance {
    pub(super) fn new(start: &Board, goal: &Board) -> Self {
        Self { size: start.size(), homes: start.homes_in(goal), blank: start.blank() }
    }

    /// Only the part of the board that is out of order or that `moves` go through. Any solution of it solves the
    /// whole board.
    pub(super) fn cropped(self, moves: &[Move]) -> Self {
        let place = |cell: usize| self.size.place(cell);
        let mut at = place(self.blank);
        let mut extent = Extent::of(at);
        for &step in moves {
            at = plus(at, HEADINGS[step as usize], 1);
            extent.include(at);
        }
        for (cell, home) in self.tiles() {
            if cell != home {
                extent.include(place(cell));
            }
        }
        let extent = extent.with_margin(self.size);

        let renumbered = |cell: usize| extent.cell(place(cell));
        let mut homes = Vec::new();
        for (cell, &home) in self.homes.iter().enumerate() {
            if renumbered(cell).is_some()
                && let Some(home) = renumbered(home as usize)
            {
                homes.push(home as u32);
            }
        }
        let size = extent.size().expect("the margin adds a cell to the blank's");
        let blank = renumbered(self.blank).expect("the extent grew from the blank's cell");
        Self { size, homes, blank }
    }

    pub(super) fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// With start and goal swapped. A solution of either, undone, solves the other.
    pub(super) fn reversed(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[home as usize] = cell as u32;
        }
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    /// The move is legal.
    #[inline]
    pub(super) fn slide(&mut self, step: Move) {
        let from = self.blank.wrapping_add_signed(self.size.offset(step));
        self.homes.swap(from, self.blank);
        self.blank = from;
    }

    pub(super) fn after(&self, moves: &[Move]) -> Self {
        let mut instance = self.clone();
        for &step in moves {
            instance.slide(step);
        }
        instance
    }

    /// Each tile's cell and home.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.homes.iter().map(|&home| home as usize).enumerate().filter(|&(cell, _)| cell != self.blank)
    }

    pub(super) fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home)).fold(0, usize::saturating_add)
    }
}
