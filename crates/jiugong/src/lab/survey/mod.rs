//! Visiting every board of a small size: to count them by distance, and to test a heuristic on them all.

mod audit;
mod census;
mod sweep;

pub use audit::{Audit, Distances, Inconsistency, Overestimate};
pub use census::Census;
pub use sweep::SurveyError;
