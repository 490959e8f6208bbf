//! The operations that every instruction set provides.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// No implementation has more lanes.
pub(crate) const MAX_LANES: usize = 16;

/// Arithmetic wraps, and shifts are by less than 32. Every method must inline, to be compiled with
/// its caller's instructions.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    const COUNT: usize;

    fn splat(value: u32) -> Self;

    fn count_ones(self) -> Self;

    /// Bit `i` is the top bit of lane `i`.
    fn top_bits(self) -> u32;

    /// The lanes whose bits are set in `keep` come first, in order. The others hold anything.
    fn compress(self, keep: u32) -> Self;

    /// # Safety
    /// `COUNT` numbers can be read at `from`.
    unsafe fn load(from: *const u32) -> Self;

    /// # Safety
    /// `COUNT` numbers can be written at `to`.
    unsafe fn store(self, to: *mut u32);
}

/// Work that can be done on any [`Lanes`].
pub(crate) trait Vectorised {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Implements the operators of [`Lanes`] for a wrapper of one vector register, an intrinsic each.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($lanes:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: see the type.
                Self(unsafe { std::arch::x86_64::$intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;
