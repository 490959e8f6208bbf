//! When to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Limit;

/// A switch that stops a [`Solver`](crate::Solver) from another thread. Clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the switch, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// For a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub(super) cancel: &'a Cancel,
    /// Set when the batch's caller wants no more results.
    pub(super) abandoned: Option<&'a Cancel>,
    pub(super) deadline: Option<Instant>,
}

impl<'a> Budget<'a> {
    /// The time counts from now.
    pub(crate) fn new(cancel: &'a Cancel, time: Option<Duration>) -> Self {
        Self { cancel, abandoned: None, deadline: time.and_then(|time| Instant::now().checked_add(time)) }
    }

    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.cancel.is_cancelled() || self.abandoned.is_some_and(Cancel::is_cancelled) {
            return Err(Limit::Cancelled);
        }
        if self.time_left() == Some(Duration::ZERO) { Err(Limit::Time) } else { Ok(()) }
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// A deadline too far off for the clock is none.
    pub(super) fn extended(self, extra: Duration) -> Self {
        Self { deadline: self.deadline.and_then(|deadline| deadline.checked_add(extra)), ..self }
    }

    /// Whether getting tables for this many nanoseconds leaves enough of the time to search with them.
    pub(super) fn has_time_for_tables(&self, nanos: f64) -> bool {
        self.time_left().is_none_or(|left| nanos <= 0.7 * left.as_nanos() as f64)
    }

    /// With a `share` of the time that is left.
    pub(super) fn shortened(self, share: f64) -> Self {
        Self { deadline: self.time_left().map(|left| Instant::now() + left.mul_f64(share)), ..self }
    }

    /// Sleeps a moment, while another thread or process builds a table.
    pub(super) fn pause(&self) -> Result<(), Limit> {
        std::thread::sleep(Duration::from_millis(1));
        self.check()
    }
}
