//! All that a search knows, as plain data. This is part of the checkpoint format.

use serde::{Deserialize, Serialize};

use super::frontier::Unit;
use super::schedule::{Direction, Pass, Schedule};
use crate::limits::{Counts, Iteration};

/// Every single-tile move changes the colour of the blank's cell, so all solutions have one parity.
pub(super) const SINGLE_TILE_STRIDE: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// No solution is shorter.
    pub(super) bound: u32,
    pub(super) iterations: Vec<Iteration>,
    /// Names the tables that `passes` were made with.
    pub(super) tables: String,
    pub(super) passes: Schedule,
    pub(super) current: Option<Pass>,
    /// What is left of `current`.
    pub(super) open: Vec<Unit>,
}

impl Snapshot {
    pub(crate) fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    pub(crate) fn lower_bound(&self) -> usize {
        self.bound as usize
    }

    /// For a search that has not begun. No solution is shorter than `floor`, which has a solution's parity or is 0.
    pub(crate) fn with_floor(self, floor: usize) -> Self {
        Self { bound: self.bound.max(floor as u32), ..self }
    }

    pub(crate) fn tables(&self) -> &str {
        &self.tables
    }

    /// The current pass, if it is a full one.
    pub(super) fn full_pass(&self) -> Option<Pass> {
        self.current.filter(Pass::is_full)
    }

    /// 0 unless a full pass is under way.
    pub(super) fn expanded_in_full_pass(&self) -> u64 {
        match self.full_pass() {
            Some(pass) => pass.expanded,
            None => 0,
        }
    }

    pub(crate) fn with_open(&self, open: Vec<Unit>) -> Self {
        Self { open, ..self.clone() }
    }
}

/// For a single-tile search whose passes are made by workers, as work units. It has begun, and makes only full passes.
impl Snapshot {
    /// That of the full pass under way, or else the one that looks best.
    pub(crate) fn direction(&self) -> Direction {
        match self.full_pass() {
            Some(pass) => pass.direction,
            None => self.passes.likely_best(),
        }
    }

    /// What is left of the full pass at the present bound. If that has not begun, it will go in this `direction`.
    pub(crate) fn take_proof(&mut self, direction: Direction) -> Vec<Unit> {
        if self.full_pass().is_none() {
            self.current = Some(Pass::full(direction, self.bound));
            self.open = vec![Unit::default()];
        }
        std::mem::take(&mut self.open)
    }

    /// A guess at the expansions of the whole pass under way.
    pub(crate) fn size_of_pass(&self) -> u64 {
        let done = self.expanded_in_full_pass();
        done.max(self.passes.expected(1, SINGLE_TILE_STRIDE).unwrap_or(0))
    }

    /// Adds work on the full pass under way, which was done with these `tables`.
    pub(crate) fn count(&mut self, counts: Counts, tables: &str) {
        Iteration::count(&mut self.iterations, self.bound as usize, counts);
        if let Some(pass) = &mut self.current {
            pass.expanded += counts.expanded;
        }
        tables.clone_into(&mut self.tables);
    }

    /// All that was taken of the full pass has been searched, and held no solution.
    pub(crate) fn close_proof(&mut self) {
        self.passes.record(self.current.take().expect("a pass was taken"));
        self.bound += SINGLE_TILE_STRIDE;
    }
}
