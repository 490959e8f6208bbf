//! What a solver reports while it works.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::{CheckpointError, Damage};
use crate::puzzle::{Move, Size};

/// News from a working [`Solver`](crate::Solver). None of it changes an answer.
#[derive(Debug)]
pub enum Event<'a> {
    /// The solver is about to build tables, which will take long enough to notice.
    #[non_exhaustive]
    Building {
        /// The boards that they are for.
        size: Size,
        /// The set: `small`, `medium`, `large`, `custom` or `multi-tile`.
        set: &'a str,
        /// About how large the new tables are.
        bytes: u64,
    },
    /// The build goes on.
    #[non_exhaustive]
    BuildProgress {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// The build has ended, whether or not it was finished.
    BuildEnded,
    /// A cached table could not be used, and will be built again.
    #[non_exhaustive]
    Damaged {
        /// The table.
        name: &'a str,
        /// What is wrong with it.
        damage: &'a Damage,
    },
    /// A table could not be cached. It is used from memory.
    #[non_exhaustive]
    NotCached {
        /// The table.
        name: &'a str,
        /// Why not.
        error: &'a io::Error,
    },
    /// Tables would have helped, but building them does not fit in the time limit.
    #[non_exhaustive]
    NoTimeToBuild {
        /// The boards that they are for.
        size: Size,
    },
    /// The search would be faster if it were allowed more memory.
    #[non_exhaustive]
    MemoryWouldHelp {
        /// About how high the limit would have to be.
        bytes: u64,
    },
    /// A long search goes on. This comes several times a second.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter; one of this length is being looked for.
        bound: usize,
        /// Nodes expanded for this board.
        expanded: u64,
        /// Expansions a second, of late.
        rate: f64,
        /// About how much longer this bound will take if it holds no solution, where that can be guessed.
        rest_of_iteration: Option<Duration>,
    },
    /// A solution is known, and a shorter one is being looked for.
    #[non_exhaustive]
    Shortening {
        /// Its length.
        length: usize,
        /// Its moves.
        moves: &'a [Move],
        /// No solution is shorter.
        bound: usize,
    },
    /// The checkpoint could not be saved. The search goes on, and saving is tried again.
    #[non_exhaustive]
    NotSaved {
        /// Why not.
        error: &'a CheckpointError,
    },
}

type Callback = dyn Fn(&Event) + Send + Sync;

/// Whoever wants to hear the events, if anyone does.
#[derive(Clone, Default)]
pub(crate) struct Listener(pub(crate) Option<Arc<Callback>>);

impl Listener {
    pub(crate) fn tell(&self, event: &Event) {
        if let Some(callback) = &self.0 {
            callback(event);
        }
    }
}
