//! Zeroed memory for tables, on huge pages where the system has them.

use std::io;
use std::ops::{Deref, DerefMut, Range};

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Page-aligned bytes that never move. Tables are read at random, so on small pages nearly every
/// read would miss the TLB as well as the cache.
pub(crate) struct Buffer {
    map: MmapMut,
    used: Range<usize>,
}

impl Buffer {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        if len < HUGE_PAGE / 2 {
            return Ok(Self { map: MmapMut::map_anon(len.max(1))?, used: 0..len });
        }
        let map = MmapMut::map_anon(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        // Only advice: a kernel that refuses it gives small pages, which work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = map.as_ptr().align_offset(HUGE_PAGE);
        Ok(Self { map, used: start..start + len })
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.map[self.used.clone()]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.used.clone()]
    }
}
