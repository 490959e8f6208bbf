//! The search laboratory: textbook algorithms and heuristics, and surveys of every board of a small size.

mod algorithms;
mod goal_boards;
mod heuristics;
mod survey;

pub use algorithms::{Algorithm, Fate, Lab, Ties, Trace, TraceNode, TraceStep};
pub use heuristics::{Estimate, Heuristic};
pub use survey::{Audit, Census, Distances, GeneralDistances, Inconsistency, Overestimate, SurveyError};
