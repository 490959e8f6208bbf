//! The [`Solver`], and the questions that it answers by asking several: batches, hints, reviews and listings.

mod all_shortest;
mod batch;
mod front_door;
mod hint;
mod review;

pub use all_shortest::AllShortest;
pub use front_door::Solver;
pub use hint::Hint;
pub use review::{Mistake, Review};
