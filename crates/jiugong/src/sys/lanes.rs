//! Rows of 32-bit numbers that are worked on together, with whatever vector instructions the processor has.
//!
//! Code is written once, against `fearless_simd`, and [`Instructions::run`] compiles it for each instruction set: SSE,
//! AVX2 and AVX-512 on x86-64, NEON on ARM, and simd128 in WebAssembly. On x86-64 the set is picked at run time, so
//! one build is fast and runs anywhere.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// No instruction set has more lanes.
pub(crate) const MAX_LANES: usize = 16;

/// Work that can be done with any instruction set.
pub(crate) trait Vectorised {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls, to be compiled with the instructions of `simd`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Instructions(Level);

impl Instructions {
    /// The widest that does not slow the clock, as the first processors with AVX-512 did.
    pub(crate) fn widest() -> Self {
        Self(Level::new())
    }

    /// The widest but for AVX-512, which some processors take a while to wake.
    pub(crate) fn likely_fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            return Self(avx2.level());
        }
        Self::widest()
    }

    #[cfg(test)]
    pub(crate) fn available() -> Vec<Self> {
        let mut sets = vec![Self(Level::baseline()), Self::likely_fastest(), Self::widest()];
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = Level::new().as_sse4_2() {
            sets.insert(1, Self(sse.level()));
        }
        sets.dedup_by_key(|set| std::mem::discriminant(&set.0));
        sets
    }

    pub(crate) fn run<T: Vectorised>(self, work: T) -> T::Output {
        dispatch!(self.0, simd => work.run(simd))
    }
}

/// In each lane, a number with only this bit set. The bits are from 0 to 31.
#[inline(always)]
#[allow(clippy::inline_always, reason = "to be compiled for each instruction set")]
pub(crate) fn single_bits<S: Simd>(simd: S, bits: S::u32s) -> S::u32s {
    const BYTES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    if S::u32s::LEN > 4 || cfg!(target_arch = "aarch64") {
        return S::u32s::splat(simd, 1) << bits;
    }
    // SSE and simd128 shift all lanes alike. So each byte of a lane looks its own part up, or 0 if it is out of range.
    let first_bits = S::u32s::splat(simd, u32::from_le_bytes([0, 8, 16, 24]));
    let places = (bits * 0x0101_0101).to_bytes() - first_bits.to_bytes();
    S::u32s::from_bytes(S::u8s::from_slice(simd, &BYTES).swizzle_dyn_precise(places))
}
