//! The passes where each tile's step is a move. With tables they are [`batched`] through a [`kernel`], on nodes that
//! are [`ranked`] or, in long searches, [`masked`]. Without tables there is [`manhattan`]. Up to 9 cells, the tables
//! are [`exact`] and no search is needed.

mod batched;
mod exact;
mod in_order;
mod kernel;
mod manhattan;
mod masked;
mod ranked;
#[cfg(test)]
mod tests;
mod transpositions;
mod tree;

pub(super) use batched::{masked, ranked};
pub(crate) use exact::Walker;
pub(super) use in_order::InOrder;
pub(super) use manhattan::Manhattan;
