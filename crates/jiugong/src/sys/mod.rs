//! What the machine offers: large pages, prefetching, vector instructions and threads.

mod buffer;
pub(crate) mod lanes;
mod prefetch;
mod threads;

pub(crate) use buffer::Buffer;
pub(crate) use prefetch::prefetch;
pub(crate) use threads::{for_each_parallel, side_by_side};
