//! When to stop.

use std::fmt;
use std::time::Duration;

use super::Cancel;
use crate::sys::Instant;

/// The memory that a search may use, unless the caller says otherwise.
const DEFAULT_MEMORY: u64 = 1 << 30;

/// What can stop a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The time limit.
    Time,
    /// The node limit.
    Nodes,
    /// The memory limit.
    Memory,
    /// A [`Cancel`](crate::Cancel).
    Cancelled,
    /// The [depth limit](crate::lab::Lab::depth_limit) of a depth-first search: no solution is within it.
    Depth,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Nodes => "the node limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was interrupted",
            Self::Depth => "the depth limit was reached",
        })
    }
}

/// What the caller allows each board. Once the clock starts, this is a [`Budget`].
#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) memory: u64,
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, nodes: None, memory: DEFAULT_MEMORY, threads: 1, cancel: Cancel::new() }
    }
}

impl Limits {
    /// Starts the clock. The work has `time` from now, whatever the caller's own time limit is.
    pub(crate) fn budget(&self, time: Option<Duration>) -> Budget<'_> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Budget {
            cancel: &self.cancel,
            second_cancel: None,
            deadline,
            target: deadline,
            nodes: self.nodes.unwrap_or(u64::MAX),
            memory: self.memory,
            threads: self.threads,
        }
    }
}

/// What some work may still spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    cancel: &'a Cancel,
    second_cancel: Option<&'a Cancel>,
    /// The work is cut off here.
    deadline: Option<Instant>,
    /// The work paces itself to end here, which is no later.
    target: Option<Instant>,
    /// The expansions that are left.
    pub(crate) nodes: u64,
    pub(crate) memory: u64,
    pub(crate) threads: usize,
}

impl<'a> Budget<'a> {
    /// The same budget, which a second switch can also cancel.
    pub(crate) fn or_cancelled_by(self, second_cancel: Option<&'a Cancel>) -> Self {
        Self { second_cancel, ..self }
    }

    /// Whether the work may go on, as far as the deadline and cancelling go.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.cancel.is_cancelled() || self.second_cancel.is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Limit::Time);
        }
        Ok(())
    }

    /// The time until the target, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.target.map(|target| target.saturating_duration_since(Instant::now()))
    }

    /// Whether the work may go on, and has not reached its target.
    pub(crate) fn has_time(&self) -> bool {
        self.check().is_ok() && self.time_left() != Some(Duration::ZERO)
    }

    /// What is left once so many nodes have been expanded.
    pub(crate) fn after(mut self, expanded: u64) -> Self {
        self.nodes = self.nodes.saturating_sub(expanded);
        self
    }

    /// A `share` of the nodes and of the time to the target. The deadline stays.
    pub(crate) fn part(self, share: f64) -> Self {
        let target = self.time_left().map(|left| Instant::now() + left.mul_f64(share));
        Self { target, nodes: ((self.nodes as f64 * share) as u64).min(self.nodes), ..self }
    }

    /// One thread's share, where all the threads work at once.
    pub(crate) fn for_one_thread(self) -> Self {
        let threads = self.threads as u64;
        Self { nodes: self.nodes / threads, memory: self.memory / threads, threads: 1, ..self }
    }

    /// With the deadline brought forward to the target.
    pub(crate) fn strict(self) -> Self {
        Self { deadline: self.target, ..self }
    }

    /// With `extra` more time. A time that is too far off for the clock becomes no limit.
    pub(crate) fn extended(self, extra: Duration) -> Self {
        let later = |time: Instant| time.checked_add(extra);
        Self { deadline: self.deadline.and_then(later), target: self.target.and_then(later), ..self }
    }

    /// With `kept` held back for other work. No more is held back than is left.
    pub(crate) fn reserving(self, kept: Duration) -> Self {
        let kept = kept.min(self.time_left().unwrap_or_default());
        let earlier = |time: Instant| time.checked_sub(kept);
        Self { deadline: self.deadline.and_then(earlier), target: self.target.and_then(earlier), ..self }
    }

    /// Sleeps a moment, while another thread or process builds a table.
    pub(crate) fn pause(&self) -> Result<(), Limit> {
        std::thread::sleep(Duration::from_millis(1));
        self.check()
    }
}
