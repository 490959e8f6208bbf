//! Which of two open nodes with equal f goes first.

use std::fmt;

use super::weight::order;

/// The rule of A* and greedy search for open nodes that have the same f.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ties {
    /// `lowest-h`: the one with the lowest h, and then the newest.
    #[default]
    LowestH,
    /// `oldest`: the one that was generated first, as with a queue.
    Oldest,
    /// `newest`: the one that was generated last, as with a stack.
    Newest,
}

impl Ties {
    /// Every one.
    pub const ALL: &[Self] = &[Self::LowestH, Self::Oldest, Self::Newest];

    /// The lowest goes first, and among equals the newest. Later nodes have a higher `number`.
    #[inline]
    pub(super) fn key(self, h: f64, number: usize) -> u64 {
        match self {
            Self::LowestH => order(h),
            Self::Oldest => number as u64,
            Self::Newest => 0,
        }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["lowest-h", "oldest", "newest"][*self as usize])
    }
}
