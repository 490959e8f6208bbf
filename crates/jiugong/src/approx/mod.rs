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

mod allowance;
mod beam;
mod construct;
mod draft;
mod drift;
mod extent;
mod shortener;
mod sweep;
mod task;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use allowance::{Allowance, Tally};
pub(crate) use shortener::{GaveUp, Shortener};

/// Bits that look random, from a number (the output step of `SplitMix64`).
fn scatter(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
