//! Lanes in plain Rust. One lane measures fastest; more serve as the twin that vector code is tested against.

use super::vector::Lanes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Portable<const COUNT: usize>([u32; COUNT]);

macro_rules! operators {
    ($($operator:ident $method:ident $on_one_lane:expr),*) => {$(
        impl<const COUNT: usize> std::ops::$operator for Portable<COUNT> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| $on_one_lane(self.0[lane], other.0[lane])))
            }
        }
    )*};
}

operators!(
    Add add u32::wrapping_add, Sub sub u32::wrapping_sub,
    BitAnd bitand u32::bitand, BitOr bitor u32::bitor, BitXor bitxor u32::bitxor,
    Shl shl u32::wrapping_shl, Shr shr u32::wrapping_shr
);

impl<const COUNT: usize> Lanes for Portable<COUNT> {
    const COUNT: usize = COUNT;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; COUNT])
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(u32::count_ones))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        let mut bits = 0;
        for lane in 0..COUNT {
            bits |= (self.0[lane] >> 31) << lane;
        }
        bits
    }

    #[inline(always)]
    fn compress(self, keep: u32) -> Self {
        let mut packed = self.0;
        let mut kept = 0;
        for lane in 0..COUNT {
            packed[kept % COUNT] = self.0[lane];
            kept += (keep as usize >> lane) & 1;
        }
        Self(packed)
    }

    #[inline(always)]
    unsafe fn load(from: *const u32) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { from.cast::<[u32; COUNT]>().read() })
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32) {
        // SAFETY: the caller's promise.
        unsafe { to.cast::<[u32; COUNT]>().write(self.0) }
    }
}
