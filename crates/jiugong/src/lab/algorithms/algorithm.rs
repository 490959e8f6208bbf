//! The algorithms, by name.

use std::fmt;

/// A textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Iterative deepening.
    Iddfs,
    /// Greedy best-first search.
    Greedy,
    /// A*.
    AStar,
    /// IDA*.
    IdaStar,
    /// Depth-first search, perhaps with a [depth limit](crate::lab::Lab::depth_limit).
    Dfs,
}

impl Algorithm {
    /// Every one.
    pub const ALL: &[Self] =
        &[Self::Bfs, Self::Bidirectional, Self::Iddfs, Self::Greedy, Self::AStar, Self::IdaStar, Self::Dfs];

    /// Whether it uses a heuristic. The others ignore the one that they are given, and any costs.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar)
    }
}

/// The name on the command line, such as `astar`.
impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["bfs", "bidirectional", "iddfs", "greedy", "astar", "idastar", "dfs"][*self as usize])
    }
}
