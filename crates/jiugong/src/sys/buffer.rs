//! Zeroed memory for tables, on huge pages where the system has them.

use std::io;
use std::ops::{Deref, DerefMut, Range};

/// Bytes that never move, aligned for any number. Tables are read at random, so on small pages nearly every
/// read would miss the TLB as well as the cache.
pub(crate) struct Buffer {
    #[cfg(not(target_family = "wasm"))]
    memory: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    memory: Box<[u64]>,
    used: Range<usize>,
}

impl Buffer {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        // A smaller table would waste most of a huge page.
        if len < HUGE_PAGE / 2 {
            return Ok(Self { memory: memmap2::MmapMut::map_anon(len.max(1))?, used: 0..len });
        }
        // One page extra, so that the bytes can begin on a page's boundary.
        let memory = memmap2::MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        // Only advice: a kernel that refuses it gives small pages, which work too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        Ok(Self { memory, used: start..start + len })
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        let memory =
            bytemuck::try_zeroed_slice_box(len.div_ceil(size_of::<u64>())).map_err(|()| io::ErrorKind::OutOfMemory)?;
        Ok(Self { memory, used: 0..len })
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.memory)[self.used.clone()]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[self.used.clone()]
    }
}
