//! What a caller is told: outcomes, events along the way, and errors.

mod error;
mod event;
mod outcome;

pub use error::{CheckpointError, Damage, SolveError, TablesError};
pub use event::Event;
pub(crate) use event::Listener;
pub use outcome::{Outcome, Solution, Stopped};
