//! Rows of 32-bit numbers that are worked on together, with whatever instructions the processor has.
//!
//! Code is written once, against [`Lanes`], and [`Instructions::run`] compiles it for each instruction
//! set. The set is picked at run time, so one build is fast and runs anywhere.
#![allow(unsafe_code, clippy::inline_always)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod vector;

use portable::Portable;
pub(crate) use vector::{Lanes, MAX_LANES, Vectorised};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(test)]
    WidestPortable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Stands in for AVX-512 where the processor has none.
    #[cfg(test)]
    pub(crate) const WIDEST_PORTABLE: Self = Self(Set::WidestPortable);

    /// The one most likely to be fastest comes first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, avx2::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, avx512::is_available()),
            (Set::Portable, true),
        ];
        sets.into_iter().filter(|&(_, available)| available).map(|(set, _)| Self(set))
    }

    pub(crate) fn likely_fastest() -> Self {
        Self::available().next().unwrap_or(Self(Set::Portable))
    }

    /// The widest that does not slow the clock. The first processors with AVX-512 did slow it, and they are known by
    /// their lack of `avx512vpopcntdq`.
    pub(crate) fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if avx512::is_available() && is_x86_feature_detected!("avx512vpopcntdq") {
            return Self(Set::Avx512);
        }
        Self::likely_fastest()
    }

    pub(crate) fn run<T: Vectorised>(self, work: T) -> T::Output {
        match self.0 {
            Set::Portable => work.run::<Portable<1>>(),
            #[cfg(test)]
            Set::WidestPortable => work.run::<Portable<MAX_LANES>>(),
            // SAFETY: an `Instructions` is made only after asking the processor.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2::run(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512::run(work) },
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    /// Every operation on random lanes, beside the same on plain numbers.
    struct Compare(u64);

    impl Vectorised for Compare {
        type Output = ();

        #[inline(always)]
        fn run<L: Lanes>(self) {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(self.0);
            let a: [u32; MAX_LANES] = random.random();
            let b: [u32; MAX_LANES] = random.random();
            // SAFETY: the array has room for any lanes.
            let x = unsafe { L::load(a.as_ptr()) };
            // SAFETY: as above.
            let y = unsafe { L::load(b.as_ptr()) };
            let numbers = |lanes: L| {
                let mut numbers = vec![0; L::COUNT];
                // SAFETY: there is room for every lane.
                unsafe { lanes.store(numbers.as_mut_ptr()) };
                numbers
            };
            let plain = |operation: fn(u32, u32) -> u32| {
                (0..L::COUNT).map(|lane| operation(a[lane], b[lane])).collect::<Vec<_>>()
            };
            assert_eq!(numbers(x + y), plain(u32::wrapping_add));
            assert_eq!(numbers(x - y), plain(u32::wrapping_sub));
            assert_eq!(numbers(x & y), plain(|a, b| a & b));
            assert_eq!(numbers(x | y), plain(|a, b| a | b));
            assert_eq!(numbers(x ^ y), plain(|a, b| a ^ b));
            assert_eq!(numbers(x << (y & L::splat(31))), plain(u32::wrapping_shl));
            assert_eq!(numbers(x >> (y & L::splat(31))), plain(u32::wrapping_shr));
            assert_eq!(numbers(x.count_ones()), plain(|a, _| a.count_ones()));
            let kept: Vec<u32> = (0..L::COUNT).filter(|&lane| b[lane] >> 31 == 1).map(|lane| a[lane]).collect();
            assert_eq!(y.top_bits().count_ones() as usize, kept.len());
            assert_eq!(numbers(x.compress(y.top_bits()))[..kept.len()], kept);
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_arithmetic() {
        for seed in 0..2000 {
            for instructions in Instructions::available() {
                instructions.run(Compare(seed));
            }
            Compare(seed).run::<Portable<MAX_LANES>>();
        }
    }
}
