//! Short solutions at any size, without proof.
//!
//! A [`Shortener`] has a solution from the start, and spends whatever it is allowed on a shorter one. Each
//! [`attempt`] has three parts:
//!
//! 1. a [`sweep`] brings the tiles of a large board near their homes;
//! 2. a [`beam`] search, as wide as the budget pays for, takes them home;
//! 3. a [`construct`]ion does whatever the search does not.
//!
//! The board is first cropped to the rectangle around its misplaced tiles, and one that is nearly solved also gets a
//! [`local`] solution. A board may have walls, as long as no one cell cuts it in two.

mod attempt;
mod beam;
mod construct;
mod extent;
mod instance;
mod lines;
mod local;
mod order;
mod scatter;
mod shortener;
mod sweep;
#[cfg(test)]
mod tests;

#[cfg(feature = "training")]
pub use beam::training;
pub(crate) use instance::Instance;
pub(crate) use order::order;
pub(crate) use shortener::Shortener;
