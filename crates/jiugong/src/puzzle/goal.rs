//! The goals that have names.

use std::fmt;

use super::{Board, Move, Size};

/// A common goal. Any other [`Board`] serves as a goal too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `standard`: the tiles in order, the blank last.
    #[default]
    Standard,
    /// `blank-first`: the blank, then the tiles in order.
    BlankFirst,
    /// `snail`: a clockwise spiral from the top left, with the blank at its end.
    Snail,
}

impl Goal {
    pub(super) const ALL: [Self; 3] = [Self::Standard, Self::BlankFirst, Self::Snail];

    /// The goal called `name`: `standard`, `blank-first` or `snail`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name))
    }

    /// This goal at a given size.
    pub fn board(self, size: Size) -> Board {
        let cells = size.cells() as u32;
        let tiles = match self {
            Self::Standard => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => spiral(size),
        };
        Board::from_permutation(size, tiles)
    }
}

fn spiral(size: Size) -> Vec<u32> {
    let mut tiles = vec![0; size.cells()];
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut cell = 0;
    for tile in 1..size.cells() as u32 {
        tiles[cell] = tile;
        cell = loop {
            match size.neighbour(cell, turns[0]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns.rotate_left(1),
            }
        };
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "standard",
            Self::BlankFirst => "blank-first",
            Self::Snail => "snail",
        })
    }
}
