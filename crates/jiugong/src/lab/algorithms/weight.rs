//! The weight W in f = g + W * h, and how values of f and h compare.
//!
//! If h is never too high and W is at least 1, every node on a shortest solution has an f of at most W times that
//! solution's length. So the f that a search has had to reach, divided by W, is a lower bound.

#[derive(Clone, Copy, Debug)]
pub(super) struct Weight(f64);

/// At this weight a search is as good as greedy.
const MAX_WEIGHT: f64 = 1000.0;
/// These last bits of a number may be the noise of floating point. Ten digits are left.
const NOISE_BITS: u32 = 20;
/// What that noise may add to a whole number of moves.
const NOISE: f64 = 1e-6;

impl Weight {
    pub(super) const ONE: Self = Self(1.0);

    pub(super) fn new(weight: f64) -> Self {
        Self(weight.clamp(0.0, MAX_WEIGHT))
    }

    #[inline]
    pub(super) fn f(self, g: u32, h: f64) -> f64 {
        f64::from(g) + self.0 * h
    }

    /// The fewest moves that a solution can have, once a search has found none below this `f`.
    pub(super) fn lower_bound(self, f: f64) -> usize {
        (f / self.0.max(1.0) - NOISE).ceil() as usize
    }
}

/// Orders values of 0 or more. Those that would be equal on paper, such as 0.1 + 0.2 and 0.3, tie.
#[inline]
pub(super) fn order(value: f64) -> u64 {
    (value.abs().to_bits() + (1 << (NOISE_BITS - 1))) >> NOISE_BITS
}

/// The highest value that ties with this one.
pub(super) fn highest_tie(value: f64) -> f64 {
    f64::from_bits((order(value) << NOISE_BITS) + (1 << (NOISE_BITS - 1)) - 1)
}
