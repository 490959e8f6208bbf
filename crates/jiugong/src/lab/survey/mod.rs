//! Visiting every board of a small size: to count them by distance, and to test a heuristic on them all.

mod audit;
mod census;
mod distances;
mod general;
mod layers;

pub use audit::{Audit, Inconsistency, Overestimate};
pub use census::Census;
pub use distances::Distances;
pub use general::GeneralDistances;
pub use layers::SurveyError;
