//! The records of a batch's boards, which all threads share, and when they are written out.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::file::{read, write};
use super::identity::{describe, fingerprint};
use super::record::Record;
use super::saved::Saved;
use crate::puzzle::Board;
use crate::report::CheckpointError;
use crate::sys::{Instant, lock};

/// After a save, the next waits this many times as long as it took, so that saving stays a small share of the time.
const WAIT_FACTOR: u32 = 20;
/// But it waits no longer than this, so that a crash loses little. A save that failed is tried again after this long.
const MAX_WAIT: Duration = Duration::from_secs(15);

/// The progress of a list of boards, by their places in it.
pub(crate) struct Records {
    /// `None` if they are kept in memory only.
    pub(super) path: Option<PathBuf>,
    state: Mutex<State>,
}

struct State {
    body: Body,
    unsaved: bool,
    next_save: Instant,
}

/// The JSON of a checkpoint file.
#[derive(Default, Serialize, Deserialize)]
struct Body {
    /// Identifies the list of boards.
    fingerprint: String,
    /// The same for people, in messages.
    description: String,
    /// By place in the list.
    boards: BTreeMap<usize, Record>,
}

impl Body {
    /// Each record must be for a board of the list, and its moves must solve that board.
    fn check(&self, pairs: &[(&Board, &Board)]) -> Result<(), CheckpointError> {
        for (&place, record) in &self.boards {
            let holds = pairs.get(place).is_some_and(|(start, goal)| record.clone().into_saved(start, goal).is_some());
            if !holds {
                let number = place.saturating_add(1);
                return Err(CheckpointError::Damaged(format!("what it says of board {number} does not hold")));
            }
        }
        Ok(())
    }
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
        let fingerprint = fingerprint(pairs);
        let records = match File::open(&path) {
            Ok(file) => {
                let body: Body = read(file)?;
                if body.fingerprint != fingerprint {
                    return Err(CheckpointError::OtherBoards(body.description));
                }
                body.check(pairs)?;
                Self::new(Some(path), body, false)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let body = Body { fingerprint, description: describe(pairs), boards: BTreeMap::new() };
                Self::new(Some(path), body, true)
            }
            Err(error) => return Err(error.into()),
        };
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
        self.record(place)?.into_saved(start, goal)
    }

    pub(crate) fn update(&self, place: usize, saved: Saved) {
        self.put(place, Record::new(saved));
    }

    pub(crate) fn put(&self, place: usize, record: Record) {
        let mut state = self.state();
        state.body.boards.insert(place, record);
        state.unsaved = true;
    }

    pub(crate) fn save_if_due(&self) -> Result<(), CheckpointError> {
        let is_due = Instant::now() >= self.state().next_save;
        if is_due { self.save() } else { Ok(()) }
    }

    pub(crate) fn save(&self) -> Result<(), CheckpointError> {
        let mut state = self.state();
        let Some(path) = &self.path else { return Ok(()) };
        if !state.unsaved {
            return Ok(());
        }
        let began = Instant::now();
        if let Err(error) = write(path, &state.body) {
            state.next_save = Instant::now() + MAX_WAIT;
            return Err(error.into());
        }
        state.next_save = Instant::now() + MAX_WAIT.min(began.elapsed() * WAIT_FACTOR);
        state.unsaved = false;
        Ok(())
    }
}
