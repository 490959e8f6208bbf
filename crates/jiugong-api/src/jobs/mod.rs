//! A file a job, with its request, its record, and the function that takes the one to the other.

mod audit;
mod census;
mod check;
mod compare;
mod estimate;
mod hint;
mod played;
mod read;
mod review;
mod row;
mod sample;
mod scramble;
mod solve;
mod textbook;
mod trace;

pub use audit::{AuditRecord, AuditRequest, audit, audit_list};
pub use census::{CensusRecord, census};
pub use check::{CheckRecord, check};
pub use compare::{CompareRequest, Comparison, Drawing};
pub use estimate::{EstimateRecord, Estimator};
pub use hint::{HintRecord, hint};
pub use played::Played;
pub use read::{ReadRecord, read};
pub use review::{ReviewRecord, review};
pub use row::{Measure, Row};
pub use scramble::{Difficulty, ScrambleRecord, ScrambleRequest, fresh_seed, scramble};
pub use solve::{SolveJob, SolveRequest};
pub use textbook::MethodChoice;
#[cfg(test)]
pub(crate) use trace::{Node, Step};
pub use trace::{TraceRecord, TraceRequest, trace};

/// An experiment gives the same figures each time, unless another seed is named.
pub const DEFAULT_SEED: u64 = 1;
