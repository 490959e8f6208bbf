//! Random boards.
//!
//! A seed gives the same boards on every platform and in every release. So every choice here is made by
//! our own arithmetic on the `ChaCha8` stream, and depends on true distances only, never on which of
//! several shortest solutions the solver finds or on how fast it is.

mod climb;
mod dice;
mod difficulty;
mod error;
mod general;
mod layers;
mod pattern;
mod scrambler;
mod uphill;

pub use difficulty::Difficulty;
pub use error::ScrambleError;
pub use scrambler::Scrambler;
