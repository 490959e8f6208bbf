//! Eight lanes with AVX2.

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_castsi256_ps, _mm256_loadu_si256, _mm256_madd_epi16, _mm256_maddubs_epi16,
    _mm256_movemask_ps, _mm256_permutevar8x32_epi32, _mm256_set1_epi8, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_shuffle_epi8, _mm256_srli_epi32, _mm256_storeu_si256,
};

use super::vector::{Lanes, Vectorised, operators};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub(super) fn run<T: Vectorised>(work: T) -> T::Output {
    work.run::<Avx2>()
}

/// Only `run` names this type, so its methods are only reached where the processor has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(Avx2:
    Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256,
    Shl shl _mm256_sllv_epi32, Shr shr _mm256_srlv_epi32
);

/// For each set of lanes to keep, their numbers, four bits each.
static KEPT_LANES: [u32; 256] = {
    let mut lanes = [0; 256];
    let mut keep = 1_usize;
    while keep < 256 {
        lanes[keep] = lanes[keep & (keep - 1)] << 4 | keep.trailing_zeros();
        keep += 1;
    }
    lanes
};

/// The bits that are set in each number below 16, repeated for each 16 bytes of the widest register.
pub(super) const ONES_IN_NIBBLE: [[u8; 16]; 4] = [[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 4];

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: see the type; the table is longer than a register.
        unsafe {
            let table = _mm256_loadu_si256(ONES_IN_NIBBLE.as_ptr().cast());
            let nibble = _mm256_set1_epi8(15);
            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi32::<4>(self.0), nibble));
            let by_byte = Self(low) + Self(high);
            let by_half = _mm256_maddubs_epi16(by_byte.0, _mm256_set1_epi8(1));
            Self(_mm256_madd_epi16(by_half, _mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)).cast_unsigned() }
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        // SAFETY: see the type; there are eight shifts.
        unsafe {
            let shifts = Self::load([0, 4, 8, 12, 16, 20, 24, 28].as_ptr());
            let sources = Self::splat(KEPT_LANES[keep as usize % 256]) >> shifts;
            Self(_mm256_permutevar8x32_epi32(self.0, sources.0))
        }
    }

    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        // SAFETY: see the type, and the caller's promise.
        Self(unsafe { _mm256_loadu_si256(from.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        // SAFETY: see the type, and the caller's promise.
        unsafe { _mm256_storeu_si256(to.cast(), self.0) }
    }
}
