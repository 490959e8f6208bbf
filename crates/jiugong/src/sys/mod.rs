//! All that differs by platform: memory, the clock, threads, prefetching and vector instructions.

mod buffer;
pub(crate) mod lanes;
mod prefetch;
mod shared_words;
mod stencil;
mod threads;

pub(crate) use buffer::Buffer;
pub(crate) use prefetch::prefetch;
pub(crate) use shared_words::SharedWords;
pub(crate) use stencil::Stencil;
pub(crate) use threads::{for_each_parallel, lock, side_by_side, with_helpers};
/// The standard library's clock, except in WebAssembly, where that panics.
pub(crate) use web_time::Instant;
