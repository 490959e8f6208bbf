//! Reading the same offsets around many places of a slice, with one bounds check for each place.
#![allow(unsafe_code)]

#[derive(Clone, Copy)]
pub(crate) struct Stencil<const N: usize> {
    /// From the first byte that is read. No offset exceeds `last`.
    offsets: [usize; N],
    last: usize,
    /// From the centre to that first byte.
    first: isize,
}

impl<const N: usize> Stencil<N> {
    pub(crate) fn new(offsets: [isize; N]) -> Self {
        let first = offsets.into_iter().min().unwrap_or(0);
        let offsets = offsets.map(|offset| offset.abs_diff(first));
        Self { offsets, last: offsets.into_iter().max().unwrap_or(0), first }
    }

    /// The bytes at each offset from `centre`.
    #[inline]
    pub(crate) fn read(&self, bytes: &[u8], centre: usize) -> impl Iterator<Item = u8> {
        let window = &bytes[centre.wrapping_add_signed(self.first)..][..=self.last];
        // SAFETY: the window reaches to `last`, and `new` has made that the greatest offset.
        self.offsets.iter().map(move |&offset| unsafe { *window.get_unchecked(offset) })
    }
}
