//! What a piece of shortening may spend.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// Nodes expanded and generated, by all threads.
#[derive(Default)]
pub(crate) struct Tally([AtomicU64; 2]);

impl Tally {
    pub(super) fn add(&self, counts: [u64; 2]) {
        self.0.iter().zip(counts).for_each(|(total, count)| _ = total.fetch_add(count, Ordering::Relaxed));
    }

    pub(crate) fn counts(&self) -> [u64; 2] {
        [0, 1].map(|kind| self.0[kind].load(Ordering::Relaxed))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Allowance<'a> {
    /// The work is paced to end by then.
    pub(crate) until: Option<Instant>,
    /// Expansions.
    pub(crate) nodes: u64,
    pub(crate) memory: u64,
    pub(crate) threads: usize,
    /// Once this says no, the work ends at once.
    pub(crate) go_on: &'a (dyn Fn() -> bool + Sync),
    pub(crate) tally: &'a Tally,
}

impl Allowance<'_> {
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.until.map(|until| until.saturating_duration_since(Instant::now()))
    }

    pub(super) fn may_go_on(&self) -> bool {
        (self.go_on)()
    }

    pub(super) fn has_time(&self) -> bool {
        self.may_go_on() && self.time_left() != Some(Duration::ZERO)
    }

    /// What is left of this, which was made when the tally stood at nothing.
    pub(super) fn rest(&self) -> Self {
        Self { nodes: self.nodes.saturating_sub(self.tally.counts()[0]), ..*self }
    }

    pub(super) fn part(&self, share: f64) -> Self {
        let until = self.time_left().map(|left| Instant::now() + left.mul_f64(share));
        Self { until, nodes: (self.nodes as f64 * share) as u64, ..*self }
    }

    /// One thread's part of a `share` of this.
    pub(super) fn for_thread(&self, share: f64) -> Self {
        let (part, threads) = (self.part(share), self.threads as u64);
        Self { nodes: part.nodes / threads, memory: part.memory / threads, threads: 1, ..part }
    }
}
