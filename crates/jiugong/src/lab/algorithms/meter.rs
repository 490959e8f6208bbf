//! Counting nodes, keeping to the limits and telling the trace, so that the algorithms need not.

use std::time::Duration;

use super::recorder::Recorder;
use super::space::Node;
use super::trace::Fate;
use super::weight::UNIT;
use crate::limits::{Budget, Counts, Iteration, Limit};
use crate::puzzle::Move;
use crate::sys::Instant;

/// The moves to the goal. The board is known to be solvable, so only a limit ends a search without them.
pub(super) type Searched = Result<Vec<Move>, Limit>;

const FIRST_INTERVAL: u64 = 8;
const SLOW: Duration = Duration::from_millis(20);

pub(super) struct Meter<'a> {
    budget: Budget<'a>,
    /// The clock and the node limit are next looked at after this many expansions.
    next_check: u64,
    /// It grows to `longest_interval`, unless the heuristic is slow.
    interval: u64,
    longest_interval: u64,
    checked_at: Instant,
    most_stored: usize,
    pub(super) counts: Counts,
    pub(super) stored: usize,
    /// The search has ruled out every way to the goal whose nodes all have a lower f than this, in thousandths.
    pub(super) reached: u64,
    /// Each bound, with the counts at its start.
    iterations: Vec<(usize, Counts)>,
    pub(super) recorder: Option<&'a mut Recorder>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        budget: Budget<'a>,
        most_stored: usize,
        cells: usize,
        recorder: Option<&'a mut Recorder>,
    ) -> Self {
        Self {
            budget,
            next_check: budget.nodes.min(FIRST_INTERVAL),
            interval: FIRST_INTERVAL,
            longest_interval: (1 << 14) / cells as u64 + 1,
            checked_at: Instant::now(),
            most_stored,
            counts: Counts::default(),
            stored: 1,
            reached: 0,
            iterations: Vec::new(),
            recorder,
        }
    }

    /// A depth-first search starts over with a new bound.
    pub(super) fn begin_iteration(&mut self, bound: u64) {
        self.reached = UNIT * bound;
        self.iterations.push((bound as usize, self.counts));
        if let Some(recorder) = &mut self.recorder {
            recorder.start_over(bound);
        }
    }

    /// The node that the algorithm calls `id` is about to be expanded, while `stored` are held.
    #[inline]
    pub(super) fn expand(&mut self, id: u32, stored: usize) -> Result<(), Limit> {
        if self.counts.expanded == self.next_check || stored > self.stored || self.recorder.is_some() {
            self.attend(id, stored)?;
        }
        self.counts.expanded += 1;
        Ok(())
    }

    /// A time limit of 0 still allows a moment's search, which answers the easiest boards.
    fn check_clock(&mut self) -> Result<(), Limit> {
        let is_slow = std::mem::replace(&mut self.checked_at, Instant::now()).elapsed() > SLOW;
        if is_slow || self.counts.expanded >= self.longest_interval {
            self.budget.check()?;
        }
        self.interval = (self.interval * if is_slow { 1 } else { 4 }).min(self.longest_interval);
        self.next_check = self.budget.nodes.min(self.counts.expanded + self.interval);
        Ok(())
    }

    #[inline]
    fn attend(&mut self, id: u32, stored: usize) -> Result<(), Limit> {
        self.stored = self.stored.max(stored);
        if stored > self.most_stored {
            return Err(Limit::Memory);
        }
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

    /// A child was made by `step` and estimated at `h`. It has an `id` if it was kept.
    #[inline]
    pub(super) fn generate(&mut self, (step, h): (Option<Move>, u32), id: Option<u32>, otherwise: Fate) {
        self.counts.generated += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.generate(step, h, id, otherwise);
        }
    }

    /// For the depth-first searches, which make each child only when its turn comes: counts them all now.
    /// `kept` gives the id of a child that will have a turn.
    #[inline]
    pub(super) fn generate_all<S, I: ExactSizeIterator<Item = Node<S>>>(
        &mut self,
        children: impl Fn() -> I,
        kept: impl Fn(&Node<S>) -> Option<u32>,
        otherwise: Fate,
    ) {
        self.counts.generated += children().len() as u64;
        if let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_full) {
            children().for_each(|child| recorder.generate(child.step, child.h, kept(&child), otherwise));
        }
    }

    pub(super) fn iterations(&self) -> Vec<Iteration> {
        let ends = self.iterations.iter().skip(1).map(|&(_, counts)| counts).chain([self.counts]);
        let between = |(&(bound, start), end): (&(usize, Counts), Counts)| {
            let Counts { expanded, generated } = end - start;
            Iteration { bound, expanded, generated }
        };
        self.iterations.iter().zip(ends).map(between).collect()
    }
}

impl<S> Node<S> {
    /// Tells apart the nodes that a depth-first search holds at one time. The root is 0.
    #[inline]
    pub(super) fn id_on_path(&self) -> u32 {
        4 * self.g + self.step.map_or(0, |step| step as u32)
    }

    /// What the meter wants to know of a child.
    #[inline]
    pub(super) fn note(&self) -> (Option<Move>, u32) {
        (self.step, self.h)
    }
}
