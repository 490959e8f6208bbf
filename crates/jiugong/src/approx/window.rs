//! A stretch of a solution, as a puzzle of its own.
//!
//! The moves of a stretch only rearrange the rectangle that the blank stays in. Any other moves that do
//! the same to that rectangle can take their place, whatever the tiles in it are.

use super::beam::Reached;
use super::task::Task;
use crate::puzzle::{Move, Size, extend_path, undone};

/// A rectangle of cells, by its first and last row and column.
#[derive(Clone, Copy)]
struct Extent([[i32; 2]; 2]);

impl Extent {
    fn with(self, place: [i32; 2]) -> Self {
        let [low, high] = self.0;
        Self([[0, 1].map(|axis| low[axis].min(place[axis])), [0, 1].map(|axis| high[axis].max(place[axis]))])
    }

    fn side(self, axis: usize) -> usize {
        (self.0[1][axis] - self.0[0][axis]) as usize + 1
    }

    fn cells(self) -> usize {
        self.side(0) * self.side(1)
    }
}

/// Where the blank is after `moves`.
pub(super) fn walked(mut place: [i32; 2], moves: &[Move]) -> [i32; 2] {
    for step in moves {
        let (axis, way) = step.heading();
        place[axis] += way;
    }
    place
}

pub(super) struct Window {
    pub(super) task: Task,
    /// How many of the moves offered it holds.
    pub(super) steps: usize,
    is_backward: bool,
}

impl Window {
    /// The longest start of `moves` that stays within `most_cells`. The blank begins at `blank`, on a board of
    /// `size`. `None` if there are no moves.
    pub(super) fn cut(
        size: Size,
        blank: [i32; 2],
        moves: &[Move],
        most_cells: usize,
        is_backward: bool,
    ) -> Option<Self> {
        let (mut extent, mut place) = (Extent([blank; 2]), blank);
        let fits = |&&step: &&Move| {
            place = walked(place, &[step]);
            Some(extent.with(place)).filter(|grown| grown.cells() <= most_cells).map(|grown| extent = grown).is_some()
        };
        let steps = moves.iter().take_while(fits).count();
        // A shorter way may need room that this one did not use.
        let corner = size.place(size.cells() - 1);
        for step in Move::ALL {
            let beyond = walked(extent.0[usize::from(step.heading().1 > 0)], &[step]);
            if (0..2).all(|axis| (0..=corner[axis]).contains(&beyond[axis]))
                && extent.with(beyond).cells() <= most_cells
            {
                extent = extent.with(beyond);
            }
        }
        let size = Size::new(extent.side(1), extent.side(0)).ok().filter(|_| steps > 0)?;
        let [row, column] = [0, 1].map(|axis| (blank[axis] - extent.0[0][axis]) as usize);
        let solved = Task { size, homes: (0..size.cells() as u32).collect(), blank: row * size.width() + column };
        let backward = solved.after(&moves[..steps]);
        Some(Self { task: if is_backward { backward } else { backward.reversed() }, steps, is_backward })
    }

    /// Moves that can take the window's place, if the search of its task has found any.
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
