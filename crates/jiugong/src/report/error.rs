//! Why a request, a cached table or a checkpoint cannot be used.

use std::io;

use crate::limits::Limit;
use crate::puzzle::{Board, ProblemError, Size};

/// Why a solver could not take a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The start and the goal do not fit each other.
    #[error(transparent)]
    Problem(#[from] ProblemError),
    /// The chosen tables do not fit the board.
    #[error(transparent)]
    Tables(#[from] TablesError),
    /// A limit was met while preparing tables.
    #[error("the tables are not ready: {0}")]
    Unprepared(Limit),
    /// Of the moves given, the one at this place, from 0, takes the blank off the board.
    #[error("move {} takes the blank off the board", .0 + 1)]
    IllegalMove(usize),
    /// The plan given is legal, but does not end at the goal.
    #[error("the plan does not end at the goal")]
    PlanMisses,
    /// Multi-tile moves, stages, listings and reviews were asked for under other rules, or with several goals.
    #[error("multi-tile moves, stages, listings and reviews are only for the plain rules and one goal")]
    Twisted,
    /// A two-way trace would have more than this many roots at the goal.
    #[error(
        "more than {0} boards meet this goal, too many for the trace of a two-way search; choose another algorithm"
    )]
    TooManyRoots(usize),
}

impl SolveError {
    pub(crate) fn check_sizes(start: &Board, goal: &Board) -> Result<(), Self> {
        if start.size() != goal.size() {
            return Err(ProblemError::SizeMismatch { start: start.size(), goal: goal.size() }.into());
        }
        Ok(())
    }
}

/// Why a choice of [`Tables`](crate::Tables) was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum TablesError {
    #[error("{0:?} is not a tile or a range of tiles")]
    NotARange(String),
    #[error("at most {0} partitions can be joined")]
    TooManyPartitions(usize),
    #[error("a partition may have at most {0} patterns")]
    TooManyPatterns(usize),
    #[error("a pattern may have at most {0} tiles")]
    TooManyTiles(usize),
    #[error("{0} boards have no tables: those are for rectangles of up to {1} cells")]
    NoTables(Size, usize),
    #[error("the partition names tile {0}, which a {1} board does not have")]
    NoSuchTile(u32, Size),
    #[error("the partition leaves out tile {0}")]
    TileLeftOut(u32),
    #[error("the partition names tile {0} twice")]
    TileTwice(u32),
}

/// Why a cached table cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Damage {
    /// The file does not begin as a table does.
    #[error("it is not a table file")]
    NotATable,
    /// The file is in another release's format.
    #[error("it has format version {0}, which this release does not read")]
    OtherVersion(u64),
    /// The file is shorter or longer than it should be.
    #[error("it has the wrong length")]
    WrongLength,
    /// The contents, or the name, are not those that were saved.
    #[error("its checksum does not match")]
    Checksum,
    /// The file could not be read.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

/// Why a checkpoint cannot be used. An existing file is then left as it was.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The file is something else.
    #[error("it is not a checkpoint")]
    NotACheckpoint,
    /// The file has been cut short or changed.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file is from a later release.
    #[error("it has format version {0}, which is from a later release")]
    TooNew(u32),
    /// The file was made for other boards, other goals or another order.
    #[error("it was made for other boards: {0}")]
    OtherBoards(String),
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}
