//! Stopping a search from outside.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that stops a [`Solver`](crate::Solver) from another thread. Clones are the same switch.
#[derive(Clone, Default)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    poll: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Cancel {
    /// A switch that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same switch, which calls `poll` whenever it is looked at. That is often, and on any thread of the search.
    /// So a program without a thread to spare can watch for its own signals, and set the switch from there.
    #[must_use]
    pub fn polling(self, poll: impl Fn() + Send + Sync + 'static) -> Self {
        Self { poll: Some(Arc::new(poll)), ..self }
    }

    /// Sets the switch, for good.
    pub fn cancel(&self) {
        self.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        if let Some(poll) = &self.poll {
            poll();
        }
        self.is_set.load(Ordering::Relaxed)
    }
}

/// For a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { is_set: flag, poll: None }
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancel").field(&self.is_set).finish()
    }
}
