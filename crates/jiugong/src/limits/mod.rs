//! What a search may spend, and what it has spent.

mod budget;
mod cancel;
mod counts;

pub use budget::Limit;
pub(crate) use budget::{Budget, Limits};
pub use cancel::Cancel;
pub(crate) use counts::Counts;
pub use counts::{Iteration, Stats};
