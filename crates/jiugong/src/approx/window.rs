//! A stretch of a solution, as a puzzle of its own.
//!
//! The moves of a stretch only rearrange the rectangle that the blank stays in. Any other moves that do
//! the same to that rectangle can take their place, whatever the tiles in it are.

use super::beam::Reached;
use super::extent::{Extent, Place, walked};
use super::instance::Instance;
use crate::puzzle::{Move, Size, extend_path, undone};

pub(super) struct Window {
    pub(super) instance: Instance,
    /// How many of the moves offered it holds.
    pub(super) steps: usize,
    is_backward: bool,
}

impl Window {
    /// The longest start of `moves` that stays within `most_cells`. The blank begins at `blank`, on a board of
    /// `size`. `None` if there are no moves.
    pub(super) fn cut(size: Size, blank: Place, moves: &[Move], most_cells: usize, is_backward: bool) -> Option<Self> {
        let (mut extent, mut place) = (Extent::of(blank), blank);
        let fits = |&&step: &&Move| {
            place = walked(place, &[step]);
            Some(extent.with(place)).filter(|grown| grown.cells() <= most_cells).map(|grown| extent = grown).is_some()
        };
        let steps = moves.iter().take_while(fits).count();
        let extent = extent.with_margin(size, most_cells);
        let size = extent.size().filter(|_| steps > 0)?;
        let solved = Instance { size, homes: (0..size.cells() as u32).collect(), blank: extent.cell(blank)? };
        let backward = solved.after(&moves[..steps]);
        Some(Self { instance: if is_backward { backward } else { backward.reversed() }, steps, is_backward })
    }

    /// Moves that can take the window's place, if the search of its instance has found any.
    pub(super) fn replacement(&self, reached: Reached) -> Option<Vec<Move>> {
        let Reached::Goal(moves) = reached else { return None };
        Some(if self.is_backward { undone(&moves) } else { moves })
    }

    /// `moves` with the window, which begins at `first`, replaced.
    pub(super) fn spliced(&self, moves: &[Move], first: usize, replacement: Vec<Move>) -> Vec<Move> {
        let mut spliced = moves[..first].to_vec();
        extend_path(&mut spliced, replacement.into_iter().chain(moves[first + self.steps..].iter().copied()));
        spliced
    }
}
