//! Zeroed words that all threads read and write.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;

use super::Buffer;

pub(crate) struct SharedWords {
    words: NonNull<[AtomicU32]>,
    /// Owns the words, and is never read itself.
    _buffer: Buffer,
}

// SAFETY: the words are atomic, and belong to the buffer, which any thread may drop.
unsafe impl Send for SharedWords {}
// SAFETY: as above.
unsafe impl Sync for SharedWords {}

impl SharedWords {
    pub(crate) fn zeroed(count: usize) -> io::Result<Self> {
        let mut buffer = Buffer::zeroed(count * size_of::<AtomicU32>())?;
        let words = NonNull::slice_from_raw_parts(NonNull::from(&mut *buffer).cast(), count);
        Ok(Self { words, _buffer: buffer })
    }
}

impl Deref for SharedWords {
    type Target = [AtomicU32];

    #[inline]
    fn deref(&self) -> &[AtomicU32] {
        // SAFETY: a buffer's bytes are aligned, never move and are reached only from here.
        unsafe { self.words.as_ref() }
    }
}
