//! The passes where each tile's step is a move.
//!
//! - With tables, a [`batched`] pass runs a [`kernel`] over a [`tree`]. Its nodes are [`ranked`] or, in long
//!   searches, [`masked`].
//! - Without tables, a pass uses the [`manhattan`] distance.
//! - [`in_order`] lists every shortest solution.

mod batched;
mod in_order;
mod kernel;
mod manhattan;
mod masked;
mod ranked;
#[cfg(test)]
mod tests;
mod transpositions;
mod tree;

pub(super) use batched::{masked_searcher, ranked_searcher};
pub(super) use in_order::InOrder;
pub(super) use manhattan::ManhattanSearcher;
#[cfg(test)]
pub(crate) use tests::masked::catalogue as small_catalogue;
