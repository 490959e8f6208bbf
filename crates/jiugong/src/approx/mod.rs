//! Short solutions at any size, without proof.
//!
//! A [`Shortener`] has a solution from the start, and spends whatever it is allowed on a shorter one.
//!
//! A board counts only as far as it is out of order.
//!
//! | cells | first solution | shortening |
//! |---|---|---|
//! | up to 256 | a narrow [`beam`] | wide beams from both ends, then on [`window`]s of the solution |
//! | more | [`drift`], then [`construct`] | a drift that looks farther, then a [`sweep`] of small windows |

mod beam;
mod candidate;
mod construct;
mod drift;
mod extent;
mod instance;
mod scatter;
mod shortener;
mod sweep;
#[cfg(test)]
mod tests;
mod window;

#[cfg(feature = "training")]
pub use beam::training;
pub(crate) use shortener::Shortener;
