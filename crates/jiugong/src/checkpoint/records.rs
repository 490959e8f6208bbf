//! What a checkpoint holds for each board.

use crate::sys::{Instant, lock};
use std::collections::BTreeMap;
use std::fs::File;
use std::hash::Hasher;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::file::{read, write};
use crate::limits::{Counts, Iteration, Stats};
use crate::optimal::{Snapshot, Unit};
use crate::puzzle::{Board, Metric, Move};
use crate::report::{CheckpointError, Solution};

/// The progress of a list of boards, by their places in it.
pub(crate) struct Records {
    /// `None` if they are kept in memory only.
    pub(super) path: Option<PathBuf>,
    state: Mutex<State>,
}

struct State {
    body: Body,
    unsaved: bool,
    /// Saves are spaced so that they take a twentieth of the time at most.
    next_save: Instant,
}

/// One board's progress.
pub(crate) enum Saved {
    Solved(Solution),
    Searching(SavedSearch),
}

/// Of a board that has no proven solution yet.
#[derive(Default)]
pub(crate) struct SavedSearch {
    pub(crate) search: Snapshot,
    pub(crate) best: Option<Vec<Move>>,
    /// The nodes expanded and generated for `best`.
    pub(crate) shortening: Counts,
    pub(crate) time: Duration,
    /// The time limit after which `best` was given as the answer.
    pub(crate) settled_after: Option<Duration>,
}

impl SavedSearch {
    pub(crate) fn stats(&self) -> Stats {
        Stats::new(self.search.iterations().to_vec(), self.shortening, self.time)
    }

    pub(crate) fn solution(&self, start: &Board, goal: &Board) -> Option<Solution> {
        Solution::replayed(start, goal, Metric::SingleTile, self.best.clone()?, self.search.lower_bound(), self.stats())
    }

    /// The answer, if the board has already had a time limit like this one.
    pub(crate) fn settled(&self, start: &Board, goal: &Board, limit: Duration) -> Option<Solution> {
        self.settled_after.filter(|&after| after >= limit).and_then(|_| self.solution(start, goal))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Body {
    /// Identifies the list of boards.
    fingerprint: String,
    /// The same for people, in messages.
    description: String,
    /// By place in the list.
    boards: BTreeMap<usize, Record>,
}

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

impl Records {
    fn new(path: Option<PathBuf>, body: Body, unsaved: bool) -> Self {
        Self { path, state: Mutex::new(State { body, unsaved, next_save: Instant::now() }) }
    }

    pub(crate) fn in_memory() -> Self {
        Self::new(None, Body::default(), false)
    }

    /// Reads the file for these (start, goal) pairs, or starts one if there is none.
    pub(crate) fn open(path: PathBuf, pairs: &[(&Board, &Board)]) -> Result<Self, CheckpointError> {
        let fresh = Body { fingerprint: fingerprint(pairs), description: describe(pairs), boards: BTreeMap::new() };
        let (body, unsaved) = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => (fresh, true),
            file => match read::<Body>(file?)? {
                body if body.fingerprint == fresh.fingerprint => (body, false),
                body => return Err(CheckpointError::OtherBoards(body.description)),
            },
        };
        let places: Vec<usize> = body.boards.keys().copied().collect();
        let records = Self::new(Some(path), body, unsaved);
        let saved = |place: usize| pairs.get(place).and_then(|(start, goal)| records.saved(place, start, goal));
        if let Some(place) = places.into_iter().find(|&place| saved(place).is_none()) {
            return Err(CheckpointError::Damaged(format!(
                "what it says of board {} does not hold",
                place.saturating_add(1)
            )));
        }
        // A path that cannot be written is found out now, not after an hour of search.
        records.save()?;
        Ok(records)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub(crate) fn record(&self, place: usize) -> Option<Record> {
        self.state().body.boards.get(&place).cloned()
    }

    /// `None` unless there is a record, and its moves lead from `start` to `goal`.
    pub(crate) fn saved(&self, place: usize, start: &Board, goal: &Board) -> Option<Saved> {
        match self.record(place)? {
            Record::Solved { moves, lower_bound, iterations, nanos, shortening } => {
                let stats = Stats::new(iterations, shortening, Duration::from_nanos(nanos));
                Solution::replayed(start, goal, Metric::SingleTile, moves.0, lower_bound, stats).map(Saved::Solved)
            }
            Record::Searching { search, nanos, shortening, best, settled_nanos } => {
                let (time, settled_after) = (Duration::from_nanos(nanos), settled_nanos.map(Duration::from_nanos));
                let progress = SavedSearch { search, best: best.map(|best| best.0), shortening, time, settled_after };
                (progress.best.is_none() || progress.solution(start, goal).is_some())
                    .then_some(Saved::Searching(progress))
            }
        }
    }

    pub(crate) fn update(&self, place: usize, saved: Saved) {
        let record = match saved {
            Saved::Solved(solution) => Record::Solved {
                moves: Unit(solution.moves().to_vec()),
                lower_bound: solution.lower_bound(),
                iterations: solution.stats().iterations.clone(),
                nanos: solution.stats().time.as_nanos() as u64,
                shortening: solution.stats().counts() - Iteration::total(&solution.stats().iterations),
            },
            Saved::Searching(SavedSearch { search, best, shortening, time, settled_after }) => Record::Searching {
                search,
                nanos: time.as_nanos() as u64,
                shortening,
                best: best.map(Unit),
                settled_nanos: settled_after.map(|limit| limit.as_nanos().try_into().unwrap_or(u64::MAX)),
            },
        };
        self.put(place, record);
    }

    pub(crate) fn put(&self, place: usize, record: Record) {
        let mut state = self.state();
        state.body.boards.insert(place, record);
        state.unsaved = true;
    }

    pub(crate) fn save_if_due(&self) -> Result<(), CheckpointError> {
        let due = Instant::now() >= self.state().next_save;
        if due { self.save() } else { Ok(()) }
    }

    pub(crate) fn save(&self) -> Result<(), CheckpointError> {
        let mut state = self.state();
        let Some(path) = self.path.as_ref().filter(|_| state.unsaved) else { return Ok(()) };
        let began = Instant::now();
        let written = write(path, &state.body);
        let longest_wait = Duration::from_secs(15);
        state.next_save =
            Instant::now() + if written.is_ok() { longest_wait.min(began.elapsed() * 20) } else { longest_wait };
        state.unsaved = written.is_err();
        Ok(written?)
    }
}

fn fingerprint(pairs: &[(&Board, &Board)]) -> String {
    let mut hasher = XxHash3_64::new();
    for board in pairs.iter().flat_map(|&(start, goal)| [start, goal]) {
        let shape = [board.size().width() as u32, board.size().height() as u32];
        for number in shape.iter().chain(board.tiles()) {
            hasher.write(&number.to_le_bytes());
        }
    }
    format!("{:016x}", hasher.finish())
}

fn describe(pairs: &[(&Board, &Board)]) -> String {
    let first = match pairs.first() {
        Some((start, goal)) if start.size().cells() <= 100 => format!("{start} to {goal}"),
        Some((start, _)) => format!("of size {}", start.size()),
        None => return "none".to_owned(),
    };
    if pairs.len() == 1 { format!("one, {first}") } else { format!("{}, the first {first}", pairs.len()) }
}
