//! Easy, medium and hard, as distances from the goal.

use std::fmt;

/// A distance that suits the goal. For one goal, each is farther than the one before, unless no board is even three
/// moves from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// Three tenths of the hard distance.
    Easy,
    /// Six tenths of it.
    Medium,
    /// Three moves a cell on a small board, and at most 100. It is less where the goal has no boards that far.
    Hard,
}

impl Difficulty {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// Every ordinary goal but a line has boards this far, and they are found at once. Seeds depend on these figures,
    /// so they never change.
    pub(super) fn hard_distance(cells: usize) -> usize {
        match cells {
            4 => 6,
            ..=16 => 3 * cells,
            17..=25 => 48,
            _ => (32 + cells).min(100),
        }
    }

    pub(super) fn distance(self, hard: usize) -> usize {
        let tenths = match self {
            Self::Easy => 3,
            Self::Medium => 6,
            Self::Hard => 10,
        };
        ((hard * tenths + 5) / 10).max(1)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}
