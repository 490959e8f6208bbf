//! The weight W in f = g + W * h.
//!
//! If h is never too high and W is at least 1, every node on a shortest solution has an f of at most W times that
//! solution's length. So the f that a search has had to reach, divided by W, is a lower bound.

/// In thousandths, so that f is a whole number and ties are exact.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weight(u64);

/// An f of 1.
pub(super) const UNIT: u64 = 1000;

/// At this weight a search is as good as greedy, and f is still far from overflowing.
const MAX_WEIGHT: f64 = 1000.0;

impl Weight {
    pub(super) const ONE: Self = Self(UNIT);

    pub(super) fn new(weight: f64) -> Self {
        Self((weight.clamp(0.0, MAX_WEIGHT) * UNIT as f64).round() as u64)
    }

    /// In thousandths.
    #[inline]
    pub(super) fn f(self, g: u32, h: u32) -> u64 {
        UNIT * u64::from(g) + self.0 * u64::from(h)
    }

    /// The fewest moves that a solution can have, once a search has found none below this `f`.
    pub(super) fn lower_bound(self, f: u64) -> u64 {
        f.div_ceil(self.0.max(UNIT))
    }
}
