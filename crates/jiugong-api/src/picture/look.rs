//! How tiles look, in every kind of picture.

use jiugong::{Cell, Grid};

pub(super) type Colour = [u8; 3];
pub(super) const PAPER: Colour = [0xf7, 0xf3, 0xea];
pub(super) const TRAY: Colour = [0x3a, 0x35, 0x30];

pub(super) struct TileColours {
    pub face: Colour,
    pub number: Colour,
}

/// How a tile is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Look {
    Away,
    Home,
    /// It is the one that slides.
    Moved,
    Wall,
}

impl Look {
    pub(super) const ALL: [Self; 4] = [Self::Away, Self::Home, Self::Moved, Self::Wall];

    pub(super) fn at(cell: usize, board: &Grid, goal: &Grid) -> Self {
        match board.at(cell) {
            Cell::Wall => Self::Wall,
            held if held == goal.at(cell) => Self::Home,
            _ => Self::Away,
        }
    }

    pub(super) fn colours(self) -> TileColours {
        match self {
            Self::Away => TileColours { face: [0xfb, 0xf4, 0xe2], number: [0x2b, 0x26, 0x22] },
            Self::Home => TileColours { face: [0xb5, 0xdd, 0xc8], number: [0x12, 0x40, 0x30] },
            Self::Moved => TileColours { face: [0xc2, 0x3b, 0x22], number: [0xff; 3] },
            Self::Wall => TileColours { face: [0x80, 0x78, 0x6c], number: TRAY },
        }
    }
}

/// How many digits the highest tile has. A letter counts as two, since it may be as wide.
pub(super) fn most_digits(board: &Grid) -> usize {
    if !board.names().is_empty() {
        return 2;
    }
    let highest = board.cells().filter_map(Cell::number).max().unwrap_or(0);
    highest.max(1).ilog10() as usize + 1
}
