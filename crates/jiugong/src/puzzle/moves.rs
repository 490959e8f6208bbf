//! A step of the blank.

use std::fmt;

/// One step, named for the direction in which the **blank** goes. Moves sort by their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// `D`: the blank goes down.
    Down,
    /// `L`: the blank goes left.
    Left,
    /// `R`: the blank goes right.
    Right,
    /// `U`: the blank goes up.
    Up,
}

impl Move {
    /// In the order of their letters.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The axis along which the blank goes, 0 for rows and 1 for columns, and what it adds there.
    #[inline]
    pub(crate) fn heading(self) -> (usize, i32) {
        [(0, 1), (1, -1), (1, 1), (0, -1)][self as usize]
    }

    /// The move that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// `D`, `L`, `R` or `U`.
    pub fn letter(self) -> char {
        char::from(b"DLRU"[self as usize])
    }

    /// The move that a letter names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The slide of one tile.
    #[default]
    SingleTile,
    /// The slide of any number of tiles in one line.
    MultiTile,
}

impl Metric {
    /// How many moves these steps of the blank make.
    pub fn length(self, steps: &[Move]) -> usize {
        if self == Self::SingleTile { steps.len() } else { steps.chunk_by(PartialEq::eq).count() }
    }
}

/// The steps that take back `steps`.
pub(crate) fn undone(steps: &[Move]) -> Vec<Move> {
    steps.iter().rev().map(|step| step.opposite()).collect()
}

/// Adds steps to a path. One that takes back the last cancels it.
pub(crate) fn extend_path(path: &mut Vec<Move>, steps: impl IntoIterator<Item = Move>) {
    for step in steps {
        if path.last() == Some(&step.opposite()) {
            path.pop();
        } else {
            path.push(step);
        }
    }
}
