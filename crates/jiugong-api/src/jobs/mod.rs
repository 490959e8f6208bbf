//! A file a job, with its request, its record, and the function that takes the one to the other.

mod audit;
mod census;
mod check;
mod compare;
mod hint;
mod played;
mod read;
mod review;
mod scramble;
mod solve;
mod textbook;
mod trace;

pub use audit::{AuditRecord, Subject, audit, reachable_boards, read_values};
pub use census::{CensusRecord, census};
pub use check::{CheckRecord, check};
pub use compare::{CompareRequest, Comparison, Row};
pub use hint::{HintRecord, hint};
pub use played::Played;
pub use read::{ReadRecord, read};
pub use review::{ReviewRecord, review};
pub use scramble::{Difficulty, ScrambleRecord, ScrambleRequest, fresh_seed, scramble};
pub use solve::{SolveJob, SolveRequest};
pub use textbook::MethodChoice;
#[cfg(test)]
pub(crate) use trace::{Node, Step};
pub use trace::{TraceRecord, TraceRequest, trace};
