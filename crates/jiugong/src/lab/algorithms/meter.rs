//! Counting nodes, keeping to the limits and telling the trace, so that the algorithms need not.

use std::time::Duration;

use super::recorder::Recorder;
use super::space::{Node, Note, Space};
use super::state::State;
use super::trace::Fate;
use crate::lab::heuristics::Heuristic;
use crate::limits::{Budget, Counts, Iteration, Limit};
use crate::puzzle::Slide;
use crate::sys::Instant;

/// The moves to the goal, or `None` if all has been tried. Nearly every board is known to be solvable before its search.
pub(super) type Searched = Result<Option<Vec<Slide>>, Limit>;

/// The clock is first read after this many expansions, which is soon, since a caller's heuristic may be slow.
const FIRST_INTERVAL: u64 = 8;
/// Reading the clock is dear, so each interval is this many times the last.
const INTERVAL_GROWTH: u64 = 4;
/// An expansion takes longer on a larger board, so the longest interval is this divided by the cells.
const MAX_INTERVAL_TIMES_CELLS: u64 = 1 << 14;
/// After an interval that took this long, the next is no longer. Otherwise a limit would be noticed late.
const SLOW: Duration = Duration::from_millis(20);

pub(super) struct Meter<'a> {
    budget: Budget<'a>,
    /// The clock and the node limit are next looked at after this many expansions.
    next_check: u64,
    /// It grows to `longest_interval`, unless the heuristic is slow.
    interval: u64,
    longest_interval: u64,
    checked_at: Instant,
    /// The most nodes that the memory limit allows.
    max_stored: usize,
    pub(super) counts: Counts,
    /// The most nodes that have been held at once.
    pub(super) stored: usize,
    /// The search has ruled out every way to the goal whose nodes all have a lower f than this.
    pub(super) reached: f64,
    /// Each bound, with the counts at its start.
    iterations: Vec<(f64, Counts)>,
    pub(super) recorder: Option<&'a mut Recorder>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: Budget<'a>, max_stored: usize, cells: usize, recorder: Option<&'a mut Recorder>) -> Self {
        Self {
            budget,
            next_check: budget.nodes.min(FIRST_INTERVAL),
            interval: FIRST_INTERVAL,
            longest_interval: MAX_INTERVAL_TIMES_CELLS / cells as u64 + 1,
            checked_at: Instant::now(),
            max_stored,
            counts: Counts::default(),
            stored: 1,
            reached: 0.0,
            iterations: Vec::new(),
            recorder,
        }
    }

    /// A depth-first search starts over with a new bound.
    pub(super) fn begin_iteration(&mut self, bound: f64) {
        self.reached = bound;
        self.iterations.push((bound, self.counts));
        if let Some(recorder) = &mut self.recorder {
            recorder.start_over(bound);
        }
    }

    /// Whether there is room for so many nodes, or for things that are no larger.
    #[inline]
    pub(super) fn check_room(&self, nodes: usize) -> Result<(), Limit> {
        if nodes > self.max_stored { Err(Limit::Memory) } else { Ok(()) }
    }

    /// The node that the algorithm calls `id` is about to be expanded, while `stored` are held.
    #[inline]
    pub(super) fn expand(&mut self, id: u64, stored: usize) -> Result<(), Limit> {
        if self.counts.expanded == self.next_check || stored > self.stored || self.recorder.is_some() {
            self.check_and_record(id, stored)?;
        }
        self.counts.expanded += 1;
        Ok(())
    }

    /// A time limit of 0 still allows a moment's search, which answers the easiest boards.
    fn check_clock(&mut self) -> Result<(), Limit> {
        let is_slow = self.checked_at.elapsed() > SLOW;
        self.checked_at = Instant::now();
        if is_slow || self.counts.expanded >= self.longest_interval {
            self.budget.check()?;
        }
        if !is_slow {
            self.interval *= INTERVAL_GROWTH;
        }
        self.interval = self.interval.min(self.longest_interval);
        self.next_check = self.budget.nodes.min(self.counts.expanded + self.interval);
        Ok(())
    }

    /// The part of [`expand`](Self::expand) that most expansions of a depth-first search skip.
    #[inline]
    fn check_and_record(&mut self, id: u64, stored: usize) -> Result<(), Limit> {
        self.stored = self.stored.max(stored);
        self.check_room(stored)?;
        if self.counts.expanded == self.next_check {
            self.check_clock()?;
            if self.counts.expanded == self.budget.nodes {
                return Err(Limit::Nodes);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.expand(id);
        }
        Ok(())
    }

    /// A child was made. It has an `id` if it was kept, and `otherwise` is its fate if not.
    #[inline]
    pub(super) fn generate(&mut self, note: Note, id: Option<u32>, otherwise: Fate) {
        self.counts.generated += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.generate(note, id.map(u64::from), otherwise);
        }
    }

    /// For the depth-first searches, which make each child only when its turn comes: counts them all now.
    /// `has_turn` says whether a child will be searched, or is cut off.
    #[inline]
    pub(super) fn generate_all<S: State, H: Heuristic + ?Sized>(
        &mut self,
        space: &Space<S, H>,
        node: &Node<S>,
        depth: u32,
        has_turn: impl Fn(&Node<S>) -> bool,
    ) {
        self.counts.generated += space.count_children(node) as u64;
        if self.recorder.is_some() {
            self.record_all(space, node, depth, has_turn);
        }
    }

    #[cold]
    fn record_all<S: State, H: Heuristic + ?Sized>(
        &mut self,
        space: &Space<S, H>,
        node: &Node<S>,
        depth: u32,
        has_turn: impl Fn(&Node<S>) -> bool,
    ) {
        if let Some(recorder) = &mut self.recorder
            && !recorder.is_full
        {
            for child in space.children(node) {
                let id = if has_turn(&child) { Some(child.id_on_path(depth + 1)) } else { None };
                recorder.generate(child.note(), id, Fate::CutOff);
            }
        }
    }

    /// The trees of a two-way search have met, this many moves from the start.
    pub(super) fn meet(&mut self, depth: usize) {
        if let Some(recorder) = &mut self.recorder {
            recorder.meeting_depth = depth;
        }
    }

    pub(super) fn iterations(&self) -> Vec<Iteration> {
        let mut iterations = Vec::new();
        for (index, &(bound, at_start)) in self.iterations.iter().enumerate() {
            let at_end = match self.iterations.get(index + 1) {
                Some(&(_, counts)) => counts,
                None => self.counts,
            };
            iterations.push(Iteration::at_f(bound, at_end - at_start));
        }
        iterations
    }
}
