//! What a caller is told: outcomes, events along the way, and errors.

mod error;
mod event;
mod fault;
mod outcome;

pub use error::{CheckpointError, Damage, SolveError, TablesError};
pub use event::Event;
pub(crate) use event::Listener;
pub(crate) use fault::quoted;
pub use fault::{Fault, ParseError, ReadError};
pub use outcome::{Outcome, Solution, Stopped};
