//! The passes where each tile's step is a move.
//!
//! - With tables, a [`batched`] pass runs a [`kernel`] over a [`tree`]. Its nodes are [`ranked`] or, in long
//!   searches, [`masked`].
//! - Without tables, a pass uses the [`manhattan`] distance.
//! - Up to 9 cells, one table is [`exact`] and no search is needed.
//! - [`in_order`] lists every shortest solution.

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

pub(super) use batched::{masked_searcher, ranked_searcher};
pub(crate) use exact::Walker;
pub(super) use in_order::InOrder;
pub(super) use manhattan::ManhattanSearcher;
#[cfg(test)]
pub(crate) use tests::masked::catalogue as small_catalogue;
