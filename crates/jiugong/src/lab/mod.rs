//! The search laboratory: textbook algorithms and heuristics, and surveys of every board of a small size.

mod algorithms;
mod heuristics;
mod survey;

pub use algorithms::{Algorithm, Fate, Lab, Trace, TraceNode, TraceStep};
pub use heuristics::{Estimate, Heuristic};
pub use survey::{Audit, Census, Distances, Inconsistency, Overestimate, SurveyError};
