//! One board's progress, as it is written in a checkpoint or a work unit.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::saved::{Saved, SavedSearch};
use crate::limits::{Counts, Iteration, Stats};
use crate::optimal::{Snapshot, Unit};
use crate::puzzle::{Board, Metric};
use crate::report::Solution;

/// [`Saved`], as it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Record {
    Solved {
        moves: Unit,
        lower_bound: usize,
        iterations: Vec<Iteration>,
        nanos: u64,
        #[serde(default)]
        shortening: Counts,
    },
    Searching {
        search: Snapshot,
        nanos: u64,
        #[serde(default)]
        shortening: Counts,
        best: Option<Unit>,
        settled_nanos: Option<u64>,
    },
}

impl Record {
    pub(super) fn new(saved: Saved) -> Self {
        match saved {
            Saved::Solved(solution) => {
                let stats = solution.stats();
                Self::Solved {
                    moves: Unit(solution.moves().to_vec()),
                    lower_bound: solution.lower_bound(),
                    iterations: stats.iterations.clone(),
                    nanos: nanos(stats.time),
                    shortening: stats.counts() - Iteration::total(&stats.iterations),
                }
            }
            Saved::Searching(SavedSearch { search, best, shortening, time, settled_after }) => Self::Searching {
                search,
                nanos: nanos(time),
                shortening,
                best: best.map(Unit),
                settled_nanos: settled_after.map(nanos),
            },
        }
    }

    /// `None` if it has moves that do not lead from `start` to `goal`.
    pub(super) fn into_saved(self, start: &Board, goal: &Board) -> Option<Saved> {
        match self {
            Self::Solved { moves, lower_bound, iterations, nanos, shortening } => {
                let stats = Stats::new(iterations, shortening, Duration::from_nanos(nanos));
                Solution::replayed(start, goal, Metric::SingleTile, moves.0, lower_bound, stats).map(Saved::Solved)
            }
            Self::Searching { search, nanos, shortening, best, settled_nanos } => {
                let progress = SavedSearch {
                    search,
                    best: best.map(|best| best.0),
                    shortening,
                    time: Duration::from_nanos(nanos),
                    settled_after: settled_nanos.map(Duration::from_nanos),
                };
                if progress.best.is_some() && progress.solution(start, goal).is_none() {
                    return None;
                }
                Some(Saved::Searching(progress))
            }
        }
    }
}

/// A time limit may be longer than 64 bits can count.
fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
