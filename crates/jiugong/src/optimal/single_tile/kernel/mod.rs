//! The inner loop, behind a safe front.

mod stack;
mod stages;

pub(super) use stack::Kernel;
#[cfg(test)]
pub(super) use stages::batch_size;
