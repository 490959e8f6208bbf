//! A file a job, with its request, its record, and the function that takes the one to the other.

mod audit;
mod census;
mod check;
mod compare;
mod estimate;
mod hint;
mod image;
mod listing;
mod played;
mod read;
mod report;
mod review;
mod row;
mod sample;
mod scramble;
mod solve;
mod textbook;
mod trace;

pub use audit::{AuditRecord, AuditRequest, audit, audit_list};
pub use census::{CensusRecord, CensusRequest, census};
pub use check::{CheckRecord, CheckRequest, check};
pub use compare::{CompareRequest, Comparison};
pub use estimate::{EstimateRecord, Estimator};
pub use hint::{HintRecord, HintRequest, hint};
pub use image::{ImageRequest, Seen, Sought, read_image};
pub use listing::{ListEnd, Listing};
pub use played::{Played, ReviewRequest};
pub use read::{ReadRecord, ReadRequest, read};
pub use report::{ReportRecord, ReportRequest, report};
#[cfg(test)]
pub(crate) use review::MistakeRow;
pub use review::{ReviewRecord, review};
pub use row::{Measure, Row};
pub use scramble::{ScrambleRecord, ScrambleRequest, Scrambles, fresh_seed};
pub use solve::{SolveJob, SolveRequest, in_checkpoint};
pub use textbook::{HeuristicFields, MethodFields, OrderFields};
#[cfg(test)]
pub(crate) use trace::{Node, Step};
pub use trace::{TraceRecord, TraceRequest, trace};

/// An experiment gives the same figures each time, unless another seed is named.
pub const DEFAULT_SEED: u64 = 1;
pub(crate) use trace::move_name;
