//! What every front end of jiugong shares. A front end turns its own input into a [`request`], calls one of the
//! [`jobs`] with a [`Context`], and hands on the record, its [`text`] or a [`picture`]. One that speaks JSON calls
//! [`routes`] instead. What goes wrong is an [`Error`], which the [`messages`] word.
//!
//! This crate serves the front ends in this repository, and changes with them. Other programs use [`jiugong`].

#![allow(missing_docs, clippy::missing_errors_doc, reason = "the manual describes the records' fields and errors")]

mod case;
mod context;
mod error;
pub mod export;
mod heuristic;
pub mod jobs;
pub mod judge;
pub mod messages;
mod method;
mod moves;
mod parity;
pub mod picture;
mod puzzle;
mod record;
pub mod request;
pub mod routes;
pub mod text;
#[cfg(test)]
mod typescript;
mod values;

pub use case::{Case, Goals, Wanted};
pub use context::{Context, Progress, SearchLimits};
pub use error::{Error, Kind, Origin, Place};
pub use heuristic::HeuristicChoice;
pub use method::{Method, Order, algorithm_named};
pub use moves::{MovesText, letters};
pub use puzzle::{CaseFields, GoalFields, RuleFields};
pub use record::{LimitName, Record, Status};
pub use values::Values;
