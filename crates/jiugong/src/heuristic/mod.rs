//! Lower bounds on the moves that a board needs.

mod additive;
mod choice;
mod partition;
mod tier;

pub(crate) use additive::{Additive, Part};
pub(crate) use choice::Choice;
pub use choice::{Tables, TablesError};
pub(crate) use partition::{MAX_PARTS, MAX_VIEWS, Partition};
pub(crate) use tier::Tier;
