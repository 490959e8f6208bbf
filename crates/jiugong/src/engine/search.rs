//! One board's search, from its first pass to its solution.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::manhattan::Manhattan;
use super::schedule::{Direction, Pass, Schedule};
use super::{Counts, Frontier, Machine, Side, Slice, Unit, batched};
use crate::puzzle::{Board, Move, undone};

/// The work done while the proven lower bound stood at one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// The length of solution that was looked for.
    pub bound: usize,
    /// Nodes whose children were made.
    pub expanded: u64,
    /// Children made.
    pub generated: u64,
}

impl Iteration {
    /// Adds nodes expanded and generated at `bound` to a search's list.
    pub(crate) fn count(iterations: &mut Vec<Self>, bound: usize, [expanded, generated]: [u64; 2]) {
        match iterations.last_mut().filter(|last| last.bound == bound) {
            Some(last) => (last.expanded, last.generated) = (last.expanded + expanded, last.generated + generated),
            None => iterations.push(Self { bound, expanded, generated }),
        }
    }
}

/// All that a search knows, as plain data. This is part of the checkpoint format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    /// No solution is shorter.
    bound: u32,
    iterations: Vec<Iteration>,
    /// Names the tables that `passes` were made with.
    tables: String,
    passes: Schedule,
    current: Option<Pass>,
    /// What is left of `current`.
    open: Vec<Unit>,
}

pub(crate) struct Search<'a> {
    start: &'a Board,
    goal: &'a Board,
    forward: Box<dyn Side>,
    backward: Option<Box<dyn Side>>,
    has_tables: bool,
    has_advanced: bool,
    /// Its `open` is only brought up to date when the frontier is put away.
    state: Snapshot,
    frontier: Option<Box<dyn Frontier>>,
}

/// What a search runs on.
#[derive(Clone, Default)]
pub(crate) struct Equipment {
    pub(crate) name: &'static str,
    /// For the goal's blank. Without it the search has only the Manhattan distance.
    pub(crate) forward: Option<Arc<Machine>>,
    /// For the start's blank.
    pub(crate) backward: Option<Arc<Machine>>,
}

impl Snapshot {
    pub(crate) fn expanded(&self) -> u64 {
        self.iterations.iter().map(|iteration| iteration.expanded).sum()
    }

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
}

impl<'a> Search<'a> {
    /// `start` can reach `goal`, and `state` is empty or from a search of the same pair.
    pub(crate) fn new(start: &'a Board, goal: &'a Board, equipment: &Equipment, mut state: Snapshot) -> Self {
        let side = |machine: &Option<Arc<Machine>>, from: &Board, to: &Board| match machine {
            Some(machine) => batched::side(machine, &from.homes_in(to), from.blank()),
            None => Box::new(Manhattan::new(from.size(), &from.homes_in(to), from.blank())),
        };
        let forward = side(&equipment.forward, start, goal);
        // A backward proof that is resumed before there are tables must not be thrown away.
        let resumes_backward =
            equipment.forward.is_none() && state.current.is_some_and(|pass| pass.direction == Direction::Backward);
        let backward =
            (equipment.backward.is_some() || resumes_backward).then(|| side(&equipment.backward, goal, start));
        let estimate = forward.estimate().max(backward.as_ref().map_or(0, |side| side.estimate()));
        let same_tables = state.tables == equipment.name;
        if !same_tables {
            (state.tables, state.passes) = (equipment.name.to_owned(), Schedule::default());
        }
        // What is left of a proof holds under any tables, but says nothing of a higher bound.
        state.current = state.current.filter(|pass| {
            (pass.direction == Direction::Forward || backward.is_some())
                && (same_tables || pass.cap.is_none())
                && estimate <= state.bound
        });
        state.bound = state.bound.max(estimate);
        Self {
            start,
            goal,
            forward,
            backward,
            has_tables: equipment.forward.is_some(),
            has_advanced: false,
            state,
            frontier: None,
        }
    }

    pub(crate) fn lower_bound(&self) -> usize {
        self.state.bound as usize
    }

    /// This search takes the place of another.
    pub(crate) fn resume_from(&mut self, other: &Self) {
        self.has_advanced = other.has_advanced;
    }

    pub(crate) fn has_advanced(&self) -> bool {
        self.has_advanced
    }

    pub(crate) fn iterations(&self) -> &[Iteration] {
        &self.state.iterations
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.state.expanded()
    }

    /// A guess at the expansions that it will take from here to raise the bound to at least `length`.
    pub(crate) fn expected(&self, length: usize) -> Option<u64> {
        let done = self.state.current.filter(|pass| pass.cap.is_none()).map_or(0, |pass| pass.expanded);
        self.state.passes.expected(length.saturating_sub(self.lower_bound()).div_ceil(2))?.checked_sub(done)
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.state.clone();
        if let Some(frontier) = &self.frontier {
            snapshot.open = frontier.units();
        }
        snapshot
    }

    /// Expands at most `expansions` nodes, and returns a shortest solution if it finds one.
    pub(crate) fn advance(&mut self, mut expansions: u64, threads: usize) -> Option<Vec<Move>> {
        if self.start == self.goal {
            return Some(Vec::new());
        }
        while expansions > 0 {
            self.has_advanced = true;
            let mut pass = self.current_pass();
            let side = match (pass.direction, &self.backward) {
                (Direction::Backward, Some(backward)) => backward,
                _ => &self.forward,
            };
            let open = std::mem::take(&mut self.state.open);
            let frontier = self.frontier.get_or_insert_with(|| side.open(pass.bound, pass.reserve, &open));
            let allowed = pass.cap.map_or(expansions, |cap| expansions.min(cap.saturating_sub(pass.expanded)));
            let mut counts = Counts::default();
            let slice = frontier.advance(allowed, threads, &mut counts);
            Iteration::count(
                &mut self.state.iterations,
                self.state.bound as usize,
                [counts.expanded, counts.generated],
            );
            expansions = expansions.saturating_sub(counts.expanded);
            pass.expanded += counts.expanded;
            self.state.current = Some(pass);
            match slice {
                Slice::Found(moves) if pass.direction == Direction::Forward => return Some(moves),
                Slice::Found(moves) => return Some(undone(&moves)),
                Slice::Unfinished if pass.cap.is_none_or(|cap| pass.expanded < cap) => {}
                Slice::Unfinished | Slice::Exhausted => self.finish(pass),
            }
        }
        None
    }

    fn current_pass(&mut self) -> Pass {
        self.state.current.unwrap_or_else(|| {
            self.state.open = vec![Unit::default()];
            self.state.passes.next(self.state.bound, self.backward.is_some(), self.has_tables)
        })
    }

    fn finish(&mut self, pass: Pass) {
        if pass.cap.is_none() {
            // Every move changes the colour of the blank's cell, so all solutions have one parity.
            self.state.bound += 2;
        }
        self.state.passes.record(pass);
        (self.state.current, self.frontier) = (None, None);
    }
}
