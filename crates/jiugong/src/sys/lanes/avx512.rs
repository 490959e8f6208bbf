//! Sixteen lanes with AVX-512.

use std::arch::x86_64::{
    __m512i, _mm512_loadu_si512, _mm512_madd_epi16, _mm512_maddubs_epi16, _mm512_mask_compress_epi32, _mm512_set1_epi8,
    _mm512_set1_epi16, _mm512_set1_epi32, _mm512_shuffle_epi8, _mm512_srli_epi32, _mm512_storeu_si512,
    _mm512_test_epi32_mask,
};

use super::avx2::ONES_IN_NIBBLE;
use super::vector::{Lanes, Vectorised, operators};

pub(super) fn is_available() -> bool {
    super::avx2::is_available() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

#[target_feature(enable = "avx512f,avx512bw,bmi2,popcnt")]
pub(super) fn run<T: Vectorised>(work: T) -> T::Output {
    work.run::<Avx512>()
}

/// Only `run` names this type, so its methods are only reached where the processor has AVX-512.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512,
    Shl shl _mm512_sllv_epi32, Shr shr _mm512_srlv_epi32
);

impl Lanes for Avx512 {
    const COUNT: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: see the type; the table is as long as a register.
        unsafe {
            let table = _mm512_loadu_si512(ONES_IN_NIBBLE.as_ptr().cast());
            let nibble = Self(_mm512_set1_epi8(15));
            let low = _mm512_shuffle_epi8(table, (self & nibble).0);
            let high = _mm512_shuffle_epi8(table, (Self(_mm512_srli_epi32::<4>(self.0)) & nibble).0);
            let by_byte = Self(low) + Self(high);
            let by_half = _mm512_maddubs_epi16(by_byte.0, _mm512_set1_epi8(1));
            Self(_mm512_madd_epi16(by_half, _mm512_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        // SAFETY: see the type.
        unsafe { _mm512_test_epi32_mask(self.0, Self::splat(1 << 31).0).into() }
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, keep as u16, self.0) })
    }

    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        // SAFETY: see the type, and the caller's promise.
        Self(unsafe { _mm512_loadu_si512(from.cast()) })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        // SAFETY: see the type, and the caller's promise.
        unsafe { _mm512_storeu_si512(to.cast(), self.0) }
    }
}
