//! The inner loops, behind a safe front.

mod expansion;
mod masked;
mod ranked;
mod stack;

pub(super) use expansion::Kernel;
#[cfg(test)]
pub(super) use ranked::batch_size;
pub(super) use stack::Stack;
