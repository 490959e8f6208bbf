//! Splitting a list of boards into work units, and merging their results.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::path::PathBuf;

use super::ledger::Ledger;
use super::message::{Finding, Task, WorkResult, WorkUnit};
use crate::checkpoint::{Records, Saved, SavedSearch};
use crate::limits::Limit;
use crate::optimal::Unit;
use crate::puzzle::{Board, Unsolvable};
use crate::report::{CheckpointError, Outcome, SolveError, Stopped};

/// A board is split once it has taken this many expansions, which is a second or two.
const OPENING_NODES: u64 = 1 << 24;
/// A larger number of workers counts as this many, so that the subtrees cut for them fit in memory.
const MAX_WORKERS: usize = 1 << 20;

/// Hands out the work of proving shortest solutions, in single-tile moves, and keeps account of it. It needs no tables.
///
/// Each board begins as one unit, which finishes all but hard ones. A hard board's search is then cut into subtrees,
/// one bound at a time. A bound rises only when the result of each of its units has been merged.
pub struct Driver {
    pairs: Vec<(Board, Board)>,
    /// Up to date but for the `hard` boards.
    records: Records,
    /// In order.
    unopened: VecDeque<usize>,
    /// The boards whose first unit is out.
    opening: BTreeSet<usize>,
    hard: BTreeMap<usize, Ledger>,
    given_up: BTreeMap<usize, Limit>,
    /// The board of each unit that is out, by its id. Equal boards have equal units.
    out: BTreeMap<String, Vec<usize>>,
    opening_nodes: u64,
}

impl Driver {
    /// For these (start, goal) pairs.
    ///
    /// # Errors
    /// If a start and its goal differ in size.
    pub fn new(pairs: Vec<(Board, Board)>) -> Result<Self, SolveError> {
        for (start, goal) in &pairs {
            SolveError::check_sizes(start, goal)?;
        }
        Ok(Self::from_records(pairs, Records::in_memory(), OPENING_NODES))
    }

    /// Starts over from the [`Checkpoint`](crate::Checkpoint) file at `path`, or makes one. [`save`](Self::save) writes to it.
    ///
    /// # Errors
    /// As [`Checkpoint::open`](crate::Checkpoint::open).
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Result<Self, CheckpointError> {
        let pairs: Vec<_> = self.pairs.iter().map(|(start, goal)| (start, goal)).collect();
        let records = Records::open(path.into(), &pairs)?;
        Ok(Self::from_records(self.pairs, records, self.opening_nodes))
    }

    /// Splits a board once it has taken this many expansions as a whole.
    #[must_use]
    pub fn split_after(self, expansions: u64) -> Self {
        Self { opening_nodes: expansions.max(1), ..self }
    }

    fn from_records(pairs: Vec<(Board, Board)>, records: Records, opening_nodes: u64) -> Self {
        let mut driver = Self {
            pairs,
            records,
            unopened: VecDeque::new(),
            opening: BTreeSet::new(),
            hard: BTreeMap::new(),
            given_up: BTreeMap::new(),
            out: BTreeMap::new(),
            opening_nodes,
        };
        for board in 0..driver.pairs.len() {
            driver.take_up(board);
        }
        driver
    }

    /// Goes on from the board's record.
    fn take_up(&mut self, board: usize) {
        let (start, goal) = &self.pairs[board];
        match self.records.saved(board, start, goal) {
            _ if Unsolvable::between(start, goal).is_some() => {}
            Some(Saved::Solved(_)) => {}
            Some(Saved::Searching(progress)) if progress.search.lower_bound() > 0 => {
                self.hard.insert(board, Ledger::new(progress));
                self.settle(board);
            }
            _ => self.unopened.insert(self.unopened.partition_point(|&other| other < board), board),
        }
    }

    /// Records a hard board as solved, if it is.
    fn settle(&mut self, board: usize) {
        let (start, goal) = &self.pairs[board];
        if let Some(ledger) = self.hard.get(&board)
            && ledger.is_proven()
            && let Some(solution) = ledger.progress().solution(start, goal)
        {
            self.records.update(board, Saved::Solved(solution));
            self.hard.remove(&board);
            self.forget_units(board);
        }
    }

    fn forget_units(&mut self, board: usize) {
        self.opening.remove(&board);
        self.out.retain(|_, boards| {
            boards.retain(|&other| other != board);
            !boards.is_empty()
        });
    }

    /// The next unit, cut to suit so many `workers`. It takes about a minute at most, besides getting tables.
    /// `None` if there is nothing to do until a result has been merged, or nothing at all.
    ///
    /// Earlier boards come first. But half of the units that are out go to boards that have not been begun, so that
    /// a hard board does not keep easy ones from being solved.
    pub fn split(&mut self, workers: usize) -> Option<WorkUnit> {
        let (board, unit) = self.next_unit(workers.clamp(1, MAX_WORKERS))?;
        self.out.entry(unit.id()).or_default().push(board);
        Some(unit)
    }

    /// With the board that it is of.
    fn next_unit(&mut self, workers: usize) -> Option<(usize, WorkUnit)> {
        if 2 * self.opening.len() < self.out.len() {
            self.next_opening().or_else(|| self.next_of_hard_board(workers))
        } else {
            self.next_of_hard_board(workers).or_else(|| self.next_opening())
        }
    }

    fn next_opening(&mut self) -> Option<(usize, WorkUnit)> {
        let board = self.unopened.pop_front()?;
        self.opening.insert(board);
        let (start, goal) = self.pairs[board].clone();
        Some((board, WorkUnit { start, goal, task: Task::Open { nodes: self.opening_nodes } }))
    }

    fn next_of_hard_board(&mut self, workers: usize) -> Option<(usize, WorkUnit)> {
        for (&board, ledger) in &mut self.hard {
            let (start, goal) = &self.pairs[board];
            if !self.given_up.contains_key(&board)
                && let Some(unit) = ledger.split(start, goal, workers)
            {
                return Some((board, unit));
            }
        }
        None
    }

    /// The place in the list of the board that a unit was last split from. `None` unless the unit is out.
    pub fn board_of(&self, unit: &WorkUnit) -> Option<usize> {
        self.out.get(&unit.id())?.last().copied()
    }

    /// Whether the board at this place needs no more work: it is solved, unsolvable or given up. Those of its units that
    /// have not come back need not be run.
    pub fn is_done(&self, board: usize) -> bool {
        let is_unopened = self.unopened.binary_search(&board).is_ok();
        let is_wanted = is_unopened || self.opening.contains(&board) || self.hard.contains_key(&board);
        !is_wanted || self.given_up.contains_key(&board)
    }

    /// Ends the work on a board, one of whose units cannot be run. The other boards go on, and the checkpoint keeps
    /// what is known of this one.
    pub fn give_up(&mut self, board: usize, limit: Limit) {
        self.unopened.retain(|&other| other != board);
        self.given_up.insert(board, limit);
        self.forget_units(board);
    }

    /// Takes in a result. False, and nothing changes, unless its unit is out: so a repeated one does no harm.
    ///
    /// # Panics
    /// If its solution does not lead to the goal, which only a fault in the worker's hardware or in jiugong can cause.
    pub fn merge(&mut self, result: &WorkResult) -> bool {
        let Some(boards) = self.out.remove(&result.unit) else { return false };
        for board in boards {
            let (start, goal) = &self.pairs[board];
            let replay = |moves: &Unit| assert!(start.after(&moves.0).as_ref() == Ok(goal), "a worker has a fault");
            match (&result.finding, self.hard.get_mut(&board)) {
                (Finding::Opened(record), _) => {
                    self.opening.remove(&board);
                    if let Some(record) = record {
                        self.records.put(board, record.clone());
                    }
                    self.take_up(board);
                }
                (Finding::Proved(searched), Some(ledger)) => {
                    if let Some(solution) = &searched.solution {
                        replay(solution);
                    }
                    ledger.merge(&result.unit, searched);
                }
                (Finding::Shortened { moves, counts, time }, Some(ledger)) => {
                    replay(moves);
                    ledger.offer(&moves.0, *counts, *time);
                }
                // The board has been solved meanwhile.
                (_, None) => {}
            }
            self.settle(board);
        }
        true
    }

    /// What is known of the board at this place in the list. One that is not finished is [`Outcome::Stopped`], as if
    /// cancelled now unless it was given up. Its time is the sum of the workers'.
    ///
    /// # Panics
    /// If there is no such board.
    pub fn outcome(&self, board: usize) -> Outcome {
        let (start, goal) = &self.pairs[board];
        if let Some(unsolvable) = Unsolvable::between(start, goal) {
            return Outcome::Unsolvable(unsolvable);
        }
        let progress = match (self.hard.get(&board), self.records.saved(board, start, goal)) {
            (Some(ledger), _) => ledger.progress(),
            (None, Some(Saved::Solved(solution))) => return Outcome::Solved(solution),
            (None, _) => &SavedSearch::default(),
        };
        let lower_bound = progress.search.lower_bound();
        let best = progress.solution(start, goal).map(Box::new);
        Outcome::Stopped(Stopped {
            limit: self.given_up.get(&board).copied().unwrap_or(Limit::Cancelled),
            lower_bound,
            is_solvable: true,
            best,
            stats: progress.stats(),
        })
    }

    /// Writes the checkpoint, if there is one. Units that are out are saved as still to do.
    ///
    /// # Errors
    /// If the file cannot be written. It then holds what it did before.
    pub fn save(&self) -> Result<(), CheckpointError> {
        for (&board, ledger) in &self.hard {
            self.records.update(board, Saved::Searching(ledger.saved()));
        }
        self.records.save()
    }
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Driver").field("boards", &self.pairs.len()).finish_non_exhaustive()
    }
}
